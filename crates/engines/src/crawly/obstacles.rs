//! Why an act cannot be done: facts of the position that rule it out in every position where they hold.

use super::bits::{bit, each, has, lowest};
use super::board::{Board, FOOT, Node};
use super::facts::{DEALT, FIRST_GONE, Fact, Pattern, gone};

impl Board {
    /// `None` if the act, whose fact must be false, can be done. Where there is a choice of obstacle, it falls on one
    /// that waits for a fact in `preferred`.
    #[inline(always)]
    pub(super) fn obstacle(&self, node: Node, act: Fact, preferred: u64) -> Option<Pattern> {
        let waits_for = |options: u64| {
            let liked = options & preferred;
            (options != 0).then(|| Pattern::undone(lowest(if liked != 0 { liked } else { options })))
        };
        let first_cover = |card: u8| self.over(card) & !node.facts;
        if act == DEALT {
            return self.leaving(node).map(|suit| self.about_to_leave(suit));
        }
        if act >= FIRST_GONE {
            if self.suits_stay && self.feet().len() < self.kings.count_ones() as usize {
                return Some(Pattern::undone(act));
            } else if self.suits_stay && self.unfinished(node) != 0 {
                return waits_for(self.unfinished(node));
            }
            let ace = self.king_of(act) - self.span;
            let unmoved = (bit(ace + self.span) - bit(ace)) & !node.facts;
            return waits_for(unmoved | first_cover(ace)).or_else(|| self.stock_in_the_way(node, ace, ace));
        }
        let face_down = if has(node.hidden, act) { first_cover(act) } else { 0 };
        if has(self.kings, act) {
            return waits_for(face_down).or_else(|| self.no_space(node)).or_else(|| self.undealt(node, bit(act)));
        }
        if let Some(cover) = waits_for(face_down | first_cover(act + 1)) {
            return Some(cover);
        }
        if let Some(knot) = self.knot(node.facts, act) {
            return Some(knot);
        }
        self.stock_in_the_way(node, act, act + 1)
    }

    /// The acts other than `act` that also make its fact true: a king leaves its first place with its suit, too.
    pub(super) fn other_ways(&self, act: Fact) -> u64 {
        if has(self.kings, act) { bit(gone(act)) } else { 0 }
    }

    /// A suit leaves by itself, before the stock can be dealt onto it.
    fn about_to_leave(&self, suit: Fact) -> Pattern {
        let ace = self.king_of(suit) - self.span;
        Pattern { done: (bit(ace + self.span) - bit(ace)) | self.over(ace), undone: bit(suit) | bit(DEALT) }
    }

    fn undealt(&self, node: Node, cards: u64) -> Option<Pattern> {
        (!has(node.facts, DEALT) && cards & self.stock_cards != 0).then_some(Pattern::undone(DEALT))
    }

    /// Either card is still in the stock, or a stock card lies on `needed_open`.
    #[inline]
    fn stock_in_the_way(&self, node: Node, mover: u8, needed_open: u8) -> Option<Pattern> {
        self.undealt(node, bit(mover) | bit(needed_open))
            .or_else(|| self.landed_on(node.facts, needed_open).map(|cover| self.stays(cover)))
    }

    /// What stands in each column, if all are taken. A king at a foot keeps some column until its suit is gone.
    fn no_space(&self, node: Node) -> Option<Pattern> {
        if node.spaces > 0 {
            return None;
        }
        let mut full = Pattern::default();
        for &card in self.feet().iter().chain(self.stock()).filter(|&&card| self.under(card) == FOOT) {
            let leaves_by = if has(self.kings, card) { gone(card) } else { card };
            if !has(node.facts, leaves_by) {
                full |= Pattern { undone: bit(leaves_by), ..self.stays(card) };
            }
        }
        for king in each(self.kings & node.facts) {
            if self.under(king) != FOOT && !has(node.facts, gone(king)) {
                full |= Pattern::done(king) | Pattern::undone(gone(king));
            }
        }
        Some(full)
    }
}
