//! Winnable deals to order, graded by how often a fallible player wins them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::allotment::Allotment;
use super::workers::work_through;
use super::{BatchError, Source};
use crate::formats::DealId;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::Rules;
use winnable_engines::players::{Casual, MOST_CARDS, Player, View, wins};
use winnable_engines::solve::{Options, Verdict, solve};

/// A grade is the wins in this many games.
const GAMES: u32 = 32;
/// A deal that wins all or none of so many is passed over at once, unless that is the kind of deal that is wanted.
const TRIAL_GAMES: u32 = 8;
/// Each seed has so many deal numbers to itself.
const DEALS_PER_SEED: u64 = 1_000_000_000;
/// After so many deals in a row that do not fit the order, it is given up.
const MOST_MISSES: u64 = 2000;
/// Most lost deals show it within so many nodes, and are spared the grading.
const QUICK_LOOK: u64 = 200;

/// How often [`Casual`] wins a winnable deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// In half of its games or more.
    Easy,
    /// In an eighth or more.
    Medium,
    /// In fewer, or in none.
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    fn wins(self) -> RangeInclusive<u32> {
        match self {
            Difficulty::Easy => GAMES / 2..=GAMES,
            Difficulty::Medium => GAMES / 8..=GAMES / 2 - 1,
            Difficulty::Hard => 0..=GAMES / 8 - 1,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = BatchError;

    fn from_str(name: &str) -> Result<Difficulty, BatchError> {
        let found = Difficulty::ALL.into_iter().find(|one| one.name() == name);
        found.ok_or_else(|| BatchError::Syntax(format!("{name:?} is not easy, medium or hard")))
    }
}

/// A winnable deal, with its grade and a win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graded {
    pub deal: DealId,
    pub position: Position,
    pub difficulty: Difficulty,
    /// The share of 32 games that [`Casual`] won.
    pub win_rate: f64,
    pub moves: Vec<Move>,
}

/// Hands `deliver` `count` winnable deals of the difficulty, or of any, until it returns false.
///
/// They come in order, from number 1,000,000,000 × `options.seed` + 1 on. A deal that is not won within the limits is
/// passed over, so only under a node limit alone are they the same on any machine. It is an error if 2,000 deals in a
/// row do not fit. An interrupted monitor ends it early.
///
/// ```
/// use winnable::batch::{Difficulty, generate};
/// let mut deals = Vec::new();
/// generate("creepy-crawly".parse()?, 5, Some(Difficulty::Easy), &Default::default(), |one| {
///     deals.push(one);
///     true
/// })?;
/// assert!(deals.len() == 5 && deals.iter().all(|one| one.win_rate >= 0.5 && one.position.check_win(&one.moves).is_ok()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(
    rules: Rules,
    count: u64,
    difficulty: Option<Difficulty>,
    options: &Options,
    mut deliver: impl FnMut(Graded) -> bool + Send,
) -> Result<(), BatchError> {
    options.check(rules.game())?;
    if rules.deck_size().max(rules.columns() as u64) > MOST_CARDS as u64 {
        return Err(BatchError::TooLargeToPlay(MOST_CARDS));
    }
    let first = options.seed.wrapping_mul(DEALS_PER_SEED).wrapping_add(1);
    let source = Source::numbered(rules, (first..=first).into())?;
    let allotment = Allotment::new(options, u128::MAX, source.largest(), false);
    let options = Options { threads: 1, memory: allotment.memory, ..options.clone() };

    let is_over = AtomicBool::new(count == 0);
    let try_deal = |deal: DealId| {
        let found = (!is_over.load(Relaxed)).then(|| graded(deal, source.position(deal)?, difficulty, &options));
        Ok((deal.number() as u64, found.transpose()?.flatten()))
    };
    let (mut waiting, mut next, mut left, mut misses) = (BTreeMap::new(), first, count, 0);
    let collect = |results: Vec<(u64, Option<Graded>)>| {
        waiting.extend(results);
        while let Some(result) = waiting.remove(&next).filter(|_| left > 0 && !options.monitor.is_interrupted()) {
            (next, misses) = (next.wrapping_add(1), misses + 1);
            if let Some(one) = result {
                (left, misses) = (if deliver(one) { left - 1 } else { 0 }, 0);
            } else if misses == MOST_MISSES {
                return Err(BatchError::NoDealFits { tried: MOST_MISSES, wanted: difficulty });
            }
        }
        is_over.store(left == 0, Relaxed);
        Ok(())
    };
    let deals = (0..).map(|index| Ok(first.wrapping_add(index).into())).take_while(|_| !is_over.load(Relaxed));
    work_through(deals, allotment.workers, &options.monitor, try_deal, collect)
}

fn graded(
    deal: DealId,
    position: Position,
    wanted: Option<Difficulty>,
    options: &Options,
) -> Result<Option<Graded>, BatchError> {
    // The grading and both searches keep the limit on one deal's time together.
    let start = Instant::now();
    let time_left = || options.time_limit.map(|limit| limit.saturating_sub(start.elapsed()));
    let must_stop = || options.monitor.is_interrupted() || time_left().is_some_and(|left| left.is_zero());
    let quick_limit = options.node_limit.unwrap_or(u64::MAX).min(QUICK_LOOK);
    if solve(&position, &Options { node_limit: Some(quick_limit), ..options.clone() })?.verdict == Verdict::Unwinnable {
        return Ok(None);
    }
    let (wanted, mut won) = (wanted.map_or(0..=GAMES, Difficulty::wins), 0);
    for game in 1..=GAMES {
        let mut casual = Casual::new(game.into());
        let mut player = |view: &View| if must_stop() { None } else { casual.choose(view) };
        won += u32::from(wins(&position, &mut player).expect("it chooses among legal moves"));
        let is_unlikely = game == TRIAL_GAMES && [0, game].contains(&won) && !wanted.contains(&(won * GAMES / game));
        if must_stop() || is_unlikely || won > *wanted.end() || won + GAMES - game < *wanted.start() {
            return Ok(None);
        }
    }
    let difficulty = Difficulty::ALL.into_iter().find(|one| one.wins().contains(&won)).expect("they cover all");
    let solution = solve(&position, &Options { time_limit: time_left(), ..options.clone() })?;
    let win_rate = f64::from(won) / f64::from(GAMES);
    let moves = (solution.verdict == Verdict::Winnable).then_some(solution.moves);
    Ok(moves.map(|moves| Graded { deal, position, difficulty, win_rate, moves }))
}
