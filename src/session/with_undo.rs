//! Leads a player who can undo to every unseen card, and then to the win.
//!
//! It first has the whole stock dealt and taken back, which shows half the cards for a few moves. Then it guesses the
//! other unseen cards, solves the guess, and follows that win to the first card that the player has not seen. So the
//! moves that show cards are mostly moves that the real win can keep. Where no guess wins, it turns up the cards that
//! are close at hand and then backs up; where that does not help, it takes any card in reach. Each route ends at a new
//! card, so they come to an end.

use super::{Found, Next, Route};
use crate::explain::{Reason, in_seen_cards, why_lost};
use crate::hint::shared_budget::SharedBudget;
use crate::hint::uncover::{cut_at_first_unseen, nearest_unseen};
use crate::hint::{MOST_CARDS_WEIGHED, after};
use crate::{
    Deal, Length, Limit, Misuse, Move, NotPlayed, Options, PartialDeal, Played, Position, Slot, SolveError, Verdict,
};
use winnable_engines::search::Outcome;

/// How many guesses the first round makes, with the nodes for each, and how many of their wins it chooses from.
const FIRST_GUESSES: usize = 8;
const NODES_FOR_A_GUESS: u64 = 10_000;
const WINS_COMPARED: usize = 2;
/// The positions that are looked through for a card to turn up before a lost position is left.
const GLANCE: usize = 30;
/// The positions that the first search for a card in reach may take.
const FIRST_LOOK: usize = 1_000;
/// The effort that it is worth to spare the player some undoing, once every card is known.
const NODES_TO_GO_ON: u64 = 200_000;
/// Tidying that runs out of nodes leaves a win half as long again.
const NODES_TO_TIDY: u64 = 100_000;

pub(super) fn route(game: &Played, options: &Options) -> Result<Found, SolveError> {
    let budget = SharedBudget::new(options, game.start().stand_in());
    let line = match game.start() {
        Deal::Known(start) => Explorer { line: game.moves(), budget }.find_win(start)?,
        Deal::Partial(start) if start.stand_in().cards_left() > MOST_CARDS_WEIGHED => {
            return Err(Misuse::TooLargeForHint { most: MOST_CARDS_WEIGHED, noun: "card" }.into());
        }
        Deal::Partial(start) if let Some(reason) = in_seen_cards(start) => Err(Next::Lost(reason)),
        Deal::Partial(_) if let Some(deals) = peek(game.reached()) => Ok([game.moves(), &deals].concat()),
        Deal::Partial(start) => {
            // Rows at the end of the game were dealt to be seen, so the advice starts from before them.
            let is_peek = |made: &&Move| **made == Move::DEAL && game.reached().stand_in().stock().is_empty();
            let kept = game.moves().len() - game.moves().iter().rev().take_while(is_peek).count();
            Explorer { line: &game.moves()[..kept], budget }.find_unseen(start)?
        }
    };
    Ok(line.map(|moves| Route { moves, chance: None }))
}

/// Deals rows until one has an unseen card, if the rules allow that now.
fn peek(now: &Deal) -> Option<Vec<Move>> {
    let (mut now, mut rows) = (now.clone(), vec![Move::DEAL]);
    loop {
        match now.play(Move::DEAL) {
            Ok(_) => rows.push(Move::DEAL),
            Err(why) => return matches!(why, NotPlayed::TurnsUp(Slot::Stock(_))).then_some(rows),
        }
    }
}

/// Each line that it returns starts where the game does.
struct Explorer<'a> {
    line: &'a [Move],
    budget: SharedBudget<'a>,
}

impl Explorer<'_> {
    /// How many moves to keep: all, then ever fewer, and last none. Each comes with the number that was tried before.
    fn retreats(&self) -> impl Iterator<Item = (usize, usize)> {
        let next =
            |&(kept, _): &(usize, usize)| (kept > 0).then(|| (kept.saturating_sub(self.line.len() - kept + 3), kept));
        std::iter::successors(Some((self.line.len(), self.line.len() + 1)), next)
    }

    /// The verdict after so many moves, from a search that ends alike on any machine.
    fn verdict(&self, start: &Position, kept: usize, nodes: u64) -> Result<Verdict, SolveError> {
        self.budget.verdict(|| after(start, &self.line[..kept]), nodes)
    }

    /// A win that keeps as many moves as bisection can, given a win after `kept` moves and none found after `lost`.
    fn latest_win(
        &self,
        start: &Position,
        (mut kept, mut lost): (usize, usize),
        nodes: u64,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        while kept + 1 < lost {
            let middle = kept.midpoint(lost);
            *if self.verdict(start, middle, nodes)? == Verdict::Winnable { &mut kept } else { &mut lost } = middle;
        }
        let found = self.budget.attempt(&after(start, &self.line[..kept]), nodes + NODES_TO_TIDY, Length::Tidy)?;
        Ok((found.verdict == Verdict::Winnable).then(|| [&self.line[..kept], &found.moves].concat()))
    }

    fn find_win(&self, start: &Position) -> Result<Result<Vec<Move>, Next>, SolveError> {
        for retreat in self.retreats().filter(|_| !self.line.is_empty()) {
            if self.verdict(start, retreat.0, NODES_TO_GO_ON)? == Verdict::Winnable
                && let Some(win) = self.latest_win(start, retreat, NODES_TO_GO_ON)?
            {
                return Ok(Ok(win));
            }
        }
        let found = self.budget.solve(start, Length::Tidy)?;
        Ok(match found.verdict {
            Verdict::Winnable => Ok(found.moves),
            Verdict::Unwinnable => Err(Next::Lost(why_lost(start))),
            Verdict::Unknown(limit) => Err(Next::Stuck(Some(limit))),
        })
    }

    fn find_unseen(&self, start: &PartialDeal) -> Result<Result<Vec<Move>, Next>, SolveError> {
        let mut samples = start.samples(self.budget.options.seed.wrapping_add(start.unseen().len() as u64));
        let (mut count, mut nodes, mut look) = (FIRST_GUESSES, NODES_FOR_A_GUESS, FIRST_LOOK);
        let mut retreats: Vec<_> = self.retreats().collect();
        loop {
            let all = start.arrangement_count().filter(|&all| all <= count as u64);
            let guesses: Vec<_> =
                if all.is_some() { start.arrangements().collect() } else { samples.by_ref().take(count).collect() };
            for &retreat in &retreats {
                match (self.best_guess(start, &guesses, retreat, nodes)?, all) {
                    (Outcome::Won(line), _) => return Ok(Ok(line)),
                    (Outcome::Lost, Some(all)) if retreat.0 == 0 => {
                        return Ok(Err(Next::Lost(Reason::EveryArrangement(all))));
                    }
                    _ if let Outcome::Won(line) = self.in_reach(start, retreat.0, GLANCE) => return Ok(Ok(line)),
                    _ => {}
                }
            }
            for &(kept, _) in &retreats {
                match self.in_reach(start, kept, look) {
                    Outcome::Won(line) => return Ok(Ok(line)),
                    Outcome::Lost if kept == 0 => return Ok(Err(Next::Lost(Reason::OutOfReach))),
                    _ => {}
                }
            }
            if let Err(limit) = self.budget.check() {
                return Ok(Err(Next::Stuck(Some(limit))));
            }
            // Whatever can be reached at all can be reached from the start.
            retreats = vec![(0, self.line.len() + 1)];
            count = (4 * count).min(self.budget.most_waiting);
            (nodes, look) = (nodes.saturating_mul(2), look.saturating_mul(8));
        }
    }

    /// Of the first few guesses that win, the one that soonest shows a card. `Lost` if all of them are.
    fn best_guess(
        &self,
        start: &PartialDeal,
        guesses: &[Position],
        retreat: (usize, usize),
        nodes: u64,
    ) -> Result<Outcome<Move>, SolveError> {
        let (mut lines, mut outcome) = (Vec::new(), Outcome::Lost);
        for guess in guesses {
            let verdict = self.verdict(guess, retreat.0, nodes)?;
            if verdict != Verdict::Unwinnable {
                outcome = Outcome::Stopped(Limit::Nodes);
            }
            if verdict == Verdict::Winnable {
                lines.extend(self.latest_win(guess, retreat, nodes)?.map(|win| cut_at_first_unseen(start, win)));
            }
            if lines.len() == WINS_COMPARED {
                break;
            }
        }
        let steps = |line: &Vec<Move>| {
            let kept = line.iter().zip(self.line).take_while(|(planned, made)| planned == made).count();
            self.line.len() + line.len() - 2 * kept
        };
        Ok(lines.into_iter().min_by_key(steps).map_or(outcome, Outcome::Won))
    }

    fn in_reach(&self, start: &PartialDeal, kept: usize, nodes: usize) -> Outcome<Move> {
        let mut now = start.clone();
        self.line[..kept].iter().for_each(|&played| drop(now.play(played).expect("its cards are named")));
        match nearest_unseen(&now, nodes, &self.budget) {
            Outcome::Won(moves) => Outcome::Won([&self.line[..kept], &moves].concat()),
            other => other,
        }
    }
}
