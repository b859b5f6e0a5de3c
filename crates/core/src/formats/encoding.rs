//! From a file's bytes to text.

use std::borrow::Cow;

use super::{ReadError, Unreadable};

/// A file's text. A byte-order mark names the encoding, and all else is UTF-8. Lines then end in `\n` alone.
///
/// A stray byte becomes U+FFFD, which does no harm in a comment and is no part of any card.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let content = text.trim_end_matches(['\0', '\u{1A}']);
    if content.contains('\0') {
        return Err(Unreadable::NotText.into());
    }
    if content.len() == text.len() && text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    let mut normal = String::with_capacity(content.len());
    for line in content.split_inclusive("\r\n") {
        let (line, end) = line.strip_suffix("\r\n").map_or((line, None), |line| (line, Some('\n')));
        normal.extend(line.chars().filter_map(plain).chain(end));
    }
    Ok(Cow::Owned(normal))
}

/// The most memory that [`decode`] takes for these bytes.
pub(super) fn bytes_to_decode(bytes: &[u8]) -> usize {
    match str::from_utf8(bytes) {
        Ok(text) if text.bytes().all(|byte| matches!(byte, b'\t' | b'\n' | b' '..=b'~')) => 0,
        Ok(text) => text.len(),
        // Two copies, in which a byte may have become three.
        Err(_) => 6 * bytes.len(),
    }
}

/// The inside of a Markdown code block, as copied from a forum, or else the whole text. Its lines keep their numbers.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.and_then(|inside| Some(&inside[inside.find('\n')?..])).unwrap_or(text)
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
