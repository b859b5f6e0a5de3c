//! The rows of each tower's table, in the order in which the weights are stored.

use super::STAGES;

/// Gives each group of features its first row, from the groups' sizes, and `ROWS` their total.
macro_rules! rows {
    ($first:expr;) => { pub const ROWS: usize = $first; };
    ($first:expr; $(#[$about:meta])* $group:ident: $size:expr, $($rest:tt)*) => {
        $(#[$about])*
        pub const $group: usize = $first;
        rows!($group + $size; $($rest)*);
    };
}

/// A *stack* is a sequence that descends in rank, in any suits. A run's *depth* is 0 if it is open, and otherwise the
/// number of its stack, counting from the open one.
pub mod column {
    rows! { 0;
        /// By the cards face down, and whether the last of them is bare.
        HIDDEN: 6 * 2,
        EMPTY: 1,
        STAGE: super::STAGES,
        SUITS: 3,
        /// Of each run: by its seat, the stacks above it, and its highest rank.
        HEAD: 4 * 3 * 13,
        /// By the seat of the run above it, if any, and its lowest rank.
        TAIL: 3 * 13,
        LENGTH: 4 * 13,
        /// By the runs above it, and its seat.
        INDEX: 8 * 4,
        /// Of each stack that lies on another: by the step in rank, and whether the suits agree.
        GAP: 5 * 2,
        /// By its highest rank, and the rank that it lies on.
        BREAK: 13 * 13,
        /// By the stacks above it, and whether it buries the rank that it needs, or the very card.
        BURIES: 3 * 3,
        /// By the cards face down, and the stacks.
        SHAPE: 8 * 7,
    }
}

/// The runs that need a card of the next rank up, and the places for them.
pub mod rank {
    rows! { 0;
        /// Of each run that this rank heads: by its seat, its depth, and the stacks and face-down cards beneath it.
        DEMAND: 4 * 5 * 4,
        /// Of each stack that ends in the next rank up: by its depth, and what is beneath it.
        SUPPLY: 5 * 4,
        RANK: 13,
        UNSEEN: 9,
        UNSEEN_ABOVE: 9,
        STAGE: super::STAGES,
        /// Of each run that ends in the next rank up, and holds a run of another suit: by its depth.
        LENT: 5,
        /// Of each run that this rank heads: by its seat and length.
        LENGTH: 4 * 4,
    }
}

/// How near a suit is to leaving.
pub mod suit {
    rows! { 0;
        /// By how many ranks are within each of four depths, are on their next card, and are so near the top.
        RANKS: 6 * 14,
        COPIES: 9,
        /// By how many ranks are in view twice.
        TWICE: 14,
        /// By the ranks that are joined in a row from the king down, and from the ace up.
        FROM_KING: 13,
        FROM_ACE: 13,
        /// By how many runs near the top could be joined.
        JOINS: 5,
        /// By the stage, and the empty columns.
        ROOM: super::STAGES * 4,
    }
}

pub mod table {
    rows! { 0;
        /// For three depths of each: by how many runs could be joined in suit to another.
        JOINS: 9 * 5,
        STAGE: 3 * super::STAGES,
        SUITS_LEFT: 9,
        EMPTY: super::STAGES * 5,
        HIDDEN: 24,
        /// Of each column: by its face-down cards, its stacks, the ranks that these need and that are not open, the same
        /// for the runs within them, and the empty columns.
        DIG: 4 * 4 * 4 * 3 * 3,
        /// By the share of the unseen cards that have a place, that would let a card be turned up, and that would let a
        /// column be emptied.
        OUTS: 3 * 12,
        OPEN_RANKS: 14,
    }
}
