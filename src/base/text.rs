//! Reads files within a limit, and decodes their text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::error::{Error, Result};
use super::limits::Limit;

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| Error::io("read", path, cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    limit.check(size).map_err(|error| error.at(path.display()))?;
    read_stream(file, path, limit)
}

/// As [`read`], for a source whose size is unknown.
pub(crate) fn read_stream(source: impl Read, name: &Path, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = source.take(limit.most + 1).read_to_end(&mut bytes);
    if size.map_err(|cause| Error::io("read", name, cause))? as u64 > limit.most {
        return Err(limit.passed().at(name.display()));
    }
    Ok(bytes)
}

/// Whether the bytes open as an xlsx, ods or xls file does.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The text, with `\n` line ends, and its encoding. A byte order mark overrules the guess.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    if is_workbook(bytes) {
        return Err(Error::input("this is a workbook or an archive; save it as plain text"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if damaged || text.contains('\0') {
        let name = encoding.name();
        return Err(Error::input(format!("this is not {name} text; save it as UTF-8")));
    }
    Ok((tidy(&text), encoding))
}

/// Drops a byte order mark and makes every line end `\n`.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "bust = \"Néant\"\r\n";
        let wide = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            WINDOWS_1252.encode(text).0.into_owned(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap().0, "bust = \"Néant\"\n");
        }
    }
}
