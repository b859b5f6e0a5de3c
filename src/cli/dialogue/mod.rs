//! The dialogue of `play` and `hint --ask`: it tells what the library's session advises, and passes on the replies.

mod notebook;
mod telling;
mod voice;

use std::io::{IsTerminal, stdin};
use std::time::Duration;

use serde_json::json;
use winnable::formats::NewGame;
use winnable::session::{Next, Session};
use winnable::{Card, Limit, Options, Slot};

pub use notebook::Notebook;
pub use voice::Voice;
use voice::{Reply, refusal};

use super::exit::Failure;
use super::show::{board, words};
use super::system::{progress, terminal};

/// No search is silent for longer.
const PATIENCE: Duration = Duration::from_secs(4);

pub struct Dialogue<'a> {
    pub voice: &'a Voice,
    pub options: &'a Options,
    pub notebook: Option<Notebook>,
    /// The user has said how long to search.
    pub is_limited: bool,
    pub is_resumed: bool,
}

pub enum Ending {
    Over,
    /// `back`, with no answer left to take back.
    Back,
}

/// All that `back` restores.
#[derive(Clone)]
struct Point {
    session: Session,
    /// How many moves stand from before those that were last listed.
    kept: usize,
}

impl Dialogue<'_> {
    /// `has_opening`: the player typed the deal in, so `back` can lead there.
    pub fn run(&mut self, session: Session, has_opening: bool) -> Result<Ending, Failure> {
        let (mut now, mut earlier) = (Point { kept: session.game().moves().len(), session }, Vec::new());
        loop {
            let asked = self.lead(&mut now)?;
            let (session, rules) = (&now.session, *now.session.game().start().rules());
            // Any ending may rest on a card that was mistyped.
            let may_mend = self.is_resumed
                || stdin().is_terminal()
                || !session.game().reached().stand_in().is_won()
                    && (has_opening || !earlier.is_empty() || has_way_out(session));
            if asked.is_empty() && (self.voice.is_json || !may_mend) {
                return Ok(Ending::Over);
            }
            now = loop {
                let mut next = now.clone();
                let changed = match self.voice.ask(&rules, &asked, Some(session.game().reached()))? {
                    Reply::Cards(cards) => {
                        next.session.name(&cards).map_err(|why| refusal(why, session.game().start()))
                    }
                    Reply::Did(moves) => next.replace_moves(&moves),
                    Reply::Rename(old, new, copy) => next.rename(old, new, copy).map(terminal::note),
                    Reply::Start if has_way_out(session) => return self.restart(session),
                    Reply::Start => Err("start is for a game with undo that was given half played".to_owned()),
                    Reply::Back => match earlier.pop() {
                        Some(before) => break before,
                        None if has_opening => return Ok(Ending::Back),
                        None => Err("there is no answer to take back".to_owned()),
                    },
                    Reply::Quit if asked.is_empty() => return Ok(Ending::Over),
                    Reply::Quit => return self.stopped(self.way_to_go_on(session)),
                };
                match changed {
                    Ok(()) => {
                        earlier.push(now.clone());
                        break next;
                    }
                    Err(why) => terminal::error(why),
                }
            };
            self.notebook.iter_mut().try_for_each(|notebook| notebook.save(&now.session))?;
        }
    }

    /// Gives moves until there are cards to ask for. There are none if the game is over.
    fn lead(&mut self, now: &mut Point) -> Result<Vec<Slot>, Failure> {
        loop {
            match self.advise(&mut now.session)? {
                Next::Name(asked) => {
                    self.notebook.iter_mut().try_for_each(|notebook| notebook.keep_up(&now.session))?;
                    return Ok(asked);
                }
                Next::Follow(directions) => {
                    now.kept = now.session.moves().len() - directions.undo;
                    telling::directions(self.voice, &now.session, &directions)?;
                    now.session.follow();
                    if directions.wins {
                        return Ok(Vec::new());
                    }
                }
                end => return telling::ending(self.voice, &now.session, &end).map(|()| Vec::new()),
            }
        }
    }

    fn advise(&self, session: &mut Session) -> Result<Next, Failure> {
        let Options { monitor, time_limit, .. } = self.options;
        let first = Some(time_limit.map_or(PATIENCE, |limit| limit.min(PATIENCE)));
        let within = |session: &mut Session, time_limit| {
            progress::during(monitor, || session.advise(&Options { time_limit, ..self.options.clone() }))
        };
        let next = within(session, first)?;
        // Where no unseen card can be found so soon, going back to the deal's start is the quicker way.
        let gives_up = !self.is_limited && has_way_out(session) && session.unseen() > 0;
        if next != Next::Stuck(Some(Limit::Time)) || first == *time_limit || gives_up {
            return Ok(next);
        }
        telling::delay(self.voice, session)?;
        Ok(within(session, time_limit.map(|limit| limit - PATIENCE))?)
    }

    /// The half-played board keeps its file, and the game from its start gets a new one.
    fn restart(&mut self, session: &Session) -> Result<Ending, Failure> {
        self.voice.say(None, |out| writeln!(out, "\nUndo every move in your app, or have it restart this deal."))?;
        let Some(opening) =
            self.voice.opening(&NewGame::before(session.game().start().stand_in())?, &mut Vec::new())?
        else {
            return self.stopped(String::new());
        };
        let (session, mut notebook) = (session.restarted(opening), Notebook::for_restart(self.notebook.as_ref())?);
        notebook.save(&session)?;
        self.voice.say(None, |out| {
            writeln!(out).and(board::write(out, session.game().start(), &[]))?;
            writeln!(out, "\nEach answer is saved in {}.\n", terminal::Safe(notebook.path.display()))
        })?;
        self.notebook = Some(notebook);
        self.run(session, false)
    }

    fn way_to_go_on(&self, session: &Session) -> String {
        let Some(notebook) = &self.notebook else { return String::new() };
        let (path, made) = (terminal::Safe(notebook.path.display()), session.moves().len());
        match (session.can_undo(), notebook.is_written) {
            (true, true) => format!("To go on from here, run: winnable hint --ask --resume {path}"),
            (true, false) => {
                format!("To go on, undo {} and run: winnable hint --ask {path}", words::count(made as u64, "move"))
            }
            (false, _) if made == session.game().moves().len() => format!("To go on, run: winnable play {path}"),
            (false, _) => format!("To go on, from just before the last move listed, run: winnable play {path}"),
        }
    }

    pub fn stopped(&self, way_to_go_on: String) -> Result<Ending, Failure> {
        let object = json!({"verdict": "unknown", "reason": "the player stopped"});
        self.voice.say(Some(object), |out| writeln!(out, "\n{way_to_go_on}")).map(|()| Ending::Over)
    }
}

fn has_way_out(session: &Session) -> bool {
    session.can_undo() && session.lacks_earlier_moves()
}

impl Point {
    fn replace_moves(&mut self, text: &str) -> Result<(), String> {
        self.session.undo(self.session.moves().len() - self.kept);
        let mut game = self.session.game().clone();
        let last = game.play_text_up_to_unseen(text).map_err(|why| why.to_string())?;
        self.session = Session::new(game, self.session.can_undo());
        last.map_or(Ok(()), |last| self.session.play(last).map_err(|why| why.to_string()))
    }

    /// Returns what to tell the player.
    fn rename(&mut self, old: Card, new: Card, copy: Option<usize>) -> Result<String, String> {
        let copies = self.session.copies(old);
        let lying = |now: Option<Slot>| now.map_or("one that has left the table".to_owned(), |now| now.to_string());
        let (slot, now) = match (&copies[..], copy.and_then(|copy| copies.get(copy.checked_sub(1)?))) {
            ([], _) => return Err(format!("no card is named {old}")),
            (_, Some(chosen)) | ([chosen], _) => *chosen,
            _ => {
                let choices =
                    (1..).zip(&copies).map(|(number, it)| format!("\n  rename {old} {new} {number}   {}", lying(it.1)));
                return Err(format!("say which {old} it is:{}", choices.collect::<String>()));
            }
        };
        let others = self.session.copies(new);
        let renamed = self.session.rename(slot, new).map_err(|why| why.to_string())?;
        let (mut told, made) = (format!("{} is now {new}", lying(now)), self.session.moves().len());
        if let Some((_, other)) = others.iter().find(|(other, _)| Some(*other) == renamed.exchanged) {
            told += &format!("; no {new} was to spare, so {} is now {old}", lying(*other));
        }
        if renamed.dropped > 0 {
            told += &format!("; move {} cannot be made with it, so the game goes on from just before that", made + 1);
        }
        self.kept = self.kept.min(self.session.game().moves().len());
        Ok(told)
    }
}
