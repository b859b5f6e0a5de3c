//! Action elimination: takes out the moves of a win that, with hindsight, it can do without.
//!
//! Most spare moves park a card that moves again later. So a move is dropped, or swapped for that card's next one, and the
//! rest is played again. There a move names its cards and not their columns, and waits if it is not legal yet.

use smallvec::SmallVec;

use super::numbered::{Named, Numbered};
use crate::search::{Limit, Meter};
use crate::spider::packed::setup::Setup;
use crate::spider::packed::step::Step;
use winnable_core::moves::Move;

/// With more moves than this waiting, a replay hardly ever recovers.
const MOST_WAITING: usize = 8;
/// So many moves of a replay take about as long as a node of the beam.
const MOVES_PER_NODE: usize = 32;

/// Is told of the nodes that have been spent, and may call a stop.
type Charge<'a> = dyn FnMut(u32) -> Result<(), Limit> + 'a;

/// A win that is no longer than this one.
pub(crate) fn eliminate(deal: &Setup, win: &[Move], mut meter: Meter<'_>) -> Vec<Move> {
    let steps = shortened(deal, win.iter().map(|&played| Step::of(played)).collect(), &mut |nodes| meter.charge(nodes));
    steps.into_iter().map(|step| step.to_move(deal)).collect()
}

/// A line that is no longer than this one, and ends in the same position but for the order of its columns.
pub(crate) fn shortened(deal: &Setup, steps: Vec<Step>, charge: &mut Charge<'_>) -> Vec<Step> {
    let mut board = Numbered::new(deal);
    let mut end = board;
    let name = |&step: &Step| (!deal.bases.is_full()).then(|| end.play_step(step));
    let Some(mut line) = steps.iter().map(name).collect::<Option<Vec<_>>>() else { return steps };
    // A limit leaves the line as short as it has become.
    while sweep(board, &end, &mut line, charge) == Ok(true) {}
    line.into_iter().map(|named| board.play(named)).collect()
}

/// Tries to do without each move in turn. True if any went.
fn sweep(
    mut board: Numbered<'_>,
    end: &Numbered<'_>,
    line: &mut Vec<Named>,
    charge: &mut Charge<'_>,
) -> Result<bool, Limit> {
    let (length, mut played, mut at) = (line.len(), Vec::new(), 0);
    'moves: while let [first, rest @ ..] = &line[at..] {
        if let Named::Shift { card, onto } = *first {
            let next = rest.iter().position(|later| later.card() == Some(card));
            let is_needed = next.is_none() && board.is_in_suit(card, onto);
            // The card's next move stays where it is, or comes first.
            for place in [(!is_needed).then_some(0), next.filter(|&next| next > 0)].into_iter().flatten() {
                if board.deal.bases.is_full() {
                    return Err(Limit::Memory);
                }
                let (before, after) = rest.split_at(place);
                let moves = after.iter().take(1).chain(before).chain(after.iter().skip(1));
                let arrives = reaches(board, end, moves.copied(), &mut played);
                charge((1 + played.len() / MOVES_PER_NODE) as u32)?;
                if arrives {
                    line.splice(at.., played.drain(..));
                    continue 'moves;
                }
            }
        }
        board.play(*first);
        at += 1;
    }
    Ok(line.len() < length)
}

/// Plays the moves, each as soon as its turn has come and it is legal. `played` gets those that were made.
fn reaches(
    mut board: Numbered<'_>,
    end: &Numbered<'_>,
    moves: impl Iterator<Item = Named>,
    played: &mut Vec<Named>,
) -> bool {
    let mut waiting = SmallVec::<[Named; MOST_WAITING + 1]>::new();
    played.clear();
    for named in moves {
        let mut at = waiting.len();
        waiting.push(named);
        while let Some(&named) = waiting.get(at) {
            if !board.is_done(named) {
                let Some(legal) = board.legal(named) else {
                    at += 1;
                    continue;
                };
                played.push(board.play_step(legal));
            }
            // The card's earlier moves have lost their point.
            let mut places = 0..;
            waiting.retain(|other| places.next().is_some_and(|place| place > at) || other.card() != named.card());
            at = 0;
        }
        if waiting.len() > MOST_WAITING || waiting.contains(&Named::DealRow) {
            return false;
        }
    }
    board.is_like(end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::search::{Outcome, dfs};
    use crate::spider::Spider;
    use crate::spider::tests::{deck, small_deck};
    use crate::testing::{decks, unpruned, with_budget};
    use winnable_core::position::Position;

    fn eliminated(position: &Position, win: &[Move], nodes: u64) -> Vec<Move> {
        with_budget(1, 0, |budget| eliminate(&Setup::new(position).unwrap(), win, budget.slice(nodes).meter()))
    }

    /// Once the ace of hearts is parked, the ace of spades need not be.
    #[test]
    fn a_card_that_was_parked_for_nothing_goes_straight_home() {
        let position =
            "game: spider\nrules: ranks=2 columns=4\n1: 2H AS\n2: 2S AH\n3: 2C AC 2C\n4: AC\n".parse().unwrap();
        let moves =
            |pairs: &[(usize, usize)]| pairs.iter().map(|&(from, to)| Move::shift(from, to, 1)).collect::<Vec<_>>();
        let win = moves(&[(3, 2), (0, 3), (1, 2), (2, 0), (3, 1)]);
        assert_eq!(Position::check_win(&position, &win), Ok(()));
        assert_eq!(eliminated(&position, &win, u64::MAX), moves(&[(3, 2), (1, 2), (0, 1), (2, 0)]));
    }

    #[test]
    fn a_win_stays_one_under_every_mix_of_rules_and_any_limit() {
        let (mut wins, mut shortened) = (0, 0);
        for seed in decks(600) {
            let position = if seed % 5 == 0 { deck(seed, 5, 4, 5) } else { small_deck(seed) };
            let root = unpruned::<Spider>(&position);
            let found = with_budget(1, 1 << 24, |budget| dfs(&root, budget.slice(2_000)));
            let Outcome::Won(win) = root.in_moves(found) else { continue };
            assert_eq!(eliminated(&position, &win, 0), win);
            for nodes in [5, 10_000] {
                let shorter = eliminated(&position, &win, nodes);
                assert_eq!(
                    (position.check_win(&shorter), shorter.len() <= win.len()),
                    (Ok(()), true),
                    "in\n{position}"
                );
                (wins, shortened) = (wins + 1, shortened + u32::from(shorter.len() < win.len()));
            }
        }
        assert!(wins > 200 && shortened * 4 > wins, "{shortened} of {wins}");
    }
}
