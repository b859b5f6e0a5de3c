//! `winnable play`

use std::path::PathBuf;

use winnable::formats::NewGame;
use winnable::players::MOST_CARDS;
use winnable::session::Session;
use winnable::{Deal, Options, Played};

use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::dialogue::{Dialogue, Ending, Notebook, Voice};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::board;
use crate::cli::system::terminal::Safe;
use crate::cli::system::{files, signals};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A position, with ?? for each card that you have not seen
    #[arg(required_unless_present = "game")]
    file: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// Seed for the cards that the player imagines
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where the game is kept, to go on with later [default: a new file that ends in -play.txt; with --json, nowhere]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Speak in lines of JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
It gives moves, asks which cards they show, and never has you undo. Type help at any question.

Examples:
  winnable play --game spider --rule suits=2
  winnable play mine.txt";

pub fn run(args: Args) -> Result<Exit, Failure> {
    let (voice, mut options) = (Voice { is_json: args.json }, Options::default());
    (options.seed, options.monitor) = (args.seed, signals::monitor()?);
    let source = match &args.file {
        Some(file) if files::is_standard_input(file) => {
            return Err(Failure::input("play reads your answers from standard input, so give the deal in a file"));
        }
        file => file.as_deref().map(|file| NamedDeal::read(file, &args.game, None)).transpose()?,
    };
    let rules = source.as_ref().map_or_else(|| args.game.rules(), |source| Ok(*source.deal.rules()))?;
    let cards = source.as_ref().map_or(rules.deck_size(), |source| source.deal.stand_in().cards_left() as u64);
    if cards.max(rules.columns() as u64) > MOST_CARDS as u64 {
        return Err(Failure::input(format!("play takes up to {MOST_CARDS} cards, and as many columns")));
    }
    let is_kept = args.save.is_some() || !args.json;
    let notebook = is_kept.then(|| {
        Notebook::for_play(source.as_ref().zip(args.file.as_deref()), &args.game, &rules, args.save.as_deref())
    });
    let (notebook, mut answers) = (notebook.transpose()?, Vec::new());
    source.iter().filter(|_| args.json).for_each(NamedDeal::print_notes);
    voice.say(None, |out| {
        source.iter().try_for_each(|source| board::write_with_heading(out, source, &source.deal, &[]))?;
        notebook.iter().try_for_each(|it| {
            writeln!(out, "The game is kept in {}. Type help at any question.\n", Safe(it.path.display()))
        })
    })?;
    let mut dialogue = Dialogue { voice: &voice, options: &options, notebook, is_limited: false, is_resumed: false };
    let session = |deal: &Deal| Session::new(Played::new(deal.clone()), false);
    if let Some(source) = &source {
        return dialogue.run(session(&source.deal), false).map(|_| Exit::Done);
    }
    while let Some(deal) = voice.opening(&NewGame::new(rules)?, &mut answers)? {
        voice.say(None, |out| writeln!(out).and(board::write(out, &deal, &[])).and(writeln!(out)))?;
        match dialogue.run(session(&deal), !answers.is_empty())? {
            Ending::Over => return Ok(Exit::Done),
            Ending::Back => drop(answers.pop()),
        }
    }
    dialogue.stopped(String::new()).map(|_| Exit::Done)
}
