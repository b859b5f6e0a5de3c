//! Makes a win shorter, by new beam searches with weights that count moves.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::level::Beam;
use super::plan::BeamPlan;
use super::with_discards;
use crate::search::{Budget, Limit, Meter};
use crate::spider::evaluation::Evaluation;
use crate::spider::evaluation::weights::WeightSet;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::step::Step;
use crate::spider::packed::tableau::Tableau;
use crate::spider::tidy::elimination::eliminate;
use winnable_core::moves::Move;
use winnable_core::random::Random;

/// Some twenty milliseconds' worth.
const TIDY_NODES: u64 = 60_000;
const TIDY_WIDTH: usize = 22;
/// With one deck or at most two suits, a wider beam would double the whole run for some three moves in a hundred.
const EASY_TIDY_WIDTH: usize = 8;

/// Attempts at the shortest win start at this width, and each is so much wider than the last.
const FIRST_WIDTH: f64 = 128.0;
const GROWTH: f64 = 1.1;
/// One attempt in so many starts afresh.
const ATTEMPTS_PER_ROUND: i32 = 5;

/// Looks for a shorter win from the start or, failing that, a shorter ending from just after one of the rows. With
/// no stock, endings are tried at even steps instead.
pub(crate) fn tidy(deal: &Setup, win: Vec<Move>, seed: u64, budget: Budget<'_>) -> Vec<Move> {
    let evaluation = Evaluation::new(deal, WeightSet::for_shortening(deal).weights());
    let (mut beam, mut meter) = (Beam::new(deal, &evaluation), budget.slice(TIDY_NODES).meter());
    let width = if deal.cards <= 52 || deal.suits() <= 2 { EASY_TIDY_WIDTH } else { TIDY_WIDTH };
    let is_start = |&kept: &usize| {
        kept == 0 || win[kept - 1] == Move::DEAL || deal.stock.is_empty() && kept % win.len().div_ceil(8) == 0
    };
    let attempt = |kept: usize| {
        let plan = BeamPlan::to_shorten(BeamPlan::fit(width, budget.memory / 2), win.len() - kept - 1, seed);
        redo(&mut beam, &win[..kept], &plan, &mut meter).ok()
    };
    let shorter = (0..win.len()).filter(is_start).map_while(attempt).flatten().find(|line| line.len() < win.len());
    shorter.unwrap_or(win)
}

/// Large neighbourhood search: most attempts keep a random part of the best win, and redo the rest. Spare threads take
/// attempts of their own.
pub(crate) fn shorten(deal: &Setup, win: Vec<Move>, seed: u64, budget: Budget<'_>) -> Vec<Move> {
    let evaluation = Evaluation::new(deal, WeightSet::for_shortening(deal).weights());
    let helpers: Vec<_> = std::iter::from_fn(|| budget.borrow_thread()).collect();
    let (shared, attempts, memory) = (Mutex::new(win), AtomicI32::new(0), budget.memory / 2 / (1 + helpers.len()));
    let best = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let (mut beam, mut meter) = (Beam::new(deal, &evaluation), budget.meter());
        loop {
            let (attempt, win) = (attempts.fetch_add(1, Relaxed), best().clone());
            let wanted = (0..attempt).fold(FIRST_WIDTH, |width, _| width * GROWTH) as usize;
            let (width, mut random) = (BeamPlan::fit(wanted, memory), Random::new(seed ^ (attempt as u64) << 32));
            let kept = if attempt % ATTEMPTS_PER_ROUND == 0 { 0 } else { random.below(win.len() * 7 / 10) };
            let plan = BeamPlan::to_shorten(width, win.len() - kept, random.next_u64());
            let Ok(line) = redo(&mut beam, &win[..kept], &plan, &mut meter) else { return };
            let line = line.map(|line| eliminate(deal, &line, budget.meter()));
            // A win as long takes over too, and brings new places to start from.
            let mut best = best();
            line.into_iter().for_each(|line| *best = std::cmp::min_by_key(line, std::mem::take(&mut best), Vec::len));
            // A beam that cannot grow, or never fills, leaves the rest to the complete search.
            if width < wanted || kept == 0 && beam.trail.len() < 4 * width {
                return;
            }
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the search goes on without it.
        helpers.iter().for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    std::mem::take(&mut best())
}

/// A win that begins with these moves.
fn redo(
    beam: &mut Beam<'_>,
    kept: &[Move],
    plan: &BeamPlan,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    let (deal, mut board) = (beam.deal, Tableau::new(beam.deal));
    for &played in kept {
        if deal.bases.is_full() {
            return Err(Limit::Memory);
        }
        board.play(Step::of(played), deal);
    }
    Ok(beam.attempt(&board, &[], plan, meter)?.map(|line| [kept, &with_discards(board, deal, &line)].concat()))
}
