//! Leads a player who can undo to every unseen card, and then to the win.
//!
//! It first has the whole stock dealt and taken back, which shows half the cards for a few moves. Then it guesses the
//! other unseen cards several times, solves each guess, and follows the win that soonest shows a card. So the moves that
//! show cards are mostly moves that the real win can keep. Where few guesses win, it turns up the cards that are close at
//! hand and then backs up to where more do; where none wins, it takes any card in reach. Each route ends at a new card, so
//! they come to an end.

use super::{Found, Next, Route};
use crate::explain::{Reason, in_seen_cards, why_lost};
use crate::hint::shared_budget::SharedBudget;
use crate::hint::uncover::{cut_at_first_unseen, nearest_unseen};
use crate::hint::{MOST_CARDS_WEIGHED, after};
use crate::{
    Deal, Length, Limit, Misuse, Move, NotPlayed, Options, PartialDeal, Played, Position, Slot, SolveError, Verdict,
};
use winnable_engines::search::Outcome;

/// How many guesses the first round makes, and the nodes for each.
const FIRST_GUESSES: usize = 5;
const NODES_FOR_A_GUESS: u64 = 6_000;
/// With more nodes than this for a guess, only the deal's start is tried.
const MOST_NODES_TO_KEEP_MOVES: u64 = 250_000;
/// The moves that it is worth undoing to turn a position where no guess wins into one where all do. To go on from a
/// position that is barely won is to undo it all a few cards later.
const WORTH_OF_SAFETY: usize = 50;
/// The positions that are looked through for a card to turn up, before the player goes on from a doubtful one or leaves it.
const GLANCE: usize = 100;
/// A line to a card with no more moves than this is not worth tidying.
const SHORT_ENOUGH: usize = 2;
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

/// A point of the game to go on from.
struct Footing {
    kept: usize,
    /// The guesses that win there, as they then lie, each with its win.
    wins: Vec<(Position, Vec<Move>)>,
    /// Whether four in five do.
    is_safe: bool,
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
        let mut retreats: Vec<usize> = self.retreats().map(|(kept, _)| kept).collect();
        loop {
            let all = start.arrangement_count().filter(|&all| all <= count as u64);
            let guesses: Vec<_> =
                if all.is_some() { start.arrangements().collect() } else { samples.by_ref().take(count).collect() };
            let footing = self.footing(&guesses, &retreats, nodes)?;
            match (footing, all) {
                (Ok(footing), _) if footing.is_safe && footing.kept == self.line.len() => {
                    return self.way_on(start, footing, nodes).map(Ok);
                }
                (Err(Verdict::Unwinnable), Some(all)) => return Ok(Err(Next::Lost(Reason::EveryArrangement(all)))),
                _ if let Outcome::Won(line) = self.in_reach(start, self.line.len(), GLANCE) => return Ok(Ok(line)),
                (Ok(footing), _) => return self.way_on(start, footing, nodes).map(Ok),
                (Err(_), _) => {}
            }
            // Whatever can be reached at all can be reached from the start.
            for &kept in retreats.iter().filter(|&&kept| kept == 0 || look == FIRST_LOOK) {
                match self.in_reach(start, kept, look) {
                    Outcome::Won(line) => return Ok(Ok(line)),
                    Outcome::Lost if kept == 0 => return Ok(Err(Next::Lost(Reason::OutOfReach))),
                    _ => {}
                }
            }
            if let Err(limit) = self.budget.check() {
                return Ok(Err(Next::Stuck(Some(limit))));
            }
            // The deal is now likely to be a narrow win however the rest lie, so depth is worth more than more guesses.
            count = (2 * count).min(self.budget.most_waiting);
            (nodes, look) = (nodes.saturating_mul(6), look.saturating_mul(3));
            retreats.retain(|&kept| kept == 0 || nodes <= MOST_NODES_TO_KEEP_MOVES);
        }
    }

    /// The best of the `retreats`, by the moves undone and the guesses lost. If no guess wins at any, `Unwinnable` says that
    /// all are proved lost from the start.
    fn footing(
        &self,
        guesses: &[Position],
        retreats: &[usize],
        nodes: u64,
    ) -> Result<Result<Footing, Verdict>, SolveError> {
        let (mut best, mut least) = (Err(Verdict::Unknown(Limit::Nodes)), usize::MAX);
        // A win that took long to find may wander for thousands of moves, and is too dear to find again for tidying.
        let length = if nodes > MOST_NODES_TO_KEEP_MOVES { Length::Tidy } else { Length::Any };
        // Past the first safe retreat, bisection looks for a later one that is safe too.
        let (mut retreats, mut safe, mut doubtful) = (retreats.iter().copied(), None::<usize>, self.line.len());
        let between = |safe: usize, doubtful: usize| (safe + 2 < doubtful).then(|| safe.midpoint(doubtful));
        while let Some(kept) = safe.map_or_else(|| retreats.next(), |safe| between(safe, doubtful)) {
            let (mut cost, mut wins, mut undecided) = ((self.line.len() - kept) * guesses.len(), Vec::new(), 0_u64);
            for guess in guesses {
                if cost >= least || nodes > NODES_FOR_A_GUESS && !wins.is_empty() {
                    break;
                } else if self.budget.check().is_err() {
                    return Ok(best);
                }
                // Guesses that resist mostly do so for the same reason, so the first of them has most of the nodes.
                let (now, nodes) = (after(guess, &self.line[..kept]), nodes / (1 + undecided).pow(2));
                let found = self.budget.attempt(&now, nodes.max(NODES_FOR_A_GUESS), length)?;
                undecided += u64::from(matches!(found.verdict, Verdict::Unknown(_)));
                if found.verdict == Verdict::Winnable { wins.push((now, found.moves)) } else { cost += WORTH_OF_SAFETY }
            }
            let is_safe = 5 * wins.len() >= 4 * guesses.len();
            if cost < least && !wins.is_empty() {
                (best, least) = (Ok(Footing { kept, wins, is_safe }), cost);
            } else if best.is_err() && kept == 0 && undecided == 0 {
                best = Err(Verdict::Unwinnable);
            }
            if nodes > NODES_FOR_A_GUESS && best.is_ok() {
                break;
            }
            if is_safe { safe = Some(kept) } else { doubtful = kept }
        }
        Ok(best)
    }

    /// The win that soonest shows a card, as far as that.
    fn way_on(
        &self,
        start: &PartialDeal,
        Footing { kept, wins, .. }: Footing,
        nodes: u64,
    ) -> Result<Vec<Move>, SolveError> {
        let to_a_card = |win: &[Move]| cut_at_first_unseen(start, [&self.line[..kept], win].concat());
        let steps = |line: &Vec<Move>| {
            let shared = line.iter().zip(self.line).take_while(|(planned, made)| planned == made).count();
            self.line.len() + line.len() - 2 * shared
        };
        let lines = wins.iter().map(|(guess, win)| (to_a_card(win), guess));
        let (line, guess) = lines.min_by_key(|(line, _)| steps(line)).expect("a footing has a win");
        if line.len() <= kept + SHORT_ENOUGH || nodes > MOST_NODES_TO_KEEP_MOVES {
            return Ok(line);
        }
        let tidy = self.budget.attempt(guess, nodes + NODES_TO_TIDY, Length::Tidy)?;
        Ok(if tidy.verdict == Verdict::Winnable {
            std::cmp::min_by_key(line, to_a_card(&tidy.moves), steps)
        } else {
            line
        })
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
