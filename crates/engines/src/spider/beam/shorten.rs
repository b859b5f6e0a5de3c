//! Makes a win shorter, by new beam searches with weights that count moves.

use std::thread;

use super::level::Beam;
use super::node::{NARROW, WIDE};
use super::plan::{BeamPlan, Room, is_wide};
use super::with_discards;
use crate::engine::{Gap, Tuning};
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
const FIRST_WIDTH: f64 = 500.0;
const GROWTH: f64 = 1.08;
/// One attempt in so many starts afresh.
const ATTEMPTS_PER_ROUND: u32 = 5;

/// Looks for a shorter win from the start or, failing that, a shorter ending from just after one of the rows. With
/// no stock, endings are tried at even steps instead.
pub(crate) fn tidy(deal: &Setup, win: Vec<Move>, tuning: &Tuning<'_>, budget: Budget<'_>) -> Vec<Move> {
    let tidy = if is_wide(deal) { tidy_in::<WIDE> } else { tidy_in::<NARROW> };
    tidy(deal, win, tuning, budget)
}

fn tidy_in<const LANES: usize>(deal: &Setup, win: Vec<Move>, tuning: &Tuning<'_>, budget: Budget<'_>) -> Vec<Move> {
    let evaluation = Evaluation::fitted(deal, WeightSet::for_shortening(deal), tuning);
    let room = Room::new(deal, tuning, budget.memory / 2);
    let (mut beam, mut meter) = (Beam::<LANES>::new(deal, &evaluation), budget.slice(TIDY_NODES).meter());
    let width = if deal.cards <= 52 || deal.suits() <= 2 { EASY_TIDY_WIDTH } else { TIDY_WIDTH };
    let is_start = |&kept: &usize| {
        kept == 0 || win[kept - 1] == Move::DEAL || deal.stock.is_empty() && kept % win.len().div_ceil(8) == 0
    };
    let attempt = |kept: usize| {
        let plan = BeamPlan::to_shorten(room.fit(width), win.len() - kept - 1, tuning.seed);
        redo(&mut beam, &win[..kept], &plan, &mut meter).ok()
    };
    let shorter = (0..win.len()).filter(is_start).map_while(attempt).flatten().find(|line| line.len() < win.len());
    shorter.unwrap_or(win)
}

/// Large neighbourhood search: most attempts keep a random part of the best win, and redo the rest. They are begun until
/// `nodes` are spent, and spare threads take attempts of their own. False if more of them would be of no use.
pub(crate) fn shorten(deal: &Setup, gap: &Gap<'_>, nodes: u64, tuning: &Tuning<'_>, budget: Budget<'_>) -> bool {
    let evaluation = Evaluation::fitted(deal, WeightSet::for_shortening(deal), tuning);
    let helpers: Vec<_> = std::iter::from_fn(|| budget.borrow_thread()).collect();
    let room = Room::new(deal, tuning, budget.memory / (1 + helpers.len()));
    let attempts = Attempts { deal, evaluation, gap, room, seed: tuning.seed, until: budget.nodes_spent() + nodes };
    let work = || if is_wide(deal) { attempts.make::<WIDE>(budget) } else { attempts.make::<NARROW>(budget) };
    thread::scope(|scope| {
        // If the system refuses a thread, the search goes on without it. One that has ended its last attempt is given
        // back, and can share the levels of another's.
        for borrowed in helpers {
            drop(thread::Builder::new().spawn_scoped(scope, move || drop((work(), borrowed))));
        }
        work()
    })
}

struct Attempts<'a> {
    deal: &'a Setup,
    evaluation: Evaluation,
    gap: &'a Gap<'a>,
    room: Room,
    seed: u64,
    until: u64,
}

impl Attempts<'_> {
    fn make<const LANES: usize>(&self, budget: Budget<'_>) -> bool {
        let mut beam = Beam::<LANES>::new(self.deal, &self.evaluation);
        beam.lender = Some(budget);
        while budget.nodes_spent() < self.until && !self.gap.is_closed() {
            let (attempt, win) = (self.gap.next_attempt(), self.gap.win());
            let wanted = (0..attempt.min(100)).fold(FIRST_WIDTH, |width, _| width * GROWTH) as usize;
            let (width, mut random) = (self.room.fit(wanted), Random::new(self.seed ^ u64::from(attempt) << 32));
            let kept = if attempt % ATTEMPTS_PER_ROUND == 0 { 0 } else { random.below(win.len() * 7 / 10) };
            let plan = BeamPlan::to_shorten(width, win.len() - kept, random.next_u64());
            let line = redo(&mut beam, &win[..kept], &plan, &mut budget.meter());
            beam.report(budget);
            let Ok(line) = line else { return false };
            line.into_iter().for_each(|line| self.gap.offer(eliminate(self.deal, &line, budget.meter())));
            // A beam that never fills leaves the rest to the complete search.
            if kept == 0 && beam.trail.len() < 4 * width {
                return false;
            }
        }
        true
    }
}

/// A win that begins with these moves.
fn redo<const LANES: usize>(
    beam: &mut Beam<'_, LANES>,
    kept: &[Move],
    plan: &BeamPlan,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    // Even an attempt with no move to make counts, so that the attempts end.
    meter.tick()?;
    let (deal, mut board) = (beam.deal, Tableau::new(beam.deal));
    for &played in kept {
        if deal.bases.is_full() {
            return Err(Limit::Memory);
        }
        board.play(Step::of(played), deal);
    }
    Ok(beam.attempt(&board, &[], plan, meter)?.map(|line| [kept, &with_discards(board, deal, &line)].concat()))
}
