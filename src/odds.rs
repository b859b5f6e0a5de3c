//! Chances and their log-odds.

/// The chance that has these log-odds. `libm` gives the same on every machine, where the system's `exp` may not.
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
