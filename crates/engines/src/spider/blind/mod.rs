//! Spider without peeking: a beam search of the moves that show no card, and a network's odds of a win where one shows.

mod beam;
mod compound;
mod look_ahead;
pub mod network;
mod networks;
mod sight;
#[cfg(test)]
mod tests;
mod thought;

use std::cmp::Reverse;

pub use beam::{BlindBeam, LineEnd};
pub use networks::{BuiltIn, NETWORKS};
pub use sight::{Close, Sight};
pub use thought::Thought;
use winnable_core::moves::{Move, Place};
use winnable_core::position::Deal;

use crate::spider::packed::setup::{Setup, UNSEEN};
use crate::spider::packed::step::Step;
use crate::spider::tidy::elimination::shortened;
use look_ahead::LookAhead;
use network::ValueNetwork;

/// Moves as far as the next unseen card or the next row, and the network's log-odds of a win after them.
pub(crate) struct BlindLine {
    pub(crate) moves: Vec<Move>,
    pub(crate) value: Option<i32>,
}

/// Up to `most` lines, the best first, no two of which lead to the same card. `None` if the deal is too large to pack, or
/// its cards leave singly.
pub(crate) fn lines(
    deal: &Deal,
    network: &ValueNetwork,
    thought: Thought,
    most: usize,
    seed: u64,
) -> Option<Vec<BlindLine>> {
    let thought =
        if deal.rules().suits() == 2 { Thought { width: thought.two_suit_width, ..thought } } else { thought };
    let (mut deal, mut discards) = (deal.clone(), Vec::new());
    let mut blanked = blank(&deal)?;
    if !discard(&mut deal, &mut discards) || deal.stand_in().is_won() {
        return Some(vec![BlindLine { moves: discards, value: None }]);
    } else if !discards.is_empty() {
        blanked = blank(&deal)?;
    }
    let (setup, sight) = (&blanked.0, blanked.1);
    let (mut beam, mut look_ahead) =
        (BlindBeam::new(setup, network, sight), LookAhead::new(setup, network, sight, seed));
    let Some(best) = beam.search(&sight, thought) else { return Some(Vec::new()) };
    let mut chosen = vec![look_ahead.reconsider(&beam, best, thought)];
    if most > 1 {
        let (mut endings, card) = (beam.endings().to_vec(), |ending| beam.reached(ending).bared(setup));
        endings.sort_by_key(|ending| Reverse(ending.score));
        for ending in endings {
            if chosen.len() < most && chosen.iter().all(|&other| card(other) != card(ending)) {
                let is_row = ending.close == Close::Row;
                chosen.push(if is_row { look_ahead.reconsider(&beam, ending, thought) } else { ending });
            }
        }
    }
    let line = |ending: LineEnd| {
        let (mut deal, mut moves) = (deal.clone(), discards.clone());
        for step in short_line(&beam, ending, setup, sight) {
            moves.push(step.to_move(setup));
            if deal.play(step.to_move(setup)).is_err() || !discard(&mut deal, &mut moves) {
                break;
            }
        }
        BlindLine { moves, value: thought.network.then_some(ending.value) }
    };
    Some(chosen.into_iter().map(line).collect())
}

fn blank(deal: &Deal) -> Option<(Setup, Sight)> {
    Sight::of(deal.stand_in(), if let Deal::Partial(partial) = deal { partial.unseen() } else { &[] })
}

/// Takes off each whole suit that waits for a move to do so. False if one of them bares an unseen card.
fn discard(deal: &mut Deal, moves: &mut Vec<Move>) -> bool {
    while deal.rules().discard() == winnable_core::rules::Discard::Manual
        && let Some(discard) = deal.legal_moves().into_iter().find(|legal| legal.to == Place::Discard)
    {
        moves.push(discard);
        if deal.play(discard).is_err() {
            return false;
        }
    }
    true
}

/// An ending's moves, without those that it can spare. Any that come after a card has shown are left to the next search.
fn short_line(beam: &BlindBeam<'_>, ending: LineEnd, setup: &Setup, mut sight: Sight) -> Vec<Step> {
    let mut steps = beam.steps(ending);
    let bares = |&step: &Step| {
        sight.board.play(step, setup);
        sight.bared(setup).is_some()
    };
    steps.truncate(steps.iter().position(bares).map_or(usize::MAX, |last| last + 1));
    // Shortening may change the order of the columns, which a known card of the row was counted on to keep.
    if ending.close != Close::Row || setup.row(0).iter().all(|&face| face == UNSEEN) {
        steps = shortened(setup, steps, &mut |_| Ok(()));
    }
    steps.extend((ending.close == Close::Row).then_some(Step::DEAL_ROW));
    steps
}
