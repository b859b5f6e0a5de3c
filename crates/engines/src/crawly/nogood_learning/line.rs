//! Turns a winning list of acts into moves, by choosing the kings' columns so that the stock lands as it must.

use crate::crawly::bits::{bit, each, has};
use crate::crawly::board::{FOOT, NOWHERE};
use crate::crawly::facts::{DEALT, FIRST_GONE, Fact, Landing};
use crate::crawly::recorder::Recorder;
use crate::crawly::state::{Crawly, Step};
use winnable_core::moves::Move;

pub(super) fn moves(start: &Crawly, acts: &[Fact], landing: Landing) -> Vec<Move> {
    let early = &acts[..acts.iter().position(|&act| act == DEALT).unwrap_or(0)];
    let (mut at_deal, mut last_space) = (start.node, (start.node.spaces > 0).then_some(0));
    for (time, &act) in (1..).zip(early) {
        at_deal = start.board.after(at_deal, act);
        last_space = if at_deal.spaces > 0 { Some(time) } else { last_space };
    }
    let foot_under = |top| if top < FOOT { start.board.foot_under(at_deal.facts, top) } else { NOWHERE };
    let mut line =
        Line { recorder: Recorder::new(start), wanted: landing.map(foot_under), moves: Vec::with_capacity(acts.len()) };
    for (time, &act) in acts.iter().enumerate() {
        if last_space == Some(time) {
            line.arrange_kings();
        }
        match act {
            FIRST_GONE..DEALT if start.board.suits_stay => return line.with_kings_at_feet(),
            FIRST_GONE..DEALT if !start.board.manual_discard => {}
            king if has(start.board.kings, king) => line.shift(king),
            _ => line.make(Step::only(act)),
        }
    }
    line.moves
}

struct Line {
    recorder: Recorder,
    /// The card that must be at the foot of each column that the stock lands on, or `NOWHERE` for none.
    wanted: [u8; 13],
    moves: Vec<Move>,
}

impl Line {
    fn make(&mut self, step: Step) {
        self.moves.push(self.recorder.make(step));
    }

    /// Ends a win under `discard=never`, once every other card is in place.
    fn with_kings_at_feet(mut self) -> Vec<Move> {
        let next = |Crawly { board, node, .. }: &Crawly| {
            each(board.kings & !node.hidden).find(|&king| !board.is_foot(*node, king))
        };
        while let Some(king) = next(&self.recorder.state) {
            self.shift(king);
        }
        self.moves
    }

    /// The columns that the stock has yet to land on.
    fn constrained(&self) -> u64 {
        if has(self.recorder.state.node.facts, DEALT) {
            0
        } else {
            bit(self.recorder.state.board.stock().len() as u8) - 1
        }
    }

    /// To the column that the king is wanted in if that is free, and otherwise as far from the stock as can be.
    fn shift(&mut self, king: u8) {
        let spaces = self.recorder.state.spaces();
        let home = each(spaces & self.constrained()).find(|&column| self.wanted[usize::from(column)] == king);
        if self.constrained() != 0 || !self.recorder.state.board.is_foot(self.recorder.state.node, king) {
            self.make(Step { act: king, to: home.unwrap_or(spaces.ilog2() as u8) });
        }
    }

    /// Needs a space. A king that is shifted next, into the last space, finds that in the right place.
    fn arrange_kings(&mut self) {
        let mut to_empty = 0;
        for column in each(self.constrained()) {
            let (wanted, there) = (self.wanted[usize::from(column)], self.recorder.state.feet[usize::from(column)]);
            if !self.recorder.state.feet.contains(&wanted) || wanted == NOWHERE {
                to_empty |= bit(column);
            } else if there != wanted {
                if there != NOWHERE {
                    self.shift(there);
                }
                self.shift(wanted);
            }
        }
        for column in each(to_empty & !self.recorder.state.spaces()) {
            self.shift(self.recorder.state.feet[usize::from(column)]);
        }
    }
}
