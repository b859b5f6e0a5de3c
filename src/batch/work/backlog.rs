//! The deals that wait for a worker.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::batch::keys::{Key, Span, Spans};

/// Undecided deals to retry are scattered, and may be millions: beyond this many bytes they wait in a temporary file.
const MEMORY: usize = if cfg!(test) { 1 << 10 } else { 1 << 20 };

/// A span in that file: its family, first number, count and step.
type Words = [u128; 4];

/// Takes spans in order, and becomes a [`Backlog`].
pub(in crate::batch) struct BacklogWriter {
    stored: BufWriter<SpooledTempFile>,
    /// The last span, which the next may still join.
    recent: Spans,
    count: u128,
    error: Option<io::Error>,
}

impl BacklogWriter {
    pub(in crate::batch) fn new() -> BacklogWriter {
        let stored = BufWriter::new(SpooledTempFile::new(MEMORY));
        BacklogWriter { stored, recent: Spans::default(), count: 0, error: None }
    }

    /// An error waits for [`BacklogWriter::finish`].
    pub(in crate::batch) fn push(&mut self, span: Span) {
        self.count += span.count;
        self.recent.push(span);
        if let Some(Span { first, count, step }) = self.recent.take_first_of_several().filter(|_| self.error.is_none())
        {
            let words: Words = [first.family.into(), first.number, count, step];
            self.error = self.stored.write_all(bytemuck::bytes_of(&words)).err();
        }
    }

    pub(in crate::batch) fn finish(self) -> io::Result<Backlog> {
        self.error.map_or(Ok(()), Err)?;
        let mut stored = self.stored.into_inner()?;
        stored.rewind()?;
        Ok(Backlog { begun: Span::EMPTY, stored: Some(BufReader::new(stored)), rest: self.recent, count: self.count })
    }
}

/// Deals in order: those of `begun`, of `stored`, and of `rest`.
pub(crate) struct Backlog {
    begun: Span,
    stored: Option<BufReader<SpooledTempFile>>,
    rest: Spans,
    count: u128,
}

impl From<Spans> for Backlog {
    fn from(spans: Spans) -> Backlog {
        Backlog { begun: Span::EMPTY, stored: None, count: spans.count(), rest: spans }
    }
}

impl Backlog {
    /// How many deals there were at the start.
    pub(in crate::batch) fn count(&self) -> u128 {
        self.count
    }

    /// Splits off at most `most` deals from the front.
    pub(super) fn take_front(&mut self, most: u128) -> io::Result<Option<Span>> {
        if let Some(stored) = self.stored.as_mut().filter(|_| self.begun.count == 0) {
            let mut words = Words::default();
            match stored.read_exact(bytemuck::bytes_of_mut(&mut words)) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => self.stored = None,
                Err(error) => return Err(error),
                Ok(()) => {
                    let [family, number, count, step] = words;
                    self.begun = Span { first: Key { family: family as u32, number }, count, step };
                }
            }
        }
        Ok(if self.begun.count > 0 { Some(self.begun.take_front(most)) } else { self.rest.take_front(most) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn scattered_deals_come_back_in_order_whether_or_not_they_spill() {
        let mut random = Random::new(2);
        for count in [0, 9, 5000] {
            let all = (0..2).flat_map(|family| (0..count).map(move |number| Key { family, number: number << 54 }));
            let (keys, mut writer): (Vec<_>, _) =
                (all.filter(|_| random.below(2) == 0).collect(), BacklogWriter::new());
            keys.iter().for_each(|&key| writer.push(Span::of(key)));
            let mut backlog = writer.finish().unwrap();
            assert_eq!(backlog.count(), keys.len() as u128);
            assert!(std::iter::from_fn(|| backlog.take_front(2).unwrap()).flatten().eq(keys));
        }
    }
}
