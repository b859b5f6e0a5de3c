//! From a file's bytes to text, whichever way an editor saved it.

use std::borrow::Cow;

use super::ReadError;

/// Reads UTF-8, UTF-16 of either byte order, with or without a mark, and else Latin-1. Lines then end in `\n` alone.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => Cow::Owned(utf16(bytes, u16::from_le_bytes)?),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => Cow::Owned(utf16(bytes, u16::from_be_bytes)?),
        _ => str::from_utf8(bytes).map_or_else(|_| Cow::Owned(mixed(bytes)), Cow::Borrowed),
    };
    let content = text.trim_end_matches(['\0', '\u{1A}']);
    if content.contains('\0') {
        return Err(ReadError::new("this is neither text nor a saved game of a known kind"));
    }
    if content.len() == text.len() && text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    Ok(Cow::Owned(content.replace("\r\n", "\n").chars().filter_map(plain).collect()))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    // A line feed added by a tool that knows no UTF-16 leaves one byte over.
    let (pairs, [] | [b'\n']) = bytes.as_chunks() else {
        return Err(ReadError::new("the UTF-16 text stops in the middle of a character"));
    };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// UTF-8 as far as it goes, so that one Latin-1 byte in a comment does not spoil the suit symbols.
fn mixed(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))).collect()
}

/// Drops what cannot be seen, and gives look-alikes their usual form.
pub(super) fn plain(c: char) -> Option<char> {
    match c {
        '\u{FEFF}' | '\u{FE0E}' | '\u{FE0F}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => None,
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
