//! Lists a position's unpromising moves only once its promising ones have failed.
//!
//! A wide position can have thousands of moves, and a search keeps the list for every position on its path. So one
//! step, `Others`, stands for all the unpromising ones. It moves no card, and leads to a marked copy of the position
//! whose steps are just those. Every move can still be made from every position, so no win is lost.

use crate::games::Cut;

pub(super) const CUT: Cut = Cut {
    name: "put-off",
    about: "in large deals, lists unpromising moves only after the others have failed",
    // `Others` would count as a move.
    keeps_shortest: false,
};
