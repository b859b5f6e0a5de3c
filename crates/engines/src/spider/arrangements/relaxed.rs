//! The moves of the relaxation behind `any-arrangement`, in which a move is allowed if the facts do not rule it out.
//!
//! Call a position *held* by a class if it has that outline, and every link, open card, card in reach, floor card and
//! buried card of it, and every card that a row landed on, is among the facts. A dealt card that fell on its own suit
//! counts as loose. The first position is held, and every move from a held position leads to a held one:
//!
//! - A card moves only with a run of its suit on it, down to an open card. That run is among the facts, so
//!   [`Class::close`] finds the card *movable*.
//! - A loose card that goes to another parent needs an open card of that rank, which the outline counts. It leaves the
//!   outline alone, and `close` adds the new link and the parent that it opens.
//! - Every other move is a step of [`Relaxed::steps`], which adds the same, and drops a fact only where the outline, or
//!   the lack of any other candidate, shows it false, or where [the move itself](super::inference) does.
//! - A row keeps the open cards of each rank, but not their columns. When a dealt card moves, each rank is tried that
//!   the links lead down to from the head beneath, and that leaves such a card for every other column of that row. The
//!   real one is among them. The same is done where the card may have fallen on its suit.
//!
//! A suit may leave or stay, which covers both discard rules, and `runs-onto=suit` only takes moves away. Joining the
//! facts of two classes with one outline holds all that either held. So if the classes stop growing without an outline
//! of five empty columns after the last row, or of all where there are fewer, no position is won.
//!
//! [Dead ends](super::dead_end) are not expanded. The tests in `invariant` follow real play at full size, and check
//! after each move that a class holds the position.

use super::chained_deal::{ChainedDeal, MOST_COLUMNS, TOP};
use super::class::Class;
use super::matching;
use super::sets::{Cards, Links, OneOf, Slots};
use crate::spider::packed::bits;
use winnable_check::spider::any_arrangement::AbstractMove;

impl Class {
    /// Adds what moves between parents can bring about. Returns the cards that may be able to move. Whether one can
    /// depends only on lower ranks, so one pass is enough.
    #[inline(always)]
    pub(super) fn close(&mut self, deal: &ChainedDeal) -> Cards {
        let (facts, mut movable) = (&mut self.facts, Cards::default());
        for rank in 1..=TOP {
            let free = facts.links[rank] & Links::between(facts.in_reach[rank], movable[rank - 1]);
            if self.outline.open.has(rank) {
                facts.open[rank] |= free.parents();
                facts.links[rank] |= Links::between(facts.open[rank], free.children());
            }
            movable[rank] = facts.open[rank] | (free & deal.suited[rank]).parents();
        }
        movable
    }

    /// The cards that may be in the chain from `head`, if all are in `among`, and a bit for each rank that has one of `tips`.
    #[inline(always)]
    pub(super) fn chain_from(&self, head: OneOf, among: &Cards, tips: &Cards) -> (Cards, u16) {
        let (mut chain, mut ranks) = (Cards::default(), 0);
        let OneOf { mut rank, mut slots } = head;
        while slots != 0 {
            chain[rank] = slots;
            ranks |= u16::from(slots & tips[rank] != 0) << rank;
            slots = self.facts.links[rank].children_of(slots) & among[rank - 1];
            rank -= 1;
        }
        (chain, ranks)
    }

    /// The cards that may be in a whole run of this suit, from one of these kings to an open ace.
    #[inline(always)]
    pub(super) fn suit_from(&self, kings: Slots, suit: usize, deal: &ChainedDeal) -> Option<Cards> {
        let among: Cards = std::array::from_fn(|rank| deal.suits[suit][rank] & self.facts.in_reach[rank]);
        let (run, ends) = self.chain_from(OneOf { rank: TOP, slots: kings & among[TOP] }, &among, &self.facts.open);
        (ends >> deal.ace & 1 == 1).then_some(run)
    }
}

/// The columns that one row covers, and what it may lie on in each.
#[derive(Clone)]
struct Covers {
    row: usize,
    chains: [Cards; MOST_COLUMNS],
    /// By column: a bit for each rank.
    ranks: [u16; MOST_COLUMNS],
    columns: u16,
}

impl Covers {
    /// `missed` has a bit for each column that counts as covered though the row did not reach it.
    fn new(class: &Class, row: usize, missed: u16, deal: &ChainedDeal) -> Covers {
        let (mut chains, mut ranks, mut columns) = ([Cards::default(); MOST_COLUMNS], [0; MOST_COLUMNS], missed);
        for column in 0..deal.columns {
            columns |= (class.outline.heads[column].rows() >> row & 1) << column;
        }
        for column in bits(columns) {
            let head = class.head_before(row, column, deal).expect("a covered column is not empty");
            (chains[column], ranks[column]) =
                class.chain_from(head, &class.facts.buried[row], &class.facts.landed_on[row]);
        }
        matching::narrow_ranks(&mut ranks, columns, class.outline.landed_on[row]);
        Covers { row, chains, ranks, columns }
    }

    /// Brings the chain of a column into reach, if it ends in one of `tips`.
    #[inline(always)]
    fn uncover(&self, class: &mut Class, column: usize, tips: OneOf) {
        let (facts, covered) = (&mut class.facts, &mut class.outline.landed_on[self.row]);
        covered.take(tips.rank);
        if !covered.has(tips.rank) {
            facts.landed_on[self.row][tips.rank] = 0;
        }
        let OneOf { mut rank, mut slots } = tips;
        while slots != 0 {
            facts.in_reach[rank] |= slots;
            rank += 1;
            slots = facts.links.get(rank).map_or(0, |links| links.parents_of(slots) & self.chains[column][rank]);
        }
        if self.columns.is_power_of_two() {
            facts.buried[self.row] = Cards::default();
        }
    }

    /// Each way to open the chain of a column.
    #[inline(always)]
    fn open(&self, class: &Class, column: usize, visit: &mut impl FnMut(&mut Class)) {
        for rank in bits(self.ranks[column]) {
            let tips = OneOf { rank, slots: self.chains[column][rank] & class.facts.landed_on[self.row][rank] };
            if tips.slots == 0 {
                continue;
            }
            let mut next = *class;
            self.uncover(&mut next, column, tips);
            next.add_open(tips);
            visit(&mut next);
        }
    }

    /// Each way to open the chains of some columns.
    fn open_all(&self, class: &Class, columns: u16, visit: &mut dyn FnMut(&mut Class)) {
        let column = columns.trailing_zeros() as usize;
        self.open(class, column, &mut |next| {
            if columns.is_power_of_two() {
                return visit(next);
            }
            let mut rest = Covers { columns: self.columns ^ 1 << column, ..self.clone() };
            // A column that had no choice takes none from the others.
            if !self.ranks[column].is_power_of_two() {
                matching::narrow_ranks(&mut rest.ranks, rest.columns, next.outline.landed_on[self.row]);
            }
            rest.open_all(next, columns ^ 1 << column, visit);
        });
    }
}

/// A closed class, about to be expanded.
pub(super) struct Relaxed<'a> {
    class: &'a Class,
    deal: &'a ChainedDeal,
    /// Of the row that was last asked about.
    covers: Option<Covers>,
}

impl<'a> Relaxed<'a> {
    pub(super) fn new(class: &'a Class, deal: &'a ChainedDeal) -> Relaxed<'a> {
        Relaxed { class, deal, covers: None }
    }

    /// Visits the class after each move that changes the outline. `takes` is there for tests, which show that no
    /// kind can be left out.
    #[inline(always)]
    pub(super) fn steps(
        &mut self,
        movable: &Cards,
        takes: impl Fn(AbstractMove) -> bool,
        visit: &mut impl FnMut(&mut Class),
    ) {
        let (class, deal) = (self.class, self.deal);
        let (spaces, loose_cards, mut heads) = (class.outline.spaces(deal), class.surely_loose(deal), [0; 16]);
        for column in 0..deal.columns {
            let Some(head) = class.head(column, deal) else { continue };
            heads[head.rank] += 1;
            if takes(AbstractMove::JoinOwnSuit) {
                self.join_own_suit(column, head, visit);
            }
            let head = OneOf { slots: head.slots & movable[head.rank], ..head };
            if head.slots == 0 {
                continue;
            }
            let has_place = takes(AbstractMove::HeadToCard) && class.outline.open.has(head.rank + 1);
            if (has_place || spaces != 0)
                && let Some(freed) = &class.freeing(head, movable, &loose_cards, deal)
            {
                if has_place {
                    self.lift(freed, column, |next| next.put_on_card(head), visit);
                }
                for space in bits(spaces).filter(|_| takes(AbstractMove::HeadToFloor)) {
                    self.lift(freed, column, |next| next.put_on_floor(head, space), visit);
                }
            }
            if takes(AbstractMove::Discard) && head.rank == TOP && class.outline.open.has(deal.ace) {
                (0..4).for_each(|suit| self.discard(column, head.slots, suit, visit));
            }
        }
        // A chain has a loose card of a rank if its head is higher and its tip is not.
        let mut loose = 0;
        for rank in (1..TOP).rev().take_while(|_| takes(AbstractMove::ChildToFloor) && spaces != 0) {
            loose += heads[rank + 1] - class.outline.open.of(rank + 1) as i32;
            let free = class.facts.links[rank + 1] & Links::between(class.facts.in_reach[rank + 1], movable[rank]);
            for space in bits(spaces).take_while(|_| loose > 0 && free != Links::NONE) {
                let mut next = *class;
                next.put_on_floor(OneOf { rank, slots: free.children() }, space);
                next.add_open(OneOf { rank: rank + 1, slots: free.parents() });
                visit(&mut next);
            }
        }
        if takes(AbstractMove::Row) && class.outline.may_deal(deal) {
            let mut next = *class;
            let missed = next.deal_row(deal);
            match missed {
                0 => visit(&mut next),
                _ => Covers::new(&next, class.outline.rows_dealt.into(), missed, deal).open_all(&next, missed, visit),
            }
        }
    }

    fn covers(&mut self, row: usize) -> &Covers {
        self.covers.take_if(|covers| covers.row != row);
        self.covers.get_or_insert_with(|| Covers::new(self.class, row, 0, self.deal))
    }

    #[inline(always)]
    fn lift(&mut self, freed: &Class, column: usize, put: impl FnOnce(&mut Class), visit: &mut impl FnMut(&mut Class)) {
        let mut next = *freed;
        put(&mut next);
        match next.behead(column, self.deal) {
            Some(row) => self.covers(row).open(&next, column, visit),
            None => visit(&mut next),
        }
    }

    #[inline(always)]
    fn join_own_suit(&mut self, column: usize, head: OneOf, visit: &mut impl FnMut(&mut Class)) {
        let (class, deal, rank) = (self.class, self.deal, head.rank + 1);
        let Some(row) = class.outline.heads[column].last_row().filter(|_| rank <= TOP) else { return };
        let parents = deal.suited[rank].parents_of(head.slots) & class.facts.landed_on[row][rank];
        if parents == 0 {
            return;
        }
        let covers = self.covers(row);
        let slots = parents & covers.chains[column][rank];
        if slots != 0 && covers.ranks[column] >> rank & 1 == 1 {
            let mut next = *class;
            next.behead(column, deal);
            covers.uncover(&mut next, column, OneOf { rank, slots });
            next.facts.links[rank] |= Links::between(slots, head.slots);
            visit(&mut next);
        }
    }

    fn discard(&mut self, column: usize, kings: Slots, suit: usize, visit: &mut impl FnMut(&mut Class)) {
        let (class, ace) = (self.class, self.deal.ace);
        let Some(run) = class.suit_from(kings, suit, self.deal) else { return };
        let leave = |next: &mut Class| {
            next.outline.left[suit] += 1;
            next.take_open(ace);
            // Of twins, either may be the one that stays.
            for rank in (ace..=TOP).filter(|&rank| run[rank].is_power_of_two()) {
                next.facts.in_reach[rank] &= !run[rank];
                next.facts.open[rank] &= !run[rank];
                next.facts.links[rank] &= !Links::from(run[rank]);
                next.facts.links.get_mut(rank + 1).into_iter().for_each(|links| *links &= !Links::to(run[rank]));
            }
        };
        // What the card covered is worked out without the suit that has left.
        let mut next = *class;
        leave(&mut next);
        let covers = class.outline.heads[column].last_row().map(|row| Covers::new(&next, row, 0, self.deal));
        next.behead(column, self.deal);
        match covers {
            Some(covers) => covers.open(&next, column, visit),
            None => visit(&mut next),
        }
    }
}
