//! A position as a blind player sees it, and the showing of cards that are drawn by lot.

use winnable_core::position::Position;
use winnable_core::position::partial::Slot;
use winnable_core::random::Random;
use winnable_core::rules::Discard;

use crate::spider::packed::setup::{Face, KING, Setup, UNSEEN};
use crate::spider::packed::tableau::Tableau;

/// How a line of play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Close {
    /// Its last move bares a card that has not been seen.
    TurnUp,
    /// A row is dealt after it.
    Row,
    Win,
}

/// A board on which each unseen card lies as `UNSEEN`, and which cards those are.
#[derive(Clone, Copy)]
pub struct Sight {
    pub(super) board: Tableau,
    /// The unseen copies of each face.
    pub(super) pool: [u8; 64],
    /// In the whole deck.
    pub(super) suits: u8,
}

impl Sight {
    /// Forgets what lies in the `unseen` slots. `None` if the position is too large to pack, or its cards leave singly.
    ///
    /// Whole suits leave by themselves here, whatever the rules say: the player never keeps one back.
    pub fn of(position: &Position, unseen: &[Slot]) -> Option<(Setup, Sight)> {
        let mut deal = Setup::new(position).filter(|deal| deal.discard != Discard::Cards)?;
        deal.discard = Discard::Auto;
        let mut pool = [0; 64];
        for &slot in unseen {
            let face = match slot {
                Slot::Stock(index) => &mut deal.stock[index],
                Slot::Column { column, depth } => &mut deal.tableau[column].0[depth],
            };
            pool[usize::from(std::mem::replace(face, UNSEEN))] += 1;
        }
        let board = Tableau::new(&deal);
        Some((deal, Sight { board, pool, suits: position.rules().suits() as u8 }))
    }

    /// How many cards have not been seen.
    pub fn unseen(&self) -> usize {
        self.board.left[usize::from(UNSEEN)].into()
    }

    /// The rows that are still to be dealt.
    pub fn rows(&self, deal: &Setup) -> usize {
        deal.rows() - usize::from(self.board.rows_dealt)
    }

    /// Each face that is unseen, with its copies, in order of rank.
    pub fn faces(&self) -> impl Iterator<Item = (Face, u8)> + Clone + use<> {
        let (pool, faces) = (self.pool, (1..=KING).flat_map(|rank| (0..4).map(move |suit| suit << 4 | rank)));
        faces.map(move |face| (face, pool[usize::from(face)])).filter(|&(_, copies)| copies > 0)
    }

    /// The unseen cards, in order of rank.
    pub fn cards(&self) -> Vec<Face> {
        self.faces().flat_map(|(face, copies)| std::iter::repeat_n(face, copies.into())).collect()
    }

    /// The unseen cards in a random order, over and over. Rows that are drawn from this in turn have no card in common
    /// until all have been used, so their mean is steadier than that of independent rows.
    pub fn lots(&self, random: &mut Random) -> impl Iterator<Item = Face> + Clone + use<> {
        let mut cards = self.cards();
        random.shuffle(&mut cards);
        cards.into_iter().cycle()
    }

    /// A column whose open card has yet to be named.
    pub(super) fn bared(&self, deal: &Setup) -> Option<usize> {
        self.board.columns[..deal.columns].iter().position(|column| column.open() == UNSEEN)
    }

    /// The position once the cards that a line leads to have shown. Each is the next of `lots` that is still unseen.
    pub fn shown(mut self, close: Close, deal: &Setup, lots: &mut impl Iterator<Item = Face>) -> Sight {
        if close == Close::Row {
            self.deal_row(deal, |sight| sight.draw(lots));
        }
        while let Some(column) = self.bared(deal) {
            let face = self.draw(lots);
            self.board.turn_up(column, face, deal);
        }
        self
    }

    /// `draw` names each card of the row that is unseen.
    pub(super) fn deal_row(&mut self, deal: &Setup, mut draw: impl FnMut(&mut Sight) -> Face) {
        let row = deal.row(self.board.rows_dealt.into()).iter();
        let row: smallvec::SmallVec<[Face; 16]> =
            row.map(|&face| if face == UNSEEN { draw(self) } else { face }).collect();
        self.board.deal(&row, deal);
    }

    pub(super) fn draw(&mut self, lots: &mut impl Iterator<Item = Face>) -> Face {
        let face = lots.find(|&face| self.pool[usize::from(face)] > 0).expect("a lot for each unseen card");
        self.pool[usize::from(face)] -= 1;
        self.board.left[usize::from(UNSEEN)] -= 1;
        self.board.left[usize::from(face)] += 1;
        face
    }
}
