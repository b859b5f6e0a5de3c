//! The hunt for a win. It hashes and cuts as it likes, so it can never show that a position is lost.

mod diversity;
pub(super) mod fit;
mod foundations;
mod level;
mod node;
mod piles;
mod plan;
mod row;
mod shorten;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::thread;

pub(super) use shorten::{shorten, tidy};

use super::board::Tableau;
use super::deal::Deal;
use super::evaluation::weights::WeightSet;
use super::state::Spider;
use super::step::Step;
use crate::model::moves::Move;
use crate::model::rules::Discard;
use crate::search::{Budget, Limit, Meter};
use level::{Beam, Pace};
use plan::Plan;

/// A hunt that ends within this many nodes would lose more by starting a thread than it gained.
const NODES_ALONE: u64 = 4_000;

/// A series of attempts that grow wider. It can be left off and taken up again.
pub(super) struct BeamSearch<'a> {
    root: &'a Spider,
    seed: u64,
    attempts: AtomicU32,
    win: OnceLock<Vec<Step>>,
}

/// Stops an attempt when another has won.
struct Rivalry<'a, 'b> {
    meter: Meter<'a>,
    win: &'b OnceLock<Vec<Step>>,
}

impl Pace for Rivalry<'_, '_> {
    #[inline]
    fn tick(&mut self) -> Result<(), Limit> {
        if self.meter.tick()? && self.win.get().is_some() { Err(Limit::Interrupted) } else { Ok(()) }
    }
}

impl<'a> BeamSearch<'a> {
    pub(super) fn new(root: &'a Spider, seed: u64) -> BeamSearch<'a> {
        BeamSearch { root, seed, attempts: AtomicU32::new(0), win: OnceLock::new() }
    }

    /// Starts attempts until one wins or `nodes` more are spent. Spare threads take attempts of their own.
    pub(super) fn run(&self, nodes: u64, budget: Budget<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let until = budget.nodes_spent().saturating_add(nodes);
        let memory = Mutex::new(budget.memory);
        let ended = thread::scope(|scope| {
            let memory = &memory;
            self.work(until, budget, memory, || {
                while budget.nodes_spent() > NODES_ALONE
                    && let Some(borrowed) = budget.borrow_thread()
                {
                    let help = move || drop((self.work(until, budget, memory, || ()), borrowed));
                    if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                        break;
                    }
                }
            })
        });
        match self.win.get() {
            Some(line) => Ok(Some(spelled(self.root.board, &self.root.shared.deal, line))),
            None => ended.map(|()| None),
        }
    }

    fn work(&self, until: u64, budget: Budget<'_>, memory: &Mutex<usize>, hire: impl Fn()) -> Result<(), Limit> {
        let shared = &self.root.shared;
        let table = WeightSet::for_winning(&shared.deal);
        let mut beam = Beam::new(&shared.deal, &shared.judge);
        while self.win.get().is_none() && budget.nodes_spent() < until {
            hire();
            let attempt = self.attempts.fetch_add(1, Relaxed);
            let mut left = memory.lock().expect("nothing panics under this lock");
            let plan = Plan::to_win(table, attempt, self.seed, (*left).min(budget.memory / 2));
            let taken = plan.bytes().min(*left);
            *left -= taken;
            drop(left);
            let pace = &mut Rivalry { meter: budget.meter(), win: &self.win };
            // Even an attempt with no move to make counts, so that the hunt always ends.
            pace.tick()?;
            if let Some(line) = beam.attempt(&self.root.board, &plan, pace)? {
                self.win.get_or_init(|| line);
            }
            *memory.lock().expect("nothing panics under this lock") += taken;
            // So few positions that the beam never filled are the complete search's to finish.
            if beam.trail.len() < 4 * plan.width && plan.width > 4 {
                break;
            }
        }
        Ok(())
    }
}

/// The moves of a line of the hunt's, which takes each whole suit to leave at once.
fn spelled(mut board: Tableau, deal: &Deal, line: &[Step]) -> Vec<Move> {
    if deal.discard == Discard::Auto {
        return line.iter().map(|step| step.spelled(deal)).collect();
    }
    let (mut moves, mut line) = (Vec::with_capacity(line.len() + 8), line.iter().copied());
    loop {
        let whole_suit = (0..deal.columns).find(|&column| board.columns[column].length() == deal.ranks);
        let discards = whole_suit.map(|column| (Step::discard(column), deal.ranks / deal.leaving()));
        let Some((step, times)) = discards.or_else(|| Some((line.next()?, 1))) else { return moves };
        for _ in 0..times {
            moves.push(step.spelled(deal));
            board.play(step, deal);
        }
    }
}
