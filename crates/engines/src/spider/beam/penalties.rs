//! Guided local search: a card that failed attempts have left out of sequence costs more there, so that later ones work
//! harder to move it.

use crate::spider::packed::setup::{Face, MAX_COLUMNS};

/// What a card comes to cost if every attempt leaves it.
const MOST: i16 = 120;
/// Each attempt moves a penalty one part in so many of the way to that, or to nothing.
const MEMORY: i16 = 5;

/// By column: a bit for each face that heads a run out of sequence.
pub(super) type Stuck = [u64; MAX_COLUMNS];

/// By column and face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Penalties([[u8; 64]; MAX_COLUMNS]);

impl Penalties {
    pub(super) const NONE: Penalties = Penalties([[0; _]; _]);

    #[inline(always)]
    pub(super) fn of(&self, column: usize, head: Face) -> i32 {
        self.0[column][usize::from(head & 63)].into()
    }

    /// Takes in how a failed attempt ended.
    pub(super) fn learn(&mut self, stuck: &Stuck) {
        for (penalties, stuck) in self.0.iter_mut().zip(stuck) {
            for (face, penalty) in penalties.iter_mut().enumerate() {
                let aim = if stuck >> face & 1 == 1 { MOST } else { 0 };
                *penalty = ((i16::from(*penalty) * (MEMORY - 1) + aim) / MEMORY) as u8;
            }
        }
    }
}

#[test]
fn a_penalty_rises_while_its_card_stays_and_fades_once_it_moves() {
    let (mut penalties, mut stuck) = (Penalties::NONE, Stuck::default());
    stuck[3] = 1 << 21;
    (0..30).for_each(|_| penalties.learn(&stuck));
    assert!((100..=MOST.into()).contains(&penalties.of(3, 21)));
    assert_eq!((penalties.of(3, 20), penalties.of(2, 21)), (0, 0));
    (0..30).for_each(|_| penalties.learn(&Stuck::default()));
    assert_eq!(penalties.of(3, 21), 0);
}
