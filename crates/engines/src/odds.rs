//! Chances and their log-odds.

/// The chance that has these log-odds. `libm` gives the same on every machine, where the system's `exp` may not.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

/// The chance whose odds are so many times as good.
pub(crate) fn improved(chance: f32, times: f32) -> f32 {
    times * chance / (1.0 + (times - 1.0) * chance)
}
