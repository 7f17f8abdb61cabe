//! Blanks the shapes of the built-in font's letters, which take 270 kB even when packed.
//!
//! WebAssembly makes no PNG files. It only measures text, and the browser draws the letters.

/// The tables of a TrueType font that hold the outlines, their places and their names.
const UNREAD_TABLES: [&[u8]; 3] = [b"glyf", b"loca", b"post"];
/// The list of tables follows the font's header. An entry has a tag, a checksum, a start and a size.
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;

/// Fills those tables with zeros, so that no address moves. It is `None` if the font is not found.
pub fn blank_outlines(wasm: &mut [u8]) -> Option<()> {
    let font = dejavu::sans::regular();
    let font_start = wasm.windows(font.len()).position(|bytes| bytes == font)?;
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte));
    for entry in font[HEADER_BYTES..].chunks(ENTRY_BYTES).take(number(&font[4..6])) {
        if UNREAD_TABLES.contains(&&entry[..4]) {
            wasm[font_start + number(&entry[8..12])..][..number(&entry[12..])].fill(0);
        }
    }
    Some(())
}
