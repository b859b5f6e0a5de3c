//! Sets of numbered deals, such as `3,17,40..50`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::BatchError;
use crate::{DealId, Game, Rules};
use winnable_core::text::decode;

/// A set of numbered deals. It holds ranges, so a vast one takes no room.
///
/// ```
/// let deals: winnable::Deals = "40..50, 3, 45".parse()?;
/// assert_eq!((deals.to_string().as_str(), deals.iter().count()), ("3,40..50", 12));
/// # Ok::<(), winnable::BatchError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deals {
    /// The first deal and the last number of each range; in order, and apart.
    ranges: Vec<(DealId, u128)>,
}

impl Deals {
    /// The deals in order, each once.
    pub fn iter(&self) -> impl Iterator<Item = DealId> {
        self.ranges.iter().flat_map(|&(first, last)| (first.number()..=last).map(move |n| first.with_number(n)))
    }

    /// How many there are; a range can hold more than a `u64` can count.
    pub fn count(&self) -> u128 {
        self.ranges.iter().map(|&(first, last)| last - first.number() + 1).sum()
    }

    pub fn contains(&self, deal: DealId) -> bool {
        let next = self.ranges.partition_point(|&(first, last)| first.with_number(last) < deal);
        self.ranges.get(next).is_some_and(|&(first, _)| first <= deal)
    }

    /// The rules of the program that numbered these deals, with `settings` overriding them.
    ///
    /// Deals of several programs are refused if their rules would then differ, as their results could not be pooled.
    ///
    /// ```
    /// use winnable::{Deals, Game};
    /// let deals: Deals = "pysol:1..10".parse()?;
    /// assert_eq!(deals.rules(Game::Spider, &[("suits".into(), "2".into())])?.to_string(), "suits=2 discard=manual");
    /// # Ok::<(), winnable::BatchError>(())
    /// ```
    pub fn rules(&self, game: Game, settings: &[(String, String)]) -> Result<Rules, BatchError> {
        let of = |deal: DealId| deal.home_rules(Rules::new(game)).with_all(settings);
        let first = self.iter().next().unwrap_or(DealId::from(1));
        let rules = of(first)?;
        for &(other, _) in self.clone().hull().ranges() {
            let theirs = of(other)?;
            let differing: Vec<_> =
                game.rule_keys().iter().filter(|key| rules.value(key) != theirs.value(key)).copied().collect();
            if !differing.is_empty() {
                return Err(BatchError::SeveralRules {
                    one: first.to_string(),
                    other: other.to_string(),
                    keys: differing,
                });
            }
        }
        Ok(rules)
    }

    /// The first `count` of them.
    pub fn first(&self, mut count: u128) -> Deals {
        let cut = |&(first, last): &(DealId, u128)| {
            let more = count.checked_sub(1)?.min(last - first.number());
            count -= more + 1;
            Some((first, first.number() + more))
        };
        Deals { ranges: self.ranges.iter().map_while(cut).collect() }
    }

    /// Reads a file of numbers and ranges, any number a line, in which `#` starts a comment.
    pub fn read(bytes: &[u8]) -> Result<Deals, BatchError> {
        let (mut ranges, refusal) = (Vec::new(), |cause: &str| BatchError::Syntax(cause.to_owned()));
        for (number, line) in (1..).zip(decode(bytes).map_err(|_| refusal("this is not text"))?.lines()) {
            let listed = line.split('#').next().unwrap_or_default().replace('"', " ");
            ranges.extend(list(&listed).map_err(|cause| refusal(&format!("line {number}: {cause}")))?);
        }
        if ranges.is_empty() { Err(refusal("it names no deals")) } else { Ok(Deals::of(ranges)) }
    }

    /// Every deal that is in one of `sets`.
    pub(super) fn union(sets: impl IntoIterator<Item = Deals>) -> Deals {
        Deals::of(sets.into_iter().flat_map(|set| set.ranges).collect())
    }

    /// These deals, and all that lie between two of them in one numbering.
    pub(super) fn hull(mut self) -> Deals {
        self.join(|_, _| true);
        self
    }

    pub(super) fn ranges(&self) -> &[(DealId, u128)] {
        &self.ranges
    }

    fn of(mut ranges: Vec<(DealId, u128)>) -> Deals {
        ranges.sort_unstable_by_key(|&(first, _)| first);
        let mut deals = Deals { ranges };
        deals.join(|last, next| next <= last + 1);
        deals
    }

    fn join(&mut self, is_near: impl Fn(u128, u128) -> bool) {
        self.ranges.dedup_by(|(next, next_last), (first, last)| {
            let joins = first.with_number(0) == next.with_number(0) && is_near(*last, next.number());
            if joins {
                *last = (*last).max(*next_last);
            }
            joins
        });
    }
}

impl From<RangeInclusive<u64>> for Deals {
    fn from(range: RangeInclusive<u64>) -> Deals {
        Deals {
            ranges: (!range.is_empty())
                .then(|| ((*range.start()).into(), u128::from(*range.end())))
                .into_iter()
                .collect(),
        }
    }
}

impl From<DealId> for Deals {
    fn from(deal: DealId) -> Deals {
        Deals { ranges: vec![(deal, deal.number())] }
    }
}

impl FromStr for Deals {
    type Err = BatchError;

    fn from_str(text: &str) -> Result<Deals, BatchError> {
        match list(text).map_err(BatchError::Syntax)? {
            ranges if ranges.is_empty() => Err(BatchError::Syntax("name some deals, such as 1..1000".to_owned())),
            ranges => Ok(Deals::of(ranges)),
        }
    }
}

fn list(text: &str) -> Result<Vec<(DealId, u128)>, String> {
    let closed_up = text.split("..").map(str::trim).collect::<Vec<_>>().join("..");
    let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    let words: Vec<_> = closed_up.split(is_separator).filter(|word| !word.is_empty()).collect();
    // `1..1,000` must not pass for deals 1 and 0.
    let is_group = |word: &str| word.len() >= 3 && word.bytes().take(3).all(|byte| byte.is_ascii_digit());
    if let Some(pair) = words.windows(2).find(|pair| is_group(pair[1]) && pair[1].starts_with('0')) {
        let (before, group) = (pair[0], pair[1]);
        return Err(format!(
            "\"{before},{group}\" could be one number or two; write numbers without separators or leading zeros"
        ));
    }
    if let Some([before, bare]) = words.windows(2).find(|pair| pair[0].contains(':') && !pair[1].contains(':')) {
        return Err(format!(
            "{bare:?} after {before:?} could be in that numbering or in ours; repeat the prefix, or put ours first"
        ));
    }
    words.into_iter().map(range).collect()
}

fn range(word: &str) -> Result<(DealId, u128), String> {
    let deal = |name: &str| name.parse::<DealId>().map_err(|error| error.to_string());
    let Some((first, last)) = word.split_once("..") else {
        let hint = if word.contains(['-', '–']) { "; a range is written 1..1000" } else { "" };
        return deal(word).map(|only| (only, only.number())).map_err(|why| why + hint);
    };
    if first.is_empty() || last.is_empty() {
        return Err(format!("the range {word:?} needs both ends, as in 1..1000"));
    }
    let first = deal(first)?;
    let last = last.parse().map_or_else(|_| deal(last), |number| deal(&first.with_number(number).to_string()))?;
    if first.with_number(last.number()) != last {
        Err(format!("the range {word:?} starts in one numbering and ends in another"))
    } else if last.number() < first.number() {
        Err(format!("the range {word:?} is reversed; write {last}..{}", first.number()))
    } else {
        Ok((first, last.number()))
    }
}

impl fmt::Display for Deals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(first, last)) in self.ranges.iter().enumerate() {
            write!(f, "{}{first}", if index == 0 { "" } else { "," })?;
            if last != first.number() {
                write!(f, "..{last}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_sorted_and_holds_each_deal_once() {
        let deals: Deals = "40 .. 50, 17;3 45..51,52,17".parse().unwrap();
        assert_eq!((deals.to_string(), deals.count()), ("3,17,40..52".to_owned(), 15));
        assert_eq!(deals.first(4).to_string(), "3,17,40..41");
        assert_eq!(deals.hull().to_string(), "3..52");
    }

    #[test]
    fn every_number_is_a_deal() {
        let deals: Deals = format!("0..{0},{0}", u64::MAX).parse().unwrap();
        assert_eq!((deals.count(), deals.first(2).to_string()), (1 << 64, "0..1".to_owned()));
    }

    #[test]
    fn a_doubtful_list_is_refused_with_its_cause() {
        let cases = [
            ("9..3", "reversed"),
            ("1..1,000", "separators"),
            ("5..", "both ends"),
            ("1-9", "1..1000"),
            (",", "name"),
            ("pysol:3,17", "repeat the prefix"),
        ];
        for (text, cause) in cases {
            assert!(text.parse::<Deals>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
