//! Deal text, one card, a deal's number, and a list of numbers.

#![no_main]

use winnable::formats::read_card;
use winnable::{DealId, Deals, Game, Rules};
use winnable_fuzz::{check_deal_file, may_be_vast};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !may_be_vast(bytes) {
        check_deal_file(bytes);
    }
    let (text, rules) = (String::from_utf8_lossy(bytes), Rules::new(Game::ALL[bytes.len() % Game::ALL.len()]));
    if let Ok(card) = read_card(&text, &rules) {
        assert_eq!(read_card(&card.to_string(), &rules), Ok(card));
    }
    if let Ok(id) = text.parse::<DealId>() {
        assert_eq!(id.to_string().parse(), Ok(id));
        assert!(id.deal(rules).ok().is_none_or(|position| position.to_layout().validate().is_ok()));
    }
    if let Ok(deals) = Deals::read(bytes) {
        assert_eq!(Deals::read(deals.to_string().as_bytes()).unwrap().count(), deals.count());
    }
});
