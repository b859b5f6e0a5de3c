//! The network in `f32`: its outputs, and the gradient of their cross-entropy.

use winnable_engines::odds::logistic;
use winnable_engines::spider::blind::network::features::{FeatureRows, TowerOf};
use winnable_engines::spider::blind::network::{COLUMN, FIRST, INPUTS, Parameters, RANK, SECOND, SUIT, SUITS_AT};
use winnable_engines::spider::packed::setup::MAX_COLUMNS;

use super::record::{Example, Sample};

/// Every unit's activity in one position.
#[repr(C, align(64))]
struct Activity {
    columns: [[f32; COLUMN]; MAX_COLUMNS],
    suits: [[f32; SUIT]; 4],
    inputs: [f32; INPUTS],
    first: [f32; FIRST],
    second: [f32; SECOND],
    log_odds: [f32; 2],
}

/// Runs `work`, which must be inlined, with the widest vectors that the processor has.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        #[target_feature(enable = "avx512f,bmi1")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been found to have these instructions.
        return unsafe { with_avx512(work) };
    }
    winnable_engines::search::with_best_instructions(work)
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], times: f32, row: &[f32; N]) {
    for index in 0..N {
        sums[index] += times * row[index];
    }
}

#[inline(always)]
fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    // Without this the compiler would work back from the sum, and use narrow vectors above.
    let lanes = std::hint::black_box(lanes);
    let quarter = |lane: usize| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

#[inline(always)]
fn sum_of<const N: usize>(table: &[[f32; N]], rows: &[u16]) -> [f32; N] {
    let mut sums = [0.0; N];
    for &row in rows {
        add(&mut sums, 1.0, &table[usize::from(row)]);
    }
    sums
}

#[inline(always)]
fn add_to<const N: usize>(table: &mut [[f32; N]], rows: &[u16], slopes: [f32; N]) {
    for &row in rows {
        add(&mut table[usize::from(row)], 1.0, &slopes);
    }
}

/// The `values` of the units that are active, and 0 for the others.
#[inline(always)]
fn where_active<const N: usize>(units: &[f32; N], mut values: [f32; N]) -> [f32; N] {
    for index in 0..N {
        values[index] = if units[index] > 0.0 { values[index] } else { 0.0 };
    }
    values
}

#[inline(always)]
fn rectified<const N: usize>(sums: [f32; N]) -> [f32; N] {
    where_active(&sums, sums)
}

#[inline(always)]
fn part<const N: usize>(inputs: &mut [f32; INPUTS], at: usize) -> &mut [f32; N] {
    inputs[at..].first_chunk_mut().expect("a tower's inputs")
}

/// The indices of the active units, and how many they are.
#[inline(always)]
fn active<const N: usize>(units: &[f32; N]) -> ([u16; N], usize) {
    let (mut indices, mut count) = ([0; N], 0);
    for (index, &unit) in units.iter().enumerate() {
        indices[count] = index as u16;
        count += usize::from(unit > 0.0);
    }
    (indices, count)
}

#[inline(always)]
fn layer<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]; IN],
    mut sums: [f32; OUT],
) -> [f32; OUT] {
    let (indices, count) = active(inputs);
    for &index in &indices[..count] {
        add(&mut sums, inputs[usize::from(index)], &rows[usize::from(index)]);
    }
    rectified(sums)
}

/// Adds to the gradient of a layer's rows, and returns the slopes of its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]; IN],
    slopes: [f32; OUT],
    gradient: &mut [[f32; OUT]; IN],
) -> [f32; IN] {
    let ((indices, count), mut before) = (active(inputs), [0.0; IN]);
    for &index in &indices[..count] {
        let index = usize::from(index);
        before[index] = dot(&slopes, &rows[index]);
        add(&mut gradient[index], inputs[index], &slopes);
    }
    before
}

impl Activity {
    const NONE: Activity = Activity {
        columns: [[0.0; COLUMN]; MAX_COLUMNS],
        suits: [[0.0; SUIT]; 4],
        inputs: [0.0; INPUTS],
        first: [0.0; FIRST],
        second: [0.0; SECOND],
        log_odds: [0.0; 2],
    };

    #[inline(always)]
    fn run(&mut self, weights: &Parameters<f32>, features: &FeatureRows) {
        let (mut table, mut direct) = ([0.0; FIRST], 0.0);
        self.inputs = [0.0; INPUTS];
        for (tower, rows) in features.towers() {
            match tower {
                TowerOf::Column(index) => {
                    self.columns[index] = rectified(sum_of(&weights.column, rows));
                    add(part(&mut self.inputs, 0), 1.0, &self.columns[index]);
                    direct += rows.iter().map(|&row| weights.direct[usize::from(row)]).sum::<f32>();
                }
                TowerOf::Rank(index) => {
                    *part(&mut self.inputs, COLUMN + index * RANK) = rectified(sum_of(&weights.rank, rows))
                }
                TowerOf::Suit(index) => {
                    self.suits[index] = rectified(sum_of(&weights.suit, rows));
                    add(part(&mut self.inputs, SUITS_AT), 1.0, &self.suits[index]);
                }
                TowerOf::Table => table = sum_of(&weights.table, rows),
            }
        }
        self.first = layer(&self.inputs, &weights.first, table);
        self.second = layer(&self.first, &weights.second, weights.second_bias[features.stage()]);
        for head in 0..2 {
            let output = dot(&self.second, &weights.output[features.stage()][head]);
            self.log_odds[head] = direct + weights.bias[features.variety()][head] + output;
        }
    }

    #[inline(always)]
    fn add_gradient(&self, weights: &Parameters<f32>, (example, target): Sample<'_>, gradient: &mut Parameters<f32>) {
        let (features, mut second, mut direct) = (&example.features, [0.0; SECOND], 0.0);
        for head in 0..=usize::from(example.is_before_row) {
            let error = logistic(self.log_odds[head]) - target;
            direct += error;
            gradient.bias[features.variety()][head] += error;
            add(&mut gradient.output[features.stage()][head], error, &self.second);
            add(&mut second, error, &weights.output[features.stage()][head]);
        }
        let second = where_active(&self.second, second);
        add(&mut gradient.second_bias[features.stage()], 1.0, &second);
        let first = back(&self.first, &weights.second, second, &mut gradient.second);
        let mut inputs = back(&self.inputs, &weights.first, first, &mut gradient.first);
        for (tower, rows) in features.towers() {
            match tower {
                TowerOf::Column(index) => {
                    add_to(&mut gradient.column, rows, where_active(&self.columns[index], *part(&mut inputs, 0)));
                    rows.iter().for_each(|&row| gradient.direct[usize::from(row)] += direct);
                }
                TowerOf::Rank(index) => add_to(&mut gradient.rank, rows, *part(&mut inputs, COLUMN + index * RANK)),
                TowerOf::Suit(index) => {
                    add_to(&mut gradient.suit, rows, where_active(&self.suits[index], *part(&mut inputs, SUITS_AT)));
                }
                TowerOf::Table => add_to(&mut gradient.table, rows, first),
            }
        }
    }
}

pub fn add_gradients(weights: &Parameters<f32>, samples: &[Sample<'_>], gradient: &mut Parameters<f32>) {
    vectorised(
        #[inline(always)]
        || {
            let mut activity = Activity::NONE;
            for &sample in samples {
                activity.run(weights, &sample.0.features);
                activity.add_gradient(weights, sample, gradient);
            }
        },
    );
}

/// The chance of each example that is wanted, and 0 for the others.
pub fn chances(weights: &Parameters<f32>, examples: &[Example], are_wanted: &[bool]) -> Vec<f32> {
    vectorised(
        #[inline(always)]
        || {
            let (mut activity, mut chances) = (Activity::NONE, vec![0.0; examples.len()]);
            for (index, example) in examples.iter().enumerate().filter(|&(index, _)| are_wanted[index]) {
                activity.run(weights, &example.features);
                chances[index] = logistic(activity.log_odds[usize::from(example.is_before_row)]);
            }
            chances
        },
    )
}
