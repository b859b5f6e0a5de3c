//! A real game, followed from card to card: what the player has done and seen, and what to do next.
//!
//! ```
//! use winnable::session::{Next, Session};
//! use winnable::{Deal, Options, Played};
//! let deal = |text: &str| format!("game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C D\n{text}\n3:").parse::<Deal>();
//! let (truth, seen) = (deal("1: <AS> 2H\n2: <AH> 2S")?, deal("1: ?? 2H\n2: ?? 2S")?);
//! let mut session = Session::new(Played::new(seen), true);
//! loop {
//!     match session.advise(&Options::default())? {
//!         Next::Follow(_) => session.follow(),
//!         Next::Name(slots) => session.name(&slots.iter().filter_map(|&slot| truth.card(slot)).collect::<Vec<_>>())?,
//!         end => break assert_eq!(end, Next::Won),
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every [`Slot`] here is one of the deal before any move, so a card keeps its slot wherever it goes.

mod mending;
mod record;
mod with_undo;
mod without_undo;

use serde::{Deserialize, Serialize};

pub use mending::{NotRenamed, Renamed};

use crate::explain::Reason;
use crate::players::Expert;
use crate::{Card, Deal, Limit, Move, NotPlayed, NotRevealed, Options, Played, Slot, SolveError};

/// The moves that a player has made, every card that has been named, and the advice that is being followed.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "record::SessionRecord", into = "record::SessionRecord")]
pub struct Session {
    game: Played,
    /// One more move that the player has made. It joins `game` once the cards that it shows are named.
    waiting: Option<Move>,
    can_undo: bool,
    /// The slots that have been named or renamed, the latest last.
    named: Vec<Slot>,
    /// Advice is kept until it has been followed or left, so single steps never lead in a circle.
    route: Option<Route>,
    /// The player without undo, who remembers why it made its moves.
    expert: Option<Expert>,
}

/// A whole game from its start, which ends in the win or shows a new card.
#[derive(Clone, Serialize, Deserialize)]
struct Route {
    moves: Vec<Move>,
    chance: Option<f32>,
}

/// What [`Session::advise`] asks of the player, or how the game ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// These cards are in view: one, or some of a row.
    Name(Vec<Slot>),
    Follow(Directions),
    Won,
    /// With undo, it is lost from the session's start; see [`Session::lacks_earlier_moves`]. Without, from here.
    Lost(Reason),
    /// No way on was found. With no limit, the player without undo has given up.
    Stuck(Option<Limit>),
}

/// Take back `undo` moves, and then make these. The first of them is never the last one taken back.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Directions {
    pub undo: usize,
    pub moves: Vec<Move>,
    /// Whether they win, by the plain rules.
    pub wins: bool,
    /// Without undo, how likely the advice is to win the game.
    pub chance: Option<f32>,
}

impl Session {
    pub fn new(game: Played, can_undo: bool) -> Session {
        Session { game, waiting: None, can_undo, named: Vec::new(), route: None, expert: None }
    }

    /// The game, up to the last move whose cards are all named.
    pub fn game(&self) -> &Played {
        &self.game
    }

    /// Every move that stands. The last may show a card that has no name yet.
    pub fn moves(&self) -> Vec<Move> {
        self.game.moves().iter().copied().chain(self.waiting).collect()
    }

    pub fn can_undo(&self) -> bool {
        self.can_undo
    }

    pub fn set_can_undo(&mut self, can_undo: bool) {
        (self.can_undo, self.route, self.expert) = (can_undo, None, None);
    }

    /// How many cards are still unknown.
    pub fn unseen(&self) -> usize {
        if let Deal::Partial(start) = self.game.start() { start.unseen().len() } else { 0 }
    }

    pub fn last_named(&self) -> Option<Slot> {
        self.named.last().copied()
    }

    /// The cards in view that have no name yet. No move can be made before they have.
    pub fn asked(&self) -> Vec<Slot> {
        let dealt = self.game.start().stand_in().stock().len() - self.game.reached().stand_in().stock().len();
        let at_start = |slot| if let Slot::Stock(index) = slot { Slot::Stock(index + dealt) } else { slot };
        self.in_view().into_iter().map(at_start).collect()
    }

    /// The same, as slots of the deal as it lies now.
    fn in_view(&self) -> Vec<Slot> {
        if let Deal::Partial(now) = self.game.reached() { now.shown_by(self.waiting) } else { Vec::new() }
    }

    /// Names the first of the cards that are [`asked`](Session::asked) for. It takes all of these, or none.
    pub fn name(&mut self, cards: &[Card]) -> Result<(), NotRevealed> {
        let (mut game, asked) = (self.game.clone(), self.asked());
        if let Some(&extra) = cards.get(asked.len()) {
            return Err(NotRevealed::NotAsked(extra));
        }
        self.in_view().into_iter().zip(cards).try_for_each(|(slot, &card)| game.reveal(slot, card))?;
        self.waiting.take_if(|last| game.play(*last).is_ok());
        self.game = game;
        self.named.extend(&asked[..cards.len()]);
        // Whatever moves remain were chosen without these cards.
        self.route.take_if(|_| !cards.is_empty());
        Ok(())
    }

    /// Makes a move, advised or not.
    pub fn play(&mut self, played: Move) -> Result<(), NotPlayed> {
        if let Some(&slot) = self.asked().first() {
            return Err(NotPlayed::TurnsUp(slot));
        }
        match self.game.play(played) {
            Err(NotPlayed::TurnsUp(_)) => self.waiting = Some(played),
            outcome => drop(outcome?),
        }
        let moves = self.moves();
        if !self.route.as_ref().is_some_and(|route| route.moves.starts_with(&moves)) {
            (self.route, self.expert) = (None, None);
        }
        Ok(())
    }

    /// Takes back so many moves, or all. The cards that they showed stay known.
    pub fn undo(&mut self, count: usize) {
        let moves = self.moves();
        self.replay(self.game.start().clone(), &moves[..moves.len().saturating_sub(count)]);
        if count > 0 && !self.can_undo {
            (self.route, self.expert) = (None, None);
        }
    }

    /// Starts from this deal, and makes as many of the moves as it allows. Returns how many that is.
    fn replay(&mut self, start: Deal, moves: &[Move]) -> usize {
        let mut game = Played::new(start);
        let stop = moves.iter().find_map(|&made| Some((made, game.play(made).err()?)));
        let is_in_view = |made: &Move| !game.start().rules().draws_singly() || made.from != crate::Place::Stock;
        self.waiting = stop.filter(|(_, why)| matches!(why, NotPlayed::TurnsUp(_))).map(|it| it.0).filter(is_in_view);
        self.game = game;
        self.game.moves().len() + usize::from(self.waiting.is_some())
    }

    /// What is left of the advice that was last given, if it still holds. This takes no search.
    pub fn directions(&self) -> Option<Directions> {
        let (route, made) = (self.route.as_ref()?, self.moves());
        let kept = made.iter().zip(&route.moves).take_while(|(made, planned)| made == planned).count();
        let wins = self.game.start().known().is_some_and(|start| start.check_win(&route.moves).is_ok());
        let moves = route.moves[kept..].to_vec();
        (!moves.is_empty()).then_some(Directions { undo: made.len() - kept, moves, wins, chance: route.chance })
    }

    /// Takes moves from here on as the advice, such as a win that [`ask`](crate::ask) has found.
    pub fn adopt(&mut self, moves: &[Move]) -> Result<(), NotPlayed> {
        let mut ahead = self.clone();
        moves.iter().try_for_each(|&next| ahead.play(next))?;
        self.route = Some(Route { moves: ahead.moves(), chance: None });
        Ok(())
    }

    /// Does all that the [`directions`](Session::directions) say.
    pub fn follow(&mut self) {
        if let Some(route) = self.route.take() {
            self.replay(self.game.start().clone(), &route.moves);
        }
    }

    /// What to do now. The limits are for this one call.
    pub fn advise(&mut self, options: &Options) -> Result<Next, SolveError> {
        options.check(self.game.start().rules().game())?;
        if let asked @ [_, ..] = &self.asked()[..] {
            return Ok(Next::Name(asked.to_vec()));
        } else if self.game.reached().stand_in().is_won() {
            return Ok(Next::Won);
        } else if self.directions().is_none() {
            let found = match self.can_undo {
                true => with_undo::route(&self.game, options)?,
                false => {
                    let expert = self.expert.get_or_insert_with(|| Expert::new(options.seed));
                    without_undo::route(&self.game, expert, options)?
                }
            };
            match found {
                Ok(route) => self.route = Some(route),
                Err(end) => return Ok(end),
            }
        }
        let fault = || SolveError::Fault("its advice has no move".to_owned());
        self.directions().map(Next::Follow).ok_or_else(fault)
    }
}

/// A way on, or else [`Next::Lost`] or [`Next::Stuck`].
type Found = Result<Route, Next>;
