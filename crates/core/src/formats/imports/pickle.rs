//! Python's pickles, as far as a saved game needs them: a series of pickles, of which the plain numbers and strings
//! are read and the others are passed over.
//!
//! A pickle is a program for a stack machine. This reader has no stack and makes no object, so nothing in a file is
//! ever run, and the time goes with the file's length.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value<'a> {
    /// A number or a truth value.
    Integer(i64),
    /// A longer number: the lowest byte first, or in decimal under protocols 0 and 1.
    LongBytes(&'a [u8]),
    LongDigits(&'a [u8]),
    Text(&'a [u8]),
    Other,
}

/// The pickles in some bytes. They end where one is cut short or damaged.
pub(super) struct Pickles<'a>(pub(super) &'a [u8]);

const STOP: u8 = b'.';

impl<'a> Iterator for Pickles<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let mut found = None;
        loop {
            let opcode = self.take(1)?[0];
            if opcode == STOP {
                return found;
            }
            if let Some(value) = self.operand(opcode)? {
                found = Some(if found.is_none() { value } else { Value::Other });
            }
        }
    }
}

impl<'a> Pickles<'a> {
    /// Takes an opcode's operand, and gives what it leaves on the stack: nothing, for framing and the memo.
    fn operand(&mut self, opcode: u8) -> Option<Option<Value<'a>>> {
        let other = |_| Value::Other;
        let value = match opcode {
            // PROTO and BINPUT; LONG_BINPUT; FRAME; PUT; MEMOIZE.
            0x80 | b'q' => return self.take(1).map(|_| None),
            b'r' => return self.take(4).map(|_| None),
            0x95 => return self.take(8).map(|_| None),
            b'p' => return self.line().map(|_| None),
            0x94 => return Some(None),
            // NEWTRUE and NEWFALSE; BININT1, BININT2 and BININT; INT and LONG; LONG1 and LONG4.
            0x88 | 0x89 => Value::Integer((opcode == 0x88).into()),
            b'K' => Value::Integer(self.unsigned(1)? as i64),
            b'M' => Value::Integer(self.unsigned(2)? as i64),
            b'J' => Value::Integer((self.unsigned(4)? as i32).into()),
            b'I' | b'L' => self.line().map(decimal)?,
            0x8A => Value::LongBytes(self.counted(1)?),
            0x8B => Value::LongBytes(self.counted(4)?),
            // The strings and bytes of Python 2 and 3.
            b'S' => Value::Text(self.line()?.strip_prefix(b"'")?.strip_suffix(b"'")?),
            b'V' => Value::Text(self.line()?),
            b'U' | b'C' | 0x8C => Value::Text(self.counted(1)?),
            b'T' | b'B' | b'X' => Value::Text(self.counted(4)?),
            0x8D | 0x8E | 0x96 => Value::Text(self.counted(8)?),
            // Floats, the memo's entries and the names of classes.
            b'F' | b'g' => self.line().map(other)?,
            b'c' | b'i' => self.line().and(self.line()).map(other)?,
            b'h' => self.take(1).map(other)?,
            b'j' => self.take(4).map(other)?,
            b'G' => self.take(8).map(other)?,
            // What makes containers and objects of the values before it.
            b'(' | b')' | b']' | b'}' | b'0'..=b'2' | b'N' | b'R' | 0x81 | 0x85..=0x87 | 0x8F..=0x93 => Value::Other,
            b'a' | b'b' | b'd' | b'e' | b'l' | b'o' | b's' | b't' | b'u' => Value::Other,
            _ => return None,
        };
        Some(Some(value))
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn unsigned(&mut self, bytes: usize) -> Option<u64> {
        Some(self.take(bytes)?.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    }

    /// Bytes after their number, which itself takes `bytes`.
    fn counted(&mut self, bytes: usize) -> Option<&'a [u8]> {
        let count = self.unsigned(bytes)?.try_into().ok()?;
        self.take(count)
    }

    fn line(&mut self) -> Option<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == b'\n')?;
        Some(&self.take(length + 1)?[..length])
    }
}

fn decimal(line: &[u8]) -> Value<'_> {
    let digits = line.strip_suffix(b"L").unwrap_or(line);
    str::from_utf8(digits).ok().and_then(|text| text.parse().ok()).map_or(Value::LongDigits(digits), Value::Integer)
}
