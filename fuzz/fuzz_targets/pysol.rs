//! PySolFC's saved games, which are pickles.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Anything else would be read as text, which has targets of its own.
    if bytes.windows(7).take(32).any(|word| word == b"PySolFC") {
        winnable_fuzz::check_deal_file(bytes);
    }
});
