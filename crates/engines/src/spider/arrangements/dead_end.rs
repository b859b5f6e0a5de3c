//! Dead ends after the last row: classes from which no column can be emptied and no suit can leave. Every win does one
//! or the other, so the relaxation need not go on from them.
//!
//! The test is a delete relaxation. It lifts every head that may move, and never drops a fact. Take any position that
//! the class holds. Until a column is emptied or a suit leaves, a move takes a loose card to another parent, or a head to
//! a card. By induction on those moves, all that has been so is among the facts, and each head that has moved is lifted:
//!
//! - Only the move of a head changes how many cards of a rank are open. It takes one of the next rank, and gives the tip
//!   of the chain beneath. So the count is the class's own, plus each column's *net* gain from the heads that it has lost.
//! - A column has really lost no more heads than have been lifted here, so its gain is at most its *peak*, the most at
//!   any time here. Where a row hides a tip, each rank that the tip may have counts as a gain.
//! - So a head has a place only if the other columns' peaks and its own column's net gain leave one. A loose card has
//!   one only if the peaks do, and then [`Class::close`] moves it.
//! - A dealt card that may have fallen on its own suit is lifted at once, and is loose from then on. If it did fall so,
//!   no count changes, and here too the rank above it is taken and given back.

use super::chained_deal::{ChainedDeal, MOST_COLUMNS, TOP};
use super::class::Class;
use super::sets::{Cards, Links};
use crate::spider::packed::bits;

/// By rank.
type Gains = [i8; 16];

/// The class as far as it has been dug. Its counts of open cards include the peaks.
struct Dig<'a> {
    class: Class,
    start: &'a Class,
    deal: &'a ChainedDeal,
    /// By column.
    nets: [Gains; MOST_COLUMNS],
    peaks: [Gains; MOST_COLUMNS],
    /// The open cards of the start, and all the peaks.
    places: Gains,
}

impl Class {
    /// `movable` is what [`Class::close`] gives, which also made this class.
    #[inline(always)]
    pub(super) fn is_dead_end(&self, movable: &Cards, deal: &ChainedDeal) -> bool {
        if !self.outline.is_stock_out(deal) || self.outline.empty(deal) != 0 {
            return false;
        }
        let places = std::array::from_fn(|rank| self.outline.open.of(rank) as i8);
        let mut dig = Dig { class: *self, start: self, deal, nets: [[0; _]; _], peaks: [[0; _]; _], places };
        let mut movable = *movable;
        loop {
            let mut is_stuck = true;
            for column in 0..deal.columns {
                match dig.lift(column, &movable) {
                    Lift::Blocked => {}
                    Lift::Made => is_stuck = false,
                    Lift::Clears => return false,
                }
            }
            if is_stuck {
                return true;
            }
            movable = dig.class.close(deal);
        }
    }
}

enum Lift {
    Blocked,
    Made,
    /// A column may be emptied, or a suit may leave.
    Clears,
}

impl Dig<'_> {
    #[inline(always)]
    fn lift(&mut self, column: usize, movable: &Cards) -> Lift {
        let (class, start, deal) = (&mut self.class, self.start, self.deal);
        let (head, heads) = (class.head(column, deal).expect("no column is empty"), class.outline.heads[column]);
        let (free, above) = (head.slots & movable[head.rank], head.rank + 1);
        if head.rank == TOP {
            let mut suits = (0..4).filter(|&suit| deal.suits[suit][TOP] & free != 0);
            return if suits.any(|suit| class.suit_from(free, suit, deal).is_some()) {
                Lift::Clears
            } else {
                Lift::Blocked
            };
        }
        let has_place = free != 0
            && class.facts.open[above] != 0
            && self.places[above] - self.peaks[column][above] + self.nets[column][above] > 0;
        let Some(row) = heads.last_row() else {
            if !has_place || heads.depth() == 0 {
                return if has_place { Lift::Clears } else { Lift::Blocked };
            }
            class.facts.links[above] |= Links::between(class.facts.open[above], free);
            let chain = &deal.chains[column][heads.depth() - 1];
            let mut tips = Cards::default();
            tips[chain.tip.rank] = chain.tip.slots;
            return self.uncover(column, above, &chain.cards, &tips, 1 << chain.tip.rank);
        };
        let landed_on = &start.facts.landed_on[row];
        let own_suit = deal.suited[above].parents_of(head.slots) & landed_on[above];
        if !has_place && own_suit == 0 {
            return Lift::Blocked;
        }
        let beneath = start.head_before(row, column, deal).expect("a covered column is not empty");
        let (chain, ranks) = start.chain_from(beneath, &start.facts.buried[row], landed_on);
        let parents = own_suit & chain[above] | if has_place { class.facts.open[above] } else { 0 };
        if parents == 0 {
            return Lift::Blocked;
        }
        class.facts.links[above] |= Links::between(parents, head.slots);
        self.uncover(column, above, &chain, &std::array::from_fn(|rank| chain[rank] & landed_on[rank]), ranks)
    }

    /// Takes the top head off, for a place of the rank `taken`. The chain beneath ends in one of `tips`, of these `ranks`.
    #[inline(always)]
    fn uncover(&mut self, column: usize, taken: usize, chain: &Cards, tips: &Cards, ranks: u16) -> Lift {
        let open = self.class.outline.open;
        self.class.behead(column, self.deal);
        let Class { outline, facts } = &mut self.class;
        // Only whether a rank has a place matters to `close`, and more would overflow the count.
        outline.open = open;
        for rank in 0..16 {
            facts.in_reach[rank] |= chain[rank];
            facts.open[rank] |= tips[rank];
        }
        let (net, peak) = (&mut self.nets[column], &mut self.peaks[column]);
        net[taken] -= 1;
        for rank in bits(ranks) {
            net[rank] += 1;
            if net[rank] > peak[rank] {
                (peak[rank], self.places[rank]) = (net[rank], self.places[rank] + 1);
                if !outline.open.has(rank) {
                    outline.open.add(rank);
                }
            }
        }
        Lift::Made
    }
}
