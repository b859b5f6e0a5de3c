//! A position of the beam, and its children, which are scored without being made.

use super::foundations::Foundations;
use super::piles::{PileId, Piles};
use crate::engines::spider::deal::{Face, MAX_COLUMNS, rank};
use crate::engines::spider::evaluation::{Marks, Seat};
use crate::engines::spider::state::bits;
use crate::engines::spider::step::{Action, Step};

/// Below any cost that the weights can give.
pub(super) const WON: i32 = -(1 << 29);

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) columns: [PileId; MAX_COLUMNS],
    pub(super) cost: i32,
    pub(super) print: u64,
    /// Its place in the trail, which leads back to the start.
    pub(super) trail: u32,
    pub(super) moves: u16,
    pub(super) last: Step,
    pub(super) foundations: Foundations,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) print: u64,
    pub(super) cost: i32,
    /// A hash of the two columns that the move leaves, which is the same wherever that move is made.
    pub(super) change: u32,
    pub(super) parent: u32,
    pub(super) source: PileId,
    pub(super) target: PileId,
    pub(super) step: Step,
}

/// Which moves to make.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) columns: usize,
    /// No move may leave fewer cards than this on the table.
    pub(super) fewest_cards: u8,
    /// Whether to try each empty column, and not just the first.
    pub(super) every_space: bool,
    /// Whether a run may be split for any card that takes it, and not just to make a longer run.
    pub(super) every_split: bool,
    pub(super) runs_keep_suit: bool,
    /// The lowest rank, if cards leave singly.
    pub(super) ace: Option<u8>,
}

/// The sums over a position's columns.
#[derive(Default)]
pub(super) struct Survey {
    cost: i32,
    pub(super) marks: Marks,
    /// The marks that two or more columns have.
    repeated: Marks,
    pub(super) empty: u8,
    pub(super) cards: u8,
    /// The columns with each rank open; the empty ones under 0.
    by_rank: [u16; 16],
}

/// Cards that may move: from which column, how many, and a bit for each column that may take them.
type Lift = (u8, u8, u16);

impl Node {
    #[inline(always)]
    pub(super) fn survey(&self, piles: &Piles<'_>, columns: usize) -> Survey {
        let mut survey = Survey::default();
        for (column, &id) in self.columns[..columns].iter().enumerate() {
            let entry = &piles[id];
            for word in 0..3 {
                survey.repeated[word] |= survey.marks[word] & entry.marks[word];
                survey.marks[word] |= entry.marks[word];
            }
            survey.by_rank[usize::from(rank(entry.pile.low))] |= 1 << column;
            survey.cost += entry.pile.cost;
            survey.empty += u8::from(entry.pile.length == 0);
            survey.cards += entry.pile.height;
        }
        survey
    }

    /// Sets the cost and the print from the columns. Returns how many cards they hold.
    pub(super) fn assess(&mut self, piles: &Piles<'_>, columns: usize) -> u8 {
        let survey = self.survey(piles, columns);
        self.cost = survey.cost + piles.outlook.board_cost(survey.marks, survey.empty, survey.cards);
        self.print = self.columns[..columns].iter().fold(0, |sum, &id| sum.wrapping_add(piles[id].print));
        survey.cards
    }

    #[inline]
    pub(super) fn after(&self, child: &Child, trail: u32, piles: &Piles<'_>) -> Node {
        let (mut columns, mut foundations, (from, to, _)) = (self.columns, self.foundations, child.step.parts());
        match child.step.action() {
            Action::Discard { .. } => foundations = foundations.after(piles[columns[from]].pile.low),
            _ => columns[to] = child.target,
        }
        columns[from] = child.source;
        let Child { cost, print, step: last, .. } = *child;
        Node { columns, cost, print, trail, moves: self.moves + 1, last, foundations }
    }

    /// The children worth a look. The cards that moved last stay put, as one move would have done for both.
    #[inline(always)]
    pub(super) fn children(&self, piles: &mut Piles<'_>, wanted: Wanted, mut found: impl FnMut(Child)) {
        let survey = self.survey(piles, wanted.columns);
        if let Some(ace) = wanted.ace {
            self.discards(piles, wanted, self.foundations.wanted(ace) & survey.marks[1], &mut found);
        }
        let empty = survey.by_rank[0];
        let spaces = if wanted.every_space { empty } else { empty & empty.wrapping_neg() };
        let (_, last_to, last_count) = self.last.parts();
        // Listing the moves first, without branches, spares a misprediction for each column.
        let (mut lifts, mut listed) = ([Lift::default(); 32], 0);
        let mut list = |from: usize, count: u8, to: u16| {
            // The last slot takes all that there is no room for, and is not read.
            lifts[listed.min(lifts.len() - 1)] = (from as u8, count, to);
            listed += usize::from((to != 0) & ((from != last_to) | (count != last_count)));
        };
        for (from, &id) in self.columns[..wanted.columns].iter().enumerate() {
            let (pile, [_, low, above_head]) = (&piles[id].pile, piles[id].marks);
            let cards = if pile.length == 0 { 0 } else { survey.by_rank[usize::from(rank(pile.head + 1))] };
            list(from, pile.length, cards | if pile.seat == Seat::Floor { 0 } else { spaces });
            let open = if wanted.every_split { (survey.marks[0] & 0xffff) << (pile.low & 48) } else { survey.marks[1] };
            let mut splits = open & (above_head - (low << 1));
            while splits != 0 {
                let under = splits.trailing_zeros() as Face;
                let (count, mut to) = (under - pile.low, survey.by_rank[usize::from(rank(under))]);
                for column in bits(if wanted.every_split { 0 } else { to }) {
                    let target = &piles[self.columns[column]].pile;
                    to ^= u16::from(target.low != under || target.length + count <= pile.length) << column;
                }
                list(from, count, to);
                splits &= splits - 1;
            }
        }
        self.score_lifts(piles, wanted, &survey, &lifts[..listed.min(lifts.len() - 1)], found);
    }

    /// The children in which one of these open faces has left.
    #[inline(never)]
    fn discards(&self, piles: &mut Piles<'_>, wanted: Wanted, faces: u64, found: &mut impl FnMut(Child)) {
        for from in (0..wanted.columns).take_while(|_| faces != 0) {
            if faces >> piles[self.columns[from]].pile.low & 1 == 0 {
                continue;
            }
            let (mut node, source) = (*self, piles.take(from, self.columns[from], 1));
            node.columns[from] = source;
            let cards = node.assess(piles, wanted.columns);
            if cards >= wanted.fewest_cards {
                found(Child {
                    print: node.print,
                    cost: if cards == 0 { WON } else { node.cost },
                    change: (piles[source].print >> 32) as u32 ^ 1,
                    parent: 0,
                    source,
                    target: source,
                    step: Step::discard(from),
                });
            }
        }
    }

    /// The best move into an empty column that leaves no other empty.
    pub(super) fn best_filling(&self, piles: &mut Piles<'_>, wanted: Wanted) -> Option<Child> {
        let survey = self.survey(piles, wanted.columns);
        let first_space = survey.by_rank[0] & survey.by_rank[0].wrapping_neg();
        let (mut lifts, mut listed) = ([Lift::default(); 3 * MAX_COLUMNS], 0);
        for (from, &id) in self.columns[..wanted.columns].iter().enumerate() {
            let pile = &piles[id].pile;
            let whole = if pile.seat == Seat::Floor { 0 } else { pile.length };
            for count in [whole, u8::from(pile.length > 1), if pile.length > 2 { pile.length - 1 } else { 0 }] {
                lifts[listed] = (from as u8, count, if wanted.every_space { survey.by_rank[0] } else { first_space });
                listed += usize::from(count > 0);
            }
        }
        let mut best: Option<Child> = None;
        self.score_lifts(piles, wanted, &survey, &lifts[..listed], |child| {
            if best.is_none_or(|best| child.cost < best.cost) {
                best = Some(child);
            }
        });
        best
    }

    #[inline(always)]
    fn score_lifts(
        &self,
        piles: &mut Piles<'_>,
        wanted: Wanted,
        all: &Survey,
        lifts: &[Lift],
        mut found: impl FnMut(Child),
    ) {
        for &(from, count, targets) in lifts {
            let from = usize::from(from);
            let source = piles.take(from, self.columns[from], count);
            let (old, new) = (&piles[self.columns[from]], &piles[source]);
            let (head, lost_marks, source_marks, source_print) =
                (old.pile.low + count - 1, old.marks, new.marks, new.print);
            let (cost, print) = (all.cost - old.pile.cost + new.pile.cost, self.print.wrapping_sub(old.print));
            let empty = all.empty + u8::from(new.pile.length == 0);
            for to in bits(targets) {
                if wanted.runs_keep_suit && count > 1 && ![0, head + 1].contains(&piles[self.columns[to]].pile.low) {
                    continue;
                }
                let target = piles.add(to, self.columns[to], head, count);
                let (old, new) = (&piles[self.columns[to]], &piles[target]);
                let marks = std::array::from_fn(|word| {
                    let lost = (lost_marks[word] | old.marks[word]) & !all.repeated[word];
                    all.marks[word] & !lost | source_marks[word] | new.marks[word]
                });
                let empty = empty + u8::from(new.pile.length == 0) - u8::from(old.pile.length == 0);
                let cards = all.cards - count - old.pile.height + new.pile.height;
                if cards < wanted.fewest_cards {
                    continue;
                }
                let cost = cost - old.pile.cost + new.pile.cost + piles.outlook.board_cost(marks, empty, cards);
                let change = source_print.wrapping_add(new.print);
                found(Child {
                    print: print.wrapping_sub(old.print).wrapping_add(change),
                    cost: if cards == 0 { cost.min(0) + WON } else { cost },
                    change: (change >> 32) as u32,
                    parent: 0,
                    source,
                    target,
                    step: Step::shift(from, to, count),
                });
            }
        }
    }
}
