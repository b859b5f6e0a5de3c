//! Parses a saved game's XML within limits.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::formats::ReadError;

/// The parser recurses once a level. The deepest of the saves has seven.
const MAX_DEPTH: usize = 32;
/// The parser compares each attribute of a tag with all the others.
const LONGEST_TAG: usize = 4096;

/// Board text may start with `<` too, but then with a card, which is shorter than these.
pub(super) fn is_xml(text: &str) -> bool {
    ["<?xml", "<!", "<kpat-game", "<dealer", "<Root"].iter().any(|start| text.trim_start().starts_with(start))
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    let text = text.trim_start();
    check_limits(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|why| ReadError::new(format!("the XML is damaged: {why}")))
}

/// Walks the tags. What is not well formed is left for the parser to name, which stops there too.
fn check_limits(mut rest: &str) -> Result<(), ReadError> {
    let mut depth = 0_usize;
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        let opaque = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((opener, closer)) = opaque.iter().find(|(opener, _)| rest.starts_with(opener)) {
            rest = rest[opener.len()..].split_once(closer).map_or("", |(_, after)| after);
            continue;
        }
        let (tag, after) = rest.split_at(tag_length(rest));
        if tag.len() > LONGEST_TAG || (tag.starts_with("<!") && tag.contains('[')) {
            return Err(ReadError::about(tag, "no saved game has a tag as long as this, or declares entities"));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.ends_with("/>") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(ReadError::new(format!("the XML is nested more than {MAX_DEPTH} deep")));
        }
        rest = after;
    }
    Ok(())
}

/// Up to the first `>` outside quotes.
fn tag_length(text: &str) -> usize {
    let mut quote = None;
    let end = text.bytes().position(|byte| {
        match quote {
            Some(open) if open == byte => quote = None,
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.map_or(text.len(), |end| end + 1)
}

pub(super) fn children<'a, 't>(node: Node<'a, 't>, name: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// An error on the line of this element.
pub(super) fn fault(node: Node, word: &str, cause: &str) -> ReadError {
    ReadError::about(word, cause).at(node.document().text_pos_at(node.range().start).row as usize)
}

/// An attribute that must be there, and that `read` must know.
pub(super) fn attribute<T>(node: Node, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, ReadError> {
    let value =
        node.attribute(name).ok_or_else(|| fault(node, node.tag_name().name(), &format!("it has no {name}")))?;
    read(value).ok_or_else(|| fault(node, value, &format!("no saved game that is read has this {name}")))
}

pub(super) fn number<T: FromStr>(node: Node, name: &str) -> Result<T, ReadError> {
    attribute(node, name, |value| value.parse().ok())
}

/// The text of a child element that must be there.
pub(super) fn text_of<'a>(node: Node<'a, '_>, name: &'static str) -> Result<&'a str, ReadError> {
    let text = children(node, name).next().and_then(|child| child.text());
    text.map(str::trim).ok_or_else(|| fault(node, node.tag_name().name(), &format!("it has no {name}")))
}
