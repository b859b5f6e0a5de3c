//! What waits for what in a position of Creepy Crawly.

use smallvec::SmallVec;

use winnable_check::layout::{CARDS, DEALT, Event, has, moved, suit_left};
use winnable_core::cards::{Card, Rank, Suit};
use winnable_core::position::Position;
use winnable_core::position::partial::Slot;

const EVENTS: usize = DEALT as usize + 1;

/// Something that bars an event until one of some others has happened.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) kind: Kind,
    pub(super) until: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    FaceDown,
    TargetBuried,
    /// The target is among the cards that would move with the card.
    Knot,
    NoSpace,
    /// A suit cannot leave before this card moves.
    Unfinished,
    Undealt,
}

pub(super) struct Waits {
    /// The events still to come. A king's is its next shift, which a win can do without.
    pub(super) pending: u64,
    pub(super) kings: u64,
    pub(super) face_down: u64,
    stock: u64,
    slots: [Slot; CARDS as usize],
    obstacles: [SmallVec<[Obstacle; 2]>; EVENTS],
}

/// The members of a set, lowest first.
pub(super) fn each(mut events: u64) -> impl Iterator<Item = Event> {
    std::iter::from_fn(move || {
        let lowest = (events != 0).then(|| events.trailing_zeros() as Event);
        events &= events.wrapping_sub(1);
        lowest
    })
}

pub(super) fn card(event: Event) -> Card {
    Card::new(Rank::of(u32::from(event % 13) + 1), Suit::ALL[usize::from(event / 13)])
}

impl Waits {
    pub(super) fn of(position: &Position) -> Waits {
        let (mut waits, span) = (Waits::without_kings(position), position.rules().ranks() as Event - 1);
        for king in each(waits.kings) {
            waits.find_obstacles(position, king);
            let (suit, ace) = (suit_left(king), king - span);
            waits.pending |= 1 << suit;
            for card in each(waits.pending & ((1 << king) - (1 << ace))) {
                waits.add(suit, Kind::Unfinished, 1 << card);
            }
            waits.must_open(position, suit, ace, Kind::Unfinished);
        }
        waits
    }

    /// With no obstacles for the kings, and no events for the suits.
    pub(super) fn without_kings(position: &Position) -> Waits {
        let (slots, obstacles) = ([Slot::Stock(0); _], std::array::from_fn(|_| SmallVec::new()));
        let mut waits = Waits { pending: 0, kings: 0, face_down: 0, stock: 0, slots, obstacles };
        for (index, &card) in position.stock().iter().enumerate() {
            waits.slots[usize::from(moved(card))] = Slot::Stock(index);
            waits.stock |= 1 << moved(card);
            waits.pending |= 1 << moved(card) | 1 << DEALT;
        }
        for (column, cards) in position.columns().iter().enumerate() {
            for (depth, &card) in cards.cards.iter().enumerate() {
                let is_on_target = depth > cards.face_down && card.is_just_below(cards.cards[depth - 1]);
                waits.slots[usize::from(moved(card))] = Slot::Column { column, depth };
                waits.pending |= u64::from(!is_on_target) << moved(card);
                waits.face_down |= u64::from(depth < cards.face_down) << moved(card);
            }
        }
        let span = position.rules().ranks() as Event - 1;
        waits.kings = (0..4).fold(0, |kings, suit| kings | 1 << (13 * suit + span)) & waits.pending;
        for card in each(waits.pending & !waits.kings & !(1 << DEALT)) {
            waits.find_obstacles(position, card);
        }
        waits
    }

    /// Keeps what holds wherever these cards lie. They cease to be events, so no deadlock can rest on an obstacle that
    /// one of them would lift; and nothing is known of what covers a target that is one of them.
    pub(super) fn forgetting(mut self, unseen: &[Card]) -> Waits {
        let unseen = unseen.iter().fold(0_u64, |set, &card| set | 1 << moved(card));
        self.pending &= !unseen;
        for card in each(unseen >> 1) {
            self.obstacles[usize::from(card)].retain(|obstacle| obstacle.kind == Kind::FaceDown);
        }
        self
    }

    fn find_obstacles(&mut self, position: &Position, card: Event) {
        if has(self.face_down | self.stock, card) {
            self.must_open(position, card, card, Kind::FaceDown);
        }
        if has(self.kings, card) {
            // A king that stands at a foot keeps some column until its suit leaves.
            let frees = |foot| 1 << if has(self.kings, foot) { suit_left(foot) } else { foot };
            let mut feet = position.columns().iter().map(|column| column.cards.first());
            if let Some(until) = feet.try_fold(0, |until, foot| Some(until | frees(moved(*foot?)))) {
                self.add(card, Kind::NoSpace, until);
            }
            return;
        }
        self.must_open(position, card, card + 1, Kind::TargetBuried);
        if let (Slot::Column { column, depth: low }, Slot::Column { column: other, depth: high }) =
            (self.slot(card), self.slot(card + 1))
            && column == other
            && low < high
        {
            let between = &position.columns()[column].cards[low + 1..=high];
            self.add(card, Kind::Knot, between.iter().fold(0, |until, &link| until | self.ways_to_go(moved(link))));
        }
    }

    /// `event` waits until `card` is dealt, or until what lies on it has gone.
    fn must_open(&mut self, position: &Position, event: Event, card: Event, kind: Kind) {
        match self.slot(card) {
            Slot::Stock(_) => self.add(event, Kind::Undealt, 1 << DEALT),
            Slot::Column { column, depth } => {
                if let Some(&cover) = position.columns()[column].cards.get(depth + 1) {
                    self.add(event, kind, self.ways_to_go(moved(cover)));
                }
            }
        }
    }

    fn ways_to_go(&self, card: Event) -> u64 {
        self.pending & 1 << card | u64::from(has(self.kings, card)) << suit_left(card)
    }

    fn add(&mut self, event: Event, kind: Kind, until: u64) {
        self.obstacles[usize::from(event)].push(Obstacle { kind, until });
    }

    pub(super) fn slot(&self, card: Event) -> Slot {
        self.slots[usize::from(card)]
    }

    pub(super) fn obstacles(&self, event: Event) -> &[Obstacle] {
        &self.obstacles[usize::from(event)]
    }

    /// The events that can have happened after no move, one move and so on, if no move did harm and any number could be
    /// made at once. It ends when there are no more.
    pub(super) fn rounds(&self) -> impl Iterator<Item = u64> {
        // A suit leaves by itself, and a card of the stock may land on its target.
        let without_a_move = self.stock & !self.kings | 0b1111 << CARDS;
        let freed = |done: u64, among: u64| {
            let is_free = |&event: &Event| self.obstacles(event).iter().all(|obstacle| obstacle.until & done != 0);
            each(self.pending & among & !done).filter(is_free).fold(done, |done, event| done | 1 << event)
        };
        std::iter::successors(Some(0), move |&before| {
            let (mut done, mut settled) = (freed(before, u64::MAX), before);
            while done != settled {
                (done, settled) = (freed(done, without_a_move), done);
            }
            (done != before).then_some(done)
        })
    }
}
