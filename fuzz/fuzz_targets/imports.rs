//! Other programs' files. They share an entry point with deal text, and differ in seeds and dictionary.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| winnable_fuzz::check_deal_file(bytes));
