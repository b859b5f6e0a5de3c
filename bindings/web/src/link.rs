//! A game as the end of a link: the version, a full stop, and then a checksum and lines of text, in Base64.
//!
//! ```text
//! 1.[ CRC-32, little-endian | title \n moves, with ; between \n deal text ]
//! ```

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use winnable::session::Session;
use winnable::{Move, Played};

use crate::game::{Game, check_size};
use crate::words::Mistake;

const VERSION: &str = "1";
const LONGEST_DEAL_TEXT: usize = 4_096;

pub fn write(game: &Game) -> String {
    let played = game.session.game();
    let moves: Vec<String> = played.moves().iter().map(ToString::to_string).collect();
    let text = format!("{}\n{}\n{}", game.title.replace('\n', " "), moves.join(";"), played.start());
    let bytes = [&crc32fast::hash(text.as_bytes()).to_le_bytes(), text.as_bytes()].concat();
    format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

pub fn read(link: &str) -> Result<Game, Mistake> {
    let (version, body) = link.split_once('.').unwrap_or_default();
    if version != VERSION && version.parse::<u32>().is_ok() {
        return Err(Mistake::new("this link was made by a newer version of the page"));
    }
    let parts = (version == VERSION).then(|| unpack(body)).flatten();
    let (title, moves, deal) =
        parts.ok_or_else(|| Mistake::new("this link is damaged, or part of it is missing; ask for it again"))?;
    let deal = deal.parse()?;
    check_size(&deal)?;
    let mut played = Played::new(deal);
    moves.into_iter().try_for_each(|made| played.play(made).map(drop))?;
    Game { title, session: Session::new(played, false) }.checked()
}

/// The title, the moves and the deal text.
fn unpack(body: &str) -> Option<(String, Vec<Move>, String)> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(body).ok()?;
    let (checksum, text) = bytes.split_first_chunk()?;
    let text = str::from_utf8(text).ok().filter(|_| crc32fast::hash(text).to_le_bytes() == *checksum)?;
    let [title, moves, deal] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else { return None };
    let moves = moves.split_terminator(';').map(|made| made.parse().ok()).collect::<Option<_>>()?;
    (deal.len() <= LONGEST_DEAL_TEXT).then(|| (title.chars().take(200).collect(), moves, deal.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_reads_back_whole_or_not_at_all() {
        let deal = "game: spider\nrules: ranks=3 columns=2\nstock:\n1: <AS> 2S\n2: 3S\n";
        let mut game = Game::new("<b> ♠".to_owned(), &deal.parse().unwrap()).unwrap();
        game.session.play("c1 to c2".parse().unwrap()).unwrap();
        let link = write(&game);
        assert_eq!(serde_json::json!(read(&link).unwrap()), serde_json::json!(game));
        for at in 0..link.len() {
            let other = if &link[at..=at] == "A" { "B" } else { "A" };
            assert!(read(&link[..at]).is_err() && read(&[&link[..at], other, &link[at + 1..]].concat()).is_err());
        }
    }
}
