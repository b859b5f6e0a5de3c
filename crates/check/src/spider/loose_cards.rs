//! Lemma (loose cards): once the stock is out, a position is lost if counting shows that its columns cannot be cleared.
//!
//! Split each column into runs. The first card of a run is its *head*, and the first move of a head *lifts* it. A card
//! is *loose* once it has been lifted, or its run is the last one left in its column and it is not the head. The loose
//! cards and each column's last head are *in reach*. A win lifts every head.
//!
//! A loose card lies on a card in reach of the next rank, which holds no other, or on a *floor*: that of a column whose
//! heads are all lifted. Picture the cards that have since gone to one foundation as a run too, with the foundation as
//! the floor of the highest. So the lifts made so far fix how many floors each rank needs at least, however the cards
//! lie. The lemma tries every order of lifts for which there are floors enough.

use ahash::{AHashMap, RandomState};
use indexmap::IndexSet;

use super::{Allowance, ByRank, MOST_COLUMNS, copies, rank, suit};
use crate::Flaw;
use winnable_core::cards::Card;
use winnable_core::position::{Column, Position};
use winnable_core::rules::{Discard, Rules};

/// With this many columns to spare, the lemma is given up.
const PLENTY: i32 = 3;

/// A stack, and how many cards follow its last head.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Runs {
    stack: u32,
    followers: u8,
}

/// The lifts made so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Dig {
    stacks: [u32; MOST_COLUMNS],
    /// Copies of each card, by suit.
    loose: [ByRank<u8>; 4],
}

/// Its verdicts are kept, as many positions come to the same lifts.
pub struct LooseCards {
    rules: Rules,
    king: usize,
    /// A *stack* is a column up to the head of its last run: that head, and the runs beneath. They are numbered from 1,
    /// and 0 is a column with no head left.
    stacks: IndexSet<(Card, Runs), RandomState>,
    may_win: AHashMap<Dig, bool>,
}

/// What the lifts so far leave to work with.
struct Room {
    /// Cards in reach, less the loose cards of the rank below. If that is not positive, one can be open only if one
    /// more of the rank below has a floor.
    surplus: ByRank<i32>,
    /// How many more cards of each rank could have a floor. Above the king: how many columns could be empty.
    room: ByRank<i32>,
    /// By suit: loose kings, less the whole suits that may have left under `discard=auto` or `manual`.
    kings: [i32; 4],
    /// Columns with no head, less the cards that need a floor.
    spare: i32,
}

impl LooseCards {
    pub fn new(rules: Rules) -> LooseCards {
        LooseCards { rules, king: rules.ranks() as usize, stacks: IndexSet::default(), may_win: AHashMap::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        // A map that is nearly full will soon hold its table and one twice the size at once.
        let (buckets, is_nearly_full) =
            (self.may_win.capacity() / 7 * 8, self.may_win.len() > self.may_win.capacity() / 8 * 7);
        (if is_nearly_full { 3 } else { 1 }) * buckets * (size_of::<(Dig, bool)>() + 1) + 64 * self.stacks.len()
    }

    pub fn runs(&mut self, column: &Column) -> Runs {
        let face_up = column.face_up().chunk_by(|&beneath, card| card.is_just_below(beneath));
        column.cards[..column.face_down].chunks(1).chain(face_up).fold(Runs::default(), |beneath, run| {
            let (index, _) = self.stacks.insert_full((run[0], beneath));
            Runs { stack: index as u32 + 1, followers: run.len() as u8 - 1 }
        })
    }

    /// `columns` are the position's own, in any order. The caller has `bytes` in use.
    pub fn holds(
        &mut self,
        position: &Position,
        columns: impl Iterator<Item = Runs>,
        (allowance, bytes): (&mut Allowance<'_>, usize),
    ) -> Result<bool, Flaw> {
        if !position.stock().is_empty() {
            return Ok(false);
        }
        let mut dig = Dig::default();
        columns.enumerate().for_each(|(column, runs)| self.uncover(&mut dig, column, runs));
        Ok(!self.may_win(dig, &copies(position), allowance, bytes)?)
    }

    /// `held` is what the position began with. The lifts give it back, so it need not be kept with a verdict.
    fn may_win(
        &mut self,
        mut dig: Dig,
        held: &[ByRank<u8>; 4],
        allowance: &mut Allowance<'_>,
        bytes: usize,
    ) -> Result<bool, Flaw> {
        let (choices, spare) = self.make_free_lifts(&mut dig, held);
        if spare >= PLENTY || choices == 0 {
            return Ok(spare >= PLENTY || dig.stacks == [0; MOST_COLUMNS]);
        }
        let mut name = dig;
        name.stacks.sort_unstable();
        if let Some(&may_win) = self.may_win.get(&name) {
            return Ok(may_win);
        }
        allowance.count_states(1)?;
        (allowance.watch)(bytes + self.bytes())?;
        let mut may_win = false;
        for column in (0..MOST_COLUMNS).filter(|column| choices >> column & 1 == 1) {
            let mut next = dig;
            self.lift(&mut next, column);
            may_win = may_win || self.may_win(next, held, allowance, bytes)?;
        }
        self.may_win.insert(name, may_win);
        Ok(may_win)
    }

    /// A lift from a card of the next rank brings a place into reach for the card that it loosens, and one from the
    /// floor frees a floor. Either leaves every later lift possible, so it is made at once.
    ///
    /// Returns a bit for each column that then has another kind of lift, and the columns to spare.
    fn make_free_lifts(&self, dig: &mut Dig, held: &[ByRank<u8>; 4]) -> (u32, i32) {
        loop {
            let (tally, mut choices, mut has_lifted) = (self.tally(dig, held), 0, false);
            for column in 0..self.rules.columns() {
                while let Some((head, beneath)) = self.top(dig.stacks[column])
                    && (self.may_shift(dig, &tally, head) || self.may_leave_singly(dig, held, head))
                {
                    let lies_on = self.top(beneath.stack).map(|(next, _)| rank(next) - usize::from(beneath.followers));
                    if lies_on.is_some_and(|place| place != rank(head) + 1) {
                        choices |= 1 << column;
                        break;
                    }
                    self.lift(dig, column);
                    has_lifted = true;
                }
            }
            if !has_lifted {
                return (choices, tally.spare);
            }
        }
    }

    fn top(&self, stack: u32) -> Option<(Card, Runs)> {
        stack.checked_sub(1).map(|index| self.stacks[index as usize])
    }

    fn heads(&self, dig: &Dig) -> impl Iterator<Item = Card> {
        dig.stacks.iter().filter_map(|&stack| Some(self.top(stack)?.0))
    }

    fn lift(&self, dig: &mut Dig, column: usize) {
        let (head, beneath) = self.top(dig.stacks[column]).expect("the column has a head");
        dig.loose[suit(head)][rank(head)] += 1;
        self.uncover(dig, column, beneath);
    }

    fn uncover(&self, dig: &mut Dig, column: usize, runs: Runs) {
        dig.stacks[column] = runs.stack;
        if let Some((head, _)) = self.top(runs.stack) {
            let followers = rank(head) - usize::from(runs.followers)..rank(head);
            dig.loose[suit(head)][followers].iter_mut().for_each(|copies| *copies += 1);
        }
    }

    fn tally(&self, dig: &Dig, held: &[ByRank<u8>; 4]) -> Room {
        let king = self.king;
        let loose: ByRank<i32> = std::array::from_fn(|rank| dig.loose.iter().map(|suit| i32::from(suit[rank])).sum());
        let (mut surplus, mut cleared) = (ByRank::default(), self.rules.columns() as i32);
        (1..=king).for_each(|rank| surplus[rank] = loose[rank] - loose[rank - 1]);
        for head in self.heads(dig) {
            surplus[rank(head)] += 1;
            cleared -= 1;
        }

        // A foundation is a floor for no rank above its reach, and only if it can have grown at all.
        let (mut reaching, mut kings) = (ByRank::<i32>::default(), dig.loose.map(|suit| i32::from(suit[king])));
        for ((held, loose), kings) in held.iter().zip(&dig.loose).zip(&mut kings) {
            if self.rules.discard() != Discard::Cards {
                *kings -= i32::from(loose[1..king].iter().copied().min().unwrap_or(held[king]));
                continue;
            }
            // A foundation with `behind` others after it has each card of which no more copies than that are left.
            for behind in 0..held[king] {
                let top = (1..=king).take_while(|&rank| held[rank] <= behind).count();
                let reach = (1..=king).take_while(|&rank| held[rank] - loose[rank] <= behind).count();
                reaching[reach] += i32::from(reach > top);
            }
        }

        // Hall's condition: the cards from any rank up need no more floors than serve that rank.
        let (mut room, mut spare) = ([cleared; _], cleared);
        for rank in (1..=king).rev() {
            let needed = if rank == king { kings.iter().map(|&n| n.max(0)).sum() } else { (-surplus[rank + 1]).max(0) };
            room[rank] = room[rank + 1] + reaching[rank] - needed;
            spare -= needed;
        }
        (2..=king + 1).for_each(|rank| room[rank] = room[rank].min(room[rank - 1]));
        Room { surplus, room, kings, spare }
    }

    /// Whether this head may go to another column or, if it is a king, leave with its suit. It needs a place or a
    /// floor, and its run must end in an open card: itself, or one of an unbroken sequence of loose cards of its suit.
    fn may_shift(&self, dig: &Dig, tally: &Room, head: Card) -> bool {
        let (high, loose) = (rank(head), &dig.loose[suit(head)]);
        let low = high - loose[1..high].iter().rev().take_while(|&&copies| copies > 0).count();
        // Of the ranks that could be made open, the lowest has the most floors.
        let fits = |floors: i32, floor_rank: usize, low: usize| {
            let has_open_end = tally.surplus[low..=high].iter().any(|&surplus| surplus > 0);
            tally.room[floor_rank] >= floors && (has_open_end || tally.room[low - 1] > floors)
        };
        let has_place = if high == self.king { tally.kings[suit(head)] < 0 } else { tally.surplus[high + 1] > 0 };
        let onto_card = |low| fits(i32::from(!has_place), high, low);
        let needs_column = self.rules.runs_keep_suit()
            && high < self.king
            && loose[high + 1] == 0
            && !self.heads(dig).any(|other| head.is_just_below(other));
        let may_go = if needs_column { onto_card(high) || fits(1, self.king + 1, low) } else { onto_card(low) };
        may_go && tally.room[self.king + 1] >= 0
    }

    /// Whether this head may go to a foundation: fewer copies must be left of each lower card of its suit than of it.
    fn may_leave_singly(&self, dig: &Dig, held: &[ByRank<u8>; 4], head: Card) -> bool {
        let (held, loose) = (&held[suit(head)], &dig.loose[suit(head)]);
        self.rules.discard() == Discard::Cards
            && (1..rank(head)).all(|lower| held[lower] - loose[lower] < held[rank(head)])
    }
}
