//! The search for narrow wins: a best-first search of exact classes that favours [novel](super::novelty) ones, and has
//! the beam try to finish from them. It samples and trusts hashes, so it can never show that there is no win.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use ahash::AHashSet;

use super::chained_deal::ChainedDeal;
use super::class::{Class, hash};
use super::exact::{Exact, ExactMove};
use super::frontier::{Frontier, Queued};
use super::graph::Distances;
use super::matching::Narrower;
use super::novelty::{Atoms, Visits};
use super::reconstruction;
use super::sets::Cards;
use super::weights::Weights;
use crate::search::{Limit, Meter, with_best_instructions};
use winnable_core::moves::Move;
use winnable_core::random::Random;

/// Each attempt may keep this many more classes than the last.
const GROWTH: usize = 40_000;
/// With its places in a queue and among the names, and room for those to double.
const BYTES_PER_CLASS: usize = size_of::<Class>() + size_of::<Node>() + 48;
/// What it takes to clear the counts.
const NODES_TO_RESTART: u32 = 100;
/// Of so many attempts, one does without the guide until that is complete. A part of the relaxation may lack the win.
const ATTEMPTS_PER_UNGUIDED: u64 = 3;
/// Breaks ties differently in each attempt.
const NOISE: u64 = 10;
/// A class whose price has risen by more than this since it was queued goes back into the queue.
const SLACK: i32 = 30;
/// The beam's positions for one try. It gets as many in all as the classes get nodes, and may run into debt for a
/// class with two empty columns, and further for a goal.
pub(in crate::spider) const POSITIONS_TO_FINISH: u64 = 6_000;
const DEBTS: [i64; 3] = [0, 10_000, 40_000];

/// What the explorations of all threads share for one turn.
pub(super) struct Turn<'a> {
    pub(super) deal: &'a ChainedDeal,
    /// The relaxation's distances, once it has met a goal.
    pub(super) guide: Option<&'a Distances>,
    pub(super) attempts: &'a AtomicU64,
    pub(super) seed: u64,
    /// For each thread.
    pub(super) memory: usize,
}

/// What the queue needs of a class.
struct Node {
    atoms: Atoms,
    cost: i32,
    /// From a goal, if the attempt has a guide.
    steps: u8,
    parent: u32,
    action: ExactMove,
    /// Most classes are never expanded, so each is narrowed only when its turn comes.
    is_narrowed: bool,
}

/// A series of attempts. It can be left off and taken up again.
#[derive(Default)]
pub(super) struct Exploration {
    weights: Weights,
    seed: u64,
    is_guided: bool,
    most_classes: usize,
    /// Not yet closed.
    classes: Vec<Class>,
    nodes: Vec<Node>,
    frontier: Frontier,
    names: AHashSet<u64>,
    visits: Visits,
    narrower: Narrower,
    /// The nodes that the beam is owed.
    credit: i64,
}

impl Exploration {
    pub(super) fn bytes(&self) -> usize {
        self.classes.capacity() * BYTES_PER_CLASS + self.visits.bytes() + self.narrower.bytes()
    }

    /// Takes one class from the frontier. Now and then it returns the moves to that class, for the beam to go on from. A
    /// node is one class that is scored, for the first time or again.
    pub(super) fn step(&mut self, turn: &Turn<'_>, meter: &mut Meter<'_>) -> Result<Option<Vec<Move>>, Limit> {
        meter.tick()?;
        let deal = turn.deal;
        let Some(queued) = self.frontier.pop().filter(|_| self.classes.len() < self.most_classes) else {
            self.restart(turn);
            return meter.charge(NODES_TO_RESTART).map(|()| None);
        };
        let admitted = with_best_instructions(
            #[inline(always)]
            || self.admit(queued, deal),
        );
        let (Some((class, free)), Queued { index, .. }) = (admitted, queued) else { return Ok(None) };
        let exact = Exact::new(&class, free, deal, self.weights.chains, self.seed ^ u64::from(index));
        let before = self.nodes.len();
        if self.weights.decides_early {
            exact.decisions(&class, &mut |next| self.add(index, ExactMove::Decide, next, turn));
        }
        exact.steps(&class, &mut |action, next| self.add(index, action, next, turn));
        let scored = self.nodes.len() - before;
        self.credit += scored as i64 + 1;
        meter.charge(scored as u32)?;
        let promise =
            usize::from(class.outline.empty(deal).count_ones() > 1) + usize::from(class.outline.is_goal(deal));
        if self.credit + DEBTS[promise] < 0 {
            return Ok(None);
        }
        self.credit -= POSITIONS_TO_FINISH as i64;
        Ok(self.moves_to(index, deal))
    }

    fn restart(&mut self, turn: &Turn<'_>) {
        let attempt = turn.attempts.fetch_add(1, Relaxed);
        let mut random = Random::new(turn.seed ^ attempt << 32);
        self.is_guided =
            turn.guide.is_some_and(|guide| guide.is_complete || !attempt.is_multiple_of(ATTEMPTS_PER_UNGUIDED));
        (self.weights, self.seed) = (Weights::new(self.is_guided, &mut random), random.next_u64());
        // An attempt that ran out of classes would gain nothing by more room.
        let more = if self.classes.len() >= self.most_classes { GROWTH } else { 0 };
        self.visits.reset(turn.memory / 8);
        let room = turn.memory.saturating_sub(self.visits.bytes() + self.narrower.bytes()) / BYTES_PER_CLASS;
        self.most_classes = (self.most_classes + more).min(room).max(1);
        self.classes.clear();
        self.classes.reserve_exact(self.most_classes);
        self.nodes.clear();
        self.nodes.reserve_exact(self.most_classes);
        self.names.clear();
        self.frontier = Frontier::new(self.weights.depth);
        self.add(0, ExactMove::Decide, &mut Class::start(turn.deal), turn);
    }

    /// Ends the attempt, unless it has a guide already.
    pub(super) fn give_way_to_guide(&mut self) {
        if !self.is_guided {
            (self.frontier, self.most_classes) = (Frontier::default(), 0);
        }
    }

    /// The class, closed, and its free cards, if it is still the one to expand.
    #[inline(always)]
    fn admit(&mut self, queued: Queued, deal: &ChainedDeal) -> Option<(Class, Cards)> {
        let (node, class) = (&mut self.nodes[queued.index as usize], &mut self.classes[queued.index as usize]);
        let most = queued.price + SLACK;
        let mut price = node.cost + self.weights.crowding(self.visits.of(&node.atoms));
        if price <= most {
            if !node.is_narrowed && !class.narrow(deal, &mut self.narrower) {
                return None;
            }
            let (closed, free) = class.surely_closed(deal);
            if !std::mem::replace(&mut node.is_narrowed, true) {
                let outline = class.outline.hash();
                let name = hash(outline ^ self.seed, closed.facts.words());
                if !self.names.insert(name) {
                    return None;
                }
                node.atoms = Atoms::new(&closed, outline, &free, deal);
                node.cost = self.weights.cost(&closed, &free, node.steps, deal) + (name % NOISE) as i32;
                price = node.cost + self.weights.crowding(self.visits.of(&node.atoms));
            }
            if price <= most {
                self.visits.add(&node.atoms);
                self.frontier.serve(queued.level);
                return Some((closed, free));
            }
        }
        self.frontier.push(Queued { price, ..queued });
        None
    }

    fn add(&mut self, parent: u32, action: ExactMove, class: &mut Class, turn: &Turn<'_>) {
        let (deal, guide) = (turn.deal, turn.guide.filter(|_| self.is_guided));
        with_best_instructions(
            #[inline(always)]
            || {
                class.sort_floors(deal);
                let (outline, progress) = (class.outline.hash(), class.outline.progress() as u16);
                // With a guide, a class's depth is its distance from a goal.
                let (depth, steps) = match guide.map(|guide| guide.of(outline)) {
                    _ if self.classes.len() == self.most_classes => return,
                    // The guide ends at the goals, and the game may still be hard there.
                    Some(_) if self.nodes.get(parent as usize).is_some_and(|parent| parent.steps == 0) => {
                        (256 + progress, 0)
                    }
                    Some(None) => return,
                    Some(Some(steps)) => (steps.into(), steps),
                    None => (progress, 0),
                };
                let (closed, free) = class.surely_closed(deal);
                let atoms = Atoms::new(&closed, outline, &free, deal);
                let cost = self.weights.cost(&closed, &free, steps, deal);
                let (level, price) =
                    (self.frontier.level_of(depth), cost + self.weights.crowding(self.visits.of(&atoms)));
                self.frontier.push(Queued { level, price, index: self.nodes.len() as u32 });
                self.classes.push(*class);
                self.nodes.push(Node { atoms, cost, steps, parent, action, is_narrowed: false });
            },
        );
    }

    fn moves_to(&self, end: u32, deal: &ChainedDeal) -> Option<Vec<Move>> {
        let back = std::iter::successors(Some(end as usize), |&at| (at != 0).then(|| self.nodes[at].parent as usize));
        let mut line: Vec<_> = back.map(|at| (self.nodes[at].action, &self.classes[at])).collect();
        line.reverse();
        reconstruction::moves(&line, deal)
    }
}
