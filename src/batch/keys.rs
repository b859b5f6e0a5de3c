//! Inside a batch a deal is a pair of numbers, whether it came from a numbering or from a file.

use std::collections::VecDeque;

use indexmap::{IndexMap, IndexSet};

use super::deals::Deals;
use super::file::check_name;
use crate::formats::DealId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    /// Which numbering, or [`Key::FILES`].
    pub(super) family: u32,
    pub(crate) number: u128,
}

impl Key {
    const FILES: u32 = u32::MAX;

    pub(super) fn of_file(index: usize) -> Key {
        Key { family: Key::FILES, number: index as u128 + 1 }
    }

    pub(super) fn file_index(self) -> Option<usize> {
        (self.family == Key::FILES).then(|| self.number as usize - 1)
    }
}

/// What the keys of one batch stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// Deal 0 of each numbering.
    numberings: IndexSet<DealId>,
    /// Each deal file's name and the fingerprint of its cards.
    files: IndexMap<String, String>,
}

impl Names {
    pub(super) fn add_numbered(&mut self, deal: DealId) -> Key {
        Key { family: self.numberings.insert_full(deal.with_number(0)).0 as u32, number: deal.number() }
    }

    /// The deals as spans, in the order of their keys.
    pub(super) fn add_deals(&mut self, deals: &Deals) -> Vec<Span> {
        let span = |&(first, last): &(DealId, u128)| Span {
            first: self.add_numbered(first),
            count: last - first.number() + 1,
            step: 1,
        };
        let mut spans: Vec<_> = deals.ranges().iter().map(span).collect();
        spans.sort_unstable_by_key(|span| span.first);
        spans
    }

    pub(super) fn add_file(&mut self, name: &str, fingerprint: &str) -> Result<Key, String> {
        check_name("name of a deal file", name)?;
        check_name("fingerprint", fingerprint)?;
        let entry = self.files.entry(name.to_owned());
        let key = Key::of_file(entry.index());
        if entry.or_insert_with(|| fingerprint.to_owned()) == fingerprint {
            Ok(key)
        } else {
            Err(format!("the deal in {name} has changed since this result; keep the results in separate files"))
        }
    }

    pub(super) fn numbered(&self, key: Key) -> DealId {
        self.numberings[key.family as usize].with_number(key.number)
    }

    pub(super) fn fingerprint(&self, key: Key) -> Option<&str> {
        Some(&self.files[key.file_index()?])
    }

    pub(crate) fn name(&self, key: Key) -> String {
        let file = key.file_index().and_then(|index| self.files.get_index(index));
        file.map_or_else(|| self.numbered(key).to_string(), |(name, _)| name.clone())
    }
}

/// `count` deals, evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(super) first: Key,
    pub(super) count: u128,
    pub(super) step: u128,
}

impl Span {
    pub(super) const EMPTY: Span = Span { first: Key { family: 0, number: 0 }, count: 0, step: 1 };

    pub(super) fn of(key: Key) -> Span {
        Span { first: key, count: 1, step: 1 }
    }

    pub(super) fn last_key(&self) -> Key {
        Key { number: self.first.number + (self.count - 1) * self.step, ..self.first }
    }

    /// Splits off at most `most` deals from the front.
    pub(super) fn take_front(&mut self, most: u128) -> Span {
        let front = Span { count: self.count.min(most), ..*self };
        self.count -= front.count;
        self.first.number += front.count * self.step;
        front
    }
}

impl Iterator for Span {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        (self.count > 0).then(|| self.take_front(1).first)
    }
}

/// Spans in order, none of them empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spans(VecDeque<Span>);

impl Spans {
    pub(crate) fn count(&self) -> u128 {
        self.0.iter().map(|span| span.count).sum()
    }

    /// Whether `key` lies between the first deal and the last of some span.
    pub(super) fn surround(&self, key: Key) -> bool {
        self.0.get(self.0.partition_point(|span| span.last_key() < key)).is_some_and(|span| span.first <= key)
    }

    /// Adds deals that follow all the others. Evenly spaced ones, such as another shard's, take no more room.
    pub(super) fn push(&mut self, span: Span) {
        if let Some(back) = self.0.back_mut().filter(|back| back.first.family == span.first.family) {
            let distance = span.first.number - back.last_key().number;
            if [&*back, &span].iter().all(|part| part.count == 1 || part.step == distance) {
                (back.count, back.step) = (back.count + span.count, distance);
                return;
            }
        }
        self.0.push_back(span);
    }

    pub(super) fn take_front(&mut self, most: u128) -> Option<Span> {
        let front = self.0.front_mut()?.take_front(most);
        self.0.pop_front_if(|rest| rest.count == 0);
        Some(front)
    }

    pub(super) fn take_first_of_several(&mut self) -> Option<Span> {
        (self.0.len() > 1).then(|| self.0.pop_front())?
    }

    /// Removes the deals up to `key`, and tells whether it was one of them. Those before it go to `passed`.
    pub(super) fn advance_to(&mut self, key: Key, mut passed: impl FnMut(Span)) -> bool {
        while let Some(&front) = self.0.front().filter(|front| front.first <= key) {
            if front.first == key {
                return self.take_front(1).is_some();
            }
            let before = match front.first.family == key.family {
                true => (key.number - front.first.number).div_ceil(front.step),
                false => front.count,
            };
            self.take_front(before).map(&mut passed);
        }
        false
    }

    pub(super) fn into_spans(self) -> impl Iterator<Item = Span> {
        self.0.into_iter()
    }
}

impl FromIterator<Span> for Spans {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Spans {
        Spans(spans.into_iter().filter(|span| span.count > 0).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn advancing_passes_exactly_the_deals_that_were_not_met() {
        let mut random = Random::new(1);
        for step in 1..5 {
            let spans = [(0, 3), (0, 200), (1, 0)].map(|(family, number)| Span {
                first: Key { family, number },
                count: 20,
                step,
            });
            let all = (0..2).flat_map(|family| (0..300).map(move |number| Key { family, number }));
            let met: Vec<_> = all.filter(|_| random.below(3) == 0).collect();
            let (mut wanted, mut passed) = (Spans::from_iter(spans), Spans::default());
            for &key in &met {
                let is_wanted = spans.into_iter().flatten().any(|other| other == key);
                assert_eq!(wanted.advance_to(key, |span| passed.push(span)), is_wanted);
            }
            wanted.into_spans().for_each(|span| passed.push(span));
            let expected: Vec<_> = spans.into_iter().flatten().filter(|key| !met.contains(key)).collect();
            assert_eq!(passed.into_spans().flatten().collect::<Vec<_>>(), expected);
        }
    }
}
