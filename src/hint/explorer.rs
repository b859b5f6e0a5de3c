//! Leads a player who can undo to every unseen card, and then to the win.
//!
//! It guesses the unseen cards, solves the guess, and follows that win to the first card that the player has not seen.
//! So the moves that show cards are mostly moves that the real win can keep. Where no guess wins, it takes the nearest
//! unseen card, and where there is none it backs up. Each question is about a new card, so they come to an end.

use super::enumeration::has_few_arrangements;
use super::shared_budget::{FIRST_ROUND, GROWTH, SharedBudget};
use super::uncover::{cut_at_first_unseen, nearest_unseen};
use super::{MOST_CARDS_WEIGHED, after};
use crate::explain::in_seen_cards;
use winnable_core::cards::Card;
use winnable_core::moves::Move;
use winnable_core::played::Played;
use winnable_core::position::Deal;
use winnable_core::position::Position;
use winnable_core::position::partial::{NotPlayed, NotRevealed, PartialDeal, Slot};
use winnable_engines::search::{Limit, Outcome};
use winnable_engines::solve::{Length, Misuse, Options, SolveError, Verdict};

/// The first round's guesses at each point of the game, and the positions that it looks through for an unseen card.
const FIRST_GUESSES: usize = 3;
const FIRST_LOOK: usize = 300;
/// The effort that it is worth to spare the player some undoing, once every card is known.
const NODES_TO_GO_ON: u64 = 200_000;

/// Leads a player who can undo to every unseen card, and then to the win.
///
/// ```
/// use winnable::hint::{Explorer, Next};
/// use winnable::{Deal, Options, Played};
/// let deal = |text: &str| format!("game: creepy-crawly\nrules: ranks=2 columns=3\ndiscarded: C D\n{text}\n3:").parse::<Deal>();
/// let (truth, seen) = (deal("1: <AS> 2H\n2: <AH> 2S")?, deal("1: ?? 2H\n2: ?? 2S")?);
/// let mut explorer = Explorer::new(&Played::new(seen));
/// while let Next::Look(_) = explorer.next(&Options::default())? {
///     explorer.reveal(explorer.in_view().into_iter().filter_map(|slot| Some((slot, truth.card(slot)?))))?;
/// }
/// assert_eq!(explorer.deal(), &truth);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer {
    deal: Deal,
    line: Vec<Move>,
}

/// Take back `undo` moves, and then make these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Directions {
    pub undo: usize,
    /// The deal as it lies after the undoing.
    pub from: Deal,
    pub moves: Vec<Move>,
}

/// What [`Explorer::next`] asks of the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// The last move shows an unseen card.
    Look(Directions),
    Win(Directions),
    /// Lost however the unseen cards lie.
    Lost,
    Stopped(Limit),
}

impl Explorer {
    pub fn new(game: &Played) -> Explorer {
        Explorer { deal: game.start().clone(), line: game.moves().to_vec() }
    }

    /// Of a game in which one more move has been made, which shows an unseen card.
    pub fn before_answer(game: &Played, last: Move) -> Explorer {
        Explorer { deal: game.start().clone(), line: [game.moves(), &[last]].concat() }
    }

    /// The game as it stood after so many of its moves, none of which may show an unseen card.
    pub fn game_after(&self, moves: usize) -> Result<Played, NotPlayed> {
        let mut game = Played::new(self.deal.clone());
        self.line.iter().take(moves).try_for_each(|&made| game.play(made).map(drop)).map(|()| game)
    }

    /// The deal before any move, with every answer so far.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn moves_made(&self) -> usize {
        self.line.len()
    }

    /// The unseen cards that the player is looking at: one, or some of a row. All need an answer before [`Self::next`].
    pub fn in_view(&self) -> Vec<Slot> {
        let Deal::Partial(start) = &self.deal else { return Vec::new() };
        let mut now = start.clone();
        let last = self.line.iter().copied().find(|&played| now.play(played).is_err());
        let dealt = start.stand_in().stock().len() - now.stand_in().stock().len();
        let at_start = |slot| if let Slot::Stock(index) = slot { Slot::Stock(index + dealt) } else { slot };
        now.shown_by(last).into_iter().map(at_start).collect()
    }

    /// Takes all the answers or none. Those past the point where the deal becomes known must agree with it.
    pub fn reveal(&mut self, answers: impl IntoIterator<Item = (Slot, Card)>) -> Result<(), NotRevealed> {
        self.deal = answers.into_iter().try_fold(self.deal.clone(), |deal, (slot, card)| deal.reveal(slot, card))?;
        Ok(())
    }

    /// What to do now. The player is taken to do it. The limits are for this one call.
    pub fn next(&mut self, options: &Options) -> Result<Next, SolveError> {
        if let Some(slot) = self.in_view().first() {
            return Err(Misuse::Unnamed(*slot).into());
        }
        let budget = SharedBudget::new(options, self.deal.stand_in());
        let next = match &self.deal {
            Deal::Known(start) => self.find_win(start, &budget)?,
            Deal::Partial(start) => self.find_unseen(start, &budget)?,
        };
        if let Next::Look(directions) | Next::Win(directions) = &next {
            self.line.truncate(self.line.len() - directions.undo);
            self.line.extend(&directions.moves);
        }
        Ok(next)
    }

    /// How many moves to keep: all, then ever fewer, and last none.
    fn retreats(&self) -> impl Iterator<Item = usize> {
        let undos = std::iter::successors(Some(0), |undo| Some(undo * 2 + 3));
        undos.take_while(|&undo| undo < self.line.len()).map(|undo| self.line.len() - undo).chain([0])
    }

    fn directions(&self, kept: usize, from: Deal, moves: Vec<Move>) -> Directions {
        Directions { undo: self.line.len() - kept, from, moves }
    }

    fn find_win(&self, start: &Position, budget: &SharedBudget<'_>) -> Result<Next, SolveError> {
        let mut verdict = Verdict::Unwinnable;
        for kept in self.retreats() {
            let position = after(start, &self.line[..kept]);
            let solution = match kept {
                0 => budget.solve(&position, Length::Tidy)?,
                _ => budget.attempt(&position, NODES_TO_GO_ON, Length::Tidy)?,
            };
            verdict = solution.verdict;
            if verdict == Verdict::Winnable {
                return Ok(Next::Win(self.directions(kept, Deal::Known(position), solution.moves)));
            }
        }
        Ok(if let Verdict::Unknown(limit) = verdict { Next::Stopped(limit) } else { Next::Lost })
    }

    fn find_unseen(&self, start: &PartialDeal, budget: &SharedBudget<'_>) -> Result<Next, SolveError> {
        if start.stand_in().cards_left() > MOST_CARDS_WEIGHED {
            return Err(Misuse::TooLargeForHint { most: MOST_CARDS_WEIGHED, noun: "card" }.into());
        }
        if in_seen_cards(start).is_some() {
            return Ok(Next::Lost);
        }
        let mut round = Round { number: 0, guesses: FIRST_GUESSES, nodes: FIRST_ROUND, look: FIRST_LOOK };
        loop {
            for kept in self.retreats() {
                let mut now = start.clone();
                self.line[..kept].iter().for_each(|&played| drop(now.play(played).expect("all in view is known")));
                match way_to_unseen(&now, round, budget)? {
                    Outcome::Won(moves) => return Ok(Next::Look(self.directions(kept, Deal::Partial(now), moves))),
                    Outcome::Lost if kept == 0 => return Ok(Next::Lost),
                    _ => {}
                }
                if let Err(limit) = budget.check() {
                    return Ok(Next::Stopped(limit));
                }
            }
            round = round.raised();
        }
    }
}

#[derive(Clone, Copy)]
struct Round {
    number: u64,
    guesses: usize,
    /// For each guess.
    nodes: u64,
    look: usize,
}

impl Round {
    fn raised(self) -> Round {
        Round {
            number: self.number + 1,
            guesses: self.guesses.saturating_mul(4),
            nodes: self.nodes.saturating_mul(GROWTH),
            look: self.look.saturating_mul(GROWTH as usize),
        }
    }
}

/// `Lost` only if the deal is lost however the unseen cards lie.
fn way_to_unseen(deal: &PartialDeal, round: Round, budget: &SharedBudget<'_>) -> Result<Outcome<Move>, SolveError> {
    let mut all_lost = has_few_arrangements(deal) && deal.arrangement_count() <= Some(round.guesses as u64);
    let guesses: Box<dyn Iterator<Item = Position>> = match all_lost {
        true => Box::new(deal.arrangements()),
        false => Box::new(deal.samples(budget.options.seed.wrapping_add(round.number)).take(round.guesses)),
    };
    for guess in guesses {
        if let Err(limit) = budget.check() {
            return Ok(Outcome::Stopped(limit));
        }
        let solution = budget.attempt(&guess, round.nodes, Length::Tidy)?;
        if solution.verdict == Verdict::Winnable {
            return Ok(Outcome::Won(cut_at_first_unseen(deal, solution.moves)));
        }
        all_lost &= solution.verdict == Verdict::Unwinnable;
    }
    Ok(if all_lost { Outcome::Lost } else { nearest_unseen(deal, round.look, budget) })
}
