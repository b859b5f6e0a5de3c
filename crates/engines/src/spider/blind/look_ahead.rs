//! Expectimax, one card or one row deep: the best few lines are judged again after the cards that each may show.
//!
//! The best of thousands of ratings is likely to be too high, and a second one has other errors. This is also how cards
//! that are known in the next row come to count, since the network is not told where they lie.

use std::cmp::Reverse;

use winnable_core::random::Random;

use super::beam::{BlindBeam, LineEnd};
use super::network::{NAT, ValueNetwork, chance, value};
use super::sight::{Close, Sight};
use super::thought::Thought;
use crate::spider::packed::setup::{Setup, UNSEEN};

/// A line gets a look only if it scores within this margin of the best.
const MARGIN: i32 = NAT / 4;
/// How much a line's own value counts beside the mean after the cards.
const TRUST: f32 = 0.5;
const DRAWS_OF_A_ROW: usize = 160;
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
        if !thought.network || best.close == Close::Win {
            return best;
        }
        let mut endings: Vec<LineEnd> =
            searched.endings().iter().copied().filter(|it| it.close == best.close).collect();
        endings.sort_by_key(|ending| Reverse(ending.score));
        let known = self.deal.row(0).iter().filter(|&&face| face != UNSEEN).count();
        let judged = if best.close == Close::Row && known > 0 {
            self.by_searches(searched, endings, known, thought)
        } else {
            endings.truncate(endings.partition_point(|it| it.score > best.score - MARGIN).min(thought.look_ahead));
            if endings.len() < 2 {
                return best;
            }
            let glanced = |ending: LineEnd| {
                blended(ending, TRUST, self.glance(&searched.reached(ending), ending.close, DRAWS_OF_A_ROW))
            };
            endings.into_iter().map(glanced).collect()
        };
        judged.into_iter().min_by_key(|ending| Reverse(ending.score)).unwrap_or(best)
    }

    /// For a row of which so many cards are known.
    fn by_searches(
        &mut self,
        searched: &BlindBeam<'_>,
        mut endings: Vec<LineEnd>,
        known: usize,
        thought: Thought,
    ) -> Vec<LineEnd> {
        let unknown = 1.0 - known as f32 / self.deal.row(0).len() as f32;
        let draws = if unknown == 0.0 { 1 } else { DRAWS_OF_A_KNOWN_ROW };
        endings.truncate(GLANCES);
        endings[1..]
            .sort_by_cached_key(|&ending| Reverse(value(self.glance(&searched.reached(ending), Close::Row, draws))));
        endings.truncate(LINES_TO_A_KNOWN_ROW);
        let ahead = Thought { width: (thought.width / (8 * draws)).max(3), ..thought };
        let judged = endings.into_iter().map(|ending| {
            let shown = self.rows(&searched.reached(ending), draws);
            let after = |sight| self.beam.search(sight, ahead).map_or(0.0, |best| chance(best.value));
            blended(ending, TRUST * unknown, shown.iter().map(after).sum::<f32>() / draws as f32)
        });
        judged.collect()
    }

    /// The network's mean chance after each card that may turn up, or after so many draws of a row.
    fn glance(&mut self, reached: &Sight, close: Close, draws: usize) -> f32 {
        if close == Close::Row {
            return self.rows(reached, draws).iter().map(|shown| chance(self.beam.glance(shown))).sum::<f32>()
                / draws as f32;
        }
        let lots = reached.lots(&mut Random::new(self.seed));
        self.beam.glance(reached);
        let chances = reached.faces().map(|(face, copies)| {
            let shown = reached.shown(close, self.deal, &mut std::iter::once(face).chain(lots.clone()));
            f32::from(copies) * chance(self.beam.glance_nearby(&shown))
        });
        chances.sum::<f32>() / reached.unseen() as f32
    }

    /// Positions after the row. Every ending gets the same cards, which are shuffled each time that they run out.
    fn rows(&self, reached: &Sight, draws: usize) -> Vec<Sight> {
        let (mut random, each) = (Random::new(self.seed), (reached.unseen() / self.deal.columns).max(1));
        let mut lots = reached.lots(&mut random);
        let shown = |draw: usize| {
            let shown = reached.shown(Close::Row, self.deal, &mut lots);
            if (draw + 1).is_multiple_of(each) {
                lots = reached.lots(&mut random);
            }
            shown
        };
        (0..draws).map(shown).collect()
    }
}

fn blended(ending: LineEnd, trust: f32, after: f32) -> LineEnd {
    ending.revalued(value(trust * chance(ending.value) + (1.0 - trust) * after))
}
