//! Best-first search of exact classes for a way to a goal. It trusts hashes, and can never show that there is none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::{AHashMap, AHashSet};

use super::chained_deal::{ChainedDeal, TOP};
use super::class::{Class, hash};
use super::exact::{Exact, ExactMove};
use super::fixed_point::Distances;
use super::matching::Narrower;
use super::reconstruction;
use super::sets::Cards;
use crate::search::{Limit, Meter};
use winnable_core::moves::Move;
use winnable_core::random::Random;

/// Breaks ties differently in each attempt.
const NOISE: u64 = 10;
/// A class whose price has risen by more than this since it was queued goes back into the queue.
const SLACK: i32 = 20;

/// The costs that order one attempt. No one setting suits most deals, so each attempt draws its own.
struct Weights {
    /// For each step from a goal, and each card in reach that may not be free to move.
    step: i32,
    stuck: i32,
    /// Taken off for each card that may lie on its own suit, and for each link that is possible.
    suited: i32,
    link: i32,
    /// For each doubling of the classes expanded with the same outline, and at the same distance.
    same_outline: i32,
    same_distance: i32,
    /// Whether a card is freed before any step needs it.
    decides_early: bool,
}

impl Weights {
    fn new(random: &mut Random) -> Weights {
        let mut between = |low: i32, high: i32| low + random.below((high - low + 1) as usize) as i32;
        Weights {
            step: between(10, 60),
            suited: between(10, 50),
            stuck: between(0, 20),
            link: between(0, 6),
            same_outline: between(60, 160),
            same_distance: between(100, 300),
            decides_early: between(0, 1) == 1,
        }
    }
}

struct Node {
    /// Not yet closed.
    class: Class,
    parent: u32,
    action: ExactMove,
    cost: i32,
    distance: u8,
}

/// The buffers of a series of attempts.
pub(super) struct ExactSearch {
    nodes: Vec<Node>,
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    seen: AHashSet<u64>,
    by_outline: AHashMap<u64, u32>,
    by_distance: [u32; 256],
    narrower: Narrower,
}

/// What one attempt works with.
pub(super) struct Attempt<'a> {
    pub(super) deal: &'a ChainedDeal,
    pub(super) distances: &'a Distances,
    pub(super) seed: u64,
    pub(super) most_classes: usize,
}

impl ExactSearch {
    pub(super) const BYTES_PER_CLASS: usize = size_of::<Node>() + 64;

    pub(super) fn new() -> ExactSearch {
        ExactSearch {
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            seen: AHashSet::new(),
            by_outline: AHashMap::new(),
            by_distance: [0; 256],
            narrower: Narrower::new(),
        }
    }

    /// The moves to the first goal that can be reached. A node is one class that is scored.
    pub(super) fn run(&mut self, attempt: &Attempt<'_>, meter: &mut Meter<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let (deal, weights) = (attempt.deal, Weights::new(&mut Random::new(attempt.seed)));
        self.nodes.clear();
        self.nodes.reserve_exact(attempt.most_classes);
        self.queue.clear();
        self.seen.clear();
        self.by_outline.clear();
        self.by_distance.fill(0);
        meter.tick()?;
        self.add(0, ExactMove::Decide, &mut Class::start(deal), attempt, &weights);
        while let Some((Reverse(price), index)) = self.queue.pop().filter(|_| self.nodes.len() < attempt.most_classes) {
            let Node { mut class, cost, distance, .. } = self.nodes[index as usize];
            if class.outline.is_goal(deal) {
                match self.moves_to(index, deal) {
                    Some(moves) => return Ok(Some(moves)),
                    None => continue,
                }
            }
            let outline = class.outline.hash();
            let now = cost + self.crowding(outline, distance, &weights);
            if now > price + SLACK {
                self.queue.push((Reverse(now), index));
                continue;
            }
            *self.by_outline.entry(outline).or_default() += 1;
            self.by_distance[usize::from(distance)] += 1;
            let (sure, mut scored) = (class.close_surely(deal), 0);
            let exact = Exact::new(&class, deal);
            let mut add = |action, next: &mut Class| {
                scored += 1;
                self.add(index, action, next, attempt, &weights);
            };
            if weights.decides_early {
                exact.decisions(&class, &sure, &mut |next| add(ExactMove::Decide, next));
            }
            exact.steps(&class, &mut add);
            meter.charge(scored + 1)?;
        }
        Ok(None)
    }

    fn crowding(&self, outline: u64, distance: u8, weights: &Weights) -> i32 {
        // Sixteen times the logarithm, in whole numbers so that every machine agrees.
        let log = |count: u32| ((count + 1).ilog2() * 16 + ((count + 1) << 4 >> (count + 1).ilog2() & 15)) as i32;
        let same_outline = log(self.by_outline.get(&outline).copied().unwrap_or(0));
        (weights.same_outline * same_outline + weights.same_distance * log(self.by_distance[usize::from(distance)]))
            / 16
    }

    fn add(&mut self, parent: u32, action: ExactMove, class: &mut Class, attempt: &Attempt<'_>, weights: &Weights) {
        let (deal, mut class) = (attempt.deal, *class);
        class.sort_floors(deal);
        let outline = class.outline.hash();
        let Some(distance) = attempt.distances.of(outline) else { return };
        if self.nodes.len() == attempt.most_classes || !class.narrow(deal, &mut self.narrower) {
            return;
        }
        let mut closed = class;
        let sure = closed.close_surely(deal);
        let name = hash(outline ^ attempt.seed, closed.facts.words());
        if !self.seen.insert(name) {
            return;
        }
        let count = |cards: &Cards| u128::from_le_bytes(*cards).count_ones() as i32;
        let (mut suited, mut links) = (0, 0);
        for rank in 1..=TOP {
            suited += (closed.facts.links[rank] & deal.suited[rank]).children().count_ones() as i32;
            links += closed.facts.links[rank].0.count_ones() as i32;
        }
        suited += class.outline.left.iter().map(|&left| i32::from(left)).sum::<i32>() * (TOP - deal.ace) as i32;
        let stuck = count(&closed.facts.in_reach) - count(&sure);
        let cost = weights.step * i32::from(distance) - weights.suited * suited + weights.stuck * stuck
            - weights.link * links
            + (name % NOISE) as i32;
        let price =
            if class.outline.is_goal(deal) { i32::MIN } else { cost + self.crowding(outline, distance, weights) };
        self.queue.push((Reverse(price), self.nodes.len() as u32));
        self.nodes.push(Node { class, parent, action, cost, distance });
    }

    fn moves_to(&self, goal: u32, deal: &ChainedDeal) -> Option<Vec<Move>> {
        let back = std::iter::successors(Some(goal), |&at| (at != 0).then(|| self.nodes[at as usize].parent));
        let mut line: Vec<_> = back.map(|at| &self.nodes[at as usize]).map(|node| (node.action, &node.class)).collect();
        line.reverse();
        reconstruction::moves(&line, deal)
    }
}
