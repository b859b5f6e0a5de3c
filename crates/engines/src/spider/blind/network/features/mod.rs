//! What the network is told about a position. Each feature is a row of one tower's table, and the tower adds them up.
//!
//! Counts are capped, so that a deal of any size that packs has features. A known card that lies face down, with no
//! unseen card on it, is described as if it were face up.

mod of_column;
mod of_table;
mod rows;

pub(super) use of_column::ColumnFacts;
pub use of_column::Footing;
pub use rows::{column, rank, suit, table};

use crate::spider::blind::Sight;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Face, KING, MAX_COLUMNS, Setup, UNSEEN, rank};

/// The network tells apart so many numbers of rows still to come.
pub const STAGES: usize = 6;

/// What all positions of one search share.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub(super) stage: usize,
    /// 0, 1 or 2, for one suit, two, or more.
    pub(super) suits: usize,
    /// By rank: the cards that no column's features tell of.
    unseen: [u8; 16],
    unseen_kings: [u8; 4],
}

impl Context {
    pub(super) fn of(sight: &Sight, deal: &Setup) -> Context {
        let mut unseen = [0; 16];
        (0..64).for_each(|face| unseen[face & 15] += sight.pool[face]);
        let mut count = |face: Face| unseen[usize::from(rank(face))] += u8::from(face != UNSEEN);
        deal.stock_after(sight.board.rows_dealt.into()).iter().for_each(|&face| count(face));
        for &column in &sight.board.columns[..deal.columns] {
            layers(column, deal).skip_while(|part| part.open() != UNSEEN).for_each(|part| count(part.open()));
        }
        Context {
            stage: sight.rows(deal).min(STAGES - 1),
            suits: capped(sight.suits, 3) - 1,
            unseen,
            unseen_kings: std::array::from_fn(|suit| sight.pool[suit << 4 | usize::from(KING)]),
        }
    }

    /// Tells `feature` a rank, from 0, and a row of its tower.
    #[inline(always)]
    pub(super) fn describe_ranks(&self, mut feature: impl FnMut(usize, usize)) {
        for index in 0..13 {
            feature(index, rank::RANK + index);
            feature(index, rank::UNSEEN + capped(self.unseen[index + 1], 8));
            feature(index, rank::UNSEEN_ABOVE + capped(self.unseen[index + 2], 8));
            feature(index, rank::STAGE + self.stage);
        }
    }

    /// The number of suits and the stage, as one index.
    pub(super) fn variety(&self) -> usize {
        self.suits * STAGES + self.stage
    }
}

#[inline(always)]
fn capped(count: u8, most: u8) -> usize {
    count.min(most).into()
}

/// The column, the column without its top run, and so on.
#[inline(always)]
pub(in crate::spider::blind) fn layers(column: Column, deal: &Setup) -> impl Iterator<Item = Column> {
    let occupied = |column: Column| (column != Column::EMPTY).then_some(column);
    std::iter::successors(occupied(column), move |&column| occupied(deal.bases.beneath(column).column))
}

/// One tower of the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TowerOf {
    Column(usize),
    Rank(usize),
    Suit(usize),
    Table,
}

/// All the features of a position, kept for a trainer: its number of columns, the index of its biases, and then for each
/// tower the number of its rows and those rows.
pub struct FeatureRows(pub Box<[u16]>);

impl FeatureRows {
    pub fn of(sight: &Sight, deal: &Setup) -> FeatureRows {
        type Rows = smallvec::SmallVec<[u16; 64]>;
        let context = Context::of(sight, deal);
        let (mut columns, mut ranks, mut suits, mut table): ([Rows; MAX_COLUMNS], [Rows; 13], [Rows; 4], Rows) =
            Default::default();
        let mut of_rank = |index: usize, row: usize| ranks[index].push(row as u16);
        context.describe_ranks(&mut of_rank);
        let summaries: Vec<ColumnFacts> = std::iter::zip(&sight.board.columns[..deal.columns], &mut columns)
            .map(|(&column, rows)| context.describe_column(column, deal, |row| rows.push(row as u16), &mut of_rank))
            .collect();
        let of_suit = |index: usize, rows: [usize; 12]| suits[index].extend(rows.map(|row| row as u16));
        context.describe_table(&sight.board, &Vec::from_iter(&summaries), |row| table.push(row as u16), of_suit);
        let mut rows = vec![deal.columns as u16, context.variety() as u16];
        for tower in columns[..deal.columns].iter().chain(&ranks).chain(&suits).chain([&table]) {
            rows.push(tower.len() as u16);
            rows.extend_from_slice(tower);
        }
        FeatureRows(rows[..].into())
    }

    pub fn variety(&self) -> usize {
        self.0[1].into()
    }

    pub fn stage(&self) -> usize {
        self.variety() % STAGES
    }

    /// Each tower, with its rows.
    #[inline(always)]
    pub fn towers(&self) -> impl Iterator<Item = (TowerOf, &[u16])> {
        let (mut rest, columns) = (&self.0[2..], usize::from(self.0[0]));
        (0..columns + 13 + 4 + 1).map(move |index| {
            let rows;
            (rows, rest) = rest[1..].split_at(rest[0].into());
            let tower = match index.checked_sub(columns) {
                None => TowerOf::Column(index),
                Some(rank @ ..13) => TowerOf::Rank(rank),
                Some(suit @ ..17) => TowerOf::Suit(suit - 13),
                Some(_) => TowerOf::Table,
            };
            (tower, rows)
        })
    }
}
