//! The features that one column gives to its own tower and to those of the ranks.

use super::rows::{column, rank};
use super::{Context, capped, layers};
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Setup, UNSEEN, rank};

/// What a run lies on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Footing {
    /// The next rank up, so the run can move and come back.
    Soft,
    Hard,
    Hidden,
    Floor,
}

/// Sets of cards, with a bit for each face.
#[derive(Clone, Copy, Default)]
pub(super) struct FaceSets {
    /// Those at a depth of up to 1, 2, 3, and any.
    pub(super) within: [u64; 4],
    /// Those that lie on their next card: all, and those at a depth of up to 2.
    pub(super) joined: [u64; 2],
    /// The highest and lowest of each run at a depth of up to 0, 1 and 2.
    pub(super) heads: [u64; 3],
    pub(super) tails: [u64; 3],
}

/// What the features of the whole table need to know of a column.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct ColumnFacts {
    pub(super) cards: FaceSets,
    pub(super) twice: u64,
    /// A bit for each rank that its stacks need in order to leave, that the runs within them do, and that is open.
    pub(super) needs: u16,
    pub(super) inner_needs: u16,
    pub(super) open: u16,
    pub(super) hidden: u8,
    pub(in super::super) stacks: u8,
    pub(in super::super) runs: u8,
    /// A hash of what lies in the way of its face-down cards, which tidying does not change.
    pub(in super::super) dig: u8,
}

impl Context {
    #[inline(always)]
    pub(in super::super) fn describe_column(
        &self,
        column: Column,
        deal: &Setup,
        mut feature: impl FnMut(usize),
        mut of_rank: impl FnMut(usize, usize),
    ) -> ColumnFacts {
        let (mut runs, mut summary) = (smallvec::SmallVec::<[Column; 32]>::new(), ColumnFacts::default());
        for part in layers(column, deal) {
            if summary.hidden > 0 || part.open() == UNSEEN {
                summary.hidden += 1;
            } else {
                summary.stacks += u8::from(runs.last().is_none_or(|above| !is_soft(*above, part)));
                runs.push(part);
            }
        }
        summary.runs = runs.len() as u8;
        summary.open = 1 << rank(column.open()) & !1;
        feature(column::STAGE + self.stage);
        feature(column::SUITS + self.suits);
        feature(column::SHAPE + capped(summary.hidden, 7) * 7 + capped(summary.stacks, 6));
        feature(match column {
            Column::EMPTY => column::EMPTY,
            _ => column::HIDDEN + 2 * capped(summary.hidden, 5) + usize::from(runs.is_empty()),
        });
        let (mut stacks_above, mut seat_above) = (0, None);
        for (index, &run) in runs.iter().enumerate() {
            let seat = match runs.get(index + 1) {
                Some(&next) if is_soft(run, next) => Footing::Soft,
                Some(_) => Footing::Hard,
                None if summary.hidden > 0 => Footing::Hidden,
                None => Footing::Floor,
            };
            let (head, tail) = (usize::from(rank(run.head())) - 1, usize::from(rank(run.open())) - 1);
            let depth = if index == 0 { 0 } else { capped(stacks_above + 1, 4) };
            let beneath = capped(summary.hidden + summary.stacks - 1 - stacks_above, 3);
            feature(column::HEAD + (seat as usize * 3 + capped(stacks_above, 2)) * 13 + head);
            feature(column::TAIL + seat_above.map_or(0, |seat| seat as usize + 1) * 13 + tail);
            feature(column::LENGTH + seat as usize * 13 + head - tail);
            feature(column::INDEX + index.min(7) * 4 + seat as usize);
            of_rank(head, rank::DEMAND + (seat as usize * 5 + depth) * 4 + beneath);
            of_rank(head, rank::LENGTH + seat as usize * 4 + capped(run.length().ilog2() as u8, 3));
            if tail > 0 {
                let is_lent = seat_above == Some(Footing::Soft);
                of_rank(tail - 1, if is_lent { rank::LENT + depth } else { rank::SUPPLY + depth * 4 + beneath });
            }
            summary.count(run, depth, seat);
            if seat == Footing::Hard {
                describe_break(run, &runs[index + 1..], stacks_above, &mut feature);
                stacks_above += 1;
            }
            seat_above = Some(seat);
        }
        let dig = (u32::from(summary.needs) << 8 | u32::from(summary.hidden)).wrapping_mul(0x9E37_79B9);
        summary.dig = (dig.rotate_left(13).wrapping_mul(0x85EB_CA6B) >> 24) as u8;
        summary
    }
}

#[inline(always)]
fn is_soft(run: Column, beneath: Column) -> bool {
    rank(beneath.open()) == rank(run.head()) + 1
}

#[inline(always)]
fn faces(run: Column) -> u64 {
    (2 << run.head()) - (1 << run.open())
}

#[inline(always)]
fn describe_break(run: Column, beneath: &[Column], stacks_above: u8, feature: &mut impl FnMut(usize)) {
    let (head, under) = (run.head(), beneath[0].open());
    let gap = match i16::from(rank(under)) - i16::from(rank(head)) {
        -1 => 0,
        0 => 1,
        2 => 2,
        ..0 => 3,
        _ => 4,
    };
    feature(column::GAP + 2 * gap + usize::from(head >> 4 == under >> 4));
    feature(column::BREAK + usize::from(rank(head) - 1) * 13 + usize::from(rank(under) - 1));
    let buried = beneath.iter().fold(0, |all, &run| all | faces(run));
    let buries = usize::from(buried & 0x0002_0002_0002_0002 << rank(head) != 0) + (buried >> head >> 1 & 1) as usize;
    feature(column::BURIES + capped(stacks_above, 2) * 3 + buries);
}

impl ColumnFacts {
    #[inline(always)]
    fn count(&mut self, run: Column, depth: usize, seat: Footing) {
        let (all, head, cards) = (faces(run), 1 << run.head(), &mut self.cards);
        self.twice |= cards.within[3] & all;
        let up_to = |most: usize, set: u64| if depth <= most { set } else { 0 };
        cards.include(&FaceSets {
            within: [up_to(1, all), up_to(2, all), up_to(3, all), all],
            joined: [all ^ head, up_to(2, all ^ head)],
            heads: [0, 1, 2].map(|most| up_to(most, head)),
            tails: [0, 1, 2].map(|most| up_to(most, 1 << run.open())),
        });
        *if seat == Footing::Soft { &mut self.inner_needs } else { &mut self.needs } |= 2 << rank(run.head());
    }
}

impl FaceSets {
    #[inline(always)]
    pub(super) fn include(&mut self, other: &FaceSets) {
        (0..4).for_each(|index| self.within[index] |= other.within[index]);
        (0..2).for_each(|index| self.joined[index] |= other.joined[index]);
        (0..3).for_each(|index| self.heads[index] |= other.heads[index]);
        (0..3).for_each(|index| self.tails[index] |= other.tails[index]);
    }
}
