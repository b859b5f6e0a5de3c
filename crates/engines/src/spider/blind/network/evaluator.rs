//! Runs the network on the positions of a search, and does only the work that each adds.
//!
//! A column's part is worked out once and kept. The first layer's sums are kept for an *anchor*, the position that is being
//! expanded, from which each child differs in two columns.

use ahash::RandomState;
use hashbrown::HashMap;

use super::features::{ColumnFacts, Context};
#[cfg(target_arch = "x86_64")]
use super::layer::x86::{Avx2, Avx512};
use super::layer::{Portable, Vectors, dot};
use super::{
    ACTIVITY_BITS, COLUMN, FIRST, INPUTS, ODDS_BITS, Parameters, RANK, SECOND, SUIT, SUITS_AT, ValueNetwork,
    WEIGHT_BITS,
};
use crate::spider::blind::Sight;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{MAX_COLUMNS, Setup};
use crate::spider::packed::tableau::Tableau;

/// With more columns than this, all are forgotten, so that those in use stay in the processor's cache.
const MOST_COLUMNS_KEPT: usize = 2_000;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::spider::blind) struct Appraisal {
    /// The log-odds of a win with the best play from here, and with a row as the next cards to show.
    pub(in crate::spider::blind) value: i32,
    pub(in crate::spider::blind) after_row: i32,
    pub(in crate::spider::blind) runs: u8,
    /// Sequences that descend in rank, in any suits.
    pub(in crate::spider::blind) stacks: u8,
    /// The same for positions that have dug equally far into each column.
    pub(in crate::spider::blind) dig: u8,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// What one column adds to the first layer's inputs: its own tower, rectified, and its features of each rank.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Share {
    inputs: [i16; SUITS_AT],
    summary: ColumnFacts,
    direct: i32,
}

struct Anchor {
    /// Each with the index of its share.
    columns: [(Column, u32); MAX_COLUMNS],
    shares: Aligned<[i16; SUITS_AT]>,
    inputs: Aligned<[i16; INPUTS]>,
    sums: [i32; FIRST],
}

#[derive(Clone, Copy)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

pub(in crate::spider::blind) struct Evaluator<'a> {
    deal: &'a Setup,
    weights: &'a Parameters<i16>,
    instructions: Instructions,
    context: Context,
    /// The ranks' features that the context alone decides.
    common: Aligned<[i16; SUITS_AT]>,
    /// The first is of no column, and all 0.
    shares: Vec<Share>,
    /// By column and stage.
    indices: HashMap<u64, u32, RandomState>,
    anchor: Anchor,
}

impl Anchor {
    const NONE: Anchor = Anchor {
        columns: [(Column(u32::MAX), 0); MAX_COLUMNS],
        shares: Aligned([0; SUITS_AT]),
        inputs: Aligned([0; INPUTS]),
        sums: [0; FIRST],
    };
}

impl Instructions {
    /// Those that this processor has, the best first.
    fn available() -> impl Iterator<Item = Instructions> {
        let portable = [Instructions::Portable];
        #[cfg(target_arch = "x86_64")]
        let portable = (Avx512::detect().map(Instructions::Avx512).into_iter())
            .chain(Avx2::detect().map(Instructions::Avx2))
            .chain(portable);
        portable.into_iter()
    }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [i16; N], row: &[i16; N]) {
    (0..N).for_each(|index| sums[index] = sums[index].wrapping_add(row[index]));
}

#[inline(always)]
fn of_rank(inputs: &mut [i16; SUITS_AT], rank: usize) -> &mut [i16; RANK] {
    &mut inputs[COLUMN..].as_chunks_mut().0[rank]
}

/// A layer's output, from its weighted sums and its biases.
#[inline(always)]
fn activity<const N: usize>(sums: &[i32; N], mut biases: [i16; N]) -> [i16; N] {
    (0..N).for_each(|index| biases[index] = biases[index].wrapping_add((sums[index] >> WEIGHT_BITS) as i16).max(0));
    biases
}

impl<'a> Evaluator<'a> {
    pub(in crate::spider::blind) fn new(deal: &'a Setup, network: &'a ValueNetwork) -> Evaluator<'a> {
        Evaluator {
            deal,
            weights: &network.0,
            instructions: Instructions::available().next().unwrap_or(Instructions::Portable),
            context: Context::default(),
            common: Aligned([0; SUITS_AT]),
            shares: vec![Share { inputs: [0; SUITS_AT], summary: ColumnFacts::default(), direct: 0 }],
            indices: HashMap::with_capacity_and_hasher(200, RandomState::with_seeds(1, 2, 3, 4)),
            anchor: Anchor::NONE,
        }
    }

    /// Prepares for the positions that moves lead to from this one.
    pub(in crate::spider::blind) fn begin(&mut self, root: &Sight) {
        let context = Context::of(root, self.deal);
        if context.stage != self.context.stage {
            self.anchor = Anchor::NONE;
        }
        (self.context, self.common.0) = (context, [0; SUITS_AT]);
        context.describe_ranks(|rank, row| add(of_rank(&mut self.common.0, rank), &self.weights.rank[row]));
    }

    /// With `anchors`, the positions near this one become cheap to rate. The rating is the same either way.
    pub(in crate::spider::blind) fn rate(&mut self, board: &Tableau, anchors: bool) -> Appraisal {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2(evaluator: &mut Evaluator<'_>, vectors: Avx2, board: &Tableau, anchors: bool) -> Appraisal {
            evaluator.run(vectors, board, anchors)
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512vl,avx512vnni")]
        fn with_avx512(evaluator: &mut Evaluator<'_>, vectors: Avx512, board: &Tableau, anchors: bool) -> Appraisal {
            evaluator.run(vectors, board, anchors)
        }
        if self.shares.len() > MOST_COLUMNS_KEPT {
            self.shares.truncate(1);
            self.indices.clear();
            self.anchor = Anchor::NONE;
        }
        match self.instructions {
            Instructions::Portable => self.run(Portable, board, anchors),
            // SAFETY: `vectors` shows that the processor has these instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(vectors) => unsafe { with_avx2(self, vectors, board, anchors) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(vectors) => unsafe { with_avx512(self, vectors, board, anchors) },
        }
    }

    /// The index of a column's share.
    #[inline(always)]
    fn share(&mut self, column: Column) -> u32 {
        let index = self.indices.entry(u64::from(column.0) << 8 | self.context.stage as u64).or_insert(0);
        if *index == 0 {
            *index = self.shares.len() as u32;
            let (weights, mut tower, mut direct) = (self.weights, [0; COLUMN], 0);
            let share = self.shares.push_mut(Share { inputs: [0; SUITS_AT], summary: ColumnFacts::default(), direct });
            share.summary = self.context.describe_column(
                column,
                self.deal,
                #[inline(always)]
                |row| {
                    add(&mut tower, &weights.column[row]);
                    direct += i32::from(weights.direct[row]);
                },
                #[inline(always)]
                |rank, row| add(of_rank(&mut share.inputs, rank), &weights.rank[row]),
            );
            (0..COLUMN).for_each(|unit| share.inputs[unit] = tower[unit].max(0));
            share.direct = direct;
        }
        *index
    }

    #[inline(always)]
    fn run(&mut self, vectors: impl Vectors, board: &Tableau, anchors: bool) -> Appraisal {
        let (weights, count) = (self.weights, self.deal.columns);
        let (mut columns, mut shares) = (self.anchor.columns, self.anchor.shares);
        for (held, &column) in columns.iter_mut().zip(&board.columns[..count]) {
            if held.0 != column {
                let (old, new) = (held.1, self.share(column));
                let (lost, gained) = (&self.shares[old as usize].inputs, &self.shares[new as usize].inputs);
                (0..SUITS_AT)
                    .for_each(|at| shares.0[at] = shares.0[at].wrapping_add(gained[at]).wrapping_sub(lost[at]));
                *held = (column, new);
            }
        }
        let mut summaries = [&self.shares[0].summary; MAX_COLUMNS];
        let (mut direct, mut runs, mut stacks, mut dig) = (0, 0, 0, 0_u8);
        for (summary, &(_, index)) in summaries.iter_mut().zip(&columns[..count]) {
            let share = &self.shares[index as usize];
            (*summary, direct, runs) = (&share.summary, direct + share.direct, runs + share.summary.runs);
            (stacks, dig) = (stacks + share.summary.stacks, dig.wrapping_add(share.summary.dig));
        }
        let (mut table, mut suits) = ([0; FIRST], [0_i16; SUIT]);
        self.context.describe_table(
            board,
            &summaries[..count],
            #[inline(always)]
            |row| add(&mut table, &weights.table[row]),
            #[inline(always)]
            |_, rows| {
                let mut tower = [0; SUIT];
                for row in rows {
                    add(&mut tower, &weights.suit[row]);
                }
                (0..SUIT).for_each(|unit| suits[unit] = suits[unit].wrapping_add(tower[unit].max(0)));
            },
        );
        let (mut inputs, mut changes) = (Aligned([0; INPUTS]), Aligned([0; INPUTS]));
        (0..SUITS_AT).for_each(|at| inputs.0[at] = shares.0[at].wrapping_add(self.common.0[at]).max(0));
        (0..SUIT).for_each(|unit| inputs.0[SUITS_AT + unit] = suits[unit].max(0));
        (0..INPUTS).for_each(|at| changes.0[at] = inputs.0[at] - self.anchor.inputs.0[at]);
        let sums = vectors.layer(&changes.0, &weights.first, self.anchor.sums);
        if anchors {
            self.anchor = Anchor { columns, shares, inputs, sums };
        }
        let second = vectors.layer(&activity(&sums, table), &weights.second, [0; SECOND]);
        let second = activity(&second, weights.second_bias[self.context.stage]);
        let mut odds = [direct; 2];
        for (head, odds) in odds.iter_mut().enumerate() {
            let sum = dot(&second, &weights.output[self.context.stage][head]);
            *odds += sum >> (ACTIVITY_BITS + WEIGHT_BITS - ODDS_BITS);
            *odds += i32::from(weights.bias[self.context.variety()][head]);
        }
        Appraisal { value: odds[0], after_row: odds[1], runs, stacks, dig }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::players::hidden_slots;
    use crate::spider::blind::NETWORKS;
    use crate::spider::blind::compound::compounds;
    use crate::spider::blind::tests::positions;

    #[test]
    fn a_rating_is_the_same_with_any_instructions_and_from_any_anchor() {
        let (network, mut compared) = (NETWORKS[0].network(), 0);
        for position in positions("spider", 3) {
            let ((deal, sight), mut found) = (Sight::of(&position, &hidden_slots(&position)).unwrap(), Vec::new());
            let evaluator = |instructions| {
                let mut evaluator = Evaluator { instructions, ..Evaluator::new(&deal, network) };
                evaluator.begin(&sight);
                evaluator
            };
            let mut anchored: Vec<_> = Instructions::available().map(evaluator).collect();
            compounds(&sight.board, &deal, true, &mut found);
            for board in found.into_iter().filter_map(|compound| compound.play(&sight.board, &deal, drop)) {
                let afresh = evaluator(Instructions::Portable).rate(&board, false);
                compared += 1;
                anchored.iter_mut().for_each(|other| assert_eq!(other.rate(&board, compared % 2 == 0), afresh));
            }
        }
        assert!(compared > 50, "{compared}");
    }
}
