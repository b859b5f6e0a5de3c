//! `winnable play`

use std::path::PathBuf;

use serde_json::json;
use winnable::formats::NewGame;
use winnable::hint::lost_anyhow;
use winnable::players::{Expert, MOST_CARDS, View};
use winnable::{Card, Deal, Move, Options, Played, Rules, Slot, Verdict, solve};

use crate::cli::args::{GameArgs, NamedDeal};
use crate::cli::dialogue::{Notebook, Reply, Voice, refusal};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::verdict::{self, VerdictWord};
use crate::cli::show::{board, moves};
use crate::cli::system::terminal::{self, Safe};
use crate::cli::system::{files, signals};

/// The search that tells whether a game with every card known is lost, once the player has given it up.
const NODES_FOR_A_VERDICT: u64 = 1_000_000;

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

/// All that `back` restores.
#[derive(Clone)]
struct Table {
    game: Played,
    /// A move that has been given, and waits for the cards that it shows to be named.
    waiting: Option<Move>,
    /// The game before the moves that were last given.
    before: Played,
    expert: Expert,
}

struct Session<'a> {
    voice: &'a Voice,
    options: &'a Options,
    notebook: Option<&'a Notebook>,
    table: Table,
    earlier: Vec<Table>,
}

enum End {
    Over,
    /// `back`, with no answer left to take back.
    Back,
}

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
    let session = |deal: &Deal| {
        let game = Played::new(deal.clone());
        let table = Table { before: game.clone(), game, waiting: None, expert: Expert::new(args.seed) };
        Session { voice: &voice, options: &options, notebook: notebook.as_ref(), table, earlier: Vec::new() }
    };
    if let Some(source) = &source {
        return session(&source.deal).run(false).map(|_| Exit::Done);
    }
    while let Some(deal) = opening(&voice, rules, &mut answers)? {
        voice.say(None, |out| writeln!(out).and(board::write(out, &deal, &[])).and(writeln!(out)))?;
        match session(&deal).run(!answers.is_empty())? {
            End::Over => return Ok(Exit::Done),
            End::Back => drop(answers.pop()),
        }
    }
    voice.say(Some(json!({"verdict": "unknown", "reason": "the player stopped"})), |out| writeln!(out))?;
    Ok(Exit::Done)
}

/// Asks for the face-up cards of a new game. `None` if the player quits.
fn opening(voice: &Voice, rules: Rules, answers: &mut Vec<Vec<Card>>) -> Result<Option<Deal>, Failure> {
    let game = NewGame::new(rules)?;
    let slots: Vec<Slot> = game.face_up().collect();
    loop {
        let cards = answers.concat();
        let Some(&next) = slots.get(cards.len()) else {
            match game.with(&cards) {
                Ok(deal) => return Ok(Some(deal)),
                Err(why) if answers.pop().is_none() => return Err(Failure::input(why)),
                Err(why) => {
                    terminal::error(format!("{why}; give your last answer again, or type back for the one before"))
                }
            }
            continue;
        };
        // A person is asked a column at a time, unless each has one card.
        let column = |slot: &Slot| if let Slot::Column { column, .. } = slot { *column } else { 0 };
        let is_asked = |slot: &&Slot| voice.is_json || slots.len() <= rules.columns() || column(slot) == column(&next);
        match voice.ask(&rules, &slots[cards.len()..].iter().take_while(is_asked).copied().collect::<Vec<_>>(), None)? {
            Reply::Cards(cards) => answers.push(cards),
            Reply::Quit => return Ok(None),
            Reply::Back | Reply::Did(_) => drop(answers.pop()),
        }
    }
}

impl Session<'_> {
    fn run(&mut self, has_opening: bool) -> Result<End, Failure> {
        loop {
            let Table { game, waiting, .. } = &mut self.table;
            let slots = if let Deal::Partial(now) = game.reached() { now.shown_by(*waiting) } else { Vec::new() };
            if let Some(last) = waiting.take_if(|_| slots.is_empty()) {
                game.play(last).expect("it is legal, and its cards are named");
                continue;
            }
            self.notebook.iter().try_for_each(|notebook| notebook.save(game.reached()))?;
            let is_over = slots.is_empty() && !self.advise()?;
            if is_over && (self.voice.is_json || self.is_won() || (self.earlier.is_empty() && !has_opening)) {
                return Ok(End::Over);
            } else if slots.is_empty() && !is_over {
                continue;
            }
            let (start, now) = (self.table.game.start(), self.table.game.reached());
            let dealt = start.stand_in().stock().len() - now.stand_in().stock().len();
            let at_start = |&slot: &Slot| if let Slot::Stock(index) = slot { Slot::Stock(index + dealt) } else { slot };
            match self.voice.ask(now.rules(), &slots.iter().map(at_start).collect::<Vec<_>>(), Some(now))? {
                Reply::Cards(cards) => self.change(|table| table.reveal(&slots, cards)),
                Reply::Did(moves) => self.change(|table| table.replace_moves(&moves, self.options.seed)),
                Reply::Back => match self.earlier.pop() {
                    Some(table) => self.table = table,
                    None if has_opening => return Ok(End::Back),
                    None => terminal::error("there is no answer to take back"),
                },
                Reply::Quit if is_over => return Ok(End::Over),
                Reply::Quit => return self.stop().map(|()| End::Over),
            }
        }
    }

    fn is_won(&self) -> bool {
        self.table.game.reached().stand_in().is_won()
    }

    fn change(&mut self, change: impl FnOnce(&mut Table) -> Result<(), String>) {
        let mut table = self.table.clone();
        match change(&mut table) {
            Ok(()) => self.earlier.push(std::mem::replace(&mut self.table, table)),
            Err(why) => terminal::error(why),
        }
    }

    /// Gives the next moves. Returns whether the game goes on after them.
    fn advise(&mut self) -> Result<bool, Failure> {
        let Table { game, waiting, before, expert } = &mut self.table;
        let lost = if let Deal::Partial(now) = game.reached() { lost_anyhow(now, self.options) } else { None };
        if let Some(reason) = lost {
            return self.lose(VerdictWord::Unwinnable, verdict::lost_anyhow(&reason));
        }
        let (plan, chance) =
            expert.plan(&View::of(game.reached().stand_in())).map(|it| (it.moves, it.chance)).unwrap_or_default();
        if plan.is_empty() && !game.reached().stand_in().is_won() {
            return self.give_up();
        }
        *before = game.clone();
        *waiting = plan.iter().copied().find(|&next| game.play(next).is_err());
        let is_won = game.reached().stand_in().is_won();
        let mut object = json!({"undo": 0, "moves": plan, "chance": chance.map(verdict::hundredths)});
        if is_won {
            (object["verdict"], object["outcome"]) = (json!(VerdictWord::Winnable), json!("won"));
        }
        self.voice.say(Some(object), |out| {
            let chance = chance.filter(|_| !is_won).map(verdict::percent);
            chance.iter().try_for_each(|chance| writeln!(out, "Chance of winning: {chance}"))?;
            moves::write_numbered(out, before.reached(), &plan, before.moves().len())?;
            if is_won { writeln!(out, "The game is won.") } else { Ok(()) }
        })?;
        Ok(!is_won)
    }

    fn give_up(&self) -> Result<bool, Failure> {
        let mut options = self.options.clone();
        options.node_limit = Some(NODES_FOR_A_VERDICT);
        match self.table.game.reached().known().and_then(|position| solve(position, &options).ok()) {
            Some(found) if found.verdict == Verdict::Unwinnable => {
                self.lose(VerdictWord::Unwinnable, verdict::reason(found.verdict).unwrap_or_default())
            }
            _ => self.lose(VerdictWord::Unknown, "the player finds no way on".to_owned()),
        }
    }

    fn lose(&self, answer: VerdictWord, reason: String) -> Result<bool, Failure> {
        let object = json!({"verdict": answer, "reason": reason, "outcome": "lost"});
        self.voice.say(Some(object), |out| answer.write(out, format!(": {reason}."))).map(|()| false)
    }

    fn stop(&self) -> Result<(), Failure> {
        self.voice.say(Some(json!({"verdict": "unknown", "reason": "the player stopped"})), |out| {
            let point = self.table.waiting.map(|_| ", from just before the last move listed").unwrap_or_default();
            let path = self.notebook.iter().map(|notebook| Safe(notebook.path.display()).to_string());
            writeln!(out, "\nTo go on{point}, run: winnable play {}", path.collect::<String>())
        })
    }
}

impl Table {
    fn reveal(&mut self, slots: &[Slot], cards: Vec<Card>) -> Result<(), String> {
        let mut answers = slots.iter().zip(cards);
        answers
            .try_for_each(|(&slot, card)| self.game.reveal(slot, card).map_err(|why| refusal(why, self.game.reached())))
    }

    fn replace_moves(&mut self, moves: &str, seed: u64) -> Result<(), String> {
        (self.game, self.expert) = (self.before.clone(), Expert::new(seed));
        self.waiting = self.game.play_text_up_to_unseen(moves).map_err(|why| why.to_string())?;
        Ok(())
    }
}
