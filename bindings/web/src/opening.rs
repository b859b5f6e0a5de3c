//! The ways to begin a game, but for tapping it in: a deal's number, text, or a saved game.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use winnable::formats::{ReadOptions, ReadRemedy, read_deal};
use winnable::{Deal, DealId, Rules};

use crate::game::{Game, MOST_CARDS};
use crate::words::Mistake;

/// The games that the page has room for.
pub fn offered() -> impl Iterator<Item = winnable::Game> {
    winnable::Game::ALL.iter().copied().filter(|&game| Rules::new(game).deck_size() <= MOST_CARDS as u64)
}

pub fn games() -> Value {
    let describe = |game: winnable::Game| {
        let usual = Rules::new(game);
        let rules: Vec<_> = game.rule_keys().iter().map(|&key| (key, usual.value(key))).collect();
        json!({"name": game, "title": game.title(), "about": game.family().about(), "rules": rules})
    };
    offered().map(describe).collect()
}

/// Another program's deal is played by that program's rules.
pub fn numbered(rules: Rules, number: &str) -> Result<Value, Mistake> {
    let id: DealId = number.parse()?;
    let rules = id.home_rules(rules);
    let game = Game::new(format!("Deal {id}"), &Deal::Known(id.deal(rules)?))?;
    Ok(json!({"game": game, "notes": id.notes(&rules)}))
}

/// The `chosen` game and rules are for what a file leaves in doubt. Another program's is played by that program's rules.
pub fn read(base64: &str, chosen: Rules) -> Result<Value, Mistake> {
    let (bytes, usual) = (BASE64_STANDARD.decode(base64)?, Rules::new(chosen.game()));
    let keys = chosen.game().rule_keys().iter().filter(|key| chosen.value(key) != usual.value(key));
    let unusual: Vec<_> = keys.filter_map(|&key| Some((key.to_owned(), chosen.value(key)?))).collect();
    let with = |rules| read_deal(&bytes, &ReadOptions { game: Some(chosen.game()), rules });
    let reading = read_deal(&bytes, &ReadOptions::default()).or_else(|error| match &error.remedy {
        Some(ReadRemedy::NameGame(_)) => with(unusual),
        // A rule that was left at its default is no choice, and settles nothing.
        Some(ReadRemedy::SetRule { key, .. }) => {
            with(unusual.into_iter().filter(|(set, _)| set == key).collect()).map_err(|_| error)
        }
        _ => Err(error),
    });
    let reading = reading.map_err(Mistake::in_text)?;
    Ok(json!({"game": Game::new(reading.title.unwrap_or_default(), &reading.deal)?, "notes": reading.notes}))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pasted(text: &str, chosen: &str) -> Result<Value, Mistake> {
        read(&BASE64_STANDARD.encode(text), chosen.parse().unwrap())
    }

    #[test]
    fn the_chosen_suits_settle_a_board_that_leaves_them_in_doubt() {
        let board = "game: spider\nrules: ranks=2 columns=2\nstock: 12\n1: ?? 2S\n2: ?? AH";
        let deal = &pasted(board, "spider suits=2").unwrap()["game"]["deal"];
        assert!(deal.as_str().unwrap().contains("suits=2"), "{deal}");
        let refusal = pasted(board, "spider").unwrap_err().message;
        assert!(refusal.ends_with("add the line “suits: 2” or “suits: 4”"), "{refusal}");
    }

    #[test]
    fn a_card_of_a_stray_suit_is_named() {
        let board = "game: spider\nrules: suits=2 ranks=2 columns=2\nstock: 10\n1: ?? 2S AS\n2: 2H AH AC";
        let mistake = pasted(board, "spider").unwrap_err();
        assert_eq!((mistake.line, mistake.word.as_deref()), (Some(5), Some("AC")));
    }
}
