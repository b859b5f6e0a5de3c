//! A deal, and then a result's JSON or the moves that a player typed. What is accepted must replay.

#![no_main]

use winnable::formats::read_claim;
use winnable::{Deal, Played};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (deal, moves) = winnable_fuzz::two_files(bytes);
    let Some(deal) = winnable_fuzz::small_deal(deal) else { return };
    if let Ok(claim) = read_claim(moves) {
        deal.stand_in().check_win(claim.moves().unwrap_or_default()).ok();
    }
    if let Ok(played) = Played::read(deal, moves) {
        let mut position = played.start().stand_in().clone();
        played.moves().iter().for_each(|&made| position.play(made).expect("an accepted move is legal"));
        if let Deal::Known(reached) = played.reached() {
            assert_eq!(&position, reached);
        }
    }
});
