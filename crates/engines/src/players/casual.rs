//! A greedy player with noise. Grades rest on it, so a change here regrades deals.

use super::{Player, View};
use winnable_core::cards::Card;
use winnable_core::moves::{Move, Place};
use winnable_core::random::Random;

/// Each move's score is off by up to this much.
const NOISE: usize = 16;

/// A fallible player of any game, who takes what looks best at a glance and plans nothing.
#[derive(Clone, Debug)]
pub struct Casual {
    random: Random,
    noise: usize,
    /// It has decided to deal, and is filling the empty columns so that it may.
    wants_to_deal: bool,
}

impl Casual {
    /// The seed decides its slips.
    pub fn new(seed: u64) -> Casual {
        Casual { random: Random::new(seed), noise: NOISE, wants_to_deal: false }
    }

    pub(super) fn without_slips() -> Casual {
        Casual { noise: 0, ..Casual::new(0) }
    }

    fn best(&mut self, moves: &[Move], score: impl Fn(Move) -> Option<i32>) -> Option<Move> {
        let scored = moves.iter().filter_map(|&one| Some((score(one)? + self.random.below(self.noise) as i32, one)));
        scored.max_by_key(|&(score, _)| score).map(|(_, one)| one)
    }
}

impl Player for Casual {
    fn choose(&mut self, view: &View) -> Option<Move> {
        let moves = view.legal_moves();
        if view.rules().has_waste_piles() {
            // It takes no card off a foundation, as it could do that for ever.
            return self.best(moves, |one| (!matches!(one.from, Place::Foundation(_))).then(|| placing(view, one)));
        }
        if let Some(useful) = (!self.wants_to_deal).then(|| self.best(moves, |one| building(view, one))).flatten() {
            return Some(useful);
        }
        self.wants_to_deal = !moves.contains(&Move::DEAL);
        if self.wants_to_deal { self.best(moves, |one| filling(view, one)) } else { Some(Move::DEAL) }
    }
}

/// A move from column to column, as it looks.
struct Shift {
    card: Card,
    /// The face-up card that it leaves, if there is one.
    leaves: Option<Card>,
    face_down: usize,
    onto: Option<Card>,
}

impl Shift {
    fn of(view: &View, one: Move) -> Option<Shift> {
        let (Place::Column(from), Place::Column(to)) = (one.from, one.to) else { return None };
        let (face_down, cards) = view.column(from as usize);
        let (left, moved) = cards.split_at(cards.len() - one.count as usize);
        let onto = view.column(to as usize).1.last().copied();
        Some(Shift { card: moved[0], leaves: left.last().copied(), face_down, onto })
    }

    /// 2 on the next card of its suit, 1 on another of that rank, and otherwise 0.
    fn fit(&self, base: Option<Card>) -> i32 {
        let base = base.filter(|base| base.rank().number() == self.card.rank().number() + 1);
        base.map_or(0, |base| 1 + i32::from(base.suit() == self.card.suit()))
    }

    fn empties_column(&self) -> bool {
        self.leaves.is_none() && self.face_down == 0
    }
}

/// `None` unless cards leave, or come to fit better, or get off a card that they do not fit. So play never circles.
fn building(view: &View, one: Move) -> Option<i32> {
    let Some(shift) = Shift::of(view, one) else { return (one != Move::DEAL).then_some(1000) };
    let (before, after) = (shift.fit(shift.leaves), shift.fit(shift.onto));
    let is_progress = match shift.onto {
        Some(_) => after > before,
        None => !shift.empties_column() && (before == 0 || (before == 1 && !view.rules().moves_only_runs())),
    };
    let uncovers = if shift.leaves.is_none() { 12 - shift.face_down.min(6) as i32 } else { 0 };
    // High cards go first, while the cards that they need are still open.
    let rank = (26 * shift.card.rank().number() / view.rules().ranks()) as i32;
    is_progress.then_some(30 * after + uncovers + rank)
}

/// Into an empty column, if that will let a row be dealt, and so as to break up the least.
fn filling(view: &View, one: Move) -> Option<i32> {
    let shift =
        Shift::of(view, one).filter(|shift| view.stock() > 0 && shift.onto.is_none() && !shift.empties_column())?;
    Some(-30 * shift.fit(shift.leaves))
}

/// A card goes up if it can. Otherwise it goes on a card that will be wanted soon after it.
fn placing(view: &View, one: Move) -> i32 {
    let (Place::Column(pile), Some(card)) = (one.to, view.next_card()) else {
        return if one.from == Place::Stock { 1000 } else { 1100 };
    };
    let (rules, (_, cards)) = (view.rules(), view.column(pile as usize));
    let is_king = |card: Card| card.rank().number() == rules.ranks();
    // The last pile is kept for the kings.
    let for_kings = pile as usize + 1 == rules.columns();
    let Some(&under) = cards.last().filter(|_| !is_king(card)) else {
        return if for_kings == is_king(card) { 60 } else { 20 - 10 * cards.len() as i32 * i32::from(is_king(card)) };
    };
    let waits = |card: Card| {
        view.foundations().iter().enumerate().map(move |(foundation, &top)| {
            let next = |&rank: &_| rules.next_on_foundation(foundation, rank);
            std::iter::successors(next(&top), next).position(|rank| rank == card.rank()).map(|wait| wait as i32)
        })
    };
    let gaps = waits(card).zip(waits(under)).filter_map(|(card, under)| Some(under? - card?));
    let fit = gaps.map(|gap| if gap > 0 { 120 - 24 * gap.min(4) } else { 4 * gap }).max().unwrap_or(-20);
    fit - if for_kings && view.stock() > rules.ranks() as usize { 60 } else { 0 }
}
