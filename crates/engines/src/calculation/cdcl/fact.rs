//! The statements about a win that the search reasons with. Each is about one slot and the card that fills it.

use std::ops::Not;

/// A statement with its slot left open. Its truth for all slots at once is one word.
///
/// ```text
///  bits 9..7: kind | 6..1: a card, a slot or a pile | 0: negated
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FactRow(u16);

pub(super) const ROWS: usize = 5 * 128 + 32;

/// A statement about one slot.
///
/// ```text
///  bits 15..6: row | 5..0: slot
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact(pub(super) u16);

/// Something that happens in a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// This card leaves the stock.
    Arrival(u8),
    /// This slot is filled.
    Filling(u8),
}

impl FactRow {
    const fn new(kind: usize, index: usize) -> FactRow {
        FactRow((kind << 7 | (index % 64) << 1) as u16)
    }

    /// The slot is still empty when this card arrives.
    pub(super) const fn waits_for(card: usize) -> FactRow {
        FactRow::new(0, card)
    }

    /// The slot is filled later than this one.
    pub(super) const fn later_than(slot: usize) -> FactRow {
        FactRow::new(1, slot)
    }

    /// This card fills the slot.
    pub(super) const fn filled_by(card: usize) -> FactRow {
        FactRow::new(2, card)
    }

    /// The slot, which is of this card's rank, is filled by it or by an earlier card.
    pub(super) const fn claimed_by(card: usize) -> FactRow {
        FactRow::new(3, card)
    }

    /// The slot's card and this slot's pass over the same pile.
    pub(super) const fn together_with(slot: usize) -> FactRow {
        FactRow::new(4, slot)
    }

    /// The slot's card passes over this pile, if only for a moment.
    pub(super) const fn on_pile(pile: usize) -> FactRow {
        FactRow::new(5, pile)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) const fn of(self, slot: usize) -> Fact {
        Fact(self.0 << 6 | slot as u16)
    }
}

impl Fact {
    /// That `first` happens before `second`; `None` where that goes without saying. Of the two ways to say it of two
    /// slots, this is the only one that is used.
    #[inline]
    pub(super) fn before(first: Event, second: Event) -> Option<Fact> {
        match (first, second) {
            (Event::Arrival(card), Event::Filling(slot)) => Some(FactRow::waits_for(card.into()).of(slot.into())),
            (Event::Filling(slot), Event::Arrival(card)) => Some(!FactRow::waits_for(card.into()).of(slot.into())),
            (Event::Filling(one), Event::Filling(other)) if one != other => {
                Some(Fact::sooner(one.into(), other.into()))
            }
            _ => None,
        }
    }

    /// That one slot is filled before another.
    #[inline]
    pub(super) fn sooner(first: usize, second: usize) -> Fact {
        let fact = FactRow::later_than(first.min(second)).of(first.max(second));
        if first < second { fact } else { !fact }
    }

    /// That two slots' cards share a pile. Of the two ways to say it, this is the only one that is used.
    #[inline]
    pub(super) fn together(one: usize, other: usize) -> Fact {
        FactRow::together_with(one.min(other)).of(one.max(other))
    }

    /// The two slots that this fact puts together or apart, if it is of that kind.
    #[inline]
    pub(super) fn pair(self) -> Option<(usize, usize)> {
        (self.kind() == 4).then(|| (self.subject(), self.slot()))
    }

    /// Which of the constructors of [`FactRow`] made it, in their order.
    pub(crate) const fn kind(self) -> usize {
        self.0 as usize >> 13
    }

    /// The card, slot or pile that its row is about.
    pub(crate) const fn subject(self) -> usize {
        self.0 as usize >> 7 & 63
    }

    pub(crate) const fn is_negation(self) -> bool {
        self.0 & 64 != 0
    }

    /// The two events that this fact puts in order, if it is of that kind.
    #[inline]
    pub(super) fn events(self) -> Option<(Event, Event)> {
        let (index, slot) = (self.subject() as u8, Event::Filling(self.slot() as u8));
        let other = match self.kind() {
            0 => Event::Arrival(index),
            1 => Event::Filling(index),
            _ => return None,
        };
        Some(if self.is_negation() { (slot, other) } else { (other, slot) })
    }

    pub(super) const fn row(self) -> FactRow {
        FactRow(self.0 >> 6)
    }

    pub(crate) const fn slot(self) -> usize {
        (self.0 & 63) as usize
    }

    pub(super) const fn bit(self) -> u64 {
        1 << self.slot()
    }

    /// The same for a fact and its negation, and below `32 * ROWS`.
    pub(super) const fn variable(self) -> usize {
        (self.0 as usize >> 7) << 6 | self.slot()
    }
}

impl Not for FactRow {
    type Output = FactRow;

    fn not(self) -> FactRow {
        FactRow(self.0 ^ 1)
    }
}

impl Not for Fact {
    type Output = Fact;

    fn not(self) -> Fact {
        Fact(self.0 ^ 64)
    }
}

/// A set of facts.
#[derive(Clone, Copy)]
pub(super) struct Facts([u64; ROWS]);

impl Facts {
    pub(super) const NONE: Facts = Facts([0; ROWS]);

    #[inline(always)]
    pub(super) fn has(&self, fact: Fact) -> bool {
        self[fact.row()] & fact.bit() != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, fact: Fact) {
        self[fact.row()] |= fact.bit();
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, fact: Fact) {
        self[fact.row()] &= !fact.bit();
    }
}

impl std::ops::Index<FactRow> for Facts {
    type Output = u64;

    #[inline(always)]
    fn index(&self, row: FactRow) -> &u64 {
        &self.0[row.index()]
    }
}

impl std::ops::IndexMut<FactRow> for Facts {
    #[inline(always)]
    fn index_mut(&mut self, row: FactRow) -> &mut u64 {
        &mut self.0[row.index()]
    }
}
