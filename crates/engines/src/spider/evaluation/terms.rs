//! The things that the heuristic counts. Each group is a small table, and each entry of it has a weight.
//!
//! A *run* term is counted for every run of every column, a *top* term once a column, and a *board* term once.

#[derive(Clone, Copy)]
pub struct TermGroup {
    pub name: &'static str,
    pub start: usize,
    pub rows: usize,
    pub width: usize,
}

impl TermGroup {
    /// The index of a term among all.
    #[inline(always)]
    pub(crate) fn at(self, row: impl Into<usize>, column: impl Into<usize>) -> usize {
        let (row, column) = (row.into(), column.into());
        debug_assert!(row < self.rows && column < self.width, "no term {row}, {column} in {}", self.name);
        self.start + row * self.width + column
    }
}

macro_rules! groups {
    ($($name:ident: $rows:literal x $width:literal,)+) => {
        pub const GROUPS: &[TermGroup] = &[$($name),+];
        groups!(@ 0; $($name $rows $width)+);
    };
    (@ $start:expr; $name:ident $rows:literal $width:literal $($rest:tt)*) => {
        pub(crate) const $name: TermGroup = TermGroup { name: stringify!($name), start: $start, rows: $rows, width: $width };
        groups!(@ $name.start + $rows * $width; $($rest)*);
    };
    (@ $end:expr;) => { pub const TERMS: usize = $end; };
}

groups! {
    // Run terms, a row for each seat.
    HEAD: 4 x 14,    // the head's rank
    SURPLUS: 4 x 7,  // cards out of the stock that could take the head, less those that compete with it
    SUIT: 4 x 9,     // the same within its suit, and how much of that suit is still in the stock
    UNDER: 4 x 14,   // the rank of the card beneath
    DEMAND: 4 x 7,   // the surplus for cards that could go on that one
    COVERED: 4 x 14, // the length of the run beneath
    DEPTH: 4 x 12,   // hard seats further down, and whether a card that could take the head is there
    GAP: 4 x 27,     // for hard and hidden seats, in suit or not: the difference in rank
    // Top terms. A column's fate is the kind of card that the next row brings it.
    OPEN: 1 x 14,    // the open card's rank
    LENGTH: 4 x 14,  // by seat: the top run's length
    SHAPE: 6 x 21,   // by fate: empty or how many hard seats, and where a king is
    FIT: 6 x 3,      // by fate: whether the next card lands in sequence, or in suit
    AFTER: 6 x 9,    // by fate: whether the top run could take, or go onto, a card of the next row
    DOOM: 2 x 7,     // whether a king comes in the row after: empty or how many hard seats
    SOFT: 4 x 8,     // by hard seats: soft seats
    STAIRS: 4 x 6,   // by hard seats: soft seats at the top
    // Tableau terms, most with a row for each number of empty columns.
    UNCOVER: 5 x 4,  // moves that leave a hard seat
    JOIN: 5 x 4,     // moves that join a suit
    VACATE: 5 x 3,   // moves that empty a column
    CARRY: 5 x 3,    // stairs that have somewhere to go
    VARIETY: 1 x 14, // different ranks open
    CARDS: 1 x 9,    // thirteens of cards on the table
    // Run terms that look at the coming rows.
    ROOM: 4 x 6,       // the places for the head in the next row
    ROOM_LATER: 4 x 6, // the same in the row after
    NEED: 4 x 8,       // how much the next row needs the card beneath
    // Top terms that do, most with a row for each mobility of the column's next card.
    OPEN_NEED: 6 x 4,       // how much the next row needs the open card
    OPEN_NEED_LATER: 6 x 4, // the same for the row after
    FIT_LATER: 6 x 3,       // whether the card after the next would land in sequence, or in suit
    TOP_ROOM: 6 x 6,        // the places for the top run in the next row
    NEXT: 6 x 7,            // empty or how many hard seats
    SECOND: 18 x 7,         // the same, by the mobility of the next two cards
    THIRD: 6 x 7,           // of the third
    FOURTH: 6 x 7,          // of the fourth
}
