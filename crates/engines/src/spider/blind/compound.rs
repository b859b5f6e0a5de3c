//! Compound moves: what a person thinks of as one move, though it takes several.
//!
//! A sequence in mixed suits is carried to another column by way of open cards and empty columns, or two sequences change
//! places. The positions on the way look worse than either end, so a beam of plain moves would drop them.

use smallvec::SmallVec;

use crate::spider::packed::bits;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Face, MAX_COLUMNS, Setup, rank};
use crate::spider::packed::step::Step;
use crate::spider::packed::tableau::Tableau;

/// The last `cards` of one column go to another, whose last `back` cards take their place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Compound {
    from: u8,
    to: u8,
    cards: u8,
    back: u8,
}

/// The face-up cards that end a column in descending order of rank, the open one first.
#[derive(Clone, Copy, Default)]
struct Sequence {
    faces: [Face; 13],
    length: usize,
    is_whole_column: bool,
}

impl Sequence {
    fn of(mut column: Column, deal: &Setup) -> Sequence {
        let mut sequence = Sequence::default();
        while column != Column::EMPTY {
            for face in column.open()..=column.head() {
                sequence.faces[sequence.length] = face;
                sequence.length += 1;
            }
            let base = deal.bases.beneath(column);
            if !base.takes_back(column.head()) {
                return sequence;
            }
            column = base.column;
        }
        Sequence { is_whole_column: true, ..sequence }
    }

    /// The card of the sequence that its last `cards` lie on.
    fn beneath(&self, cards: usize) -> Option<Face> {
        (cards < self.length).then(|| self.faces[cards])
    }

    fn runs(&self, cards: usize) -> usize {
        1 + self.faces[..cards].windows(2).filter(|pair| pair[0] + 1 != pair[1]).count()
    }
}

/// The compound moves that are worth a try. A few may turn out to be impossible.
///
/// A run is split only to go on its own suit, to bare a rank that another column is waiting for, or, when `is_filling`
/// the empty columns before a row, to give up its last card.
pub(super) fn compounds(board: &Tableau, deal: &Setup, is_filling: bool, found: &mut Vec<Compound>) {
    let mut sequences = [Sequence::default(); MAX_COLUMNS];
    let (mut open_by_rank, mut spaces, mut awaited) = ([0_u32; 16], 0_u32, 0_u16);
    for (index, &column) in board.columns[..deal.columns].iter().enumerate() {
        let sequence = Sequence::of(column, deal);
        sequences[index] = sequence;
        match column {
            Column::EMPTY => spaces |= 1 << index,
            _ => open_by_rank[usize::from(rank(column.open()))] |= 1 << index,
        }
        if !sequence.is_whole_column {
            awaited |= 2 << rank(sequence.faces[sequence.length - 1]);
        }
    }
    // Each empty column doubles the number of runs that can be carried at once.
    let capacity = 1 << spaces.count_ones();
    for (from, sequence) in sequences[..deal.columns].iter().enumerate() {
        // The runs in all; those since the last one that has an open card to wait on; and the most of the latter.
        let (mut runs, mut unparked, mut load) = (1, 1, 1);
        for (cards, &head) in (1..).zip(&sequence.faces[..sequence.length]) {
            let mut offer = |to: usize, back: usize| {
                found.push(Compound { from: from as u8, to: to as u8, cards: cards as u8, back: back as u8 });
            };
            let (places, beneath) = (open_by_rank[usize::from(rank(head) + 1)], sequence.beneath(cards));
            let splits = beneath == Some(head + 1);
            bits(places).filter(|&to| !splits || board.columns[to].open() == head + 1).for_each(|to| offer(to, 0));
            let is_of_use = match splits {
                true => places == 0 && awaited >> (rank(head) + 1) & 1 == 1 || is_filling && cards == 1,
                false => beneath.is_some() || !sequence.is_whole_column,
            };
            if is_of_use && 2 * load <= capacity {
                offer(spaces.trailing_zeros() as usize, 0);
            }
            if splits || beneath.is_none() {
                continue;
            }
            for (to, other) in sequences[..deal.columns].iter().enumerate().filter(|_| 2 * runs <= capacity) {
                let back = usize::from((rank(head) + 1).saturating_sub(rank(other.faces[0])));
                if back > 0 && other.beneath(back) == Some(head + 1) && 2 * other.runs(back) <= capacity {
                    offer(to, back);
                }
            }
            (runs, unparked) = (runs + 1, if places == 0 { unparked + 1 } else { 1 });
            load = load.max(unparked);
            if load > capacity {
                break;
            }
        }
    }
}

impl Compound {
    /// Plays it by plain moves, of each of which `made` is told. `None` if the rules forbid one, or a suit leaves
    /// before the last.
    #[inline]
    pub(super) fn play(self, board: &Tableau, deal: &Setup, made: impl FnMut(Step)) -> Option<Tableau> {
        let (from, to) = (usize::from(self.from), usize::from(self.to));
        let mut hand = Hand { board: *board, cards: board.cards, deal, made };
        let source = board.columns[from];
        if self.back > 0 {
            let (back, space) = (hand.pieces(to, self.back), hand.spaces(to).next()?);
            hand.by_spaces(to, &back, space)?;
            hand.by_spaces(from, &hand.pieces(from, self.cards), to)?;
            hand.by_spaces(space, &back, from)?;
        } else if self.cards <= source.length() {
            hand.shift(from, self.cards, to)?;
        } else {
            hand.carry(from, &hand.pieces(from, self.cards), to)?;
        }
        Some(hand.board)
    }
}

/// Makes the plain moves of a compound one. The *pieces* that it carries are given by their lengths, from the open one down.
struct Hand<'a, F> {
    board: Tableau,
    /// On the table at the start.
    cards: u8,
    deal: &'a Setup,
    made: F,
}

impl<F: FnMut(Step)> Hand<'_, F> {
    fn pieces(&self, column: usize, mut cards: u8) -> SmallVec<[u8; 13]> {
        let (mut pieces, mut column) = (SmallVec::new(), self.board.columns[column]);
        while cards > 0 {
            let length = cards.min(column.length());
            pieces.push(length);
            (cards, column) = (cards - length, self.deal.bases.beneath(column).column);
        }
        pieces
    }

    fn spaces(&self, but: usize) -> impl Iterator<Item = usize> {
        (0..self.deal.columns).filter(move |&index| index != but && self.board.columns[index] == Column::EMPTY)
    }

    #[inline]
    fn shift(&mut self, from: usize, count: u8, to: usize) -> Option<()> {
        let step = Step::shift(from, to, count);
        (self.board.cards == self.cards && self.board.allows(step, self.deal)).then(|| {
            self.board.play(step, self.deal);
            (self.made)(step);
        })
    }

    /// Parks the first pieces on an open card, where there is one for them.
    fn carry(&mut self, from: usize, pieces: &[u8], to: usize) -> Option<()> {
        for (parked, rest) in (1..pieces.len()).map(|count| pieces.split_at(count)) {
            let wanted = rank(self.board.columns[from].open()) + parked.iter().sum::<u8>();
            let fits = |column: &Column| rank(column.open()) == wanted;
            if let Some(place) = self.board.columns[..self.deal.columns].iter().position(fits) {
                self.by_spaces(from, parked, place)?;
                self.carry(from, rest, to)?;
                return self.by_spaces(place, parked, to);
            }
        }
        self.by_spaces(from, pieces, to)
    }

    /// As in the Tower of Hanoi: as few pieces wait in one empty column as lets the others through the rest.
    fn by_spaces(&mut self, from: usize, pieces: &[u8], to: usize) -> Option<()> {
        if let [piece] = *pieces {
            return self.shift(from, piece, to);
        }
        let (space, others) = (self.spaces(to).next()?, self.spaces(to).count() - 1);
        let (waiting, rest) = pieces.split_at(pieces.len().saturating_sub(1 << others).max(1));
        self.by_spaces(from, waiting, space)?;
        self.by_spaces(from, rest, to)?;
        self.by_spaces(space, waiting, to)
    }
}
