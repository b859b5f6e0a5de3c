//! Makes a win shorter, by a new beam search with weights that count moves.

use super::level::Beam;
use super::plan::Plan;
use super::spelled;
use crate::engines::spider::board::Tableau;
use crate::engines::spider::deal::Deal;
use crate::engines::spider::evaluation::Evaluation;
use crate::engines::spider::evaluation::weights::WeightSet;
use crate::engines::spider::step::Step;
use crate::model::moves::Move;
use crate::search::{Budget, Limit};

/// Some twenty milliseconds' worth.
const TIDY_NODES: u64 = 60_000;
const TIDY_WIDTH: usize = 32;
/// With one deck or at most two suits, a wider beam would double the whole run for some three moves in a hundred.
const EASY_TIDY_WIDTH: usize = 8;

pub(crate) fn tidy(deal: &Deal, mut win: Vec<Move>, seed: u64, budget: Budget<'_>) -> Vec<Move> {
    let (evaluation, budget) =
        (Evaluation::new(deal, WeightSet::for_shortening(deal).weights()), budget.slice(TIDY_NODES));
    let width = if deal.cards <= 52 || deal.suits() <= 2 { EASY_TIDY_WIDTH } else { TIDY_WIDTH };
    let _ = improve(&mut Beam::new(deal, &evaluation), &mut win, width, seed, budget);
    win
}

pub(crate) fn shorten(deal: &Deal, mut win: Vec<Move>, seed: u64, budget: Budget<'_>) -> Vec<Move> {
    let evaluation = Evaluation::new(deal, WeightSet::for_shortening(deal).weights());
    let (mut beam, mut width) = (Beam::new(deal, &evaluation), 128);
    while improve(&mut beam, &mut win, width, seed, budget).is_ok() && Plan::fit(2 * width, budget.memory / 2) > width {
        width *= 2;
    }
    win
}

/// Looks for a shorter win from the start or, failing that, a shorter ending from just after one of the rows. With
/// no stock, endings are tried at even steps instead.
fn improve(beam: &mut Beam<'_>, win: &mut Vec<Move>, width: usize, seed: u64, budget: Budget<'_>) -> Result<(), Limit> {
    let (deal, mut meter) = (beam.deal, budget.meter());
    let mut board = Tableau::new(deal);
    for kept in (0..win.len()).take_while(|_| !deal.bases.is_full()) {
        if kept == 0 || win[kept - 1] == Move::DEAL || deal.stock.is_empty() && kept % win.len().div_ceil(8) == 0 {
            let plan = Plan::to_shorten(Plan::fit(width, budget.memory / 2), win.len() - kept - 1, seed);
            let ending = beam.attempt(&board, &[], &plan, &mut meter)?.map(|line| spelled(board, deal, &line));
            if let Some(ending) = ending.filter(|ending| kept + ending.len() < win.len()) {
                win.splice(kept.., ending);
                break;
            }
        }
        board.play(Step::of(win[kept]), deal);
    }
    Ok(())
}
