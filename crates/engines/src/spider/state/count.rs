//! A number of moves that no win can beat, by counting.
//!
//! A suit leaves only when each card but its king is *linked*: it lies on the next card up, face up. A move links at
//! most its head. So a win has a move for each card that is not linked yet, less the cards that a row links for nothing,
//! which are *lucky*. It has one more for each move that links nothing, and one more for each link that it breaks: these
//! are its *spare* moves. Rows and manual discards are moves too.
//!
//! Few cards can be lucky without a spare move. Without one, a column changes only as its top run grows, goes, or is
//! covered by a row. So a lucky card needs a higher card of its suit in that very column, with nothing left on top
//! but the cards between the two, which must be out of the stock. A spare move that splits the column's top run, or
//! brings it another, can make one more card lucky. That saves only the move that it costs, and leaves the column no
//! better off: had the card fallen on anything else, it would be as open, with all the same runs beneath it.
//!
//! Where cards leave singly, none need ever be linked, and only the rows and the discards count.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use crate::spider::packed::setup::{Face, KING, Setup, rank};
use crate::spider::packed::tableau::Tableau;
use winnable_core::rules::Discard;

/// The work doubles with each row. A card of a later row is taken to be lucky if its next card is out.
const ROWS_AHEAD: usize = 6;
const KEPT_BITS: u32 = 13;

pub(super) struct Count {
    /// By rows dealt, and one more.
    stages: Vec<Outstanding>,
    /// Each word is a whole key, which is a column, its place and the rows dealt, and then its runs and lucky cards.
    kept: Box<[AtomicU64]>,
}

#[derive(Clone, Copy, Default)]
struct Outstanding {
    /// A bit for each face that is out of the stock.
    out: u64,
    /// The rows, and a move for each card of the stock but the kings.
    moves: u32,
    /// A bit for each face that could head a run on which a card of the stock is lucky, or be such a card.
    may_bring_luck: u64,
}

impl Count {
    pub(super) fn new(deal: &Setup) -> Count {
        let (mut stages, mut copies) = (vec![Outstanding::default(); deal.rows() + 1], deal.copies);
        for index in (0..deal.rows()).rev() {
            let (row, later) = (deal.row(index), stages[index + 1]);
            row.iter().for_each(|&face| copies[usize::from(face)] -= 1);
            let out = copies.iter().rev().fold(0, |out, &copies| out << 1 | u64::from(copies > 0));
            let with_reach = |face: Face| match (out >> face >> 1).trailing_ones() {
                0 => 0,
                above => ((2 << above) - 1) << face,
            };
            stages[index] = Outstanding {
                out,
                moves: later.moves + 1 + row.iter().filter(|&&face| rank(face) != KING).count() as u32,
                may_bring_luck: row.iter().fold(later.may_bring_luck, |faces, &face| faces | with_reach(face)),
            };
        }
        Count { stages, kept: bytemuck::zeroed_slice_box(1 << KEPT_BITS) }
    }

    #[inline]
    pub(super) fn may_bring_luck(&self, board: &Tableau) -> u64 {
        self.stages[usize::from(board.rows_dealt)].may_bring_luck
    }

    #[inline]
    pub(super) fn of(&self, board: &Tableau, deal: &Setup) -> u32 {
        let (dealt, stage) = (usize::from(board.rows_dealt), self.stages[usize::from(board.rows_dealt)]);
        let cards = u32::from(board.cards) + deal.stock_after(dealt).len() as u32;
        let discards = match deal.discard {
            Discard::Auto | Discard::Never => 0,
            Discard::Manual => cards / u32::from(deal.ranks),
            Discard::Cards => return cards + (deal.rows() - dealt) as u32,
        };
        let (mut moves, mut lucky) = (stage.moves + discards, 0);
        for (index, column) in board.columns[..deal.columns].iter().enumerate() {
            let key = u64::from(column.0) << 16 | (dealt as u64) << 8 | (index as u64 + 1);
            let kept = &self.kept[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - KEPT_BITS)) as usize];
            let mut word = kept.load(Relaxed);
            if word >> 16 != key {
                word = key << 16 | u64::from(u16::from_le_bytes(self.of_column(board, index, deal)));
                kept.store(word, Relaxed);
            }
            (moves, lucky) = (moves + u32::from(word as u8), lucky + u32::from((word >> 8) as u8));
        }
        moves - lucky
    }

    /// Its runs that no king heads, and the most cards that can be lucky there.
    #[cold]
    fn of_column(&self, board: &Tableau, column: usize, deal: &Setup) -> [u8; 2] {
        let (mut ends, mut runs) = (SmallVec::<[Face; 32]>::new(), 0);
        for run in board.runs(column, deal) {
            ends.push(run.head + 1 - run.length);
            runs += u8::from(rank(run.head) != KING);
        }
        let rows = usize::from(board.rows_dealt)..deal.rows();
        let coming = rows.map_while(|row| Some((*deal.row(row).get(column)?, self.stages[row].out)));
        let coming: SmallVec<[(Face, u64); 16]> = coming.collect();
        let (near, far) = coming.split_at(coming.len().min(ROWS_AHEAD));
        [runs, most_lucky(&ends, near) + far.iter().filter(|&&(face, out)| out >> face & 2 != 0).count() as u8]
    }
}

/// `ends` has the last card of each run, from the floor up. Each card that is `coming` has the faces that are out before it.
fn most_lucky(ends: &[Face], coming: &[(Face, u64)]) -> u8 {
    let Some((&(face, out), later)) = coming.split_first() else { return 0 };
    let on = |beneath: &[Face]| {
        let mut ends = SmallVec::<[Face; 32]>::from_slice(beneath);
        ends.push(face);
        most_lucky(&ends, later)
    };
    let within_reach = face + 1..=face + (out >> face >> 1).trailing_ones() as Face;
    // The run nearest the top leaves the most for later cards.
    let lucky = ends.iter().rposition(|end| within_reach.contains(end)).map_or(0, |run| 1 + on(&ends[..run]));
    if usize::from(lucky) == coming.len() { lucky } else { lucky.max(on(ends)) }
}
