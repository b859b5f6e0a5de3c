//! Chooses the instructions for an inner loop at run time, so that one binary suits every processor.
//!
//! Each path is compiled from the same integer code, so all give the same nodes and moves.

#[cfg(test)]
thread_local! {
    /// Keeps this thread to the instructions that every processor has.
    pub(crate) static PLAIN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work` with AVX2 and the bit instructions that came with it, if the processor has them. Only code that is
/// inlined into `work` gains, so it must be marked `#[inline(always)]`.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::is_x86_feature_detected as has;
        let has_all = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        #[cfg(test)]
        let has_all = has_all && !PLAIN.get();
        if has_all {
            // SAFETY: the processor has just been found to have these instructions.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
