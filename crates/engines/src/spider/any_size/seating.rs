//! A relaxation that ignores the order of moves: choose how many blocks of each column have moved, so that all of them
//! have somewhere to lie.
//!
//! Each block that has moved, and each column's bottom block, needs a seat or a floor. Each block that has been
//! uncovered offers one seat, on its last card; the seats within a block are just enough for its own cards. A bottom
//! block that is still covered is on its floor. The order of the moves is ignored, so any real moment is a seating.
//!
//! The search keeps a range for each column's number of moved blocks. Needs counted at the low ends and seats at the
//! high ends give a lower bound on the floors that are taken, and there are only as many floors as columns.

use crate::any_size::work_limit::{GaveUp, WorkMeter};

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) head: usize,
    /// The rank that may lie on its last card.
    pub(super) seat: usize,
}

/// How many blocks of a column may have moved; both ends are included.
#[derive(Clone, Copy)]
struct Range {
    least: usize,
    most: usize,
}

/// The count for one rank.
#[derive(Clone, Copy, Default)]
struct SeatCount {
    needs: usize,
    sure_seats: usize,
    possible_seats: usize,
}

pub(super) struct Seating<'a> {
    /// Each from the top.
    columns: &'a [Vec<Block>],
    size: usize,
    ranges: Vec<Range>,
    /// The ranges that were replaced, for going back.
    trail: Vec<(usize, Range)>,
    tallies: Vec<SeatCount>,
}

impl<'a> Seating<'a> {
    pub(super) fn new(columns: &'a [Vec<Block>], ranks: usize) -> Seating<'a> {
        let size = ranks + columns.iter().map(|blocks| blocks.len() + 1).sum::<usize>();
        Seating { columns, size, ranges: Vec::new(), trail: Vec::new(), tallies: vec![SeatCount::default(); ranks + 1] }
    }

    /// Whether there is a seating for the moment when the `moved`-th block of column `dug` has just left it.
    pub(super) fn exists(&mut self, dug: usize, moved: usize, meter: &mut WorkMeter<'_>) -> Result<bool, GaveUp> {
        // Where there is room to spare, moving every block of the other columns does at once.
        self.start(dug, moved);
        self.ranges.iter_mut().for_each(|range| range.least = range.most);
        if self.count_floors(dug, meter)?.0 <= self.columns.len() {
            return Ok(true);
        }
        self.start(dug, moved);
        // Each range that is still to be tried, with the length that the trail had.
        let mut untried: Vec<(usize, usize, Range)> = Vec::new();
        loop {
            let (at_best, as_it_is) = self.count_floors(dug, meter)?;
            if as_it_is <= self.columns.len() {
                return Ok(true);
            }
            let Some(spare) = self.columns.len().checked_sub(at_best) else {
                let Some((kept, column, range)) = untried.pop() else { return Ok(false) };
                self.trail.drain(kept..).rev().for_each(|(column, old)| self.ranges[column] = old);
                self.narrow(column, range);
                continue;
            };
            if !self.rule_out_digging(spare) {
                let (column, depth) = self.scarcest_seat();
                let range = self.ranges[column];
                untried.push((self.trail.len(), column, Range { most: depth - 1, ..range }));
                self.narrow(column, Range { least: depth, ..range });
            }
        }
    }

    fn start(&mut self, dug: usize, moved: usize) {
        self.trail.clear();
        self.ranges.clear();
        self.ranges.extend(self.columns.iter().map(|blocks| Range { least: 0, most: blocks.len().saturating_sub(1) }));
        self.ranges[dug] = Range { least: moved, most: moved };
    }

    fn narrow(&mut self, column: usize, range: Range) {
        self.trail.push((column, std::mem::replace(&mut self.ranges[column], range)));
    }

    /// The floors that are taken if every possible seat is there, and if only the sure ones are.
    fn count_floors(&mut self, dug: usize, meter: &mut WorkMeter<'_>) -> Result<(usize, usize), GaveUp> {
        meter.charge(self.size)?;
        self.tallies.fill(SeatCount::default());
        let mut floors = 0;
        for (column, (blocks, range)) in self.columns.iter().zip(&self.ranges).enumerate() {
            let Some(bottom) = blocks.last() else { continue };
            // Nothing lies yet on the block that the move has just uncovered.
            let in_use = usize::from(column != dug);
            blocks[..range.least].iter().for_each(|block| self.tallies[block.head].needs += 1);
            blocks[..range.least + in_use].iter().for_each(|block| self.tallies[block.seat].sure_seats += 1);
            blocks[..range.most + in_use].iter().for_each(|block| self.tallies[block.seat].possible_seats += 1);
            if range.most + in_use == blocks.len() {
                self.tallies[bottom.head].needs += 1;
            } else {
                floors += 1;
            }
        }
        Ok(self.tallies.iter().fold((floors, floors), |(at_best, as_it_is), rank| {
            let short_of = |seats| rank.needs.saturating_sub(seats);
            (at_best + short_of(rank.possible_seats), as_it_is + short_of(rank.sure_seats))
        }))
    }

    /// Stops each range short of the block that would take one floor too many. Returns whether any changed.
    fn rule_out_digging(&mut self, spare_floors: usize) -> bool {
        let before = self.trail.len();
        for column in 0..self.columns.len() {
            let range = self.ranges[column];
            let mut seatless = (range.least..range.most).filter(|&depth| {
                let rank = self.tallies[self.columns[column][depth].head];
                rank.needs >= rank.possible_seats
            });
            if let Some(most) = seatless.nth(spare_floors) {
                self.narrow(column, Range { most, ..range });
            }
        }
        self.trail.len() > before
    }

    /// The column and depth of a covered seat that is needed, of the rank that has the fewest to spare.
    fn scarcest_seat(&self) -> (usize, usize) {
        let covered = self
            .ranges
            .iter()
            .enumerate()
            .flat_map(|(column, range)| (range.least + 1..=range.most).map(move |depth| (column, depth)));
        let needed = covered.filter_map(|(column, depth)| {
            let rank = self.tallies[self.columns[column][depth].seat];
            (rank.needs > rank.sure_seats).then(|| (rank.possible_seats.saturating_sub(rank.needs), column, depth))
        });
        let (_, column, depth) = needed.min().expect("the two counts of floors differ only by such seats");
        (column, depth)
    }
}
