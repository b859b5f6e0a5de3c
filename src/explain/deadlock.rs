//! Creepy Crawly's deadlocks: cards that each wait for another of them, so that none can be the first to move.

use std::fmt::Write;

use super::waits::{Kind, Obstacle, Waits, card, each};
use super::{Reason, list};
use winnable_check::layout::{CARDS, Event, has};

/// Once it has a deadlock, the search for a smaller one gives up after this many steps.
const EFFORT: u32 = 2000;

/// Each event with its obstacle, in the order in which one leads to the next.
type Deadlock = Vec<(Event, Obstacle)>;

pub(super) fn reason(waits: &Waits) -> Option<Reason> {
    let deadlock = smallest(waits)?;
    let (mut words, mut cards) = (String::with_capacity(64 * deadlock.len()), 0);
    for (index, &(event, obstacle)) in deadlock.iter().enumerate() {
        words += if index == 0 { "" } else { "; " };
        tell(&mut words, waits, event, obstacle).expect("a string takes any text");
        cards |= 1 << event | u64::from(obstacle.kind != Kind::FaceDown) << (event + 1);
    }
    words.extend([" (", kind(waits, &deadlock), ")"]);
    let marked = each(cards).map(|card| waits.slot(card)).collect();
    Some(Reason { words, marked })
}

fn tell(out: &mut String, waits: &Waits, event: Event, Obstacle { kind, until }: Obstacle) -> std::fmt::Result {
    let (subject, first) = (card(event), card(until.trailing_zeros() as Event));
    match kind {
        Kind::FaceDown => write!(out, "{subject} lies face down under {first}"),
        Kind::TargetCovered => {
            let how = if has(waits.face_down, event + 1) { "face down " } else { "" };
            let itself = if first == subject { " itself" } else { "" };
            write!(out, "{subject} needs {}, which lies {how}under {first}{itself}", card(event + 1))
        }
        Kind::Knot => {
            let links = list(each(until).map(card), "or");
            write!(out, "{subject} needs {}, which it would carry along until {links} moves", card(event + 1))
        }
        Kind::NoSpace | Kind::Unfinished | Kind::Undealt => unreachable!("no card of a deadlock waits so"),
    }
}

/// Five of these are the kinds in Jim Scott's "Analysis of the Creepy Crawly Solitaire Game" (2015).
fn kind(waits: &Waits, deadlock: &Deadlock) -> &'static str {
    let has_knot = deadlock.iter().any(|(_, obstacle)| obstacle.kind == Kind::Knot);
    let is_one_suit = deadlock.iter().all(|&(event, _)| event / 13 == deadlock[0].0 / 13);
    let is_hidden = |&(event, obstacle): &(Event, Obstacle)| {
        obstacle.kind == Kind::FaceDown || obstacle.kind == Kind::TargetCovered && has(waits.face_down, event + 1)
    };
    match deadlock.len() {
        1 => "a hidden card under its own predecessor",
        _ if has_knot && is_one_suit => "a knot within one suit",
        _ if deadlock.iter().any(is_hidden) => "a chain through hidden cards",
        _ if has_knot => "a knot across suits",
        2 if is_one_suit => "a crossed pair within a suit",
        2 => "a crossed pair of two suits",
        _ => "a ring of face-up cards",
    }
}

/// Kings are left out: one waits for any column to empty, so a deadlock with a king takes in most of the table.
fn smallest(waits: &Waits) -> Option<Deadlock> {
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
    chosen: Deadlock,
    best: Option<Deadlock>,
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
