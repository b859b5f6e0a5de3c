//! A loss in Creepy Crawly: a list of nogoods, of which the deal matches the last.
//!
//! A nogood is a pattern that no moment of a win matches. A win has every event, so after such a moment one of the
//! pattern's future events would be the first to happen. Each of them must be barred, or lead to an earlier nogood.
//!
//! Under `discard=never` a win is thought to go on, with its suits leaving at the very end. So no suit leaves while a card
//! has yet to reach its target or to be dealt; and none ever does if there is not a column for each.

use serde::{Deserialize, Serialize};

use super::layout::{Base, CARDS, DEALT, Event, Known, Pattern, Start, suit_left};
use super::{Checkpoint, Flaw, demand, lists};
use winnable_core::position::Position;
use winnable_core::rules::{Discard, Family, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nogood {
    pub pattern: Pattern,
    /// An answer to each question of [`follow`], in order: the number of an earlier nogood, or none.
    #[serde(deserialize_with = "lists::list")]
    pub witnesses: Vec<Option<u32>>,
}

impl Nogood {
    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Nogood>() + lists::bytes_of::<Option<u32>>(self.witnesses.len())
    }
}

/// Returns the number of nogoods.
pub(super) fn check(nogoods: &[Nogood], position: &Position, watch: Checkpoint<'_>) -> Result<u64, Flaw> {
    // A nogood allows the deal at any moment, so it is one under `deal_when_stuck` too, which only forbids moves.
    let Variant { deal_on_empty: _, deal_when_stuck: _, discard, runs_keep_suit: _, between_foundations: _ } =
        position.rules().variant();
    let applies = position.rules().family() == Family::Crawly && discard != Discard::Cards;
    demand!(applies, "nogoods prove nothing in {}", position.game());
    let start = Start::new(position);
    let is_reached = nogoods.last().is_some_and(|last| start.facts.implies(&last.pattern));
    demand!(is_reached, "the deal itself does not match the last nogood");
    for (number, Nogood { pattern, witnesses }) in nogoods.iter().enumerate() {
        watch(0)?;
        let mut witnesses = witnesses.iter();
        let is_lost = |next: &Pattern| match witnesses.next()? {
            Some(earlier) => next.implies(&nogoods[..number].get(*earlier as usize)?.pattern).then_some(true),
            None => Some(false),
        };
        demand!(follow(&start, pattern, is_lost).is_some(), "nogood {number} has a way out");
    }
    Ok(nogoods.len() as u64)
}

/// Succeeds if the pattern is a nogood. `is_lost` is asked about each pattern that it leads to: `true` if that is
/// within an earlier nogood, `false` to have it split into cases, and `None` to give up.
pub fn follow(start: &Start, pattern: &Pattern, mut is_lost: impl FnMut(&Pattern) -> Option<bool>) -> Option<()> {
    let known = Known { start, pattern };
    let is_well_formed = pattern.future != 0
        && pattern.future & pattern.past == 0
        && pattern.future & !start.facts.future == 0
        && start.kings.iter().all(|&king| !known.is_future(king) || known.is_future(suit_left(king)));
    is_well_formed.then_some(())?;
    for event in (0..=DEALT).filter(|&event| known.is_future(event) && !known.bars(event)) {
        let king = start.kings.iter().find(|&&king| suit_left(king) == event);
        let happened = king.map_or(0, |king| 1 << king) | 1 << event;
        let next = Pattern { past: pattern.past | happened, future: pattern.future & !happened, ..*pattern };
        match event {
            DEALT => known.deal(next, 0, &start.kings, known.most_spaces(), &mut is_lost)?,
            _ => is_lost(&next)?.then_some(())?,
        }
    }
    Some(())
}

impl Known<'_> {
    /// Whether the rules forbid the event at every moment that matches.
    fn bars(&self, event: Event) -> bool {
        let start = self.start;
        if event == DEALT {
            // A whole suit leaves before the player can deal.
            return start.suits_leave_unaided
                && start.kings.iter().any(|&king| {
                    let ace = king - start.span;
                    let is_whole = (ace..king).all(|card| self.is_past(card)) && self.top(ace) == Some(ace);
                    is_whole && !self.is_in_stock(ace) && self.is_future(suit_left(king))
                });
        }
        if event >= CARDS {
            let ace = 13 * (event - CARDS);
            let is_apart = (ace..ace + start.span).any(|card| self.is_future(card));
            let is_early =
                start.suits_stay && (self.pattern.future & start.before_the_end != 0 || start.lacks_columns());
            return is_early || is_apart || self.is_in_stock(ace) || self.cover(ace).is_some();
        }
        if self.is_face_down(event) || self.is_in_stock(event) {
            return true;
        }
        if start.is_king(event) {
            return self.most_spaces() == 0;
        }
        // A card of the stock that lands on its target has its event just after the deal.
        let (target, is_dealt) = (event + 1, start.stock.contains(&event));
        let is_covered = self.cover(target).is_some_and(|cover| cover != event || !is_dealt);
        is_covered || self.is_in_stock(target) || self.lies_above(target, event)
    }

    /// Goes through the ways in which the stock can land, from `column` on, until each is known to be lost.
    ///
    /// A column whose first card has moved holds one of `kings` at its foot, or is one of the `spaces`.
    fn deal(
        &self,
        next: Pattern,
        column: usize,
        kings: &[Event],
        spaces: usize,
        is_lost: &mut impl FnMut(&Pattern) -> Option<bool>,
    ) -> Option<()> {
        if is_lost(&next)? {
            return Some(());
        }
        let card = *self.start.stock.get(column)?;
        let mut land = |base: Option<Base>, kings: &[Event], spaces| {
            let mut next = next;
            next.landed[column] = base;
            // Such a card's event may be taken to come before or after any other's. So it is both past and future.
            next.past |= u64::from(!self.start.is_king(card) && base == Some(Base::Card(card + 1))) << card;
            self.deal(next, column + 1, kings, spaces, is_lost)
        };
        match self.start.feet[column] {
            Some(foot) if self.is_future(foot) => land(self.top(foot).map(Base::Card), kings, spaces),
            Some(foot) if !self.is_past(foot) => land(None, kings, spaces),
            _ => {
                let may_have_shifted = |&&king: &&Event| !self.is_future(king) && !self.is_past(suit_left(king));
                for &king in kings.iter().filter(may_have_shifted) {
                    let others: Vec<Event> = kings.iter().copied().filter(|&other| other != king).collect();
                    land(self.top(king).map(Base::Card), &others, spaces)?;
                }
                if spaces > 0 { land(Some(Base::Floor), kings, spaces - 1) } else { Some(()) }
            }
        }
    }
}
