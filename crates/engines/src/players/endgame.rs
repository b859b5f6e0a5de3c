//! Exact endings: with few unseen cards, the most arrangements of them that one who cannot peek can win.
//!
//! It is an expectimax on the plain rules. The player chooses a line as far as the next card, each card that may show is
//! tried, and once all are known the solver decides. Arrangements are equally likely, so they are counted and not weighed.
//!
//! The lower bound is sound because it counts wins that were replayed, at the ends of lines that were chosen before their
//! cards showed. The upper bound is that of a player who peeks, until every line has been tried.

use std::fmt;
use std::iter::Sum;

use ahash::{AHashMap, AHashSet};
use serde::{Deserialize, Serialize};
use winnable_core::moves::Move;
use winnable_core::position::partial::{NotPlayed, PartialDeal, Slot};
use winnable_core::position::{Deal, Position};

use crate::search::{Limit, Outcome};

/// So many of the arrangements' own wins are tried as the player's line, before all lines are.
const WINS_TRIED: usize = 3;

/// How the best play without peeking or undo fares, over all the ways that the unseen cards can lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlindOdds {
    /// The arrangements that were won by the best play that was found.
    pub won: u64,
    /// No play wins more. It is above `won` only if a limit stopped the search.
    pub at_most: u64,
    pub arrangements: u64,
}

impl BlindOdds {
    /// Whether the game is sure to be won, however the cards lie. `None` if a limit left that open.
    pub fn is_sure(&self) -> Option<bool> {
        (self.won == self.arrangements || self.at_most < self.arrangements).then_some(self.won == self.arrangements)
    }

    /// Whether no play can win more than `won`.
    pub fn is_exact(&self) -> bool {
        self.won == self.at_most
    }

    fn unknown(deal: &Deal) -> BlindOdds {
        let arrangements =
            if let Deal::Partial(deal) = deal { deal.arrangement_count().unwrap_or(u64::MAX) } else { 1 };
        BlindOdds { won: 0, at_most: arrangements, arrangements }
    }
}

impl fmt::Display for BlindOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlindOdds { won, at_most, arrangements } = self;
        match self.is_sure() {
            Some(true) => f.write_str("the game is sure to be won, however the unseen cards lie"),
            _ if self.is_exact() => write!(f, "the best play wins {won} of the {arrangements} arrangements"),
            _ => write!(f, "the best play wins from {won} to {at_most} of the {arrangements} arrangements"),
        }
    }
}

impl Sum for BlindOdds {
    fn sum<I: Iterator<Item = BlindOdds>>(parts: I) -> BlindOdds {
        parts.fold(BlindOdds::default(), |sum, part| BlindOdds {
            won: sum.won + part.won,
            at_most: sum.at_most + part.at_most,
            arrangements: sum.arrangements + part.arrangements,
        })
    }
}

/// What an endgame needs of its caller, who keeps the limits.
pub trait Means {
    /// Solves a position with every card known. A win must have been replayed.
    fn solve(&mut self, position: &Position) -> Outcome<Move>;

    /// Is asked before each position that is kept.
    fn go_on(&mut self) -> Result<(), Limit>;

    /// A line that is likely to be the best. It must end in an unseen card, a row or the win.
    fn suggest(&mut self, deal: &Deal) -> Option<Vec<Move>>;
}

pub struct Endgame<M> {
    means: M,
    outcomes: AHashMap<Position, Outcome<Move>>,
    odds: AHashMap<(Position, Vec<Slot>), BlindOdds>,
}

/// The best line so far.
struct Best {
    odds: BlindOdds,
    line: Vec<Move>,
}

impl<M: Means> Endgame<M> {
    pub fn new(means: M) -> Endgame<M> {
        Endgame { means, outcomes: AHashMap::new(), odds: AHashMap::new() }
    }

    /// The odds with the best play.
    pub fn odds(&mut self, deal: &Deal) -> BlindOdds {
        let partial = match deal {
            Deal::Partial(partial) => partial,
            Deal::Known(position) => {
                let outcome = self.outcome(position);
                let (won, at_most) = (matches!(outcome, Outcome::Won(_)), !matches!(outcome, Outcome::Lost));
                return BlindOdds { won: won.into(), at_most: at_most.into(), arrangements: 1 };
            }
        };
        if let [slot] = partial.shown_by(None)[..] {
            return each_card(partial, slot).map(|deal| self.odds(&deal)).sum();
        }
        let key = (partial.stand_in().clone(), partial.unseen().to_vec());
        if let Some(&odds) = self.odds.get(&key) {
            return odds;
        } else if self.means.go_on().is_err() {
            return BlindOdds::unknown(deal);
        }
        let suggestion = self.means.suggest(deal);
        let (odds, _) = self.best(partial, suggestion.as_deref());
        self.odds.insert(key, odds);
        odds
    }

    /// The odds with the best play after as much of a line as shows no card, and its move that does.
    pub fn odds_after(&mut self, deal: &Deal, line: &[Move]) -> BlindOdds {
        let mut deal = deal.clone();
        for &next in &line[..as_far_as_a_card(&deal, line)] {
            match (deal.play(next), &deal) {
                (Ok(_), _) => {}
                (Err(NotPlayed::TurnsUp(slot)), Deal::Partial(partial)) => {
                    return each_card(partial, slot).map(|deal| self.odds_after(&deal, &[next])).sum();
                }
                (Err(_), _) => return BlindOdds::unknown(&deal),
            }
        }
        self.odds(&deal)
    }

    /// The odds, and a line that has them, which is the `first` unless another wins more. It is empty if none wins.
    pub fn best(&mut self, partial: &PartialDeal, first: Option<&[Move]>) -> (BlindOdds, Vec<Move>) {
        let deal = Deal::Partial(partial.clone());
        let mut best = Best { odds: BlindOdds::unknown(&deal), line: Vec::new() };
        first.into_iter().for_each(|line| _ = self.attempt(&deal, line, &mut best));
        if !best.odds.is_exact() {
            let mut wins = Vec::new();
            for arrangement in partial.arrangements() {
                match self.outcome(&arrangement) {
                    Outcome::Lost => best.odds.at_most -= 1,
                    Outcome::Won(win) if wins.len() < WINS_TRIED => wins.push(win.clone()),
                    _ => {}
                }
            }
            wins.iter().for_each(|win| _ = self.attempt(&deal, win, &mut best));
        }
        if let Ok(at_most) = self.attempt_all(&deal, &mut best) {
            best.odds.at_most = best.odds.at_most.min(at_most);
        }
        (best.odds, best.line)
    }

    fn outcome(&mut self, position: &Position) -> &Outcome<Move> {
        self.outcomes.entry(position.clone()).or_insert_with(|| self.means.solve(position))
    }

    /// Returns the most that the line can win, or that it was not worth trying.
    fn attempt(&mut self, deal: &Deal, line: &[Move], best: &mut Best) -> u64 {
        if best.odds.is_exact() {
            return best.odds.won;
        }
        let odds = self.odds_after(deal, line);
        if odds.won > best.odds.won {
            (best.odds.won, best.line) = (odds.won, line[..as_far_as_a_card(deal, line)].to_vec());
        }
        odds.at_most
    }

    /// Tries every way to the next card, the shortest first, and returns the most that any can win. No game is won before
    /// another card shows, so that bounds all play.
    fn attempt_all(&mut self, deal: &Deal, best: &mut Best) -> Result<u64, Limit> {
        let (mut level, mut seen) = (vec![(deal.clone(), Vec::new())], AHashSet::from([deal.stand_in().clone()]));
        let mut at_most = 0;
        while !level.is_empty() {
            for (now, line) in std::mem::take(&mut level) {
                for next in now.legal_moves() {
                    if best.odds.is_exact() {
                        return Ok(best.odds.won);
                    }
                    let (mut after, line) = (now.clone(), [&line[..], &[next]].concat());
                    if shows_card(&mut after, next) {
                        self.means.go_on()?;
                        at_most = at_most.max(self.attempt(deal, &line, best));
                    } else if seen.insert(after.stand_in().clone()) {
                        self.means.go_on()?;
                        level.push((after, line));
                    }
                }
            }
        }
        Ok(at_most)
    }
}

/// The deal with each different card in the slot.
fn each_card(deal: &PartialDeal, slot: Slot) -> impl Iterator<Item = Deal> {
    let mut cards = deal.pool();
    cards.dedup();
    cards.into_iter().map(move |card| deal.reveal(slot, card).expect("a card of the pool"))
}

/// Makes the move, unless it is one that cannot be made without naming a card.
fn shows_card(deal: &mut Deal, next: Move) -> bool {
    deal.play(next).is_err() || matches!(deal, Deal::Partial(deal) if !deal.shown_by(None).is_empty())
}

/// How many of the moves come before a card shows, with the one that shows it.
fn as_far_as_a_card(deal: &Deal, line: &[Move]) -> usize {
    let mut deal = deal.clone();
    line.iter().position(|&next| shows_card(&mut deal, next)).map_or(line.len(), |last| last + 1)
}
