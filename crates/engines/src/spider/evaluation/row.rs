//! What a row of the stock will offer to the cards on the table, and ask of them.

use crate::spider::packed::setup::{Face, KING, rank};

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// By column: its card.
    pub(super) cards: [Face; 32],
    /// By column, the kind of card that it gets: none, a king, one with no place in the row that takes none or some, or
    /// one with a place out of suit or in it.
    pub(super) fates: [u8; 32],
    /// How soon that card can leave: as its fate, but 2 is any with no place, and 3 one with too many rivals.
    pub(super) mobilities: [u8; 32],
    /// By face: 1 if it could take a card of the row, or go onto one, and 2 if in suit.
    pub(super) takes: [u8; 64],
    goes: [u8; 64],
    /// By rank: [`Row::need`] and [`Row::room`].
    needs: [u8; 16],
    rooms: [u8; 16],
}

impl Row {
    pub(super) fn new(cards: &[Face]) -> Row {
        let mut row = Row {
            cards: [0; _],
            fates: [0; _],
            mobilities: [0; _],
            takes: [0; _],
            goes: [0; _],
            needs: [0; _],
            rooms: [0; _],
        };
        let mut counts = [0u8; 18];
        row.cards[..cards.len()].copy_from_slice(cards);
        for &face in cards {
            counts[usize::from(rank(face)) + 1] += 1;
            for alike in (usize::from(rank(face))..64).step_by(16) {
                let fit = 1 + u8::from(alike == usize::from(face));
                row.takes[alike + 1] = row.takes[alike + 1].max(fit);
                row.goes[alike - 1] = row.goes[alike - 1].max(fit);
            }
        }
        for (column, &card) in cards.iter().enumerate() {
            let (face, rank) = (usize::from(card), usize::from(rank(card)));
            (row.fates[column], row.mobilities[column]) = match row.goes[face] {
                _ if rank == usize::from(KING) => (1, 1),
                0 => (2 + row.takes[face].min(1), 2),
                1 => (4, 4 - u8::from(counts[rank + 2] < counts[rank + 1])),
                _ => (5, 5),
            };
        }
        for (rank, &[lower, alike, higher]) in counts.array_windows().enumerate() {
            row.needs[rank] = lower.min(1) + lower.saturating_sub(alike).min(2);
            row.rooms[rank] = higher.min(1) + u8::from(higher > alike);
        }
        row
    }

    /// 0 if no card of the row could go on this one, and then 1 to 3 by how many of them lack a place.
    #[inline(always)]
    pub(super) fn need(&self, face: Face) -> u8 {
        self.needs[usize::from(rank(face))]
    }

    /// 0 if this card could go on none of the row, 2 if there is a place that no card of the row needs, and else 1.
    #[inline(always)]
    pub(super) fn room(&self, face: Face) -> u8 {
        self.rooms[usize::from(rank(face))]
    }

    /// [`Row::need`] and [`Row::room`], twice each, and one more if it is in suit.
    #[inline(always)]
    pub(super) fn need_in_suit(&self, face: Face) -> u8 {
        2 * self.need(face) + self.takes[usize::from(face & 63)] / 2
    }

    #[inline(always)]
    pub(super) fn room_in_suit(&self, face: Face) -> u8 {
        2 * self.room(face) + self.goes[usize::from(face & 63)] / 2
    }

    /// 1 if a column's card would lie on this one in sequence, and 2 if in suit.
    #[inline(always)]
    pub(super) fn fit(&self, column: usize, under: Face) -> u8 {
        let card = self.cards[column];
        u8::from(rank(under) == rank(card) + 1) + u8::from(under == card + 1)
    }
}
