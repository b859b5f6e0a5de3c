//! The ways to begin a game, but for tapping it in: a deal's number, text, or a saved game.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use winnable::formats::{ReadOptions, read_deal};
use winnable::{Deal, DealId, Rules};

use crate::game::Game;
use crate::words::{Mistake, without_flags};

pub fn games() -> Value {
    let describe = |&game: &winnable::Game| {
        let usual = Rules::new(game);
        let rules: Vec<_> = game.rule_keys().iter().map(|&key| (key, usual.value(key))).collect();
        json!({"name": game, "title": game.title(), "about": game.family().about(), "rules": rules})
    };
    winnable::Game::ALL.iter().map(describe).collect()
}

/// Another program's deal is played by that program's rules.
pub fn numbered(rules: Rules, number: &str) -> Result<Value, Mistake> {
    let id: DealId = number.parse()?;
    let rules = id.home_rules(rules);
    let game = Game::new(format!("Deal {id}"), &Deal::Known(id.deal(rules)?))?;
    Ok(json!({"game": game, "notes": id.rules_note(&rules).as_slice()}))
}

/// `rules` are for a file that names no game. Another program's file is played by that program's rules.
pub fn read(base64: &str, rules: Rules) -> Result<Value, Mistake> {
    let (bytes, mut options) = (BASE64_STANDARD.decode(base64)?, ReadOptions::default());
    let mut reading = match read_deal(&bytes, &options) {
        Err(error) if error.cause.contains("--game") => {
            (options.game, options.rules) = (Some(rules.game()), differences(&Rules::new(rules.game()), &rules));
            read_deal(&bytes, &options)
        }
        reading => reading,
    }
    .map_err(Mistake::in_text)?;
    let mut matching = differences(reading.deal.rules(), &reading.format.home_rules(*reading.deal.rules()));
    matching.retain(|(key, _)| options.rules.iter().all(|(chosen, _)| chosen != key));
    if !matching.is_empty() {
        options.rules.extend(matching);
        // What the file itself states comes first. The notes then say how its program differs.
        reading = read_deal(&bytes, &options).unwrap_or(reading);
    }
    let notes: Vec<String> = reading.notes.iter().map(|note| without_flags(note)).collect();
    Ok(json!({"game": Game::new(reading.title.unwrap_or_default(), &reading.deal)?, "notes": notes}))
}

/// The options to set in `from` to get `to`.
fn differences(from: &Rules, to: &Rules) -> Vec<(String, String)> {
    let keys = to.game().rule_keys().iter().filter(|key| from.value(key) != to.value(key));
    keys.filter_map(|&key| Some((key.to_owned(), to.value(key)?))).collect()
}
