//! Spider and Calculation at any size, for deals that the packed engines cannot hold.

mod calculation;
mod credit;
mod names;
mod piles;
mod plan;
mod put_off;
mod spider;
#[cfg(test)]
mod testing;
mod twin_piles;

pub(crate) use calculation::WideCalculation;
pub(crate) use spider::WideSpider;
