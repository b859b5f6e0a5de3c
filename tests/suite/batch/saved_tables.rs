//! Result files in CSV that another program has loaded and saved.

use serde_json::json;

use super::{counts, summary};
use crate::run::{Ran, Scratch, run};

/// Merges won deals as R's `write.csv` leaves them, under a header that asked for `deals`.
fn merge_from_r(deals: &str, cells: &[&str]) -> Ran {
    let header = json!({"format": 1, "game": "creepy-crawly", "rules": "", "deals": deals}).to_string();
    let mut run_cell = header.replace('"', "\"\"");
    let rows =
        cells.iter().map(|deal| format!("{deal},\"winnable\",1e+05,1.3e-05,\"{}\",1\n", std::mem::take(&mut run_cell)));
    let table =
        "\"deal\",\"verdict\",\"nodes\",\"seconds\",\"run\",\"format\"\n".to_owned() + &rows.collect::<String>();
    let scratch = Scratch::new();
    run(&format!("merge {} --json", scratch.write("r.csv", table)))
}

#[test]
fn a_number_that_r_writes_with_an_exponent_is_read() {
    let merged = merge_from_r("3000000000..3000000001,4000000000", &["3e+09", "3000000001", "4e+09"]).exits(0).json();
    assert_eq!((counts(&merged), &merged["gaps"]["deals"]), ([3, 0, 0], &json!(0)));
    assert!(merged["hardest"][0]["deal"] == "3000000000" && merged["hardest"][0]["nodes"] == 100_000);
}

#[test]
fn a_deal_number_that_may_have_been_rounded_is_refused() {
    merge_from_r("9007199254740993", &["9007199254740992"]).refuses("line 2: deal 9007199254740992 is not among");
    merge_from_r("3000000001", &["3e+09"]).refuses("deal 3000000000 is not among");
    // Here rounding gives deals that the run did ask for.
    merge_from_r("9007199254740992..9007199254740999", &["9007199254740996"]).refuses("may have been rounded");
    merge_from_r("1234567890123450..1234567890123459", &["1234567890123450"]).refuses("may have been rounded");
}

#[test]
fn a_long_deal_number_that_was_surely_kept_is_read() {
    let range = "9007199254740992..9007199254740999";
    merge_from_r(range, &["9007199254740996", "9007199254740997"]).exits(0);
    merge_from_r(range, &["\"9007199254740996\""]).exits(0);
    let scratch = Scratch::new();
    for wins in ["", "--wins found"] {
        let rate = format!(
            "rate --game creepy-crawly --deals 9007199254740992 {wins} --out {}.csv",
            scratch.path(&wins.len().to_string())
        );
        assert_eq!([summary(&rate)["solved"].take(), summary(&rate)["solved"].take()], [1, 0]);
    }
}

#[test]
fn a_sorted_table_keeps_the_settings_of_its_run() {
    let scratch = Scratch::new();
    let rate = format!("rate --game creepy-crawly --deals 1..20 --wins tidy --out {}", scratch.path("out.csv"));
    let (first, text) = (summary(&rate), scratch.read("out.csv"));
    let mut rows: Vec<_> = text.lines().collect();
    rows[1..].reverse();
    scratch.write("out.csv", rows.join("\n"));
    assert_eq!(summary(&rate)["moves_per_win"], first["moves_per_win"]);
    run(&format!("{rate} --strategy dfs")).refuses("another search");
}
