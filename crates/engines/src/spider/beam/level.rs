//! One attempt at a win: a beam search between each two rows of the stock.

use super::BeamPlan;
use super::children::Wanted;
use super::diversity::{Fingerprints, Quota};
use super::expansion::Shares;
use super::node::{Child, NARROW, Node, WON};
use super::penalties::Stuck;
use super::piles::{Entry, Piles};
use super::queue::Queue;
use crate::search::{Budget, Limit, Meter, with_best_instructions};
use crate::spider::evaluation::Evaluation;
use crate::spider::packed::setup::{KING, Setup};
use crate::spider::packed::step::Step;
use crate::spider::packed::tableau::Tableau;
use winnable_core::rules::Discard;

/// No stage goes deeper, which bounds its memory.
const MOST_LEVELS: usize = 300;
/// A wider beam's buffers grow as they fill.
const WIDEST_RESERVED: usize = 64;

/// The search between two rows.
pub struct Stage<'a, const LANES: usize = NARROW> {
    pub rows_dealt: usize,
    pub piles: Piles<'a>,
    /// Level after level, each with its best first.
    pub nodes: Vec<Node<LANES>>,
    /// Where each level starts.
    pub(super) levels: Vec<usize>,
    /// Positions just after the row that have yet to enter the beam; the next to do so is last.
    pub(super) arrivals: Vec<Node<LANES>>,
    pub wanted: Wanted,
}

impl<const LANES: usize> Stage<'_, LANES> {
    fn nearest(&self) -> Option<Nearest> {
        let node = self.nodes.iter().min_by_key(|node| node.cost)?;
        let mut nearest = Nearest { cost: node.cost, trail: node.trail, stuck: Stuck::default() };
        for (column, &id) in node.columns[..self.wanted.columns].iter().enumerate() {
            for pile in self.piles.runs(id).map(|entry| &entry.pile).filter(|pile| pile.seat.is_hard()) {
                nearest.cost -= self.piles.bias(column, pile.head);
                nearest.stuck[column] |= 1 << pile.head;
            }
        }
        Some(nearest)
    }
}

/// Holds the buffers that attempts share.
pub struct Beam<'a, const LANES: usize = NARROW> {
    pub deal: &'a Setup,
    evaluation: &'a Evaluation,
    /// For each position taken up: the one before it, and the step between.
    pub(super) trail: Vec<(u32, Step)>,
    /// How the last attempt failed, if it got past the last row.
    pub(super) nearest: Option<Nearest>,
    /// Lends the threads that share a wide level.
    pub(super) lender: Option<Budget<'a>>,
    /// The finished stages, if the tuner wants them.
    pub history: Option<Vec<Stage<'a, LANES>>>,
    pub(super) seen: Fingerprints,
    pub(super) digs: Quota,
    /// The candidates for the next level. An arrival is a child by a row, whose parent is its place among the arrivals.
    pub(super) queue: Box<Queue<Child>>,
    /// The same for a wide attempt.
    pub(super) shares: Shares,
    pub(super) changes: Quota,
    /// The children that it has scored since its last report.
    pub(super) generated: u64,
    /// The memory of finished stages. Giving it back to the system would stall the other threads.
    spare: Vec<Buffers<LANES>>,
}

/// The best position of an attempt's last stage.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// Without the attempt's bias.
    pub(super) cost: i32,
    pub(super) trail: u32,
    pub(super) stuck: Stuck,
}

type Buffers<const LANES: usize> = (Vec<Entry>, Vec<Node<LANES>>, Vec<Node<LANES>>);

/// Counts a node, and says whether to go on.
pub trait Pace {
    fn tick(&mut self) -> Result<(), Limit>;
}

/// A count with no limit.
impl Pace for u64 {
    fn tick(&mut self) -> Result<(), Limit> {
        *self += 1;
        Ok(())
    }
}

impl Pace for Meter<'_> {
    #[inline]
    fn tick(&mut self) -> Result<(), Limit> {
        Meter::tick(self).map(drop)
    }
}

impl<'a, const LANES: usize> Beam<'a, LANES> {
    pub fn new(deal: &'a Setup, evaluation: &'a Evaluation) -> Self {
        let (nearest, lender, history, seen, digs, changes, spare) = Default::default();
        let (trail, queue, shares) = (Vec::with_capacity(1024), Queue::new(), Vec::new());
        Beam {
            deal,
            evaluation,
            trail,
            nearest,
            lender,
            history,
            seen,
            digs,
            queue,
            shares,
            changes,
            generated: 0,
            spare,
        }
    }

    /// Adds its work so far to the budget's counts.
    pub(super) fn report(&mut self, budget: Budget<'_>) {
        let of_stage = |(entries, nodes, arrivals): &Buffers<LANES>| {
            size_of_val(&entries[..]) + size_of_val(&nodes[..]) + arrivals.capacity() * size_of::<Node<LANES>>()
        };
        budget.counters.hold(size_of_val(&self.trail[..]) + self.spare.iter().map(of_stage).sum::<usize>());
        budget.counters.add(std::mem::take(&mut self.generated), 0);
    }

    /// A winning line from `start` that begins with `opening`, less the discards of whole suits.
    pub fn attempt(
        &mut self,
        start: &Tableau,
        opening: &[Step],
        plan: &BeamPlan,
        pace: &mut impl Pace,
    ) -> Result<Option<Vec<Step>>, Limit> {
        self.trail.clear();
        self.trail.push(Default::default());
        self.history.iter_mut().for_each(Vec::clear);
        self.nearest = None;
        let rows = opening.iter().filter(|&&step| step == Step::DEAL_ROW).count();
        let mut stage = self.stage(usize::from(start.rows_dealt) + rows, plan);
        self.set_out(start, opening, &mut stage);
        loop {
            let winner = with_best_instructions(
                #[inline(always)]
                || self.search(&mut stage, plan, pace),
            )?;
            if winner.is_none() && stage.rows_dealt == self.deal.rows() {
                self.nearest = stage.nearest();
            }
            let goes_on = winner.is_none() && stage.rows_dealt < self.deal.rows() && !stage.nodes.is_empty();
            let next = goes_on
                .then(|| {
                    with_best_instructions(
                        #[inline(always)]
                        || self.deal_row(&mut stage, plan, pace),
                    )
                })
                .transpose()?;
            match &mut self.history {
                Some(history) => history.push(stage),
                None => self.spare.push((stage.piles.into_room(), stage.nodes, stage.arrivals)),
            }
            match next {
                Some(next) => stage = next,
                None => return Ok(winner.map(|node| self.line_to(node.trail))),
            }
        }
    }

    pub(super) fn stage(&mut self, rows_dealt: usize, plan: &BeamPlan) -> Stage<'a, LANES> {
        let (deal, stock_is_left) = (self.deal, rows_dealt < self.deal.rows());
        let (entries, nodes, arrivals) = self.spare.pop().unwrap_or_default();
        let width = plan.width.min(WIDEST_RESERVED);
        let room = emptied(entries, width * 256 + 256);
        Stage {
            rows_dealt,
            piles: Piles::new(deal, self.evaluation.outlook(deal, rows_dealt), plan, room),
            nodes: emptied(nodes, width * 96),
            levels: Vec::with_capacity(64),
            arrivals: emptied(arrivals, width * 32),
            wanted: Wanted {
                columns: deal.columns,
                fewest_cards: if deal.deal_on_empty || !stock_is_left {
                    stock_is_left.into()
                } else {
                    deal.columns as u8
                },
                every_space: stock_is_left && plan.every_space,
                every_split: plan.every_split || deal.runs_keep_suit,
                joins_at_once: plan.joins_at_once,
                runs_keep_suit: deal.runs_keep_suit,
                ace: (deal.discard == Discard::Cards).then_some(KING + 1 - deal.ranks),
            },
        }
    }

    #[inline(always)]
    pub(super) fn arrive(&self, mut node: Node<LANES>, stage: &mut Stage<'_, LANES>) {
        node.assess(&stage.piles, self.deal.columns);
        if node.cards == 0 && stage.rows_dealt == self.deal.rows() {
            node.cost = WON;
        }
        stage.arrivals.push(node);
    }

    pub(super) fn follow(&mut self, before: u32, step: Step) -> u32 {
        self.trail.push((before, step));
        self.trail.len() as u32 - 1
    }

    /// The places in the trail from this one back to the first move.
    pub fn way_back(&self, from: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(from), |&at| Some(self.trail[at as usize].0)).take_while(|&at| at != 0)
    }

    pub(super) fn line_to(&self, end: u32) -> Vec<Step> {
        let mut line: Vec<_> = self.way_back(end).map(|at| self.trail[at as usize].1).collect();
        line.reverse();
        line
    }

    /// Adds levels until one wins, or they stop getting better.
    #[inline(always)]
    fn search(
        &mut self,
        stage: &mut Stage<'_, LANES>,
        plan: &BeamPlan,
        pace: &mut impl Pace,
    ) -> Result<Option<Node<LANES>>, Limit> {
        self.seen.reset(plan.width * 96 + 64);
        self.shares.iter_mut().flatten().for_each(Vec::clear);
        self.queue.reset(stage.arrivals.iter().map(|node| plan.price(node)).min().unwrap_or(0));
        let is_last = stage.rows_dealt == self.deal.rows();
        let patience = if is_last { 2 * plan.patience } else { plan.patience };
        let (mut best, mut stale) = (i32::MAX, 0);
        let mut moves = stage.arrivals.last().map_or(0, |first| first.moves);
        while stage.levels.len() < MOST_LEVELS && moves <= plan.most_moves {
            let start = stage.nodes.len();
            self.admit(stage, plan, if plan.window.is_some() { moves } else { u16::MAX });
            stage.levels.push(start);
            let level = &stage.nodes[start..];
            let cheapest = level.iter().min_by_key(|node| node.cost);
            if let Some(&winner) = cheapest.filter(|node| node.cost <= WON) {
                return Ok(Some(winner));
            }
            let cost = cheapest.map_or(i32::MAX, |node| node.cost);
            (best, stale) = if cost < best { (cost, 0) } else { (best, stale + 1) };
            if stage.arrivals.is_empty() && (level.is_empty() || stale >= patience) {
                break;
            }
            // A level may be empty while later arrivals wait.
            self.queue.reset(level.first().or(stage.arrivals.last()).map_or(0, |first| plan.price(first)));
            self.expand(stage, start, plan, pace)?;
            moves += 1;
        }
        Ok(None)
    }
}

/// To grow a buffer would copy all of it, even the pages that were never touched.
fn emptied<T>(mut buffer: Vec<T>, room: usize) -> Vec<T> {
    buffer.clear();
    if buffer.capacity() < room { Vec::with_capacity(room.next_power_of_two()) } else { buffer }
}
