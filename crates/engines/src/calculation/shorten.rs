//! Short wins, by rollouts that follow the relaxation of `bound`. It never shows that a length is impossible.
//!
//! A rollout first walks through a random win of the relaxation, which says which cards go straight up, and to which slots.
//! It then plays backwards, to find slots and piles for the cards that wait. Nearly every deal has a real win as short as the
//! relaxation's.

use super::bound::Detours;
use super::setup::{MAX_FOUNDATIONS, MAX_PILES, Setup};
use super::slots::{MOST_SLOTS, Plan, Route, Slots, bits};
use crate::engine::Gap;
use crate::search::Budget;
use winnable_core::random::Random;

/// A card costs this much for the root of the cards that it shuts out of its pile, times those that arrive after it.
const WASTE: u32 = 20;
const NOISE: usize = 100;

struct Rollout<'a> {
    deal: &'a Setup,
    slots: &'a Slots,
    /// By rank: its cards, a bit each in order of arrival.
    copies: [u64; 16],
    random: Random,
}

/// Which cards go straight up.
struct Schedule {
    cards: u64,
    slots: u64,
    /// By slot: the card that goes straight to it or else to the nearest above it, if any. It must be filled by then.
    deadlines: [u8; MOST_SLOTS],
}

/// Makes rollouts until the gap is closed or the budget is spent. Each card of each counts as a node.
pub(super) fn shorten(deal: &Setup, slots: &Slots, detours: &Detours, gap: &Gap<'_>, seed: u64, budget: Budget<'_>) {
    let mut copies = [0; 16];
    (0..).zip(deal.arrivals()).for_each(|(card, &rank)| copies[usize::from(rank)] |= 1 << card);
    let random = Random::new(seed ^ u64::from(gap.next_attempt()) << 32);
    let (mut rollout, mut meter) = (Rollout { deal, slots, copies, random }, budget.meter());
    loop {
        let lengths = gap.lengths();
        if lengths.is_empty() || meter.charge(deal.cards as u32).is_err() {
            return;
        }
        let least = u32::from(detours.at(deal.laid, |foundation| deal.left[foundation])) + deal.cards as u32;
        let length = lengths.start + (rollout.random.below(2) * rollout.random.below(lengths.len())) as u32;
        let schedule = rollout.schedule(detours, length.saturating_sub(least) as u8);
        if let Some(plan) = rollout.route(&schedule) {
            gap.offer(slots.carry_out(deal, &plan));
        }
    }
}

/// The first `count` cards.
fn first(count: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - count as u32)
}

impl Rollout<'_> {
    /// A win of the relaxation with at most `slack` more detours than it needs.
    fn schedule(&mut self, detours: &Detours, mut slack: u8) -> Schedule {
        let (deal, mut schedule) = (self.deal, Schedule { cards: 0, slots: 0, deadlines: [MOST_SLOTS as u8; _] });
        let (mut left, mut card) = (deal.left, deal.laid);
        while card < deal.cards {
            let cost = |card, left: &[u8; MAX_FOUNDATIONS]| detours.at(card, |foundation| left[foundation]);
            // The slack is spread over the deal.
            let (now, is_free) = (cost(card, &left), self.random.below(deal.cards - card) < slack.into());
            let (mut chosen, mut choices) = (None, 0);
            let mut offer = |cost: u8, choice| {
                if cost <= now + u8::from(is_free) {
                    choices += 1;
                    chosen = if self.random.below(choices) == 0 { Some((cost, choice)) } else { chosen };
                }
            };
            offer(cost(card + 1, &left) + 1, (None, true));
            for foundation in (0..deal.foundations).filter(|&foundation| left[foundation] > 0) {
                let mut after = left;
                after[foundation] -= 1;
                offer(cost(card, &after), (Some(foundation), false));
                if deal.wanted[foundation][usize::from(left[foundation])] == deal.arrivals()[card] {
                    offer(cost(card + 1, &after), (Some(foundation), true));
                }
            }
            let (cost, (foundation, is_dealt)) = chosen.expect("some move keeps to the fewest detours");
            slack -= cost.saturating_sub(now);
            if let Some(foundation) = foundation {
                let lowest = usize::from(self.slots.first[foundation]);
                let slot = lowest + usize::from(deal.left[foundation] - left[foundation]);
                left[foundation] -= 1;
                if is_dealt {
                    schedule.deadlines[lowest..=slot].iter_mut().for_each(|by| *by = (card as u8).min(*by));
                    (schedule.cards, schedule.slots) = (schedule.cards | 1 << card, schedule.slots | 1 << slot);
                }
            }
            card += usize::from(is_dealt);
        }
        schedule
    }

    /// Takes the cards off the foundations again. A pile takes only a card that arrived after all of its own.
    fn route(&mut self, schedule: &Schedule) -> Option<Plan> {
        let (deal, slots, mut plan) = (self.deal, self.slots, [Route::default(); _]);
        let lowest =
            (0..deal.foundations).filter(|&at| deal.left[at] > 0).fold(0, |set, at| set | 1 << slots.first[at]);
        let (mut built, mut filled, mut piles) = (first(deal.cards), first(deal.cards), [0_u64; MAX_PILES]);
        while let Some(last) = built.checked_ilog2().map(|last| last as usize) {
            // The cards that arrived later are back in the stock.
            piles.iter_mut().for_each(|pile| *pile &= first(deal.laid.max(last)));
            let tops = filled & !((filled & !lowest) >> 1);
            let straight = bits(tops & schedule.slots).find(|&slot| usize::from(schedule.deadlines[slot]) == last);
            let (card, route) = match straight {
                Some(slot) => (last, Route { slot: slot as u8, pile: 0 }),
                None => self.choose(schedule, tops, built, filled, &piles)?,
            };
            piles[usize::from(route.pile)] |= u64::from(straight.is_none()) << card;
            (plan[card], built, filled) = (route, built ^ 1 << card, filled ^ 1 << route.slot);
        }
        Some(plan)
    }

    /// A waiting card for one of the top slots, with the pile that it fits most closely.
    fn choose(
        &mut self,
        schedule: &Schedule,
        tops: u64,
        built: u64,
        filled: u64,
        piles: &[u64],
    ) -> Option<(usize, Route)> {
        let (deal, waiting, mut best) = (self.deal, built & !schedule.cards, None);
        for slot in bits(tops & !schedule.slots) {
            let rank = usize::from(self.slots.rank[slot]);
            let others = self.slots.of_rank[rank] & filled & !schedule.slots & !(1 << slot);
            for card in bits(self.copies[rank] & waiting) {
                let (twins, by) = (self.copies[rank] & waiting ^ 1 << card, |slot: usize| schedule.deadlines[slot]);
                let is_served = |other: usize| {
                    let due = bits(others).filter(|&third| by(third) <= by(other)).count();
                    (twins & first(by(other).into())).count_ones() as usize >= due
                };
                let pile = match (card < deal.laid).then(|| deal.starting_piles().nth(card)).flatten() {
                    Some(own) => {
                        Some(own).filter(|&own| piles[own].count_ones() as usize == card - deal.laid_before(own))
                    }
                    None => (0..deal.piles).filter(|&pile| piles[pile] >> card == 0).max_by_key(|&pile| piles[pile]),
                };
                let Some(pile) = pile.filter(|&pile| piles[pile] >> card == 0 && bits(others).all(is_served)) else {
                    continue;
                };
                let shut_out = waiting & first(card) & !first(64 - piles[pile].leading_zeros() as usize);
                let waste = (WASTE * WASTE * shut_out.count_ones() * ((built >> card).count_ones() - 1)).isqrt();
                let cost = waste as usize + self.random.below(NOISE);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, (card, Route { slot: slot as u8, pile: pile as u8 })));
                }
            }
        }
        best.map(|(_, choice)| choice)
    }
}
