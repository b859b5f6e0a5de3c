//! The solver for the page in `page/`: one function, from a request in JSON to its answer. It keeps no state.
//!
//! `page/solver.ts` has the types of both.

mod draft;
mod game;
mod link;
mod opening;
mod search;
mod words;

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use winnable::formats::NewGame;
use winnable::{Move, Rules};

use draft::Draft;
use game::{Act, Game};
use words::Mistake;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
enum Request {
    Games,
    Allows { rules: String },
    Number { rules: Rules, number: String },
    Read { base64: String, rules: Rules },
    Winnable { rules: Rules, from: u64, seconds: f64 },
    Blank { rules: Rules },
    BlankBefore { game: Game },
    Edit { game: Game },
    Check { draft: Draft },
    View { game: Game, then: Vec<Move> },
    Act { game: Game, act: Act },
    Restart { game: Game, opening: Box<Game> },
    Advise { game: Game, seconds: f64 },
    Judge { game: Game, seconds: f64 },
    Prove { game: Game, seconds: f64 },
    Link { game: Game },
    Follow { link: String },
}

/// Gives `{"ok": ...}`, or `{"mistake": ...}` with words for the player.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    match serde_json::from_str(request).map_err(Mistake::from).and_then(answer) {
        Ok(answer) => json!({"ok": answer}),
        Err(mistake) => json!({"mistake": mistake}),
    }
    .to_string()
}

fn answer(request: Request) -> Result<Value, Mistake> {
    Ok(match request {
        Request::Games => opening::games(),
        Request::Allows { rules } => json!(rules.parse::<Rules>().is_ok()),
        Request::Number { rules, number } => opening::numbered(rules, &number)?,
        Request::Read { base64, rules } => opening::read(&base64, rules)?,
        Request::Winnable { rules, from, seconds } => search::winnable_deal(rules, from, seconds)?,
        Request::Blank { rules } => json!(Draft::blank(&NewGame::new(rules)?)),
        Request::BlankBefore { game } => json!(Draft::blank(&NewGame::before(game.session.game().start().stand_in())?)),
        Request::Edit { game } => json!(Draft::of(game.checked()?.session.game().reached())),
        Request::Check { draft } => draft.check(),
        Request::View { game, then } => game.checked()?.view(&then)?,
        Request::Act { game, act } => game.checked()?.act(act)?,
        Request::Restart { game, opening } => {
            json!(Game { session: game.session.restarted(opening.session.game().start().clone()), ..game })
        }
        Request::Advise { game, seconds } => search::lead(game.checked()?, seconds)?,
        Request::Judge { game, seconds } => search::consult(game.checked()?, seconds)?,
        Request::Prove { game, seconds } => search::prove(game.checked()?.session.game(), seconds)?,
        Request::Link { game } => json!(link::write(&game)),
        Request::Follow { link } => json!(link::read(&link)?),
    })
}
