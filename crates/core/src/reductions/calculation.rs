//! Iwamoto and Ide's reduction from 3SAT to Calculation, repaired.
//!
//! ```text
//!         a literal's pile    a place in a clause    the target's pile
//! top     selector            cover                  last gate + 1
//!         its literal cards   green card             ...
//!                             gate                   king - 1
//!         king                king                   king
//! bottom  anchor              anchor                 4, the target
//!
//! stock:  what foundation 1 needs besides | the other kings | the tail
//! ```
//!
//! The kings and anchors are ours. A win must park a king on an empty pile, so some foundation must finish before the
//! tail is touched, and only the first can. Foundations go by their step here, so they count from 1.

use super::three_sat::{Literal, ThreeSat};
use super::{ReduceError, check_size, rules};
use crate::cards::{Card, Rank};
use crate::moves::{Move, Place};
use crate::position::Layout;
use crate::rules::{Game, is_prime};

const TARGET: usize = 4;
/// Foundation 1 starts with this card on top.
const FIRST_TOP: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Gadgets {
    /// The paper's n, m, s and k.
    variables: usize,
    clauses: usize,
    foundations: usize,
    king: usize,
    occurrences: Vec<Vec<usize>>,
}

impl Gadgets {
    /// Makes the number of variables even, and at most three times that of the clauses.
    pub(super) fn new(formula: &mut ThreeSat) -> Result<Gadgets, ReduceError> {
        formula.variables = formula.variables.next_multiple_of(2);
        if formula.variables > 3 * formula.clauses.len() {
            formula.clauses.push(formula.clauses[0]);
        }
        let (variables, clauses) = (formula.variables, formula.clauses.len());
        let (foundations, least_ranks) = (2 + variables + 6 * clauses, 3 * variables + 22 * clauses + 4);
        check_size(foundations, least_ranks)?;
        let king = (least_ranks..).find(|&ranks| is_prime(ranks as u32)).expect("there is always another prime");
        check_size(foundations, king)?;
        Ok(Gadgets { variables, clauses, foundations, king, occurrences: formula.occurrences() })
    }

    fn selector(&self, variable: usize) -> usize {
        2 * variable + 6
    }

    /// The foundation for a place in a clause. Its second card is the literal card, and its third the green one.
    fn owner(&self, place: usize) -> usize {
        self.variables + 3 + 2 * place
    }

    fn cover(&self, place: usize) -> usize {
        self.gate(place / 3) - 3 + place % 3
    }

    fn gate(&self, clause: usize) -> usize {
        3 * self.variables + 18 * self.clauses + 4 * clause + 7
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..3 * self.clauses
    }

    /// The literals' piles come first, each at its literal's number.
    fn pile_of(&self, place: usize) -> usize {
        2 * self.variables + place
    }

    fn target_pile(&self) -> usize {
        self.pile_of(self.places().end)
    }

    /// The foundation whose last card before the king is this pile's anchor.
    fn anchored_at(&self, pile: usize) -> usize {
        pile + 2
    }

    /// How many cards a foundation starts with.
    fn first_height(&self, step: usize) -> usize {
        if step == 1 {
            return FIRST_TOP;
        }
        if step == 2 || step >= self.owner(0) {
            return 1;
        }
        // Built past the literal cards until it wants an even rank, of which there is then no copy to spare.
        let height = (2 * self.owner(self.places().end - 1)).div_ceil(step);
        height + (height + 1) * step % 2
    }

    /// How many cards a foundation other than the first has when the tail begins.
    fn height_at_tail(&self, step: usize) -> usize {
        match step.checked_sub(self.owner(0)) {
            Some(past_first_owner) if past_first_owner % 2 == 0 => 3,
            None if step == 2 => self.variables + 2,
            _ => self.first_height(step),
        }
    }

    /// What the other foundations take, a layer at a time, up to their kings: step, rank, and the clause whose spare
    /// gate serves instead of a card of the stock. The anchors are left out.
    fn layers(&self) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
        let heights: Vec<_> = (2..=self.foundations).map(|step| self.height_at_tail(step)).collect();
        let last_anchored = self.anchored_at(self.target_pile() - 1);
        let mut spare_gates = vec![2_u8; self.clauses];
        (2..self.king)
            .flat_map(|layer| (2..=self.foundations).rev().map(move |step| (layer, step)))
            .filter(move |&(layer, step)| layer > heights[step - 2] && (layer < self.king - 1 || step > last_anchored))
            .map(move |(layer, step)| {
                let rank = layer * step % self.king;
                let clause = rank.checked_sub(self.gate(0)).filter(|past| past % 4 == 0).map(|past| past / 4);
                let spare = clause.filter(|&clause| spare_gates.get(clause).is_some_and(|&left| left > 0));
                spare.inspect(|&clause| spare_gates[clause] -= 1);
                (step, rank, spare)
            })
    }

    /// What foundation 1 takes from the stock after the selectors.
    fn run_up_to_covers(&self) -> std::ops::Range<usize> {
        self.selector(self.variables)..self.cover(0)
    }

    fn kings_in_stock(&self) -> usize {
        self.foundations - self.target_pile() - 1
    }

    pub(super) fn layout(&self) -> Layout {
        let card = |rank: usize| Card::suitless(Rank::of(rank as u32));
        let mut layout = Layout::new(rules(Game::Calculation, self.king, ("piles", self.target_pile() + 1)));
        let tops = (1..=self.foundations).map(|step| Rank::of((step * self.first_height(step)) as u32));
        layout.foundations = tops.collect();

        let mut piles: Vec<_> =
            (0..self.target_pile()).map(|pile| vec![self.king - self.anchored_at(pile), self.king]).collect();
        for (literal, places) in self.occurrences.iter().enumerate() {
            piles[literal].extend(places.iter().rev().map(|&place| 2 * self.owner(place)));
            piles[literal].push(self.selector(literal / 2));
        }
        for place in self.places() {
            piles[self.pile_of(place)].extend([self.gate(place / 3), 3 * self.owner(place), self.cover(place)]);
        }
        piles.push([TARGET].into_iter().chain((self.gate(self.clauses - 1) + 1..=self.king).rev()).collect());
        for (column, pile) in layout.columns.iter_mut().zip(piles) {
            column.cards = pile.into_iter().map(card).collect();
        }

        let head = (0..self.variables).map(|variable| self.selector(variable) + 1).chain(self.run_up_to_covers());
        let kings = std::iter::repeat_n(self.king, self.kings_in_stock());
        let tail = self.layers().filter_map(|(_, rank, spare_gate)| spare_gate.is_none().then_some(rank));
        layout.stock = head.chain(kings).chain(tail).map(card).collect();
        layout
    }

    pub(super) fn win(&self, true_literals: &[Literal], witnesses: &[usize]) -> Vec<Move> {
        let build = |step: usize| Move::single(Place::Stock, Place::Foundation(step as u32 - 1));
        let unpark = |pile: usize, step: usize| Move { from: Place::Column(pile as u32), ..build(step) };
        let literal_cards = |literal: Literal| self.occurrences[literal].iter().map(move |&place| (literal, place));
        let mut moves = Vec::with_capacity(self.foundations * self.king);

        for &literal in true_literals {
            moves.extend([unpark(literal, 1), build(1)]);
            moves.extend(literal_cards(literal).map(|(pile, place)| unpark(pile, self.owner(place))));
        }
        moves.extend(self.run_up_to_covers().map(|_| build(1)));
        for (clause, &witness) in witnesses.iter().enumerate() {
            moves.extend((3 * clause..3 * clause + 3).map(|place| unpark(self.pile_of(place), 1)));
            moves.extend([self.owner(witness), 1].map(|step| unpark(self.pile_of(witness), step)));
        }
        moves.extend((self.gate(self.clauses - 1)..self.king).map(|_| unpark(self.target_pile(), 1)));

        moves.push(unpark(self.target_pile(), 2));
        for false_literal in true_literals.iter().map(|literal| literal ^ 1) {
            moves.push(unpark(false_literal, 2));
            moves.extend(literal_cards(false_literal).map(|(pile, place)| unpark(pile, self.owner(place))));
        }
        let mut spare_gates = vec![Vec::new(); self.clauses];
        for place in self.places().filter(|&place| witnesses[place / 3] != place) {
            moves.push(unpark(self.pile_of(place), self.owner(place)));
            spare_gates[place / 3].push(self.pile_of(place));
        }
        let park = Move::single(Place::Stock, Place::Column(self.target_pile() as u32));
        moves.extend(std::iter::repeat_n(park, self.kings_in_stock()));
        moves.extend(self.layers().map(|(step, _, clause)| {
            clause.and_then(|clause| spare_gates[clause].pop()).map_or(build(step), |pile| unpark(pile, step))
        }));

        // Each king that leaves a pile uncovers the anchor that lets another foundation take the next.
        let mut ready = self.foundations;
        for pile in 0..self.target_pile() {
            moves.extend([unpark(pile, ready), unpark(pile, self.anchored_at(pile))]);
            ready = self.anchored_at(pile);
        }
        moves.extend((ready..self.foundations).map(|step| unpark(self.target_pile(), step)));
        moves
    }

    /// A variable is true if foundation 1 took the selector from its positive literal's pile.
    pub(super) fn values(&self, win: &[Move]) -> Vec<bool> {
        let selectors = win.iter().filter(|played| played.to == Place::Foundation(0)).step_by(2);
        (0..self.variables as u32)
            .zip(selectors)
            .map(|(index, played)| played.from == Place::Column(2 * index))
            .collect()
    }
}
