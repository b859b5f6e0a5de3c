//! Stern's reduction from 3SAT to Spider, repaired.
//!
//! ```text
//!         selection  a literal      a place in a clause   a clause  8 times  the big pile
//! open               selector       key + 1                                  a blocker for each clause
//!                    selector - 1   key                                      all other cards, in runs
//!                                   base + 1
//! buried  val_s      its value      bottom                base      king
//! ```
//!
//! The two decks are eight sets of one suit each. A win's ending builds them down from their kings, one after another.

use super::three_sat::{Literal, ThreeSat};
use super::{ReduceError, check_size, rules};
use crate::cards::Suit::{self, Clubs, Diamonds, Hearts, Spades};
use crate::cards::{Card, Rank};
use crate::moves::{Move, Place};
use crate::position::{Layout, Position};
use crate::rules::Game;

/// In the order of building. A gadget's card never lies beneath one of a later set.
const SETS: [Suit; 8] = [Diamonds, Diamonds, Spades, Hearts, Clubs, Spades, Hearts, Clubs];
const KEYS: usize = 0;
/// The selectors of true literals are built with set 0, and those of false ones with set 1.
const SELECTORS: [usize; 2] = [0, 1];
const VALUES: usize = 2;
const ABOVE_BASES: [usize; 3] = [2, 3, 4];
const BLOCKERS: usize = 4;
const BOTTOMS: [usize; 3] = [5, 6, 7];

const SELECTION_PILE: usize = 0;

/// A card by its set and rank.
type SetCard = (usize, usize);

#[derive(Clone, Debug)]
pub(super) struct Gadgets {
    variables: usize,
    clauses: usize,
    occurrences: Vec<Vec<usize>>,
    /// The paper's val_s, val_k, val_c and val_B, and its suit length.
    selection_value: usize,
    literal_values: Vec<usize>,
    clause_value: usize,
    bottom_value: usize,
    king: usize,
}

impl Gadgets {
    pub(super) fn new(formula: &ThreeSat) -> Result<Gadgets, ReduceError> {
        let (variables, clauses) = (formula.variables, formula.clauses.len());
        let selection_value = clauses + 2 * variables + 2;
        let clause_value = selection_value + 4 * variables + 6 * clauses + 2;
        let bottom_value = clause_value + 6 * clauses;
        let king = bottom_value + 4 * clauses;
        check_size(SETS.len(), king)?;
        let occurrences = formula.occurrences();
        let literal_values = (occurrences.iter())
            .scan(selection_value, |value, places| {
                *value += 2 + 2 * places.len();
                Some(*value)
            })
            .collect();
        Ok(Gadgets {
            variables,
            clauses,
            occurrences,
            selection_value,
            literal_values,
            clause_value,
            bottom_value,
            king,
        })
    }

    fn selector(&self, literal: Literal) -> usize {
        self.selection_value - 1 - literal / 2 * 2
    }

    /// Each place where a literal stands, and its key. The keys and their partners descend from the literal's value.
    fn keys(&self, literal: Literal) -> impl Iterator<Item = (usize, usize)> {
        (1..).zip(&self.occurrences[literal]).map(move |(nth, &place)| (place, self.literal_values[literal] - 2 * nth))
    }

    fn base(&self, clause: usize) -> usize {
        self.clause_value + 6 * clause
    }

    fn bottom(&self, clause: usize) -> usize {
        self.bottom_value + 4 * clause
    }

    fn blocker(&self, clause: usize) -> SetCard {
        (BLOCKERS, self.bottom(clause) + 2)
    }

    fn literal_pile(&self, literal: Literal) -> usize {
        1 + literal
    }

    fn place_pile(&self, place: usize) -> usize {
        1 + 2 * self.variables + place / 3 * 4 + place % 3
    }

    fn base_pile(&self, clause: usize) -> usize {
        self.place_pile(3 * clause) + 3
    }

    fn king_pile(&self, set: usize) -> usize {
        self.place_pile(3 * self.clauses) + set
    }

    fn big_pile(&self) -> usize {
        self.king_pile(SETS.len())
    }

    /// Every pile, the big one with only its blockers. Which selectors belong to which set changes no card.
    fn piles(&self, is_true: impl Fn(Literal) -> bool) -> Vec<Vec<SetCard>> {
        let mut piles = vec![Vec::new(); self.big_pile() + 1];
        piles[SELECTION_PILE].push((VALUES, self.selection_value));
        for (literal, &value) in self.literal_values.iter().enumerate() {
            let (set, selector) = (SELECTORS[usize::from(!is_true(literal))], self.selector(literal));
            piles[self.literal_pile(literal)] = vec![(VALUES, value), (set, selector - 1), (set, selector)];
            for (place, key) in self.keys(literal) {
                let bottom = (BOTTOMS[place % 3], self.bottom(place / 3));
                let above_base = (ABOVE_BASES[place % 3], self.base(place / 3) + 1);
                piles[self.place_pile(place)] = vec![bottom, above_base, (KEYS, key), (KEYS, key + 1)];
            }
        }
        for clause in 0..self.clauses {
            piles[self.base_pile(clause)].push((VALUES, self.base(clause)));
            piles[self.big_pile()].push(self.blocker(clause));
        }
        (0..SETS.len()).for_each(|set| piles[self.king_pile(set)].push((set, self.king)));
        piles
    }

    /// The runs in which a set is built once the other piles are as given: each one's pile, head and length.
    fn runs(&self, set: usize, piles: &[Vec<SetCard>]) -> Vec<(Option<usize>, usize, usize)> {
        // For each rank: its pile, and whether it lies on the next higher card of the set.
        let mut spots = vec![None; self.king + 1];
        for (index, pile) in piles.iter().enumerate() {
            for (depth, &(_, rank)) in pile.iter().enumerate().filter(|(_, card)| card.0 == set) {
                spots[rank] = Some((index, depth > 0 && pile[depth - 1] == (set, rank + 1)));
            }
        }
        let ranks: Vec<usize> = (1..self.king).rev().collect();
        let runs = ranks.chunk_by(|&high, &low| spots[low].map_or(spots[high].is_none(), |(_, rides)| rides));
        runs.map(|run| (spots[run[0]].map(|(pile, _)| pile), run[0], run.len())).collect()
    }

    pub(super) fn layout(&self) -> Layout {
        let mut piles = self.piles(|literal| literal % 2 == 0);
        let mut big_pile = Vec::new();
        for set in (0..SETS.len()).rev() {
            for (_, head, length) in self.runs(set, &piles).into_iter().rev().filter(|run| run.0.is_none()) {
                big_pile.extend((0..length).map(|below| (set, head - below)));
            }
        }
        piles[self.big_pile()].splice(..0, big_pile);
        let mut layout = Layout::new(rules(Game::Spider, self.king, ("columns", piles.len())));
        for (column, pile) in layout.columns.iter_mut().zip(piles) {
            column.cards = pile.into_iter().map(|(set, rank)| Card::new(Rank::of(rank as u32), SETS[set])).collect();
        }
        layout
    }

    pub(super) fn win(&self, true_literals: &[Literal], witnesses: &[usize]) -> Vec<Move> {
        let (mut piles, mut moves) = (self.piles(|literal| true_literals[literal / 2] == literal), Vec::new());
        let mut shift = |from: usize, to: usize, cards: usize| {
            for _ in 0..cards {
                let card = piles[from].pop();
                piles[to].extend(card);
                moves.push(Move::shift(from, to, 1));
            }
        };
        for &literal in true_literals {
            shift(self.literal_pile(literal), SELECTION_PILE, 2);
            self.keys(literal).for_each(|(place, _)| shift(self.place_pile(place), self.literal_pile(literal), 2));
        }
        for (clause, &witness) in witnesses.iter().enumerate() {
            shift(self.base_pile(clause), self.place_pile(witness), 1);
            shift(self.big_pile(), self.base_pile(clause), 1);
        }
        for set in 0..SETS.len() {
            let runs = self.runs(set, &piles).into_iter();
            moves.extend(
                runs.map(|(pile, _, length)| Move::shift(pile.unwrap_or(self.big_pile()), self.king_pile(set), length)),
            );
        }
        moves
    }

    /// A variable is true if its positive literal's selector moved before the last blocker did.
    pub(super) fn values(&self, start: &Position, win: &[Move]) -> Vec<bool> {
        // No suit leaves so early, so the moves alone tell each pile's height.
        let first: Vec<usize> = start.columns().iter().map(|column| column.cards.len()).collect();
        let (mut heights, mut dug) = (first.clone(), vec![false; first.len()]);
        for played in win {
            if let (Place::Column(from), Place::Column(to)) = (played.from, played.to) {
                let (from, to) = (from as usize, to as usize);
                heights[from] -= played.count as usize;
                heights[to] += played.count as usize;
                dug[from] |= heights[from] < first[from];
            }
            if heights[self.big_pile()] + self.clauses <= first[self.big_pile()] {
                break;
            }
        }
        (0..self.variables).map(|variable| dug[self.literal_pile(2 * variable)]).collect()
    }
}
