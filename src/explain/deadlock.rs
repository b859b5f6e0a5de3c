//! Creepy Crawly's deadlocks: cards that each wait for another of them, so that none can be the first to move.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::waits::{Kind, Obstacle, Waits, card, each};
use super::{Reason, list};
use crate::{Card, Slot};
use winnable_check::layout::{CARDS, Event, has};

/// Once it has a deadlock, the search for a smaller one gives up after this many steps.
const EFFORT: u32 = 2000;

/// Cards that each wait for another of them, in the order in which one leads to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deadlock {
    pub kind: DeadlockKind,
    pub waits: Vec<Wait>,
    pub(super) marked: Vec<Slot>,
}

/// Why a card cannot move yet. Its `target` is the next card up in its suit, which it must go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wait {
    FaceDown {
        card: Card,
        under: Card,
    },
    TargetBuried {
        card: Card,
        target: Card,
        is_face_down: bool,
        under: Card,
    },
    /// The target is among the cards that would move with the card, until one of these moves.
    Knot {
        card: Card,
        target: Card,
        until: Vec<Card>,
    },
}

/// Five of these are the kinds in Jim Scott's "Analysis of the Creepy Crawly Solitaire Game" (2015).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DeadlockKind {
    UnderOwnPredecessor,
    KnotWithinSuit,
    HiddenChain,
    KnotAcrossSuits,
    CrossedWithinSuit,
    CrossedSuits,
    Ring,
}

impl fmt::Display for DeadlockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            DeadlockKind::UnderOwnPredecessor => "a hidden card under its own predecessor",
            DeadlockKind::KnotWithinSuit => "a knot within one suit",
            DeadlockKind::HiddenChain => "a chain through hidden cards",
            DeadlockKind::KnotAcrossSuits => "a knot across suits",
            DeadlockKind::CrossedWithinSuit => "a crossed pair within a suit",
            DeadlockKind::CrossedSuits => "a crossed pair of two suits",
            DeadlockKind::Ring => "a ring of face-up cards",
        })
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Wait::FaceDown { card, under } => write!(f, "{card} lies face down under {under}"),
            Wait::TargetBuried { card, target, is_face_down, under } => {
                let how = if *is_face_down { "face down " } else { "" };
                let itself = if under == card { " itself" } else { "" };
                write!(f, "{card} needs {target}, which lies {how}under {under}{itself}")
            }
            Wait::Knot { card, target, until } => {
                write!(f, "{card} needs {target}, which it would carry along until {} moves", list(until, "or"))
            }
        }
    }
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut waits = self.waits.iter().enumerate();
        waits.try_for_each(|(index, wait)| write!(f, "{}{wait}", if index == 0 { "" } else { "; " }))
    }
}

/// Each event with its obstacle.
type Cycle = Vec<(Event, Obstacle)>;

pub(super) fn reason(waits: &Waits) -> Option<Reason> {
    let cycle = smallest(waits)?;
    let about =
        |&(event, obstacle): &(Event, Obstacle)| 1 << event | u64::from(obstacle.kind != Kind::FaceDown) << (event + 1);
    Some(Reason::Deadlock(Deadlock {
        kind: kind(waits, &cycle),
        waits: cycle.iter().map(|&(event, obstacle)| wait(waits, event, obstacle)).collect(),
        marked: each(cycle.iter().map(about).fold(0, |all, cards| all | cards)).map(|card| waits.slot(card)).collect(),
    }))
}

fn wait(waits: &Waits, event: Event, Obstacle { kind, until }: Obstacle) -> Wait {
    let (target, under) = (card(event + 1), card(until.trailing_zeros() as Event));
    match kind {
        Kind::FaceDown => Wait::FaceDown { card: card(event), under },
        Kind::TargetBuried => {
            Wait::TargetBuried { card: card(event), target, is_face_down: has(waits.face_down, event + 1), under }
        }
        Kind::Knot => Wait::Knot { card: card(event), target, until: each(until).map(card).collect() },
        Kind::NoSpace | Kind::Unfinished | Kind::Undealt => unreachable!("no card of a deadlock waits so"),
    }
}

fn kind(waits: &Waits, cycle: &Cycle) -> DeadlockKind {
    let has_knot = cycle.iter().any(|(_, obstacle)| obstacle.kind == Kind::Knot);
    let is_one_suit = cycle.iter().all(|&(event, _)| event / 13 == cycle[0].0 / 13);
    let is_hidden = |&(event, obstacle): &(Event, Obstacle)| {
        obstacle.kind == Kind::FaceDown || obstacle.kind == Kind::TargetBuried && has(waits.face_down, event + 1)
    };
    match cycle.len() {
        1 => DeadlockKind::UnderOwnPredecessor,
        _ if has_knot && is_one_suit => DeadlockKind::KnotWithinSuit,
        _ if cycle.iter().any(is_hidden) => DeadlockKind::HiddenChain,
        _ if has_knot => DeadlockKind::KnotAcrossSuits,
        2 if is_one_suit => DeadlockKind::CrossedWithinSuit,
        2 => DeadlockKind::CrossedSuits,
        _ => DeadlockKind::Ring,
    }
}

/// Kings are left out: one waits for any column to empty, so a deadlock with a king takes in most of the table.
fn smallest(waits: &Waits) -> Option<Cycle> {
    let allowed = largest(waits, waits.pending & !waits.kings & ((1 << CARDS) - 1));
    let mut search = Search { waits, allowed, chosen: Vec::new(), best: None, effort: EFFORT };
    for first in each(allowed) {
        search.close(1 << first, 1 << first, 1 << first);
        search.allowed &= !(1 << first);
    }
    search.best
}

/// All the deadlocks among these events, together. The search finds one in there without going back.
fn largest(waits: &Waits, mut events: u64) -> u64 {
    loop {
        let before = events;
        for event in each(before) {
            if waits.obstacles(event).iter().all(|obstacle| obstacle.until & !events != 0) {
                events &= !(1 << event);
            }
        }
        if events == before {
            return events;
        }
    }
}

/// Branch and bound over the choice of an obstacle for each event.
struct Search<'a> {
    waits: &'a Waits,
    allowed: u64,
    chosen: Cycle,
    best: Option<Cycle>,
    effort: u32,
}

impl Search<'_> {
    /// Of `members`, those in `open` have no obstacle yet, and those in `newest` came last.
    fn close(&mut self, members: u64, open: u64, newest: u64) {
        if let Some(best) = &self.best {
            self.effort = self.effort.saturating_sub(1);
            if members.count_ones() as usize >= best.len() || self.effort == 0 {
                return;
            }
        }
        let Some(event) = each(newest).chain(each(open)).next() else { return self.best = Some(self.chosen.clone()) };
        let obstacles = self.waits.obstacles(event);
        let within = obstacles.iter().find(|obstacle| obstacle.until & !members == 0);
        for &obstacle in within.map_or(obstacles, std::slice::from_ref) {
            let new = obstacle.until & !members;
            if new & !self.allowed == 0 {
                self.chosen.push((event, obstacle));
                self.close(members | new, open & !(1 << event) | new, new);
                self.chosen.pop();
            }
        }
    }
}
