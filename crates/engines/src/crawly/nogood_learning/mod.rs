//! Nogood learning with backjumping and restarts: a complete search that learns from each dead end the few facts that
//! caused it.
//!
//! A position is never just "lost": the search returns a *nogood*, a pattern that the position matches and in which
//! every position is lost. If the last act is no part of it, the position before matches too, and the search backjumps
//! without trying anything else there. Otherwise it tries only the acts that could break the pattern.
//!
//! **Why a nogood is lost.** A pattern with some facts `undone` is accepted only when each act that would make one of
//! them true is either ruled out by the pattern's own facts, or leads into a pattern that was accepted earlier. A win
//! from a matching position makes every fact true, so it has a first act that makes one of `undone` true. Up to that
//! act the position still matches, since true facts stay true. So the act is impossible, or the win is none.

mod dealing;
mod length_bound;
mod line;
mod nogoods;
mod trace;

pub(super) use length_bound::Savings;
use length_bound::Terms;
use nogoods::Nogoods;
pub(crate) use trace::{Nogood, learn};

use super::bits::{bit, each, has, lowest};
use super::board::{Board, NOWHERE, Node};
use super::facts::{ALL_LANDED, DEALT, Fact, Landing, Pattern};
use super::state::Crawly;
use crate::engine::Cut;
use crate::search::{Budget, Limit, Meter, Outcome, with_best_instructions};
use winnable_core::moves::Move;

pub(super) const CUT: Cut = Cut {
    name: "learning",
    about: "under auto, nogood learning: skips every position that shares the few cards behind an earlier dead end",
    keeps_shortest: false,
};

/// The nodes before the first restart. Each run is an eighth longer than the last, so one is long enough. The
/// small decks of the tests would never reach the usual number.
const FIRST_RUN: u64 = if cfg!(test) { 8 } else { 256 };

pub(super) fn decide(start: &Crawly, budget: Budget<'_>) -> Outcome<Move> {
    decide_on(Terms::default(), start, budget)
}

fn decide_on(terms: Terms, start: &Crawly, budget: Budget<'_>) -> Outcome<Move> {
    let mut search = Search { terms, ..Search::new(start.board.clone(), budget) };
    match search.wins(start.node) {
        Ok(false) => Outcome::Lost,
        Ok(true) => Outcome::Won(line::moves(start, &search.acts, search.landing)),
        Err(limit) => Outcome::Stopped(limit),
    }
}

/// What cuts a refutation short.
enum End {
    Won,
    Restart,
    Stopped(Limit),
}

enum Explanation {
    /// The position is in this nogood, whatever is done next.
    Lost(Pattern),
    /// Wherever these facts hold, the act in question is impossible or loses.
    Fails(Pattern),
}

/// It recurses once an act, so at most 57 deep.
struct Search<'a> {
    board: Board,
    terms: Terms,
    nogoods: Nogoods,
    acts: Vec<Fact>,
    landing: Landing,
    /// For the positions on the path: sets of acts whose reasons for failing lead to one another, with those reasons.
    circles: Vec<(u64, Pattern)>,
    /// Where several acts would do, the first from this one on is taken.
    favourite: Fact,
    nodes_to_restart: u64,
    meter: Meter<'a>,
}

impl<'a> Search<'a> {
    fn new(board: Board, budget: Budget<'a>) -> Search<'a> {
        let (nogoods, acts) = (Nogoods::default(), Vec::with_capacity(64));
        Search {
            board,
            terms: Terms::default(),
            nogoods,
            acts,
            landing: [NOWHERE; 13],
            circles: Vec::with_capacity(40),
            favourite: 0,
            nodes_to_restart: FIRST_RUN,
            meter: budget.quick_meter(),
        }
    }

    /// A few deals in a million lead the search far astray. It then starts again with other choices, and keeps what it
    /// has learned.
    fn wins(&mut self, start: Node) -> Result<bool, Limit> {
        let mut run = FIRST_RUN;
        loop {
            match self.refute(start) {
                Ok(_) => return Ok(false),
                Err(End::Won) => return Ok(true),
                Err(End::Stopped(limit)) => return Err(limit),
                Err(End::Restart) => run += run / 8,
            }
            self.board.undeal();
            self.acts.clear();
            (self.favourite, self.nodes_to_restart) = ((self.favourite + 23) % DEALT, run);
        }
    }

    fn choose(&self, acts: u64) -> Fact {
        (lowest(acts.rotate_right(self.favourite.into())) + self.favourite) % 64
    }

    /// A nogood that the position matches.
    fn refute(&mut self, node: Node) -> Result<Pattern, End> {
        if self.board.is_won(node) {
            return Err(End::Won);
        }
        if let Some(known) = self.nogoods.matching(node.facts, &self.landing) {
            return Ok(known);
        }
        self.nodes_to_restart = self.nodes_to_restart.checked_sub(1).ok_or(End::Restart)?;
        self.meter.tick().map_err(End::Stopped)?;
        let outer_circles = self.circles.len();
        let lost = with_best_instructions(
            #[inline(always)]
            || self.close(node),
        );
        self.circles.truncate(outer_circles);
        lost
    }

    /// Follows each act's reason for failing to the acts that could undo it, until it comes on a set of acts whose
    /// reasons lead nowhere else. This is Gabow's search for a strongly connected component, stopped at the first.
    #[inline(always)]
    fn close(&mut self, node: Node) -> Result<Pattern, End> {
        let (mut act, mut seen) = (self.first_act(node), 0);
        loop {
            seen |= bit(act);
            let mut why = match self.reason(node, act, seen)? {
                Explanation::Lost(pattern) => return Ok(pattern),
                Explanation::Fails(pattern) => pattern,
            };
            why.undone |= self.board.other_ways(act);
            let mut circle = bit(act);
            while why.undone & seen & !circle != 0 {
                let (acts, reasons) = self.circles.pop().expect("every act seen is in a circle");
                circle |= acts;
                why |= reasons;
            }
            if why.undone & !circle == 0 {
                debug_assert!(why.undone != 0 && why.matches(node.facts));
                self.nogoods.add(why, self.landing);
                return Ok(why);
            }
            self.circles.push((circle, why));
            act = self.choose(why.undone & !circle);
        }
    }

    /// A legal act if one is any use, and otherwise one that a win needs. Every other run starts from such a need.
    #[inline(always)]
    fn first_act(&self, node: Node) -> Fact {
        let board = &self.board;
        // A whole suit goes first in every run, or a win could move its king after the rules had taken it away.
        if let Some(suit) = board.discards(node).next() {
            return suit;
        }
        if self.favourite.is_multiple_of(2) {
            let turned = board.facing_open_target(node).rotate_right(self.favourite.into());
            for card in each(turned).map(|card| (card + self.favourite) % 64) {
                if board.knot(node.facts, card).is_none() {
                    return card;
                }
            }
            if !has(node.facts, DEALT) {
                return DEALT;
            }
            let waiting_kings = if node.spaces > 0 { board.kings & !node.facts & !node.hidden } else { 0 };
            if let Some(king) = each(waiting_kings).find(|&king| !board.is_foot(node, king)) {
                return king;
            }
        }
        self.choose(board.goal & !board.kings & !node.facts)
    }

    #[inline(always)]
    fn reason(&mut self, node: Node, act: Fact, seen: u64) -> Result<Explanation, End> {
        if let Some(obstacle) = self.terms.obstacle(&self.board, node, act) {
            return Ok(Explanation::Fails(obstacle));
        }
        if let Some(obstacle) = self.board.obstacle(node, act, seen) {
            return Ok(Explanation::Fails(obstacle));
        }
        if act == DEALT {
            return self.deal(node);
        }
        let next = self.board.after(node, act);
        let (after, new) = (self.refute_after(act, next)?, next.facts & !node.facts);
        Ok(match after.done & new {
            0 => Explanation::Lost(after),
            _ => Explanation::Fails(Pattern { done: after.done & !new, ..after }),
        })
    }

    fn refute_after(&mut self, act: Fact, next: Node) -> Result<Pattern, End> {
        self.acts.push(act);
        let lost = self.refute(next)?;
        self.acts.pop();
        Ok(lost)
    }

    fn deal(&mut self, node: Node) -> Result<Explanation, End> {
        let mut every_landing = Pattern::default();
        for landing in dealing::landings(&self.board, node) {
            self.landing = landing;
            let next = self.board.deal(node, landing);
            let after = match each(self.terms.lucky_cards & !next.facts).next() {
                Some(unlucky) => Pattern { undone: 0, ..self.board.stays(unlucky) },
                None => self.refute_after(DEALT, next)?,
            };
            self.board.undeal();
            let after = dealing::attribute_to_landings(&self.board, after);
            if after.done & ALL_LANDED == 0 {
                return Ok(Explanation::Lost(after));
            }
            let before = dealing::before(&self.board, node, landing, after);
            if after.landed_columns() & dealing::vacated(&self.board, node) == 0 {
                return Ok(Explanation::Fails(before));
            }
            every_landing |= before;
        }
        Ok(Explanation::Fails(every_landing | dealing::same_choice(&self.board, node)))
    }
}
