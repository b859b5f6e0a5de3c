//! Keeps hints from going round in circles.
//!
//! Spider's moves can be taken back, and each search may find another line. So a player who makes only the first move of
//! each might never get anywhere.

use winnable_core::moves::{Move, Place};
use winnable_core::played::Played;
use winnable_core::position::{Deal, Position};
use winnable_engines::solve::SolveError;

/// How many times a player may have left the plan since the last progress, for it still to be looked for.
const MOST_PLANS: usize = 3;
/// So many hints ahead are tried for a circle.
const LONGEST_WALK: usize = 60;

type MaybeLine = Option<Vec<Move>>;

/// The line to advise. `search` must give the same line whenever it is asked about the same position.
pub(super) fn steady_line(
    game: &Played,
    mut search: impl FnMut(&Deal) -> Result<MaybeLine, SolveError>,
) -> Result<MaybeLine, SolveError> {
    let (mut made, mut deal) =
        (progress(game.start().stand_in(), game.moves()).last().unwrap_or(0), game.start().clone());
    let play =
        |deal: &mut Deal, moves: &[Move]| moves.iter().for_each(|&made| drop(deal.play(made).expect("played before")));
    play(&mut deal, &game.moves()[..made]);
    // With the earlier moves at hand, it finds again the line that was given at the last progress, or where the player
    // last left it.
    for _ in (0..MOST_PLANS).filter(|_| !game.moves().is_empty()) {
        let (Some(line), since) = (search(&deal)?, &game.moves()[made..]) else {
            if made == game.moves().len() {
                return Ok(None);
            }
            break;
        };
        let followed = line.iter().zip(since).take_while(|(planned, made)| planned == made).count();
        if followed == since.len() && (followed < line.len() || line.is_empty()) {
            return Ok(Some(line[followed..].to_vec()));
        }
        let taken = since.len().min(followed + 1);
        play(&mut deal, &since[..taken]);
        made += taken;
    }
    without_memory(game.reached(), search)
}

/// Follows the hints that would come next, as far as a move that cannot be taken back. If they circle, the circle is the
/// same from every position that leads to it. So is the shortest of the lines that were found on it, which hints then
/// keep to.
fn without_memory(
    start: &Deal,
    mut search: impl FnMut(&Deal) -> Result<MaybeLine, SolveError>,
) -> Result<MaybeLine, SolveError> {
    let (mut walk, mut deal) = (Vec::<(Deal, Vec<Move>)>::new(), start.clone());
    let circle = loop {
        if let Some(circle) = walk.iter().position(|(earlier, _)| *earlier == deal) {
            break circle;
        }
        let Some(line) = search(&deal)? else { return Ok(walk.into_iter().next().map(|(_, line)| line)) };
        let first = line.first().copied().filter(|&first| can_be_taken_back(deal.stand_in(), first));
        walk.push((deal.clone(), line));
        if walk.len() == LONGEST_WALK
            || !first.is_some_and(|first| deal.play(first).is_ok_and(|events| events.is_empty()))
        {
            return Ok(Some(walk.swap_remove(0).1));
        }
    };
    let shortest = walk[circle..].iter().min_by_key(|(deal, line)| (line.len(), deal.stand_in().to_string()));
    let (mut deal, line) = shortest.expect("a circle has a position").clone();
    let mut route = vec![deal.clone()];
    route.extend(line[..line.len() - 1].iter().map_while(|&next| deal.play(next).is_ok().then(|| deal.clone())));
    let joins = |(walked, (deal, _)): (usize, &(Deal, _))| Some((walked, route.iter().rposition(|on| on == deal)?));
    let (walked, skipped) = walk.iter().enumerate().find_map(joins).expect("the line begins on the walk");
    Ok(Some(walk[..walked].iter().map(|(_, line)| line[0]).chain(line[skipped..].iter().copied()).collect()))
}

/// Cards that leave a card of the wrong rank can never come back to it.
fn can_be_taken_back(position: &Position, one: Move) -> bool {
    let (Place::Column(from), Place::Column(_)) = (one.from, one.to) else {
        return matches!(one.from, Place::Foundation(_));
    };
    let cards = &position.columns()[from as usize].cards;
    let (left, moved) = cards.split_at(cards.len() - one.count as usize);
    left.last().is_none_or(|base| base.rank().number() == moved[0].rank().number() + 1)
}

/// The numbers of the moves that turn up a card, deal or remove cards.
pub(super) fn progress(start: &Position, moves: &[Move]) -> impl Iterator<Item = usize> {
    let mut position = start.clone();
    (1..).zip(moves).filter_map(move |(number, &played)| {
        let mut eventful = false;
        position.play_observed(played, |_| eventful = true).expect("a legal move");
        let only_shifts =
            matches!((played.from, played.to), (Place::Column(_), Place::Column(_)) | (Place::Foundation(_), _));
        (eventful || !only_shifts).then_some(number)
    })
}
