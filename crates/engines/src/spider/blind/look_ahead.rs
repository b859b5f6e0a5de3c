//! Expectimax, one card or one row deep: the best few lines are judged by a search after the cards that each may show.
//!
//! This is also how cards that are known in the next row come to count, since the network is not told where they lie.

use std::cmp::Reverse;

use winnable_core::random::Random;

use super::beam::{BlindBeam, LineEnd};
use super::network::{NAT, ValueNetwork, chance, value};
use super::sight::{Close, Sight};
use super::thought::Thought;
use crate::spider::packed::setup::{Setup, UNSEEN};

/// So many lines get a look, if they score within the margin of the best.
const LINES: usize = 4;
const MARGIN: i32 = NAT / 4;
/// How much the network's value counts beside the mean of the draws, which is noisy and comes of a narrower beam.
const TRUST: f32 = 0.4;
/// With cards of the row known, so many lines get a glance after it, and the best of those a search.
const GLANCES: usize = 400;
const LINES_TO_A_KNOWN_ROW: usize = 16;
const DRAWS_OF_A_KNOWN_ROW: usize = 8;

pub(super) struct LookAhead<'a> {
    deal: &'a Setup,
    beam: BlindBeam<'a>,
    seed: u64,
}

impl<'a> LookAhead<'a> {
    pub(super) fn new(deal: &'a Setup, network: &'a ValueNetwork, root: Sight, seed: u64) -> LookAhead<'a> {
        LookAhead { deal, beam: BlindBeam::new(deal, network, root), seed }
    }

    /// The ending of the same kind as `best` that is the best on a second look, with the value that the look gives it.
    pub(super) fn reconsider(&mut self, searched: &BlindBeam<'_>, best: LineEnd, thought: Thought) -> LineEnd {
        let row = self.deal.row(0);
        let known = if best.close == Close::Row { row.iter().filter(|&&face| face != UNSEEN).count() } else { 0 };
        if !thought.network || best.close == Close::Win || known + thought.look_ahead == 0 {
            return best;
        }
        let mut endings: Vec<LineEnd> =
            searched.endings().iter().copied().filter(|it| it.close == best.close).collect();
        endings.sort_by_key(|ending| Reverse(ending.score));
        let (draws, trust) = match known {
            0 => (thought.look_ahead, TRUST),
            _ if known == row.len() => (1, 0.0),
            _ => (DRAWS_OF_A_KNOWN_ROW, TRUST * (1.0 - known as f32 / row.len() as f32)),
        };
        if known > 0 {
            endings.truncate(GLANCES);
            endings[1..].sort_by_cached_key(|&ending| Reverse(self.glance(&searched.reached(ending), draws)));
            endings.truncate(LINES_TO_A_KNOWN_ROW);
        } else {
            endings.truncate(endings.partition_point(|ending| ending.score > best.score - MARGIN).min(LINES));
            if endings.len() == 1 {
                return best;
            }
        }
        let ahead = Thought { width: (thought.width / (4 * draws)).max(3), ..thought };
        let judged = endings.into_iter().map(|ending| {
            let shown = self.draws(&searched.reached(ending), ending.close, draws);
            let after = |sight| self.beam.search(sight, ahead).map_or(0.0, |best| chance(best.value));
            let mean = shown.iter().map(after).sum::<f32>() / shown.len() as f32;
            ending.revalued(value(trust * chance(ending.value) + (1.0 - trust) * mean))
        });
        judged.min_by_key(|ending| Reverse(ending.score)).unwrap_or(best)
    }

    /// The sum of the network's values after so many draws of a row.
    fn glance(&mut self, reached: &Sight, draws: usize) -> i32 {
        self.draws(reached, Close::Row, draws).iter().map(|shown| self.beam.glance(shown)).sum()
    }

    /// Positions after the cards have shown. Every ending gets the same cards, and a single card is drawn at even steps
    /// through the ranks.
    fn draws(&self, reached: &Sight, close: Close, draws: usize) -> Vec<Sight> {
        let mut random = Random::new(self.seed);
        let (mut lots, cards) = (reached.lots(&mut random), reached.cards());
        let (draws, offset) =
            (if close == Close::Row { draws } else { draws.min(cards.len()) }, random.below(cards.len()));
        let shown = |draw: usize| {
            let first = (close == Close::TurnUp).then(|| cards[(draw * cards.len() + offset) / draws]);
            reached.shown(close, self.deal, &mut first.into_iter().chain(&mut lots))
        };
        (0..draws).map(shown).collect()
    }
}
