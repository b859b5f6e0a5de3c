//! The file in which a dialogue keeps the cards that the player has seen.

use std::fs;
use std::path::{Path, PathBuf};

use winnable::Rules;
use winnable::formats::{Format, MAX_DEAL_BYTES, TypedDeal};
use winnable::session::Session;

use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::exit::Failure;
use crate::cli::system::{files, outputs};

/// By this comment `play` knows a file of its own, which it may replace.
const SAVED_BY_PLAY: &str = "# A game in progress, saved by winnable play.\n";
/// This comment has the moves for `--resume`, after the version of their format.
const MOVES: &str = "# moves made, format ";

pub struct Notebook {
    pub path: PathBuf,
    /// Whether the file has the game of this run.
    pub is_written: bool,
    contents: Contents,
}

enum Contents {
    /// The user's own text, into which the cards are written.
    Typed(TypedDeal),
    /// Canonical text below these comments and title.
    Below(String),
}

impl Notebook {
    fn new(path: PathBuf, contents: Contents) -> Notebook {
        Notebook { path, is_written: false, contents }
    }

    /// The only file that it will replace is the deal's own, and only if that is deal text.
    pub fn choose(source: &NamedDeal, file: &Path, game: &GameArgs, save: Option<&Path>) -> Result<Notebook, Failure> {
        let is_ours = source.format.is_some_and(Format::is_ours) && file.is_file();
        let path = match save {
            Some(path) => path.to_owned(),
            None if is_ours => file.to_owned(),
            None if file.is_file() => file.with_added_extension("txt"),
            None => return Err(Failure::input("pass --save FILE, to keep the cards that you turn up")),
        };
        let is_the_deal =
            fs::canonicalize(&path).is_ok_and(|path| fs::canonicalize(file).is_ok_and(|file| file == path));
        outputs::check_place(&path)?;
        let refusal = match (is_the_deal, is_ours) {
            (true, false) => "it is another program's file; pass --save with a new name",
            (false, _) if path.exists() => {
                "it exists; give it as the deal to go on from it, or pass --save with a new name"
            }
            (_, true) => return Ok(Notebook::new(path, Contents::Typed(typed(file, game)?))),
            _ => return Ok(Notebook::new(path, Contents::Below(title_line(source)))),
        };
        Err(Failure::input(format!("the answers will not be saved in {}: {refusal}", path.display())))
    }

    /// `play` moves the cards, so the only file that it will replace is one that it saved, and is going on from.
    pub fn for_play(
        source: Option<(&NamedDeal, &Path)>,
        game: &GameArgs,
        rules: &Rules,
        save: Option<&Path>,
    ) -> Result<Notebook, Failure> {
        let is_text =
            |&(source, file): &(&NamedDeal, &Path)| source.format.is_some_and(Format::is_ours) && file.is_file();
        let text = source.filter(is_text);
        let comments = text.map(|(_, file)| typed(file, game)).transpose()?.map(|typed| typed.comments());
        let comments = comments.into_iter().flatten().map(|comment| comment + "\n");
        let preamble: String = comments.chain(source.map(|(source, _)| title_line(source))).collect();
        let own = text.map(|(_, file)| file).filter(|_| preamble.contains(SAVED_BY_PLAY));
        let stem = source
            .map(|(_, file)| file)
            .filter(|file| file.is_file())
            .map_or(rules.game().name().into(), |file| file.with_extension(""));
        let path = save.or(own).map_or_else(|| new_path(&stem, "play"), Path::to_owned);
        outputs::check_place(&path)?;
        if path.exists() && !own.is_some_and(|own| outputs::collide(own, &path)) {
            let advice = "give it as the deal to go on from it, or pass --save with a new name";
            return Err(Failure::input(format!(
                "the game will not be saved in {}: it exists; {advice}",
                path.display()
            )));
        }
        Ok(Notebook::new(path, Contents::Below(SAVED_BY_PLAY.to_owned() + &preamble.replace(SAVED_BY_PLAY, ""))))
    }

    /// A new file, beside that of the half-played board.
    pub fn for_restart(board: Option<&Notebook>) -> Result<Notebook, Failure> {
        let path = new_path(&board.map_or("game".into(), |board| board.path.with_extension("")), "start");
        outputs::check_place(&path).map(|()| Notebook::new(path, Contents::Below(String::new())))
    }

    /// Makes the moves that the file has.
    pub fn resume(&mut self, session: &mut Session) -> Result<(), Failure> {
        let failure =
            |why: &str| Failure::input(format!("{}: its moves cannot be resumed: {why}", self.path.display()));
        let comments = if let Contents::Typed(typed) = &self.contents { typed.comments() } else { Vec::new() };
        let line = comments.iter().find_map(|line| line.strip_prefix(MOVES)).unwrap_or("1:");
        let moves = line.strip_prefix("1:").ok_or_else(|| failure("they were saved by a newer version"))?;
        for made in moves.split_terminator(';').filter(|made| !made.trim().is_empty()) {
            let played = made.parse().map_err(|why| failure(&format!("{why}")))?;
            session.play(played).map_err(|why| failure(&format!("{played}: {why}")))?;
        }
        self.is_written = true;
        Ok(())
    }

    /// With undo it keeps the deal before any move, and the moves. Without, it keeps the position.
    pub fn save(&mut self, session: &Session) -> Result<(), Failure> {
        let deal = if session.can_undo() { session.game().start() } else { session.game().reached() };
        let text = match &self.contents {
            Contents::Typed(typed) => typed.updated(deal),
            Contents::Below(preamble) => format!("{preamble}{deal}").into_bytes(),
        };
        let lines = text.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.starts_with(MOVES.as_bytes()));
        let mut text: Vec<u8> = lines.flatten().copied().collect();
        let moves: Vec<String> = session.moves().iter().map(ToString::to_string).collect();
        if session.can_undo() && !moves.is_empty() {
            let end = if text.contains(&b'\r') { "\r\n" } else { "\n" };
            let before = if text.ends_with(b"\n") { "" } else { end };
            text.extend(format!("{before}{MOVES}1: {}{end}", moves.join("; ")).bytes());
        }
        files::write_atomically(&self.path, |out| out.write_all(&text))?;
        self.is_written = true;
        Ok(())
    }

    /// Saves new moves, but the user's own file is left alone until there is an answer to keep.
    pub fn keep_up(&mut self, session: &Session) -> Result<(), Failure> {
        if self.is_written || !session.can_undo() { self.save(session) } else { Ok(()) }
    }
}

fn new_path(stem: &Path, suffix: &str) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { format!("-{suffix}.txt") } else { format!("-{number}-{suffix}.txt") });
        PathBuf::from(name)
    };
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}

fn typed(file: &Path, game: &GameArgs) -> Result<TypedDeal, Failure> {
    TypedDeal::read(&files::read(file, MAX_DEAL_BYTES as u64)?, &game.read_options()).map_err(Failure::input)
}

fn title_line(source: &NamedDeal) -> String {
    source.title.iter().map(|title| format!("title: {title}\n")).collect()
}
