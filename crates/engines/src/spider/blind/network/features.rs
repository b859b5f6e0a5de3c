//! What the network is told about a position. Each feature is a row of one tower's table, and the tower adds them up.
//!
//! Counts are capped, so that a deal of any size that packs has features. A known card that lies face down, with no
//! unseen card on it, is described as if it were face up.

use crate::spider::blind::Sight;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Face, KING, MAX_COLUMNS, Setup, UNSEEN, rank};
use crate::spider::packed::tableau::Tableau;

/// The network tells apart so many numbers of rows still to come.
pub const STAGES: usize = 6;

/// Gives each group of features its first row, from the groups' sizes, and `ROWS` their total.
macro_rules! rows {
    ($first:expr;) => { pub const ROWS: usize = $first; };
    ($first:expr; $(#[$about:meta])* $group:ident: $size:expr, $($rest:tt)*) => {
        $(#[$about])*
        pub const $group: usize = $first;
        rows!($group + $size; $($rest)*);
    };
}

/// A *stack* is a sequence that descends in rank, in any suits. A run's *depth* is 0 if it is open, and otherwise the
/// number of its stack, counting from the open one.
pub mod column {
    rows! { 0;
        /// By the cards face down, and whether the last of them is bare.
        HIDDEN: 6 * 2,
        EMPTY: 1,
        STAGE: super::STAGES,
        SUITS: 3,
        /// Of each run: by its seat, the stacks above it, and its highest rank.
        HEAD: 4 * 3 * 13,
        /// By the seat of the run above it, if any, and its lowest rank.
        TAIL: 3 * 13,
        LENGTH: 4 * 13,
        /// By the runs above it, and its seat.
        INDEX: 8 * 4,
        /// Of each stack that lies on another: by the step in rank, and whether the suits agree.
        GAP: 5 * 2,
        /// By its highest rank, and the rank that it lies on.
        BREAK: 13 * 13,
        /// By the stacks above it, and whether it buries the rank that it needs, or the very card.
        BURIES: 3 * 3,
        /// By the cards face down, and the stacks.
        SHAPE: 8 * 7,
    }
}

/// The runs that need a card of the next rank up, and the places for them.
pub mod rank {
    rows! { 0;
        /// Of each run that this rank heads: by its seat, its depth, and the stacks and face-down cards beneath it.
        DEMAND: 4 * 5 * 4,
        /// Of each stack that ends in the next rank up: by its depth, and what is beneath it.
        SUPPLY: 5 * 4,
        RANK: 13,
        UNSEEN: 9,
        UNSEEN_ABOVE: 9,
        STAGE: super::STAGES,
        /// Of each run that ends in the next rank up, and holds a run of another suit: by its depth.
        LENT: 5,
        /// Of each run that this rank heads: by its seat and length.
        LENGTH: 4 * 4,
    }
}

/// How near a suit is to leaving.
pub mod suit {
    rows! { 0;
        /// By how many ranks are within each of four depths, are on their next card, and are so near the top.
        RANKS: 6 * 14,
        COPIES: 9,
        /// By how many ranks are in view twice.
        TWICE: 14,
        /// By the ranks that are joined in a row from the king down, and from the ace up.
        FROM_KING: 13,
        FROM_ACE: 13,
        /// By how many runs near the top could be joined.
        JOINS: 5,
        /// By the stage, and the empty columns.
        ROOM: super::STAGES * 4,
    }
}

pub mod table {
    rows! { 0;
        /// For three depths of each: by how many runs could be joined in suit to another.
        JOINS: 9 * 5,
        STAGE: 3 * super::STAGES,
        SUITS_LEFT: 9,
        EMPTY: super::STAGES * 5,
        HIDDEN: 24,
        /// Of each column: by its face-down cards, its stacks, the ranks that these need and that are not open, the same
        /// for the runs within them, and the empty columns.
        DIG: 4 * 4 * 4 * 3 * 3,
        /// By the share of the unseen cards that have a place, that would let a card be turned up, and that would let a
        /// column be emptied.
        OUTS: 3 * 12,
        OPEN_RANKS: 14,
    }
}

/// What a run lies on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    /// The next rank up, so the run can move and come back.
    Soft,
    Hard,
    Hidden,
    Floor,
}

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

/// Sets of cards, with a bit for each face.
#[derive(Clone, Copy, Default)]
struct Cards {
    /// Those at a depth of up to 1, 2, 3, and any.
    within: [u64; 4],
    /// Those that lie on their next card: all, and those at a depth of up to 2.
    joined: [u64; 2],
    /// The highest and lowest of each run at a depth of up to 0, 1 and 2.
    heads: [u64; 3],
    tails: [u64; 3],
}

/// What the features of the whole table need to know of a column.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    cards: Cards,
    twice: u64,
    /// A bit for each rank that its stacks need in order to leave, that the runs within them do, and that is open.
    needs: u16,
    inner_needs: u16,
    open: u16,
    hidden: u8,
    pub(super) stacks: u8,
    pub(super) runs: u8,
    /// A hash of what lies in the way of its face-down cards, which tidying does not change.
    pub(super) dig: u8,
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

    #[inline(always)]
    pub(super) fn describe_column(
        &self,
        column: Column,
        deal: &Setup,
        mut feature: impl FnMut(usize),
        mut of_rank: impl FnMut(usize, usize),
    ) -> Summary {
        let (mut runs, mut summary) = (smallvec::SmallVec::<[Column; 32]>::new(), Summary::default());
        for part in layers(column, deal) {
            if summary.hidden > 0 || part.open() == UNSEEN {
                summary.hidden += 1;
            } else {
                summary.stacks += u8::from(runs.last().is_none_or(|above| !is_soft(*above, part)));
                runs.push(part);
            }
        }
        summary.runs = runs.len() as u8;
        summary.open = 1 << rank(column.open()) & !1;
        feature(column::STAGE + self.stage);
        feature(column::SUITS + self.suits);
        feature(column::SHAPE + capped(summary.hidden, 7) * 7 + capped(summary.stacks, 6));
        feature(match column {
            Column::EMPTY => column::EMPTY,
            _ => column::HIDDEN + 2 * capped(summary.hidden, 5) + usize::from(runs.is_empty()),
        });
        let (mut stacks_above, mut seat_above) = (0, None);
        for (index, &run) in runs.iter().enumerate() {
            let seat = match runs.get(index + 1) {
                Some(&next) if is_soft(run, next) => Seat::Soft,
                Some(_) => Seat::Hard,
                None if summary.hidden > 0 => Seat::Hidden,
                None => Seat::Floor,
            };
            let (head, tail) = (usize::from(rank(run.head())) - 1, usize::from(rank(run.open())) - 1);
            let depth = if index == 0 { 0 } else { capped(stacks_above + 1, 4) };
            let beneath = capped(summary.hidden + summary.stacks - 1 - stacks_above, 3);
            feature(column::HEAD + (seat as usize * 3 + capped(stacks_above, 2)) * 13 + head);
            feature(column::TAIL + seat_above.map_or(0, |seat| seat as usize + 1) * 13 + tail);
            feature(column::LENGTH + seat as usize * 13 + head - tail);
            feature(column::INDEX + index.min(7) * 4 + seat as usize);
            of_rank(head, rank::DEMAND + (seat as usize * 5 + depth) * 4 + beneath);
            of_rank(head, rank::LENGTH + seat as usize * 4 + capped(run.length().ilog2() as u8, 3));
            if tail > 0 {
                let is_lent = seat_above == Some(Seat::Soft);
                of_rank(tail - 1, if is_lent { rank::LENT + depth } else { rank::SUPPLY + depth * 4 + beneath });
            }
            summary.count(run, depth, seat);
            if seat == Seat::Hard {
                describe_break(run, &runs[index + 1..], stacks_above, &mut feature);
                stacks_above += 1;
            }
            seat_above = Some(seat);
        }
        let dig = (u32::from(summary.needs) << 8 | u32::from(summary.hidden)).wrapping_mul(0x9E37_79B9);
        summary.dig = (dig.rotate_left(13).wrapping_mul(0x85EB_CA6B) >> 24) as u8;
        summary
    }

    /// The features that take more than one column to tell.
    #[inline(always)]
    pub(super) fn describe_table(
        &self,
        board: &Tableau,
        columns: &[&Summary],
        mut feature: impl FnMut(usize),
        mut of_suit: impl FnMut(usize, [usize; 12]),
    ) {
        let (mut cards, mut twice, mut open, mut hidden, mut empty) = (Cards::default(), 0, 0, 0, 0);
        for column in columns {
            twice |= column.twice | cards.within[3] & column.cards.within[3];
            cards.include(&column.cards);
            open |= column.open;
            hidden += column.hidden;
            empty += u8::from(column.hidden + column.runs == 0);
        }
        let mut suits_left = 0;
        for index in 0..4 {
            let ranks = |set: u64| (set >> (16 * index)) as u16;
            let count = |set: u64| ranks(set).count_ones() as usize;
            let copies = board.left[index << 4 | usize::from(KING)] + self.unseen_kings[index];
            suits_left += copies;
            let rows = [
                suit::RANKS + count(cards.within[0]),
                suit::RANKS + 14 + count(cards.within[1]),
                suit::RANKS + 2 * 14 + count(cards.within[2]),
                suit::RANKS + 3 * 14 + count(cards.within[3]),
                suit::RANKS + 4 * 14 + count(cards.joined[0]),
                suit::RANKS + 5 * 14 + count(cards.joined[1]),
                suit::COPIES + capped(copies, 8),
                suit::TWICE + count(twice),
                suit::FROM_KING + (ranks(cards.joined[0]) << 3).leading_ones() as usize,
                suit::FROM_ACE + (ranks(cards.joined[0]) >> 1).trailing_ones() as usize,
                suit::JOINS + count(cards.heads[2] << 1 & cards.tails[2]).min(4),
                suit::ROOM + self.stage * 4 + capped(empty, 3),
            ];
            of_suit(index, rows);
        }
        for pair in 0..9 {
            let joins = (cards.heads[pair / 3] << 1 & cards.tails[pair % 3]).count_ones();
            feature(table::JOINS + 5 * pair + joins.min(4) as usize);
        }
        feature(table::STAGE + self.variety());
        feature(table::SUITS_LEFT + capped(suits_left, 8));
        feature(table::EMPTY + self.stage * 5 + capped(empty, 4));
        feature(table::HIDDEN + capped(hidden.min(hidden / 2 + 2), 23));
        feature(table::OPEN_RANKS + open.count_ones() as usize);
        let mut outs = [open >> 1, 0, 0];
        for column in columns.iter().filter(|column| column.runs > 0) {
            let (lacks, inner_lacks) = (column.needs & !open, column.inner_needs & !open);
            let shape = capped(column.hidden, 3) * 4 + capped(column.stacks - 1, 3);
            let lack = capped(lacks.count_ones() as u8, 3) * 3 + capped(inner_lacks.count_ones() as u8, 2);
            feature(table::DIG + (shape * 12 + lack) * 3 + capped(empty, 2));
            let out = if (lacks | inner_lacks).is_power_of_two() { lacks | inner_lacks } else { 0 };
            outs[1 + usize::from(column.hidden == 0)] |= out;
        }
        let unseen = |ranks: u16| (0..16).map(|rank| (ranks >> rank & 1) * u16::from(self.unseen[rank])).sum::<u16>();
        let all = unseen(u16::MAX).max(1);
        for (index, ranks) in outs.into_iter().enumerate() {
            feature(table::OUTS + 12 * index + usize::from((14 * unseen(ranks)).div_ceil(all).min(11)));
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

#[inline(always)]
fn is_soft(run: Column, beneath: Column) -> bool {
    rank(beneath.open()) == rank(run.head()) + 1
}

#[inline(always)]
fn faces(run: Column) -> u64 {
    (2 << run.head()) - (1 << run.open())
}

#[inline(always)]
fn describe_break(run: Column, beneath: &[Column], stacks_above: u8, feature: &mut impl FnMut(usize)) {
    let (head, under) = (run.head(), beneath[0].open());
    let gap = match i16::from(rank(under)) - i16::from(rank(head)) {
        -1 => 0,
        0 => 1,
        2 => 2,
        ..0 => 3,
        _ => 4,
    };
    feature(column::GAP + 2 * gap + usize::from(head >> 4 == under >> 4));
    feature(column::BREAK + usize::from(rank(head) - 1) * 13 + usize::from(rank(under) - 1));
    let buried = beneath.iter().fold(0, |all, &run| all | faces(run));
    let buries = usize::from(buried & 0x0002_0002_0002_0002 << rank(head) != 0) + (buried >> head >> 1 & 1) as usize;
    feature(column::BURIES + capped(stacks_above, 2) * 3 + buries);
}

impl Summary {
    #[inline(always)]
    fn count(&mut self, run: Column, depth: usize, seat: Seat) {
        let (all, head, cards) = (faces(run), 1 << run.head(), &mut self.cards);
        self.twice |= cards.within[3] & all;
        let up_to = |most: usize, set: u64| if depth <= most { set } else { 0 };
        cards.include(&Cards {
            within: [up_to(1, all), up_to(2, all), up_to(3, all), all],
            joined: [all ^ head, up_to(2, all ^ head)],
            heads: [0, 1, 2].map(|most| up_to(most, head)),
            tails: [0, 1, 2].map(|most| up_to(most, 1 << run.open())),
        });
        *if seat == Seat::Soft { &mut self.inner_needs } else { &mut self.needs } |= 2 << rank(run.head());
    }
}

impl Cards {
    #[inline(always)]
    fn include(&mut self, other: &Cards) {
        (0..4).for_each(|index| self.within[index] |= other.within[index]);
        (0..2).for_each(|index| self.joined[index] |= other.joined[index]);
        (0..3).for_each(|index| self.heads[index] |= other.heads[index]);
        (0..3).for_each(|index| self.tails[index] |= other.tails[index]);
    }
}

/// One tower of the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tower {
    Column(usize),
    Rank(usize),
    Suit(usize),
    Table,
}

/// All the features of a position, kept for a trainer: its number of columns, the index of its biases, and then for each
/// tower the number of its rows and those rows.
pub struct Features(pub Box<[u16]>);

impl Features {
    pub fn of(sight: &Sight, deal: &Setup) -> Features {
        type Rows = smallvec::SmallVec<[u16; 64]>;
        let context = Context::of(sight, deal);
        let (mut columns, mut ranks, mut suits, mut table): ([Rows; MAX_COLUMNS], [Rows; 13], [Rows; 4], Rows) =
            Default::default();
        let mut of_rank = |index: usize, row: usize| ranks[index].push(row as u16);
        context.describe_ranks(&mut of_rank);
        let summaries: Vec<Summary> = std::iter::zip(&sight.board.columns[..deal.columns], &mut columns)
            .map(|(&column, rows)| context.describe_column(column, deal, |row| rows.push(row as u16), &mut of_rank))
            .collect();
        let of_suit = |index: usize, rows: [usize; 12]| suits[index].extend(rows.map(|row| row as u16));
        context.describe_table(&sight.board, &Vec::from_iter(&summaries), |row| table.push(row as u16), of_suit);
        let mut rows = vec![deal.columns as u16, context.variety() as u16];
        for tower in columns[..deal.columns].iter().chain(&ranks).chain(&suits).chain([&table]) {
            rows.push(tower.len() as u16);
            rows.extend_from_slice(tower);
        }
        Features(rows[..].into())
    }

    pub fn variety(&self) -> usize {
        self.0[1].into()
    }

    pub fn stage(&self) -> usize {
        self.variety() % STAGES
    }

    /// Each tower, with its rows.
    #[inline(always)]
    pub fn towers(&self) -> impl Iterator<Item = (Tower, &[u16])> {
        let (mut rest, columns) = (&self.0[2..], usize::from(self.0[0]));
        (0..columns + 13 + 4 + 1).map(move |index| {
            let rows;
            (rows, rest) = rest[1..].split_at(rest[0].into());
            let tower = match index.checked_sub(columns) {
                None => Tower::Column(index),
                Some(rank @ ..13) => Tower::Rank(rank),
                Some(suit @ ..17) => Tower::Suit(suit - 13),
                Some(_) => Tower::Table,
            };
            (tower, rows)
        })
    }
}
