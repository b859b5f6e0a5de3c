//! A column in four bytes, and the store of what lies beneath the top runs.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, OnceLock, PoisonError};

use ahash::{HashMap, RandomState};

use crate::spider::packed::setup::{Face, rank};

/// The top run, and the number that [`Bases`] gave to all beneath it. Two columns of one deal are equal exactly when
/// their cards are. The empty column is 0.
///
/// ```text
/// bit 31..10: the base, 0 for the floor | bit 9..6: the run's length | bit 5..0: the open card
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Column(pub(crate) u32);

const NUMBER_BITS: u32 = 22;

impl Column {
    pub(crate) const EMPTY: Column = Column(0);

    #[inline]
    fn new(base: u32, head: Face, length: u8) -> Column {
        Column(base << 10 | u32::from(length) << 6 | u32::from(head + 1 - length))
    }

    /// 0 if the column is empty.
    #[inline]
    pub(crate) fn open(self) -> Face {
        self.0 as Face & 63
    }

    #[inline]
    pub(crate) fn length(self) -> u8 {
        (self.0 >> 6) as u8 & 15
    }

    /// The highest card of the top run, of a column that is not empty.
    #[inline]
    pub(crate) fn head(self) -> Face {
        self.open() + self.length() - 1
    }

    #[inline]
    fn base(self) -> u32 {
        self.0 >> 10
    }

    /// With only the head of its top run.
    #[inline]
    pub(crate) fn bared(self) -> Column {
        if self == Column::EMPTY { self } else { Column::new(self.base(), self.head(), 1) }
    }
}

/// What a run lies on: a column, whose open card may be face down.
#[derive(Clone, Copy)]
pub(crate) struct Base {
    pub(crate) column: Column,
    pub(crate) face_down: bool,
}

impl Base {
    /// Whether a head that leaves this base could come back to it.
    #[inline]
    pub(crate) fn takes_back(self, head: Face) -> bool {
        self.column == Column::EMPTY || !self.face_down && rank(self.column.open()) == rank(head) + 1
    }
}

/// Numbers each base that the searches of one deal meet, for all their threads. There are far fewer bases than
/// positions, so a position shrinks to a few words, and a move changes two of its columns and nothing else.
pub(crate) struct Bases {
    /// By number, in segments that double in size and never move.
    words: [OnceLock<Box<[AtomicU64]>>; SEGMENTS],
    /// With how often it has been asked.
    numbers: Mutex<(HashMap<u64, u32>, u32)>,
    /// Spares most lookups the lock. A slot holds a word and its number, and a word may be in either of a pair of
    /// slots. An easy deal never makes this.
    recent: OnceLock<Box<[AtomicU64]>>,
    count: AtomicU32,
    most: u32,
}

const FIRST_SEGMENT_BITS: u32 = 8;
const SEGMENTS: usize = (NUMBER_BITS - FIRST_SEGMENT_BITS + 1) as usize;
const RECENT_BITS: u32 = 15;
const LOOKUPS_UNCACHED: u32 = 4_000;
/// Numbers that are kept back, for the nodes that threads finish before they see that the store is full.
const RESERVE: u32 = 1 << 18;
/// In `words`, and in a map that can be half empty and holds its old entries while it grows.
const BYTES_PER_BASE: usize = 56;
/// Granted unasked, so that the smallest memory still leaves room to search.
const FREE_BYTES: usize = 512 << 10;

fn zeroed(words: usize) -> Box<[AtomicU64]> {
    bytemuck::zeroed_slice_box(words)
}

impl Default for Bases {
    fn default() -> Bases {
        Bases {
            words: Default::default(),
            numbers: Mutex::new((HashMap::with_capacity_and_hasher(100, RandomState::with_seeds(1, 2, 3, 4)), 0)),
            recent: OnceLock::new(),
            count: AtomicU32::new(0),
            most: (1 << NUMBER_BITS) - RESERVE,
        }
    }
}

impl Bases {
    /// Keeps the store within about this many bytes. Returns how many it has a use for.
    pub(crate) fn limit(&mut self, bytes: usize) -> usize {
        self.most = ((bytes + FREE_BYTES) / BYTES_PER_BASE).min(self.most as usize) as u32;
        bytes.min(self.most as usize * BYTES_PER_BASE)
    }

    /// Whether a search must stop, since the store cannot forget.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.count.load(Relaxed) > self.most
    }

    /// A relaxed load suffices since a thread has a number only from [`Bases::cover`], or from its root position.
    #[inline]
    pub(crate) fn beneath(&self, column: Column) -> Base {
        let (segment, index) = Bases::place(column.base());
        let word = self.words[segment].get().map_or(0, |words| words[index].load(Relaxed));
        Base { column: Column(word as u32), face_down: word >> 32 == 1 }
    }

    /// The column without its last `count` cards, which are of one run. A card that this bares is face up.
    #[inline]
    pub(crate) fn take(&self, column: Column, count: u8) -> Column {
        let rest = Column(column.0 - (u32::from(count) << 6) + u32::from(count));
        if count == column.length() { self.beneath(column).column } else { rest }
    }

    /// The column with a run put on it.
    #[inline]
    pub(crate) fn add(&self, column: Column, head: Face, length: u8) -> Column {
        if column.open() == head + 1 {
            Column(column.0 + (u32::from(length) << 6) - u32::from(length))
        } else {
            self.cover(Base { column, face_down: false }, head, length)
        }
    }

    /// The base with a run of its own on top.
    #[inline]
    pub(crate) fn cover(&self, base: Base, head: Face, length: u8) -> Column {
        let word = u64::from(base.face_down) << 32 | u64::from(base.column.0);
        let slot = (word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_BITS)) as usize;
        let recent = self.recent.get().map_or(0, |recent| recent[slot].load(Acquire));
        let number = match recent >> NUMBER_BITS == word {
            true => recent as u32 & ((1 << NUMBER_BITS) - 1),
            false => self.number(word, slot),
        };
        Column::new(number, head, length)
    }

    #[inline(never)]
    fn number(&self, word: u64, slot: usize) -> u32 {
        if word == 0 {
            return 0;
        }
        let other = self.recent.get().map_or(0, |recent| recent[slot ^ 1].load(Acquire));
        if other >> NUMBER_BITS == word {
            return other as u32 & ((1 << NUMBER_BITS) - 1);
        }
        let (numbers, lookups) = &mut *self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        *lookups = lookups.saturating_add(1);
        let number = *numbers.entry(word).or_insert_with(|| {
            let number = self.count.fetch_add(1, Relaxed) + 1;
            let (segment, index) = Bases::place(number);
            assert!(number >> NUMBER_BITS == 0, "a search went on with its store of columns full");
            self.words[segment].get_or_init(|| zeroed(1 << (segment as u32 + FIRST_SEGMENT_BITS)))[index]
                .store(word, Relaxed);
            number
        });
        if *lookups > LOOKUPS_UNCACHED {
            let recent = self.recent.get_or_init(|| zeroed(1 << RECENT_BITS));
            let older = recent[slot].swap(word << NUMBER_BITS | u64::from(number), Release);
            if older != 0 {
                recent[slot ^ 1].store(older, Release);
            }
        }
        number
    }

    #[inline]
    fn place(number: u32) -> (usize, usize) {
        let shifted = number + (1 << FIRST_SEGMENT_BITS);
        ((shifted.ilog2() - FIRST_SEGMENT_BITS) as usize, (shifted - (1 << shifted.ilog2())) as usize)
    }
}
