//! Decodes text files, whatever saved them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::limits::Limit;

/// Reads a file of at most `limit` bytes as text with `\n` line ends.
pub(crate) fn read(path: &Path, limit: Limit) -> Result<String> {
    let file = File::open(path).map_err(|cause| Error::io("read", path, &cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    limit.check(size).map_err(|error| error.at(path.display()))?;
    read_stream(file, path, limit)
}

/// As [`read`], for a source whose size is unknown.
pub(crate) fn read_stream(source: impl Read, name: &Path, limit: Limit) -> Result<String> {
    let mut bytes = Vec::new();
    let size = source.take(limit.most + 1).read_to_end(&mut bytes);
    if size.map_err(|cause| Error::io("read", name, &cause))? as u64 > limit.most {
        return Err(limit.passed().at(name.display()));
    }
    decode(&bytes).map_err(|error| error.at(name.display()))
}

fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::input("this is a workbook or an archive; save it as plain text or CSV"));
    }
    let (text, encoding, damaged) = guess_encoding(bytes).decode(bytes);
    if damaged || text.contains('\0') {
        return Err(Error::input(format!(
            "this is not {} text; save it as UTF-8",
            encoding.name()
        )));
    }
    Ok(tidy(&text))
}

/// Drops a byte order mark and makes every line end `\n`.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    match text.contains('\r') {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into(),
    }
}

/// The encoding to use if there is no byte order mark. UTF-16 shows in the zero half of ASCII.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(1024)];
    let zeros = |half| start.iter().skip(half).step_by(2).filter(|byte| **byte == 0).count();
    if zeros(1) > start.len() / 8 {
        UTF_16LE
    } else if zeros(0) > start.len() / 8 {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "bust = \"Néant\"\r\n";
        let wide = |bom: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}{text}").encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            WINDOWS_1252.encode(text).0.into_owned(),
            wide("\u{feff}", u16::to_le_bytes),
            wide("\u{feff}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
            wide("", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "bust = \"Néant\"\n");
        }
    }
}
