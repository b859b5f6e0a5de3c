//! The position that the general searches see, with each king in a real column.

use std::sync::Arc;

use super::Settings;
use super::bits::{bit, each, has};
use super::board::{Board, FOOT, NOWHERE, Node};
use super::cuts::{deadlock, equal_spaces, stubborn};
use super::facts::{ALL_GONE, DEALT, FIRST_GONE, Fact};
use super::key::key;
use super::nogood_learning::Savings;
use crate::search::{NothingSeen, Seen, State};
use winnable_core::moves::Move;
use winnable_core::position::Position;

#[derive(Clone)]
pub(crate) struct Crawly {
    pub(super) board: Board,
    pub(super) node: Node,
    /// The card now at the foot of each column, or `NOWHERE`.
    pub(super) feet: [u8; 13],
    pub(super) settings: Settings,
    /// The part of the key that the facts do not give.
    pub(super) places: u128,
    /// In a search for the fewest moves.
    pub(super) savings: Option<Arc<Savings>>,
}

/// A card's move, a king's shift to the column `to`, a discard, or the deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(super) act: Fact,
    pub(super) to: u8,
}

impl Step {
    pub(super) const fn only(act: Fact) -> Step {
        Step { act, to: 0 }
    }
}

pub(crate) struct Undo {
    node: Node,
    feet: [u8; 13],
    places: u128,
}

impl Crawly {
    pub(super) fn new(position: &Position, settings: Settings) -> Crawly {
        let (board, node) = Board::new(position);
        let feet = std::array::from_fn(|column| board.feet().get(column).copied().unwrap_or(FOOT));
        Crawly { board, node, feet, settings, places: 0, savings: None }
    }

    /// The empty columns.
    pub(super) fn spaces(&self) -> u64 {
        self.feet.iter().rev().fold(0, |set, &foot| set << 1 | u64::from(foot == NOWHERE))
    }

    pub(super) fn column_of(&self, card: u8) -> usize {
        let foot = self.board.foot_under(self.node.facts, card);
        self.feet.iter().position(|&there| there == foot).expect("every card on the table is in a column")
    }

    pub(super) fn to_move(&self, step: Step) -> Move {
        if step.act == DEALT {
            return Move::DEAL;
        }
        if step.act >= FIRST_GONE {
            return Move::discard(self.column_of(self.board.king_of(step.act)), u32::from(self.board.span) + 1);
        }
        let to = if has(self.board.kings, step.act) { step.to.into() } else { self.column_of(step.act + 1) };
        Move::shift(self.column_of(step.act), to, self.board.ascend(self.node, step.act).1)
    }

    /// The face-up kings on the table.
    fn shiftable(&self) -> u64 {
        let gone = each(self.node.facts & ALL_GONE).fold(0, |kings, suit| kings | bit(self.board.king_of(suit)));
        self.board.kings & !self.node.hidden & !gone
    }

    /// Whether no move is left but the deal, and kings' shifts from the foot of one column to another.
    fn is_stuck(&self) -> bool {
        let (board, node) = (&self.board, self.node);
        board.movers(node).chain(board.discards(node)).next().is_none()
            && (node.spaces == 0 || each(self.shiftable()).all(|king| board.is_foot(node, king)))
    }

    #[inline(always)]
    fn apply(&mut self, act: Fact) {
        let card = if act < FIRST_GONE { act } else { self.board.king_of(act) };
        if self.board.is_foot(self.node, card) {
            self.feet = self.feet.map(|foot| if foot == card { NOWHERE } else { foot });
        }
        self.node = self.board.after(self.node, act);
    }

    /// Plays a step, and leaves the key as it was.
    #[inline(always)]
    pub(super) fn advance(&mut self, step: Step) {
        if step.act == DEALT {
            self.deal();
        } else {
            self.apply(step.act);
            if has(self.board.kings, step.act) {
                self.feet[usize::from(step.to)] = step.act;
            }
        }
        while let Some(suit) = self.board.leaving(self.node) {
            self.apply(suit);
        }
    }

    fn deal(&mut self) {
        let mut landing = [NOWHERE; 13];
        for ((place, foot), &card) in landing.iter_mut().zip(&mut self.feet).zip(self.board.stock()) {
            (*place, *foot) =
                if *foot == NOWHERE { (FOOT, card) } else { (self.board.ascend(self.node, *foot).0, *foot) };
        }
        self.node = self.board.deal(self.node, landing);
    }
}

impl State for Crawly {
    type Step = Step;
    type Undo = Undo;
    type Key = [u64; 2];

    #[inline]
    fn key(&self) -> [u64; 2] {
        key(self.node.facts, self.places)
    }

    #[inline]
    fn is_won(&self) -> bool {
        let (board, node) = (&self.board, self.node);
        board.unfinished(node) == 0
            && if board.suits_stay {
                each(board.kings).all(|king| board.is_foot(node, king))
            } else {
                board.is_won(node)
            }
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        self.unseen_steps(steps, &NothingSeen);
    }

    #[inline]
    fn unseen_steps(&mut self, steps: &mut Vec<Step>, seen: &impl Seen) {
        let (board, node, first) = (&self.board, self.node, steps.len());
        if self.settings.deadlock && deadlock::holds(board, node) {
            return;
        }
        let allowed = if self.settings.stubborn { stubborn::acts(board, node) } else { u64::MAX };
        let cards = board.facing_open_target(node) & allowed;
        let kings = if node.spaces > 0 { self.shiftable() & allowed } else { 0 };
        // After the deal, no key depends on which space a king takes. Thirteen cards and four kings are the most.
        let asked = cards | if has(node.facts, DEALT) { kings } else { 0 };
        let mut children = [(0, [0; 2]); 17];
        for (child, card) in children.iter_mut().zip(each(asked)) {
            let key = self.key_after(Step::only(card));
            *child = (seen.prefetch(&key), key);
        }
        let children = children.iter().zip(each(asked));
        let unseen = !children.fold(0, |known, ((hash, key), card)| known | u64::from(seen.has(*hash, key)) << card);
        for card in each(cards & unseen).filter(|&card| board.knot(node.facts, card).is_none()) {
            steps.push(Step::only(card));
        }
        for king in each(kings & unseen) {
            let spaces = if self.settings.equal_spaces { equal_spaces::for_king(self, king) } else { self.spaces() };
            each(spaces).for_each(|to| steps.push(Step { act: king, to }));
        }
        if board.manual_discard {
            steps.extend(board.discards(node).filter(|&suit| has(allowed, suit)).map(Step::only));
        }
        if !has(node.facts, DEALT) && (!self.settings.deal_when_stuck || self.is_stuck()) {
            steps.push(Step::only(DEALT));
        }
        self.settings.order.sort(self, &mut steps[first..]);
    }

    #[inline]
    fn play(&mut self, step: Step) -> Undo {
        let undo = Undo { node: self.node, feet: self.feet, places: self.places };
        if step.act < FIRST_GONE {
            self.places = self.places_after(step);
        }
        self.advance(step);
        if self.node.facts >> FIRST_GONE != undo.node.facts >> FIRST_GONE {
            self.places = self.encode_places();
        }
        debug_assert_eq!(self.places, self.encode_places());
        undo
    }

    #[inline]
    fn undo(&mut self, step: Step, undo: Undo) {
        if step.act == DEALT {
            self.board.undeal();
        }
        Undo { node: self.node, feet: self.feet, places: self.places } = undo;
    }

    #[inline]
    fn may_return_after(&self, step: Step) -> bool {
        has(self.board.kings & self.node.facts, step.act)
    }

    /// Every card on the table but a king must move to its target, and the stock must be dealt, which may put its own
    /// cards on theirs. Discards count where they are moves.
    fn lower_bound(&self) -> u32 {
        let (board, facts) = (&self.board, self.node.facts);
        let in_stock = if has(facts, DEALT) { 0 } else { board.stock_cards };
        let discards = if board.manual_discard && !board.suits_stay { board.goal & ALL_GONE } else { 0 };
        ((board.commoners & !in_stock | discards | bit(DEALT)) & !facts).count_ones()
    }

    fn needs_more_than(&mut self, moves: u32) -> bool {
        self.savings.as_ref().is_some_and(|savings| savings.rule_out(self, moves))
    }

    fn score(&self) -> i32 {
        self.settings.order.score(self)
    }

    fn stage(&self) -> usize {
        has(self.node.facts, DEALT).into()
    }
}
