//! The rules of Calculation as clauses. If a position can be won, some win makes a literal of each clause true.

use super::Literal;
use winnable_core::cards::Rank;
use winnable_core::position::Position;

type Say<'a> = &'a mut dyn FnMut(&[Literal]);

/// The rank of each card and of each slot. A valid position has as many of the one as of the other, rank by rank.
struct Ranks {
    cards: Vec<Rank>,
    slots: Vec<Rank>,
}

impl Ranks {
    fn cards_for(&self, slot: usize) -> Vec<usize> {
        (0..self.cards.len()).filter(|&card| self.cards[card] == self.slots[slot]).collect()
    }

    fn slots_for(&self, card: usize) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(move |&slot| self.cards[card] == self.slots[slot])
    }
}

pub fn state(position: &Position, naming: &[u8], say: Say<'_>) {
    let laid = position.columns().iter().flat_map(|pile| &pile.cards);
    let cards = laid.chain(position.stock()).map(|card| card.rank()).collect();
    let mut slots = Vec::new();
    for (foundation, &top) in position.foundations().iter().enumerate() {
        let (first, mut top) = (slots.len(), top);
        while let Some(next) = position.rules().next_on_foundation(foundation, top) {
            slots.push(next);
            top = next;
        }
        (first + 1..slots.len()).for_each(|slot| say(&[Literal::sooner(slot - 1, slot)]));
    }
    let ranks = Ranks { cards, slots };
    matching(&ranks, say);
    piles(position, &ranks, say);
    names(position, naming, say);
    time(ranks.slots.len(), say);
    stacking(&ranks, say);
}

/// Each card fills one slot of its rank, and each slot takes one card, after that has arrived.
fn matching(ranks: &Ranks, say: Say<'_>) {
    for card in 0..ranks.cards.len() {
        exactly_one(&ranks.slots_for(card).map(|slot| Literal::fills(card, slot)).collect::<Vec<_>>(), say);
    }
    for slot in 0..ranks.slots.len() {
        let mut before: Option<Literal> = None;
        for card in ranks.cards_for(slot) {
            let [fills, claimed] = [Literal::fills(card, slot), Literal::claimed_by(card, slot)];
            say(&[!fills, claimed]);
            say(&[&[!claimed, fills], before.as_slice()].concat());
            say(&[&[Literal::waits_for(card, slot)], before.as_slice()].concat());
            if let Some(before) = before.replace(claimed) {
                say(&[!before, claimed]);
                say(&[!before, !fills]);
            }
        }
        say(before.as_slice());
    }
}

/// Each card passes over one pile. One that starts on a pile passes over that, and is there before any slot is filled.
fn piles(position: &Position, ranks: &Ranks, say: Say<'_>) {
    let (slots, piles) = (ranks.slots.len(), position.columns().len());
    let laid = position.columns().iter().enumerate().flat_map(|(pile, column)| column.cards.iter().map(move |_| pile));
    for (card, pile) in laid.enumerate() {
        ranks.slots_for(card).for_each(|slot| say(&[!Literal::fills(card, slot), Literal::on_pile(pile, slot)]));
        (0..slots).for_each(|slot| say(&[Literal::waits_for(card, slot)]));
    }
    for a in 0..slots {
        exactly_one(&(0..piles).map(|pile| Literal::on_pile(pile, a)).collect::<Vec<_>>(), say);
        for b in 0..a {
            let ab = Literal::together(a, b);
            (0..piles).for_each(|pile| say(&[!Literal::on_pile(pile, a), !Literal::on_pile(pile, b), ab]));
            // With two piles, three cards make one pair that is together, or three.
            for c in (0..b).filter(|_| piles == 2) {
                let (ac, bc) = (Literal::together(a, c), Literal::together(b, c));
                [[ab, ac, bc], [ab, !ac, !bc], [!ab, ac, !bc], [!ab, !ac, bc]].iter().for_each(|clause| say(clause));
            }
        }
    }
}

/// Piles that start empty can swap names. So in some win, going down any list of slots, each such pile is used only
/// after the one to its left.
fn names(position: &Position, naming: &[u8], say: Say<'_>) {
    let piles = position.columns();
    let empty: Vec<usize> = (0..piles.len()).filter(|&pile| piles[pile].cards.is_empty()).collect();
    for pair in empty.windows(2) {
        for (count, &slot) in naming.iter().enumerate() {
            let earlier = naming[..count].iter().map(|&earlier| Literal::on_pile(pair[0], earlier.into()));
            say(&earlier.chain([!Literal::on_pile(pair[1], slot.into())]).collect::<Vec<_>>());
        }
    }
}

/// Arrivals and fillings happen one after another.
fn time(count: usize, say: Say<'_>) {
    for a in 0..count {
        (1..count).for_each(|card| say(&[!Literal::waits_for(card, a), Literal::waits_for(card - 1, a)]));
        for b in (0..count).filter(|&b| b != a) {
            let ab = Literal::sooner(a, b);
            (0..count).for_each(|card| say(&[!Literal::waits_for(card, a), !ab, Literal::waits_for(card, b)]));
            (0..a)
                .filter(|&c| b < a && c != b)
                .for_each(|c| say(&[!ab, !Literal::sooner(b, c), Literal::sooner(a, c)]));
        }
    }
}

/// If `upper`'s card is one of those from `first` to `last`, and `lower`'s card came before them all and outwaits them
/// on the same pile, then it is covered, and cannot go up sooner.
fn stacking(ranks: &Ranks, say: Say<'_>) {
    let cards: Vec<_> = (0..ranks.slots.len()).map(|slot| ranks.cards_for(slot)).collect();
    let claimed_before = |card: usize, slot: usize| {
        cards[slot].iter().rfind(|&&earlier| earlier < card).map(|&earlier| Literal::claimed_by(earlier, slot))
    };
    for upper in 0..cards.len() {
        for (&first, lower) in cards[upper].iter().flat_map(|first| (0..cards.len()).map(move |lower| (first, lower))) {
            let Some(came_before) = claimed_before(first, lower).filter(|_| lower != upper) else { continue };
            for &last in cards[upper].iter().filter(|&&last| last >= first) {
                let mut clause =
                    vec![!Literal::claimed_by(last, upper), !came_before, !Literal::waits_for(last, lower)];
                clause.extend([!Literal::together(upper, lower), Literal::sooner(upper, lower)]);
                clause.extend(claimed_before(first, upper));
                say(&clause);
            }
        }
    }
}

fn exactly_one(literals: &[Literal], say: Say<'_>) {
    for (count, &one) in literals.iter().enumerate() {
        literals[..count].iter().for_each(|&other| say(&[!one, !other]));
    }
    say(literals);
}
