//! Spider without peeking: a search of the moves that show no card, and a fitted chance of winning where one shows.
//!
//! The best few lines are then judged by expectimax: the cards that each may show are drawn, and the search is run again.

mod sight;

use super::beam::blind::{Ending, Line, lines};
use super::evaluation::weights::Weights;
use crate::odds::{improved, logistic};
use crate::spider::packed::setup::Face;
use sight::Sight;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::random::Random;

/// The cost that stands for odds of e to 1 against a win.
const SCALE: f32 = 400.0;
const LOST: i32 = 12 * SCALE as i32;

/// The tables give the odds of the quick player, whose games they were fitted to. Full thought makes them so much better,
/// by the number of suits.
const CARE: [f32; 4] = [1.2, 1.3, 2.0, 2.8];
/// How much a line's own chance counts beside that of its draws, which is noisy.
const TRUST: f32 = 0.3;

/// By [`Ending`].
type Values = [Weights; 2];

/// How hard to think.
#[derive(Clone, Copy)]
pub(crate) struct Thought {
    width: usize,
    /// The lines that get a second look, how many draws each may have, and the width of the search after a draw.
    lines: usize,
    draws: usize,
    width_ahead: usize,
}

impl Thought {
    pub(crate) const QUICK: Thought = Thought { width: 12, lines: 1, draws: 0, width_ahead: 0 };
    pub(crate) const FULL: Thought = Thought { width: 64, lines: 8, draws: 24, width_ahead: 8 };
}

fn values(suits: usize) -> &'static Values {
    match suits {
        1 => &include!("one-suit.in"),
        2 => &include!("two-suits.in"),
        _ => &include!("four-suits.in"),
    }
}

/// Whether [`plan`] knows these rules and this size.
pub(crate) fn can_plan(position: &Position) -> bool {
    Sight::of(position).is_some()
}

/// The moves up to the next card that shows, and under the rules that it was fitted to, the chance of a win. It looks at no hidden card, and finds nothing if
/// there is none.
pub(crate) fn plan(position: &Position, thought: Thought, seed: u64) -> Option<(Vec<Move>, Option<f32>)> {
    let (mut sight, mut moves) = (Sight::of(position)?, Vec::new());
    sight.settle(&mut |discard| moves.push(discard));
    if sight.0.tableau.iter().any(|(cards, face_down)| (1..=*face_down).contains(&cards.len())) {
        return Some((moves, None));
    }
    let (chance, line) = choose(&sight, values(position.rules().suits()), thought, seed)?;
    sight.follow(&line, |made| moves.push(made));
    moves.extend((line.ending == Ending::Row).then_some(Move::DEAL));
    let rules = position.rules();
    let is_usual =
        (rules.decks(), rules.ranks(), rules.columns()) == (2, 13, 10) && rules.suits() != 3 && !rules.runs_keep_suit();
    Some((moves, is_usual.then_some(improved(chance, CARE[rules.suits() - 1]))))
}

fn chance(cost: i32) -> f32 {
    logistic(-cost as f32 / SCALE)
}

/// The best first. A row is dealt only if no card can be turned up: that is nearly always right, and the two tables are
/// too rough to tell when it is not.
fn best_lines(sight: &Sight, values: &Values, width: usize, most: usize) -> Vec<Line> {
    let deal = &sight.0;
    let endings = [(Ending::TurnUp, deal.unseen.len() - deal.stock.len()), (Ending::Row, deal.stock.len())];
    let open = endings.into_iter().filter(|&(_, cards)| cards > 0);
    let mut each = open.map(|(ending, _)| lines(deal, ending, &values[ending as usize], width, most));
    each.find(|lines| !lines.is_empty()).unwrap_or_default()
}

fn choose(sight: &Sight, values: &Values, thought: Thought, seed: u64) -> Option<(f32, Line)> {
    let mut lines = best_lines(sight, values, thought.width, thought.lines);
    if lines.is_empty() {
        lines = best_lines(sight, values, 16 * thought.width, thought.lines);
    }
    let is_only = lines.len() == 1;
    let judge = |line: &Line| match chance(line.cost) {
        own if is_only => own,
        own => TRUST * own + (1.0 - TRUST) * look_ahead(sight, line, values, thought, seed),
    };
    let judged = lines.into_iter().map(|line| (judge(&line), line));
    judged.reduce(|best, other| if other.0 > best.0 { other } else { best })
}

/// The mean chance after the cards that a line may show. The first is drawn at even steps through the ranks, and every
/// line gets the same draws.
fn look_ahead(sight: &Sight, line: &Line, values: &Values, thought: Thought, seed: u64) -> f32 {
    let (mut end, mut random) = (sight.clone(), Random::new(seed));
    end.follow(line, drop);
    let mut by_rank = end.0.unseen.clone();
    by_rank.sort_by_key(|&face| (face & 15, face));
    let draws = if line.ending == Ending::Row { thought.draws } else { thought.draws.min(by_rank.len()) };
    let offset = random.below(by_rank.len());
    let after = |draw: usize| {
        let (mut next, mut first) = (end.clone(), Some(by_rank[(draw * by_rank.len() + offset) / draws]));
        next.show(line.ending, |unseen: &[Face]| match first.take() {
            Some(first) => unseen.partition_point(|&face| face < first),
            None => random.below(unseen.len()),
        });
        let unfinished = if next.0.unseen.is_empty() { line.cost } else { LOST };
        chance(best_lines(&next, values, thought.width_ahead, 1).first().map_or(unfinished, |best| best.cost))
    };
    (0..draws).map(after).sum::<f32>() / draws as f32
}
