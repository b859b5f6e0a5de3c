//! Steps between classes that hold only positions which play can reach: every way to pair children with parents that
//! the facts allow. Whatever a move depends on is decided when it is made, and no sooner. So the arrangements that a
//! row can be dealt on stay one class until their cards are uncovered.
//!
//! This serves to find wins, which are replayed, so a rare class that holds too much does no harm.

use super::chained_deal::{ChainedDeal, TOP};
use super::class::Class;
use super::matching::{Narrower, Pairing};
use super::sets::{Cards, Links, OneOf, each};
use crate::spider::packed::bits;
use winnable_core::random::Random;

#[derive(Clone, Copy, Debug)]
pub(super) enum ExactMove {
    ToCard(OneOf),
    ToFloor(OneOf, usize),
    Discard(OneOf),
    Row,
    /// The class is only narrowed.
    Decide,
}

type Visit<'a> = &'a mut dyn FnMut(&mut Class);

impl Class {
    /// The heads of all chains that are in reach or that a row covers.
    pub(super) fn all_heads(&self, deal: &ChainedDeal) -> Cards {
        let mut heads = Cards::default();
        for column in 0..deal.columns {
            let covered = bits(self.outline.heads[column].rows()).map(|row| self.head_before(row, column, deal));
            covered.chain([self.head(column, deal)]).flatten().for_each(|head| heads[head.rank] |= head.slots);
        }
        heads
    }

    /// Drops the facts that no pairing has. Returns whether any position is left.
    pub(super) fn narrow(&mut self, deal: &ChainedDeal, narrower: &mut Narrower) -> bool {
        let (heads, facts) = (self.all_heads(deal), &mut self.facts);
        let (open, covered) = (&mut facts.open, &mut facts.landed_on[..usize::from(self.outline.rows_dealt)]);
        for (cards, open) in facts.buried.iter().zip(covered).chain([(&facts.in_reach, open)]) {
            for rank in (1..=TOP).filter(|&rank| cards[rank] | cards[rank - 1] != 0) {
                let (parents, children) = (cards[rank], cards[rank - 1] & !heads[rank - 1]);
                let pairing = Pairing { links: facts.links[rank], parents, children, open: open[rank] };
                let Some((links, left_open)) = narrower.narrow(pairing) else { return false };
                (facts.links[rank], open[rank]) = (facts.links[rank] & !Links::from(parents) | links, left_open);
            }
        }
        true
    }

    /// With the moves between parents that can be made in every position of the class, and the cards that can be freed
    /// to move in every one.
    #[inline(always)]
    pub(super) fn surely_closed(mut self, deal: &ChainedDeal) -> (Class, Cards) {
        let (facts, mut sure) = (&mut self.facts, Cards::default());
        for rank in 1..=TOP {
            let (links, movers) = (facts.links[rank] & Links::from(facts.in_reach[rank]), Links::to(sure[rank - 1]));
            let mut harmless = movers & deal.suited[rank];
            if self.outline.open.has(rank) {
                facts.open[rank] |= (links & movers).parents();
                facts.links[rank] |= Links::between(facts.open[rank], (links & movers).children());
                harmless = movers;
            }
            sure[rank] = facts.in_reach[rank] & !(links & !harmless).parents();
        }
        (self, sure)
    }

    /// Decides that the child lies on this parent.
    fn with_link(mut self, parent: OneOf, child: u8) -> Class {
        let links = &mut self.facts.links[parent.rank];
        *links = *links & !Links::from(parent.slots) & !Links::to(child) | Links::between(parent.slots, child);
        self.facts.open[parent.rank] &= !parent.slots;
        self
    }
}

/// The steps from a class that is closed.
pub(super) struct Exact<'a> {
    deal: &'a ChainedDeal,
    /// The cards that can be freed to move in some position.
    movable: Cards,
    /// Those that can in every position.
    sure: Cards,
    /// A chain under a row can be made up in very many ways, so only this many are drawn for each rank of its tip.
    chains: usize,
    seed: u64,
}

impl<'a> Exact<'a> {
    pub(super) fn new(class: &Class, sure: Cards, deal: &'a ChainedDeal, chains: usize, seed: u64) -> Exact<'a> {
        Exact { deal, movable: { *class }.close(deal), sure, chains, seed }
    }

    /// The classes that it gives must still be narrowed.
    pub(super) fn steps(&self, class: &Class, visit: &mut dyn FnMut(ExactMove, &mut Class)) {
        let (deal, spaces) = (self.deal, class.outline.spaces(self.deal));
        for column in 0..deal.columns {
            let Some(head) = class.head(column, deal) else { continue };
            self.join_own_suit(class, column, head, &mut |next| visit(ExactMove::Decide, next));
            let has_place = class.outline.open.has(head.rank + 1);
            if head.slots & self.movable[head.rank] != 0 && (has_place || spaces != 0) {
                self.free(class, head, &mut |freed| {
                    if has_place {
                        let mut next = *freed;
                        next.put_on_card(head);
                        self.behead(&mut next, column, &mut |next| visit(ExactMove::ToCard(head), next));
                    }
                    for space in bits(spaces) {
                        let mut next = *freed;
                        next.put_on_floor(head, space);
                        self.behead(&mut next, column, &mut |next| visit(ExactMove::ToFloor(head, space), next));
                    }
                });
            }
            if head.rank == TOP && class.outline.open.has(deal.ace) {
                let visit: Visit<'_> = &mut |next| visit(ExactMove::Discard(head), next);
                self.discard(class, head, &mut |next| self.behead(next, column, visit));
            }
        }
        for (card, parents) in self.loose_cards(class).take_while(|_| spaces != 0) {
            self.free(class, card, &mut |freed| {
                for space in bits(spaces) {
                    let mut next = *freed;
                    next.put_on_floor(card, space);
                    next.add_open(OneOf { rank: card.rank + 1, slots: parents });
                    next.facts.links[card.rank + 1] &= !Links::to(card.slots);
                    visit(ExactMove::ToFloor(card, space), &mut next);
                }
            });
        }
        if class.outline.may_deal(deal) {
            let mut next = *class;
            let missed = next.deal_row(deal);
            self.open_missed(&mut next, missed, &mut 1_000, &mut |next| visit(ExactMove::Row, next));
        }
    }

    /// Narrows the class to where a card that is not sure to be free can change parents.
    pub(super) fn decisions(&self, class: &Class, visit: Visit<'_>) {
        for (card, parents) in self.loose_cards(class) {
            if card.slots & self.sure[card.rank] == 0 && class.facts.open[card.rank + 1] & !parents != 0 {
                self.free(class, card, visit);
            }
        }
    }

    /// Each that may be able to move, with the parents that it may have.
    fn loose_cards(&self, class: &Class) -> impl Iterator<Item = (OneOf, u8)> {
        (1..TOP).flat_map(move |rank| {
            let links = class.facts.links[rank + 1] & Links::from(class.facts.in_reach[rank + 1]);
            each(links.children() & self.movable[rank])
                .map(move |slots| (OneOf { rank, slots }, links.parents_of(slots)))
        })
    }

    /// Each way to narrow the class so that this card is sure to be free. One serves for all that are sure to leave it.
    fn free(&self, class: &Class, card: OneOf, visit: Visit<'_>) {
        let (rank, links) = (card.rank, class.facts.links[card.rank] & Links::from(card.slots));
        if self.sure[rank] & card.slots != 0 {
            return visit(&mut { *class });
        }
        let may_stay = if class.outline.open.has(rank) { links } else { links & self.deal.suited[rank] };
        let harmless = may_stay & Links::to(self.sure[rank - 1]);
        if harmless != Links::NONE || class.facts.open[rank] & card.slots != 0 {
            let mut next = *class;
            next.facts.links[rank] &= !links | harmless;
            visit(&mut next);
        }
        for slots in each(may_stay.children() & self.movable[rank - 1] & !self.sure[rank - 1]) {
            self.free(&class.with_link(card, slots), OneOf { rank: rank - 1, slots }, visit);
        }
    }

    fn behead(&self, class: &mut Class, column: usize, visit: Visit<'_>) {
        match class.behead(column, self.deal) {
            Some(row) => self.open(class, row, column, visit),
            None => visit(class),
        }
    }

    fn open(&self, class: &Class, row: usize, column: usize, visit: Visit<'_>) {
        let head = class.head_before(row, column, self.deal).expect("a covered column is not empty");
        self.uncover(class, row, head, &mut |next, tip| {
            next.add_open(tip);
            visit(next);
        });
    }

    /// Brings into reach some of the chains that may go on from this head under a row, and names the tip of each.
    fn uncover(&self, class: &Class, row: usize, head: OneOf, visit: &mut dyn FnMut(&mut Class, OneOf)) {
        let (Class { outline, facts }, deal) = (class, self.deal);
        let tips = class.chain_from(head, &facts.buried[row], &facts.landed_on[row]).1;
        for tip in bits(tips).filter(|&tip| outline.landed_on[row].has(tip)) {
            let mut among = Cards::default();
            among[tip] = facts.landed_on[row][tip];
            for rank in tip + 1..head.rank {
                among[rank] = facts.links[rank].parents_of(among[rank - 1]) & facts.buried[row][rank];
            }
            let random = Random::new(self.seed ^ ((tip << 8 | usize::from(head.slots)) as u64) << 32);
            Draw { deal, row, tip, among, random }.descend(*class, head, self.chains, visit);
        }
    }

    /// The ways multiply from column to column, so only the first `left` that are begun are followed.
    fn open_missed(&self, class: &mut Class, missed: u16, left: &mut u32, visit: Visit<'_>) {
        let Some(column) = bits(missed).next() else { return visit(class) };
        let Some(fewer) = left.checked_sub(1) else { return };
        *left = fewer;
        let row = usize::from(class.outline.rows_dealt) - 1;
        self.open(class, row, column, &mut |next| self.open_missed(next, missed & (missed - 1), left, visit));
    }

    fn join_own_suit(&self, class: &Class, column: usize, head: OneOf, visit: Visit<'_>) {
        let rank = head.rank + 1;
        let Some(row) = class.outline.heads[column].last_row().filter(|_| rank <= TOP) else { return };
        let parents = self.deal.suited[rank].parents_of(head.slots) & class.facts.landed_on[row][rank];
        if parents != 0 {
            let mut next = *class;
            next.behead(column, self.deal);
            let beneath = next.head(column, self.deal).expect("a covered column is not empty");
            self.uncover(&next, row, beneath, &mut |next, tip| {
                if tip.rank == rank && tip.slots & parents != 0 {
                    next.facts.links[rank] |= Links::between(tip.slots, head.slots);
                    visit(next);
                }
            });
        }
    }

    /// Each way to take off the rest of a suit, from this card down.
    fn discard(&self, class: &Class, card: OneOf, visit: Visit<'_>) {
        let (rank, mut next) = (card.rank, *class);
        next.facts.in_reach[rank] &= !card.slots;
        next.facts.open[rank] &= !card.slots;
        next.facts.links[rank] &= !Links::from(card.slots);
        if rank == self.deal.ace && class.facts.open[rank] & card.slots != 0 {
            let suit = self.deal.suits.iter().position(|suit| suit[rank] & card.slots != 0);
            next.outline.left[suit.expect("every card has a suit")] += 1;
            next.take_open(rank);
            return visit(&mut next);
        }
        for slots in each((class.facts.links[rank] & self.deal.suited[rank]).children_of(card.slots)) {
            let mut next = next;
            next.facts.links[rank] &= !Links::to(slots);
            self.discard(&next, OneOf { rank: rank - 1, slots }, visit);
        }
    }
}

/// Draws the chains that may lie under one card of a row.
struct Draw<'a> {
    deal: &'a ChainedDeal,
    row: usize,
    /// The rank that they end in, and the cards that can lead down to it.
    tip: usize,
    among: Cards,
    random: Random,
}

impl Draw<'_> {
    /// Brings into reach up to `count` chains that go on from this card, and names the tip of each.
    fn descend(&mut self, mut class: Class, card: OneOf, count: usize, visit: &mut dyn FnMut(&mut Class, OneOf)) {
        let OneOf { rank, slots } = card;
        class.facts.buried[self.row][rank] &= !slots;
        class.facts.landed_on[self.row][rank] &= !slots;
        class.facts.in_reach[rank] |= slots;
        if rank == self.tip {
            class.outline.landed_on[self.row].take(rank);
            class.facts.links[rank] &= !Links::from(slots);
            return visit(&mut class, card);
        }
        let mut children = class.facts.links[rank].children_of(slots) & self.among[rank - 1];
        let (suited, ways) = (self.deal.suited[rank].children_of(slots), count.min(children.count_ones() as usize));
        for way in 0..ways {
            // A card is nearly always best on its own suit.
            let choice = if children & suited != 0 && self.random.below(4) > 0 { children & suited } else { children };
            let slots = each(choice).nth(self.random.below(choice.count_ones() as usize)).expect("one of so many");
            children ^= slots;
            let share = (count - way).div_ceil(ways);
            self.descend(class.with_link(card, slots), OneOf { rank: rank - 1, slots }, share, visit);
        }
    }
}
