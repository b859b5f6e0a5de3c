//! Where each card lay at first, and from that what each act does.

use super::bits::{self, ACES, bit, each, has, index, lowest};
use super::facts::{ALL_LANDED, DEALT, FIRST_GONE, Fact, Landing, Pattern, gone, landed};
use winnable_core::position::Position;
use winnable_core::rules::Discard;

/// In place of a card: the foot of a column.
pub(super) const FOOT: u8 = 62;
/// In place of a card: no card, or no place on the table.
pub(super) const NOWHERE: u8 = 63;

/// A card lies where it lay at first, or on its target, or (a king) at the foot of a column. So this and the facts give
/// the whole position, but for which column each shifted king is in.
#[derive(Clone)]
pub(super) struct Board {
    /// What each card lay on at first or, for the stock, what it landed on in the line being searched.
    under: [u8; 64],
    /// What lay on each card at first.
    over: [u8; 64],
    /// Each stock card's *landed* fact; 0 for other cards.
    landed: [Fact; 64],
    /// At first.
    pub(super) places: Places,
    feet: [u8; 13],
    columns: u8,
    stock: [u8; 13],
    stock_len: u8,
    /// How far a king is above its ace.
    pub(super) span: u8,
    /// A whole suit leaves by a move, and so may be kept for the stock to land on.
    pub(super) manual_discard: bool,
    /// The rule is `discard=never`. Then `manual_discard` is set too, for the discards that are thought to end a win.
    pub(super) suits_stay: bool,
    pub(super) stock_cards: u64,
    pub(super) kings: u64,
    /// The cards in play other than kings.
    pub(super) commoners: u64,
    /// The facts that a win makes true.
    pub(super) goal: u64,
}

/// Where the cards on the table are.
#[derive(Clone)]
pub(super) struct Places {
    /// By card: its column, and how many cards are beneath it.
    pub(super) columns: [u8; 64],
    pub(super) depths: [i8; 64],
    pub(super) heights: [i8; 16],
}

/// A position. The facts and the board determine the other fields, which are kept to save working them out.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) facts: u64,
    pub(super) open: u64,
    /// Face down, or in the stock.
    pub(super) hidden: u64,
    pub(super) spaces: u8,
}

impl Board {
    pub(super) fn new(position: &Position) -> (Board, Node) {
        let mut board = Board {
            under: [NOWHERE; 64],
            over: [NOWHERE; 64],
            landed: [0; 64],
            places: Places { columns: [NOWHERE; 64], depths: [0; 64], heights: [0; 16] },
            feet: [NOWHERE; 13],
            columns: position.columns().len() as u8,
            stock: [NOWHERE; 13],
            stock_len: position.stock().len() as u8,
            span: position.rules().ranks() as u8 - 1,
            manual_discard: position.rules().discard() != Discard::Auto,
            suits_stay: position.rules().discard() == Discard::Never,
            stock_cards: 0,
            kings: bits::kings(position),
            commoners: 0,
            goal: bit(DEALT),
        };
        for (column, card) in position.stock().iter().copied().map(index).enumerate() {
            board.stock[column] = card;
            board.landed[usize::from(card)] = landed(column);
            board.stock_cards |= bit(card);
        }
        let facts = u64::from(position.stock().is_empty()) << DEALT;
        let mut start = Node { facts, open: 0, hidden: board.stock_cards, spaces: 0 };
        let mut cards = board.stock_cards;
        for (at, (column, foot)) in position.columns().iter().zip(&mut board.feet).enumerate() {
            let (mut below, mut on_target) = (FOOT, 0);
            for (depth, card) in (0..).zip(column.cards.iter().map(|&card| index(card) & 63)) {
                (board.under[usize::from(card)], board.over[usize::from(below)]) = (below, card);
                (board.places.columns[usize::from(card)], board.places.depths[usize::from(card)]) = (at as u8, depth);
                (on_target, cards, below) = (on_target | u64::from(below == card + 1) << card, cards | bit(card), card);
            }
            let hidden = column.cards[..column.face_down].iter().fold(0, |hidden, &card| hidden | bit(index(card)));
            // A card that lies on its face-down target has yet to move.
            start.facts |= on_target & !(hidden >> 1) & !board.kings;
            start.hidden |= hidden;
            board.places.heights[at] = column.cards.len() as i8;
            *foot = column.cards.first().copied().map_or(NOWHERE, index);
            start.open |= bit(below);
            start.spaces += u8::from(below == FOOT);
        }
        board.kings &= cards;
        board.commoners = cards & !board.kings;
        board.goal = each(board.kings).fold(board.goal | cards, |goal, king| goal | bit(gone(king)));
        (board, start)
    }

    /// Each column's first card, at first.
    pub(super) fn feet(&self) -> &[u8] {
        &self.feet[..self.columns.into()]
    }

    pub(super) fn stock(&self) -> &[u8] {
        &self.stock[..self.stock_len.into()]
    }

    pub(super) fn under(&self, card: u8) -> u8 {
        self.under[usize::from(card & 63)]
    }

    /// What lay on `card` at first, as a set.
    pub(super) fn over(&self, card: u8) -> u64 {
        bit(self.over[usize::from(card & 63)]) & !bit(NOWHERE)
    }

    pub(super) fn king_of(&self, gone: Fact) -> u8 {
        (gone - FIRST_GONE) * 13 + self.span
    }

    pub(super) fn is_won(&self, node: Node) -> bool {
        self.goal & !node.facts == 0
    }

    /// That `card` still lies where it lay at first, or landed.
    pub(super) fn stays(&self, card: u8) -> Pattern {
        Pattern { done: bit(self.landed[usize::from(card & 63)]) & ALL_LANDED, undone: bit(card) }
    }

    /// Goes from `card` toward the foot of its column, a run at a time, until a run headed by `stop`. Returns the last
    /// card reached, and the facts that join the two.
    #[inline]
    pub(super) fn descend(&self, facts: u64, mut card: u8, stop: u8) -> (u8, Pattern) {
        let (on_target, mut links) = (facts & self.commoners, Pattern::default());
        loop {
            let head = card + lowest(!on_target >> card);
            links.done |= bit(head) - bit(card);
            card = self.under(head);
            if head == stop || card >= FOOT || has(facts, head) {
                return (head, links);
            }
            links |= self.stays(head);
        }
    }

    /// The card at the foot of `card`'s column.
    pub(super) fn foot_under(&self, facts: u64, card: u8) -> u8 {
        self.descend(facts, card, NOWHERE).0
    }

    /// The stock card that lies on `card`, if one does.
    pub(super) fn landed_on(&self, facts: u64, card: u8) -> Option<u8> {
        each(self.stock_cards & !facts).find(|&cover| self.under(cover) == card)
    }

    /// The open card of `card`'s column, and how many cards there are from one to the other.
    pub(super) fn ascend(&self, node: Node, mut card: u8) -> (u8, usize) {
        let (on_target, mut count) = (node.facts & self.commoners, 0);
        loop {
            let run = (!(on_target << 1) << (63 - card)).leading_zeros() as u8;
            card -= run;
            count += usize::from(run) + 1;
            let first_cover = each(self.over(card) & !node.facts).next();
            match first_cover.or_else(|| self.landed_on(node.facts, card)) {
                Some(cover) => card = cover,
                None => return (card, count),
            }
        }
    }

    /// The facts that keep `card`'s target in the part of the column that would move with it.
    #[inline]
    pub(super) fn knot(&self, facts: u64, card: u8) -> Option<Pattern> {
        let (reached, links) = self.descend(facts, card + 1, card);
        (reached == card).then_some(links)
    }

    /// The face-up cards whose target is open, though perhaps in their own column.
    #[inline]
    pub(super) fn facing_open_target(&self, node: Node) -> u64 {
        node.open >> 1 & self.commoners & !node.hidden
    }

    /// The cards that can move onto their targets.
    #[inline]
    pub(super) fn movers(&self, node: Node) -> impl Iterator<Item = u8> {
        each(self.facing_open_target(node)).filter(move |&card| self.knot(node.facts, card).is_none())
    }

    /// Whether `card` stands at the foot of a column.
    pub(super) fn is_foot(&self, node: Node, card: u8) -> bool {
        if has(node.facts, card) { has(self.kings, card) } else { self.under(card) == FOOT }
    }

    /// The suits that are ready to leave, as their *gone* facts.
    #[inline]
    pub(super) fn whole_suits(&self, node: Node) -> impl Iterator<Item = Fact> + use<> {
        // An open ace's carry runs through the moved cards, and reaches the king only if all have moved.
        each(((node.facts & self.commoners) + (node.open & ACES)) & self.kings).map(gone)
    }

    /// The suits that the rules let leave now.
    #[inline]
    pub(super) fn discards(&self, node: Node) -> impl Iterator<Item = Fact> + use<> {
        let may_leave = !self.suits_stay;
        self.whole_suits(node).filter(move |_| may_leave)
    }

    /// The facts that are still to come, of the deal and the moves of all cards but kings.
    #[inline]
    pub(super) fn unfinished(&self, node: Node) -> u64 {
        (self.commoners | bit(DEALT)) & !node.facts
    }

    /// A suit that is due to leave by itself.
    #[inline]
    pub(super) fn leaving(&self, node: Node) -> Option<Fact> {
        self.whole_suits(node).next().filter(|_| !self.manual_discard)
    }

    /// The position after any act but dealing.
    #[inline]
    pub(super) fn after(&self, node: Node, act: Fact) -> Node {
        let card = if act < FIRST_GONE { act } else { self.king_of(act) };
        let left = if has(node.facts, card) { FOOT } else { self.under(card) };
        let shifts = act < FIRST_GONE && has(self.kings, card);
        let covered = if act < FIRST_GONE { u64::from(!shifts) << (card + 1) } else { bit(card - self.span) };
        Node {
            facts: node.facts | bit(act) | bit(card),
            open: node.open & !covered | bit(left),
            hidden: node.hidden & !bit(left),
            spaces: node.spaces + u8::from(left == FOOT) - u8::from(shifts),
        }
    }

    /// Deals the stock. A card that lands on its target has moved.
    pub(super) fn deal(&mut self, node: Node, landing: Landing) -> Node {
        let mut dealt = Node {
            facts: node.facts | bit(DEALT) | ALL_LANDED,
            open: node.open | self.stock_cards,
            hidden: node.hidden & !self.stock_cards,
            spaces: node.spaces,
        };
        for (&card, place) in self.stock[..self.stock_len.into()].iter().zip(landing) {
            self.under[usize::from(card & 63)] = place;
            dealt.open &= !bit(place);
            dealt.spaces -= u8::from(place == FOOT);
            dealt.facts |= u64::from(place == card + 1) << card & self.commoners;
        }
        dealt
    }

    /// Takes the stock back.
    pub(super) fn undeal(&mut self) {
        each(self.stock_cards).for_each(|card| self.under[usize::from(card)] = NOWHERE);
    }
}
