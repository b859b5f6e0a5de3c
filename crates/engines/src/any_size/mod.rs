//! What the any-size engines of Spider and Calculation share. They take the deals that the packed ones cannot hold.

pub(crate) mod names;
pub(crate) mod piles;
pub(crate) mod plan;
pub(crate) mod staged_moves;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod twin_piles;
pub(crate) mod work_limit;
