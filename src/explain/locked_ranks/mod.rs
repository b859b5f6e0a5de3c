//! Spider's locked ranks: the checker's lemma of endless places, told for the fewest ranks that it needs.
//!
//! A *lid* is a card that cannot move: a king, or one whose place is of a locked rank. A *stage* is the time
//! during which so many rows have been dealt.

#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Reason;
use winnable_check::spider::endless_places::{Unmoved, stages};
use winnable_core::cards::{Card, Rank, Suit};
use winnable_core::position::Position;
use winnable_core::position::partial::Slot;

/// Some ranks are never open when they are needed, so no column empties and no suit is completed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockedRanks {
    rows: usize,
    ranks: Vec<Buried>,
    /// If no rank is buried for good, a card of each suit that is, with the ranks of their lids.
    suits: (Vec<Card>, BTreeSet<usize>),
    /// Each column holds a lid of one of these ranks for good.
    floors: BTreeSet<usize>,
    /// Lids that would move, but for the order of the rows.
    late: BTreeSet<Late>,
    pub(super) marked: Vec<Slot>,
}

impl LockedRanks {
    /// The ranks that cannot be reached, for good or between some rows.
    pub fn ranks(&self) -> impl Iterator<Item = Rank> {
        self.ranks.iter().map(|buried| Rank::of(buried.rank as u32))
    }
}

/// In these stages each card of the rank is in the stock, or under a lid of one of these ranks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Buried {
    rank: usize,
    stages: Vec<usize>,
    lids: BTreeSet<usize>,
    in_stock: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Late {
    column: usize,
    depth: usize,
    card: Card,
    /// The row, from 1, that puts this card on it for good.
    cover: Option<(usize, Card)>,
}

pub(super) fn reason(position: &Position) -> Option<Reason> {
    lock(position).map(Reason::LockedRanks)
}

/// Of the smallest sets of ranks that stay locked when all others are granted as places, the shortest to tell.
fn lock(position: &Position) -> Option<LockedRanks> {
    stages(position, [])?;
    let king = position.rules().ranks() as usize;
    (0..king as u32).find_map(|size| {
        let sets = (0..1_u32 << (king - 1)).filter(|set| set.count_ones() == size);
        let locks = sets.filter_map(|set| {
            let (locked, granted): (Vec<usize>, Vec<usize>) = (2..=king).partition(|rank| set >> (rank - 2) & 1 == 1);
            Some(Teller::new(position, &stages(position, granted)?).tell(&locked))
        });
        locks.min_by_key(|lock| lock.to_string().len())
    })
}

fn rank(card: Card) -> usize {
    card.rank().number() as usize
}

struct Teller<'a> {
    position: &'a Position,
    stages: &'a [Unmoved],
    /// The cards that never move.
    last: &'a Unmoved,
    /// By column, the rank of a lid that it is already said to hold for good.
    floors: Vec<Option<usize>>,
    lock: LockedRanks,
}

impl<'a> Teller<'a> {
    fn new(position: &'a Position, stages: &'a [Unmoved]) -> Teller<'a> {
        let rows = stages.len() - 1;
        let floors = vec![None; position.columns().len()];
        Teller { position, stages, last: &stages[rows], floors, lock: LockedRanks { rows, ..LockedRanks::default() } }
    }

    fn tell(mut self, locked: &[usize]) -> LockedRanks {
        let (for_good, for_a_time): (Vec<usize>, _) = locked.iter().partition(|&&rank| self.is_never_open(rank));
        for &buried in &for_good {
            let (lids, stages) = (self.lasting_lids(|card| rank(card) == buried), (0..self.stages.len()).collect());
            self.lock.ranks.push(Buried { rank: buried, stages, lids, in_stock: false });
        }
        for_a_time.into_iter().for_each(|rank| self.tell_of_stages(rank));
        if for_good.is_empty() {
            let cards: Vec<Card> = Suit::ALL.into_iter().filter_map(|suit| self.never_reached(suit)).collect();
            self.lock.suits.1 = self.lasting_lids(|card| cards.contains(&card));
            self.lock.suits.0 = cards;
        }
        for column in 0..self.floors.len() {
            let lid = self.floors[column].unwrap_or_else(|| self.lasting_lid(column, 0));
            self.lock.floors.insert(lid);
        }
        self.lock.marked.sort_unstable();
        self.lock.marked.dedup();
        self.lock
    }

    /// True too of the rank above the king.
    fn is_never_open(&self, rank: usize) -> bool {
        !self.stages.iter().any(|stage| stage.offers(rank))
    }

    /// `None` if the suit is not in play.
    fn never_reached(&self, suit: Suit) -> Option<Card> {
        let mut cards = (1..=self.position.rules().ranks()).map(|rank| Card::new(Rank::of(rank), suit));
        cards.find(|&card| self.position.copies_left(card) > 0 && !self.last.has_reached(card))
    }

    /// Marks these cards, which are never reached, and a lid on each.
    fn lasting_lids(&mut self, is_wanted: impl Fn(Card) -> bool) -> BTreeSet<usize> {
        let mut lids = BTreeSet::new();
        for (column, cards) in self.last.columns.iter().enumerate() {
            for (depth, &(_, slot)) in cards.iter().enumerate().filter(|(_, (card, _))| is_wanted(*card)) {
                self.lock.marked.push(slot);
                lids.insert(self.lasting_lid(column, depth + 1));
            }
        }
        lids
    }

    /// Marks a lid that is at this depth or above from first to last, and returns its rank. One whose place is never open
    /// needs no more words. Failing that it takes the highest, and says what keeps it there.
    fn lasting_lid(&mut self, column: usize, lowest: usize) -> usize {
        let (cards, stages, width) = (&self.last.columns[column], self.stages, self.floors.len());
        let row = |depth: usize| if let Slot::Stock(index) = cards[depth].1 { index / width + 1 } else { 0 };
        let first_place = |depth: usize| stages.iter().position(|stage| stage.offers(rank(cards[depth].0) + 1));
        let height = (0..cards.len()).take_while(|&depth| row(depth) == 0).count();
        let lid = (lowest..height).rfind(|&depth| first_place(depth).is_none()).unwrap_or(height - 1);
        let mut next = Some(lid);
        while let Some(depth) = next {
            self.lock.marked.push(cards[depth].1);
            let Some(stage) = first_place(depth) else { break };
            let mut above = depth + 1..cards.len();
            next = above.clone().find(|&it| row(it) <= stage && first_place(it).is_none()).or(above.next());
            let cover = next.map(|cover| (row(cover), cards[cover].0));
            self.lock.late.insert(Late { column, depth, card: cards[depth].0, cover });
        }
        self.floors[column] = Some(rank(cards[lid].0));
        rank(cards[lid].0)
    }

    /// For a rank that is open in some stages only.
    fn tell_of_stages(&mut self, buried: usize) {
        let mut told = Buried { rank: buried, stages: Vec::new(), lids: BTreeSet::new(), in_stock: false };
        for (dealt, stage) in self.stages.iter().enumerate().filter(|(_, stage)| !stage.offers(buried)) {
            told.stages.push(dealt);
            let mut stock = self.position.stock().iter().skip(dealt * self.floors.len());
            told.in_stock |= stock.any(|&card| rank(card) == buried);
            for cards in &stage.columns {
                for depth in (0..cards.len()).filter(|&depth| rank(cards[depth].0) == buried) {
                    let above = || depth + 1..cards.len();
                    let plain = above().find(|&lid| self.is_never_open(rank(cards[lid].0) + 1));
                    let lid = plain.or_else(|| above().find(|&lid| !stage.offers(rank(cards[lid].0) + 1)));
                    let (lid, slot) = cards[lid.expect("the top has no place")];
                    told.lids.insert(rank(lid));
                    self.lock.marked.extend([cards[depth].1, slot]);
                }
            }
        }
        self.lock.ranks.push(told);
    }
}
