//! The file in which a dialogue keeps the cards that the player has seen.

use std::fs;
use std::path::{Path, PathBuf};

use winnable::formats::{Format, MAX_DEAL_BYTES, TypedDeal};
use winnable::{Deal, Rules};

use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::exit::Failure;
use crate::cli::system::{files, outputs};

/// By this comment `play` knows a file of its own, which it may replace.
const SAVED_BY_PLAY: &str = "# A game in progress, saved by winnable play.\n";

pub struct Notebook {
    pub path: PathBuf,
    contents: Contents,
}

enum Contents {
    /// The user's own text, into which the cards are written.
    Typed(TypedDeal),
    /// Canonical text below these comments and title.
    Below(String),
}

impl Notebook {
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
            (_, true) => return Ok(Notebook { path, contents: Contents::Typed(typed(file, game)?) }),
            _ => return Ok(Notebook { path, contents: Contents::Below(title_line(source)) }),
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
        let new = |number: u32| {
            let mut name = stem.clone().into_os_string();
            name.push(if number == 1 { "-play.txt".to_owned() } else { format!("-{number}-play.txt") });
            PathBuf::from(name)
        };
        let path =
            save.or(own).map(Path::to_owned).or_else(|| (1..).map(new).find(|path| !path.exists())).unwrap_or_default();
        outputs::check_place(&path)?;
        if path.exists() && !own.is_some_and(|own| outputs::collide(own, &path)) {
            let advice = "give it as the deal to go on from it, or pass --save with a new name";
            return Err(Failure::input(format!(
                "the game will not be saved in {}: it exists; {advice}",
                path.display()
            )));
        }
        Ok(Notebook {
            path,
            contents: Contents::Below(SAVED_BY_PLAY.to_owned() + &preamble.replace(SAVED_BY_PLAY, "")),
        })
    }

    pub fn save(&self, deal: &Deal) -> Result<(), Failure> {
        files::write_atomically(&self.path, |out| match &self.contents {
            Contents::Typed(typed) => out.write_all(&typed.updated(deal)),
            Contents::Below(preamble) => write!(out, "{preamble}{deal}"),
        })
    }
}

fn typed(file: &Path, game: &GameArgs) -> Result<TypedDeal, Failure> {
    TypedDeal::read(&files::read(file, MAX_DEAL_BYTES as u64)?, &game.read_options()).map_err(Failure::input)
}

fn title_line(source: &NamedDeal) -> String {
    source.title.iter().map(|title| format!("title: {title}\n")).collect()
}
