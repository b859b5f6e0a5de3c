//! Descending runs of one suit, and what the heuristic makes of a column of them.

use crate::any_size::names::Encoding;
use crate::any_size::piles::Item;
use winnable_core::cards::{Card, Suit};

/// The costs of a run, by what it lies on, and of a card that is face down.
const ON_OTHER_SUIT: u32 = 6;
const ON_FLOOR: u32 = 9;
const ON_WRONG_RANK: u32 = 14;
const KING_ON_FLOOR: u32 = 2;
const FACE_DOWN: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) suit: Suit,
    /// The rank of its highest and most buried card.
    pub(super) head: u32,
    pub(super) length: u32,
}

impl Run {
    pub(super) fn of(card: Card) -> Run {
        Run { suit: card.suit().expect("Spider's cards have suits"), head: card.rank().number(), length: 1 }
    }

    /// The rank that may lie on it; 0 if it ends in an ace.
    pub(super) fn seat(self) -> u32 {
        self.head - self.length
    }

    pub(super) fn joined(self, above: Run) -> Option<Run> {
        (self.suit == above.suit && self.seat() == above.head)
            .then_some(Run { length: self.length + above.length, ..self })
    }

    /// What stays, and the last `count` cards.
    pub(super) fn split(self, count: u32) -> (Option<Run>, Run) {
        let rest = Run { length: self.length - count, ..self };
        ((rest.length > 0).then_some(rest), Run { head: rest.seat(), length: count, ..self })
    }
}

/// A longest run in a column, face up or not, with totals for the column as it is when this run is on top.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub(super) run: Run,
    pub(super) height: u32,
    pub(super) face_down: u32,
    /// The runs that no king heads.
    pub(super) loose_runs: u32,
    cost: u32,
}

impl Laid {
    pub(super) fn on(beneath: Option<Laid>, run: Run, face_down: u32, king: u32) -> Laid {
        let (height, loose_runs, cost) = match beneath {
            None => (0, 0, if run.head == king { KING_ON_FLOOR } else { ON_FLOOR }),
            Some(Laid { run: support, height, loose_runs, cost, .. }) => {
                (height, loose_runs, cost + if support.seat() == run.head { ON_OTHER_SUIT } else { ON_WRONG_RANK })
            }
        };
        let (height, loose_runs) = (height + run.length, loose_runs + u32::from(run.head != king));
        Laid { run, height, face_down: face_down.min(height - 1), loose_runs, cost }
    }

    /// How many of the run's cards are face up.
    pub(super) fn movable(self) -> u32 {
        self.run.length.min(self.height - self.face_down)
    }

    pub(super) fn score(self) -> i32 {
        (self.cost + FACE_DOWN * self.face_down) as i32
    }
}

impl Item for Laid {
    type Words = [u32; 7];

    fn to_words(self) -> [u32; 7] {
        let Laid { run: Run { suit, head, length }, height, face_down, loose_runs, cost } = self;
        [suit as u32, head, length, height, face_down, loose_runs, cost]
    }

    fn from_words(words: &[u32]) -> Laid {
        let [suit, head, length, height, face_down, loose_runs, cost] = words.try_into().expect("a run's words");
        Laid { run: Run { suit: Suit::ALL[suit as usize], head, length }, height, face_down, loose_runs, cost }
    }

    fn encoding(&self) -> Encoding {
        [4 * self.run.head + self.run.suit as u32, self.run.length, self.face_down]
    }
}
