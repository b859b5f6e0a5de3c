//! Files that KPat 22.12 and PySolFC 3.6.1 wrote. The text beside a `.pso` lists the cards as PySolFC held them.

use std::fs;

use winnable::formats::read_deal;

use super::{assert_reads_as, assert_refused, numbered, options, reading};

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/data/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn kpats_three_suits_and_open_deals_are_the_deals_of_their_numbers() {
    assert_reads_as(
        file("kpat-three-suits.kpat"),
        "",
        &numbered("spider suits=3 deal-on-empty=yes", "kpat:1046420731"),
    );
    assert_reads_as(
        file("kpat-face-up.kpat"),
        "",
        &numbered("spider suits=2 face-up=all deal-on-empty=yes", "kpat:2016949638"),
    );
}

#[test]
fn a_kpat_game_in_progress_is_read_at_its_last_move() {
    assert_eq!(reading(file("kpat-mid-game.kpat"), "").deal.to_string().as_bytes(), file("kpat-mid-game.txt"));
}

#[test]
fn what_follows_the_xml_of_a_windows_save_does_not_matter() {
    let mut save = file("odd-tail.SpiderSolitaireSave-ms");
    for tail in [[0, 0x0A, 0, 0], [0, 0, b'x', 0], [0, 0xD8, b'<', 0]] {
        *save.last_chunk_mut().unwrap() = tail;
        assert_reads_as(&save, "", &numbered("spider", "7"));
    }
}

#[test]
fn pysols_saves_are_read_in_the_middle_of_a_game() {
    // They are in pickle protocols 5, 2, 5 and 0. In the first, a suit has left.
    for (name, title) in [
        ("one-suit", "PySolFC deal ms4"),
        ("two-suits", "PySolFC deal 98765432109876543210"),
        ("calculation", "PySolFC deal ms7"),
        ("scorpion", ""),
    ] {
        let read = reading(file(&format!("pysol-{name}.pso")), "");
        assert_eq!(read.deal.to_string().as_bytes(), file(&format!("pysol-{name}.txt")), "{name}");
        assert_eq!(read.title.unwrap_or_default(), title);
        assert!(read.notes.is_empty() && !read.format.is_ours());
    }
}

#[test]
fn a_pysol_save_knows_the_rules_that_it_was_played_by() {
    let rules = |words| reading(file("pysol-one-suit.pso"), words).deal.rules().to_string();
    assert_eq!([rules(""), rules("discard=auto")], ["suits=1 discard=manual", "suits=1"]);
}

#[test]
fn a_pysol_save_may_have_an_emptied_foundation() {
    let read = reading(file("pysol-emptied-foundation.pso"), "").deal;
    assert_eq!(read.stand_in().foundations()[1], winnable::Rank::EMPTY);
    let solution = winnable::solve(read.stand_in(), &Default::default()).unwrap();
    assert_eq!(solution.verdict, winnable::Verdict::Winnable);
}

/// The file was made from the description of the format, and not by the game.
#[test]
fn a_save_of_windows_xp_is_shuffled_again_from_its_seed() {
    let save = file("xp-spider.sav");
    let deal = reading(&save, "").deal;
    assert_eq!(deal.to_string().as_bytes(), file("xp-spider.txt"));
    for suits in [1, 2] {
        assert_eq!(reading([&[suits], &save[1..]].concat(), "").deal.rules().suits(), usize::from(suits));
    }
    (24..save.len()).for_each(|end| assert_refused(&save[..end], "", "cut short or damaged"));
    // The first column's first two cards.
    let mut doubled = save.clone();
    doubled.copy_within(80..84, 84);
    assert_refused(doubled, "", "cut short or damaged");
}

#[test]
fn a_pysol_save_that_is_no_position_of_ours_is_refused() {
    assert_refused(file("pysol-klondike.pso"), "", "this is a save of PySolFC's game 2");
    assert_refused(file("pysol-emptied-foundation.pso"), "between-foundations=no", "foundation 2 is empty");
    assert_refused(file("pysol-one-suit.pso"), "suits=2", "the file has suits=1, not suits=2");
    assert_refused(file("pysol-one-suit.pso"), "scorpion", "the file is a deal of spider");
}

#[test]
fn a_damaged_pysol_save_never_gives_other_cards() {
    let save = file("pysol-calculation.pso");
    let whole = reading(&save, "").deal;
    for at in 22..save.len() {
        assert_refused(&save[..at], "", "cut short or damaged");
        let mut damaged = save.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(read_deal(&damaged, &options("")).ok().is_none_or(|read| read.deal == whole), "byte {at}");
    }
}

#[test]
fn a_pickle_is_only_data() {
    let calls_a_function = b"VPySolFC\np0\n.cbuiltins\nprint\n(S'hello'\ntR.";
    assert_refused(calls_a_function, "", "cut short or damaged");
    assert_refused([&b"VPySolFC\n."[..], &vec![b'('; 1 << 20]].concat(), "", "cut short or damaged");
    assert_refused(b"VPySolFC\n.\x8E\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF.", "", "cut short or damaged");
    assert_refused([&b"VPySolFC\n."[..], &vec![b'2'; 8 << 20]].concat(), "", "at most 8 MiB");
}
