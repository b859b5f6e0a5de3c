//! Spider's rules in packed form, for up to 13 ranks, 20 columns and 208 cards.

pub(crate) mod column;
pub mod setup;
pub mod step;
pub mod tableau;

/// The indices of the bits that are set.
#[inline]
pub(crate) fn bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let index = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}
