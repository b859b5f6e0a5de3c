//! Cards, moves, rules and positions, and the plain rules that say which moves are legal. Nothing here searches.

pub(crate) mod cards;
pub(crate) mod moves;
pub(crate) mod plain;
pub(crate) mod played;
pub(crate) mod position;
pub(crate) mod rules;
pub(crate) mod text;
