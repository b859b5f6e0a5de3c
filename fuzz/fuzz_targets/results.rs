//! The result files of `rate`, one or two. Their merger must read back with the same counts.

#![no_main]

use std::fs;

use winnable::Monitor;
use winnable::batch::merge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (first, second) = winnable_fuzz::two_files(bytes);
    let mut paths = Vec::new();
    for (name, contents) in [("first", first), ("second", second)].into_iter().filter(|file| !file.1.is_empty()) {
        let path = folder.path().join(name);
        fs::write(&path, contents).expect("the file is written");
        paths.push(path);
    }
    let out = folder.path().join(["merged.jsonl", "merged.csv"][bytes.len() % 2]);
    // CSV says what was run on its first row, so a merger of no deals may have nothing to read back.
    if let Ok(merged) = merge(&paths, Some(&out), &Monitor::default())
        && merged.summary.deals > 0
    {
        let again = merge(&[out], None, &Monitor::default()).expect("a merger is a result file");
        assert_eq!(again.summary.counts, merged.summary.counts);
    }
});
