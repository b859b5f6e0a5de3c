//! What stays the same through a deal: the rules, the stock, and the numbers of the columns.

use crate::spider::packed::column::Bases;
use crate::spider::packed::tableau::Run;
use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::rules::Discard;

pub const MAX_COLUMNS: usize = 20;
pub(crate) const MAX_CARDS: usize = 208;
/// The cuts count the cards of one rank in a signed byte.
const MAX_OF_A_RANK: usize = 104;
pub(crate) const KING: u8 = 13;

/// A card in six bits. The next card up in a suit is the next number, and no card is 0.
///
/// ```text
/// bit 5..4: suit | bit 3..0: rank
/// ```
///
/// The ranks of a small deck are raised so that its top rank is `KING`.
pub type Face = u8;

/// Stands for any card that a blind player has not seen. It has no rank.
pub(crate) const UNSEEN: Face = 16;

pub(crate) const fn rank(face: Face) -> u8 {
    face & 15
}

/// In a deck of so many ranks.
pub(crate) fn face(card: Card, ranks: u8) -> Face {
    card.suit().map_or(0, |suit| suit as u8) << 4 | (card.rank().number() as u8 + KING - ranks)
}

pub struct Setup {
    pub(crate) columns: usize,
    pub(crate) ranks: u8,
    pub(crate) deal_on_empty: bool,
    pub(crate) discard: Discard,
    pub(crate) runs_keep_suit: bool,
    /// The columns at the start, each with its most buried card first, and how many of its cards are face down.
    pub(crate) tableau: Vec<(Vec<Face>, usize)>,
    pub(crate) stock: Vec<Face>,
    /// How many cards there are of each face.
    pub(crate) copies: [u8; 64],
    pub(crate) cards: usize,
    pub(crate) bases: Bases,
}

impl Setup {
    /// `None` if the position is too large to pack.
    pub fn new(position: &Position) -> Option<Setup> {
        if !Setup::has_room_for(position) {
            return None;
        }
        let (rules, cards) = (position.rules(), position.cards_left());
        let (ranks, mut copies) = (rules.ranks() as u8, [0; 64]);
        let mut faces = |cards: &[Card]| -> Vec<Face> {
            let faces = cards.iter().map(|&card| face(card, ranks));
            faces.inspect(|&face| copies[usize::from(face)] += 1).collect()
        };
        Some(Setup {
            columns: rules.columns(),
            ranks,
            deal_on_empty: rules.deal_on_empty(),
            discard: rules.discard(),
            runs_keep_suit: rules.runs_keep_suit(),
            tableau: position.columns().iter().map(|column| (faces(&column.cards), column.face_down)).collect(),
            stock: faces(position.stock()),
            copies,
            cards,
            bases: Bases::default(),
        })
    }

    pub(crate) fn has_room_for(position: &Position) -> bool {
        let (rules, cards) = (position.rules(), position.cards_left());
        // No rank has more cards left than the kings, which leave last.
        let all = position.columns().iter().flat_map(|column| &column.cards).chain(position.stock());
        let kings = all.filter(|card| card.rank().number() == rules.ranks());
        rules.ranks() <= KING.into()
            && rules.columns() <= MAX_COLUMNS
            && (cards <= MAX_OF_A_RANK || cards <= MAX_CARDS && kings.count() <= MAX_OF_A_RANK)
    }

    /// A column's runs at the start, the most buried first.
    pub(crate) fn runs(&self, column: usize) -> impl Iterator<Item = Run> {
        let (cards, face_down) = &self.tableau[column];
        let (hidden, open) = cards.split_at(*face_down);
        let runs = hidden.chunks(1).chain(open.chunk_by(|&beneath, &face| beneath == face + 1));
        runs.enumerate().map(|(index, run)| Run {
            head: run[0],
            length: run.len() as u8,
            on_face_down: (1..=*face_down).contains(&index),
        })
    }

    /// How many cards leave at a time.
    #[inline]
    pub(crate) fn leaving(&self) -> u8 {
        if self.discard == Discard::Cards { 1 } else { self.ranks }
    }

    /// How many different suits are still in play.
    pub(crate) fn suits(&self) -> usize {
        self.copies.chunks(16).filter(|suit| suit.iter().any(|&copies| copies > 0)).count()
    }

    pub fn rows(&self) -> usize {
        self.stock.len().div_ceil(self.columns)
    }

    /// The stock once this many rows are gone.
    pub(crate) fn stock_after(&self, rows: usize) -> &[Face] {
        self.stock.get(rows * self.columns..).unwrap_or_default()
    }

    /// The row of this index, which is empty past the end of the stock.
    pub(crate) fn row(&self, index: usize) -> &[Face] {
        let stock = self.stock_after(index);
        &stock[..stock.len().min(self.columns)]
    }
}
