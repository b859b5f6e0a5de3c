//! The costs that order one attempt of the search of exact classes. No one setting suits most deals, so each attempt
//! draws its own.

use super::chained_deal::{ChainedDeal, TOP};
use super::class::Class;
use super::novelty::log;
use super::sets::Cards;
use winnable_core::random::Random;

#[derive(Default)]
pub(super) struct Weights {
    /// For each of the relaxation's steps from a goal, and each card in reach that may not be free to move.
    step: i32,
    stuck: i32,
    /// Taken off for each card that may lie on its own suit, possible link, open rank and empty column.
    suited: i32,
    link: i32,
    open: i32,
    empty: i32,
    /// For each doubling of the visits to its rarest pair of atoms, to its outline, and to its depth.
    pair: i32,
    outline: i32,
    pub(super) depth: i32,
    /// Whether a card is freed before any step needs it.
    pub(super) decides_early: bool,
    /// How many of the chains that may lie under a dealt card are tried, for each rank of their tip.
    pub(super) chains: usize,
}

impl Weights {
    pub(super) fn new(is_guided: bool, random: &mut Random) -> Weights {
        let mut about = |middle: usize| (middle / 2 + random.below(middle + 1)) as i32;
        Weights {
            step: about(35),
            stuck: about(15),
            suited: about(20),
            link: about(3),
            open: about(20),
            empty: about(60),
            pair: about(130),
            outline: about(70),
            depth: about(60),
            decides_early: random.below(2) == 0,
            chains: if is_guided { 1 << random.below(3) } else { 1 },
        }
    }

    /// Of a class that is closed, and in which these cards are surely free, so many steps from a goal.
    #[inline(always)]
    pub(super) fn cost(&self, Class { outline, facts }: &Class, free: &Cards, steps: u8, deal: &ChainedDeal) -> i32 {
        let count = |cards: &Cards| u128::from_le_bytes(*cards).count_ones() as i32;
        let left: i32 = outline.left.iter().map(|&left| i32::from(left)).sum();
        let (mut suited, mut links, mut open) = (left * (TOP - deal.ace) as i32, 0, 0);
        for rank in 2..=TOP {
            suited += (facts.links[rank] & deal.suited[rank]).children().count_ones() as i32;
            links += facts.links[rank].0.count_ones() as i32;
            open += i32::from(outline.open.has(rank));
        }
        self.step * i32::from(steps) + self.stuck * (count(&facts.in_reach) - count(free))
            - self.suited * suited
            - self.link * links
            - self.open * open
            - self.empty * outline.empty(deal).count_ones() as i32
    }

    /// For a class whose rarest pair and whose outline have had these visits.
    #[inline(always)]
    pub(super) fn crowding(&self, (pair, outline): (u32, u32)) -> i32 {
        (self.pair * log(pair) + self.outline * log(outline)) / 16
    }
}
