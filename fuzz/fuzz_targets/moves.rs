//! A deal, and then a result's JSON or the moves that a player typed. What is accepted must replay.

#![no_main]

use winnable::formats::Deal;
use winnable::formats::notation::{Played, read_claim, visible};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (deal, moves) = winnable_fuzz::two_files(bytes);
    let Some(deal) = winnable_fuzz::small_deal(deal) else { return };
    if let Ok(claim) = read_claim(moves) {
        visible(&deal).check_win(&claim.moves.unwrap_or_default()).ok();
    }
    if let Ok(played) = Played::read(deal, moves) {
        let mut position = visible(&played.start).clone();
        played.moves.iter().for_each(|&made| position.play(made).expect("an accepted move is legal"));
        if let Deal::Known(reached) = played.reached {
            assert_eq!(position, reached);
        }
    }
});
