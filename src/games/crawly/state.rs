//! The position that the general searches see, with each king in a real column.

use super::Settings;
use super::bits::{bit, each, has};
use super::board::{Board, FOOT, NOWHERE, Node};
use super::cuts::{deadlock, equal_spaces, stubborn};
use super::facts::{DEALT, FIRST_GONE, Fact, gone};
use crate::moves::Move;
use crate::position::Position;
use crate::search::State;

#[derive(Clone)]
pub(crate) struct Crawly {
    pub(super) board: Board,
    pub(super) node: Node,
    /// The card now at the foot of each column, or `NOWHERE`.
    pub(super) feet: [u8; 13],
    pub(super) settings: Settings,
    /// See [`Crawly::key`].
    places: u128,
}

/// A card's move, a king's shift to the column `to`, or the deal.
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
        Crawly { board, node, feet, settings, places: 0 }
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
        let to = if has(self.board.kings, step.act) { step.to.into() } else { self.column_of(step.act + 1) };
        Move::shift(self.column_of(step.act), to, self.board.ascend(self.node, step.act).1)
    }

    /// The face-up kings on the table.
    fn shiftable(&self) -> impl Iterator<Item = u8> {
        each(self.board.kings & !self.node.hidden).filter(|&king| !has(self.node.facts, gone(king)))
    }

    #[inline]
    fn apply(&mut self, act: Fact) {
        let card = if act < FIRST_GONE { act } else { self.board.king_of(act) };
        if self.board.is_foot(self.node, card) {
            self.feet = self.feet.map(|foot| if foot == card { NOWHERE } else { foot });
        }
        self.node = self.board.after(self.node, act);
    }

    fn deal(&mut self) {
        let mut landing = [NOWHERE; 13];
        for ((place, foot), &card) in landing.iter_mut().zip(&mut self.feet).zip(self.board.stock()) {
            (*place, *foot) =
                if *foot == NOWHERE { (FOOT, card) } else { (self.board.ascend(self.node, *foot).0, *foot) };
        }
        self.node = self.board.deal(self.node, landing);
    }

    fn encode_places(&self) -> u128 {
        let (board, facts) = (&self.board, self.node.facts);
        if has(facts, DEALT) {
            let place = |card| if has(facts, card) { 0 } else { board.under(card).min(52) };
            board.stock().iter().fold(0, |code, &card| code * 53 + u128::from(place(card)))
        } else {
            let king = |foot| if has(board.kings & facts, foot) { foot / 13 + 1 } else { 0 };
            self.feet[..board.stock().len()].iter().fold(0, |code, &foot| code << 3 | u128::from(king(foot)))
        }
    }
}

impl State for Crawly {
    type Step = Step;
    type Undo = Undo;
    type Key = [u64; 2];

    /// ```text
    ///  127     53   52    51                   0
    /// [  places  | dealt | moved, a bit a card  ]
    /// ```
    ///
    /// Before the deal, `places` names the shifted king in each column that the stock will land on; the other columns
    /// are interchangeable. After it all are, and `places` names what each stock card still lies on, in base 53, so
    /// that thirteen fit. Which suits are gone follows from the rest.
    #[inline]
    fn key(&self) -> [u64; 2] {
        let facts = self.node.facts & (bit(FIRST_GONE) - 1) | (self.node.facts >> DEALT & 1) << FIRST_GONE;
        [facts | (self.places as u64) << 53, (self.places >> 11) as u64]
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.board.is_won(self.node)
    }

    fn steps(&mut self, steps: &mut Vec<Step>) {
        let (board, node, first) = (&self.board, self.node, steps.len());
        if self.settings.deadlock && deadlock::holds(board, node) {
            return;
        }
        let allowed = if self.settings.stubborn { stubborn::acts(board, node) } else { u64::MAX };
        steps.extend(board.movers(node).filter(|&card| has(allowed, card)).map(Step::only));
        if node.spaces > 0 {
            for king in self.shiftable().filter(|&king| has(allowed, king)) {
                let spaces =
                    if self.settings.equal_spaces { equal_spaces::for_king(self, king) } else { self.spaces() };
                steps.extend(each(spaces).map(|to| Step { act: king, to }));
            }
        }
        if !has(node.facts, DEALT) {
            steps.push(Step::only(DEALT));
        }
        self.settings.order.sort(self, &mut steps[first..]);
    }

    #[inline]
    fn play(&mut self, step: Step) -> Undo {
        let undo = Undo { node: self.node, feet: self.feet, places: self.places };
        if step.act == DEALT {
            self.deal();
        } else {
            self.apply(step.act);
            if has(self.board.kings, step.act) {
                self.feet[usize::from(step.to)] = step.act;
            }
        }
        while let Some(suit) = self.board.whole_suit(self.node) {
            self.apply(suit);
        }
        let changed = bit(step.act) | (self.node.facts ^ undo.node.facts);
        if changed & (!self.board.commoners | self.board.stock_cards) != 0 {
            self.places = self.encode_places();
        }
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
    /// cards on theirs.
    fn lower_bound(&self) -> u32 {
        let (board, facts) = (&self.board, self.node.facts);
        let in_stock = if has(facts, DEALT) { 0 } else { board.stock_cards };
        ((board.commoners & !in_stock | bit(DEALT)) & !facts).count_ones()
    }

    fn score(&self) -> i32 {
        self.settings.order.score(self)
    }

    fn stage(&self) -> usize {
        has(self.node.facts, DEALT).into()
    }
}
