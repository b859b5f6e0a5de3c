//! Finds the one move that a typed move can mean.

use super::BadMove;
use super::typed::Typed;
use crate::cards::Card;
use crate::formats::{Deal, Slot};
use crate::moves::{Move, Place};
use crate::position::Position;

/// If the words single out a move that is illegal, that move is returned, so that the rules can say why.
pub(super) fn resolve(typed: &Typed, deal: &Deal) -> Result<Move, BadMove> {
    let position = deal.stand_in();
    let names_only_stock = typed.from == Some(Place::Stock) && typed.to.is_none_or(|to| to == Place::Tableau);
    if names_only_stock && !position.rules().draws_singly() && typed.cards.is_empty() && typed.onto.is_none() {
        return Ok(Move::DEAL);
    }
    if let (Some(from), Some(to), Some(count), [], None) =
        (typed.from, typed.to, typed.count, &typed.cards[..], typed.onto)
    {
        return Ok(Move { from, to, count });
    }
    let (sources, targets) = (sources(typed, deal)?, targets(typed, position)?);
    let meant: Vec<Move> = match (&sources[..], &targets[..]) {
        (&[(from, count)], &[to]) => return Ok(Move { from, to, count }),
        _ => position.legal_moves(),
    };
    let fits = |legal: &&Move| sources.contains(&(legal.from, legal.count)) && targets.contains(&legal.to);
    let fitting: Vec<Move> = meant.iter().filter(fits).take(4).copied().collect();
    match fitting[..] {
        [] => Err("no legal move fits these words".to_owned().into()),
        [only] => Ok(only),
        _ => Err(BadMove::Ambiguous(fitting)),
    }
}

/// Each place that the cards could come from, with their number.
fn sources(typed: &Typed, deal: &Deal) -> Result<Vec<(Place, u32)>, String> {
    let position = deal.stand_in();
    if typed.cards.is_empty() && typed.from.is_none() {
        return Err("say which cards move, or from where".to_owned());
    }
    // A card comes off a foundation only where the words say so.
    if let Some(from @ Place::Foundation(index)) = typed.from
        && let Some(&top) = position.foundations().get(index as usize)
        && typed.cards == [Card::suitless(top)]
    {
        return Ok(vec![(from, typed.count.unwrap_or(1))]);
    }
    let mut sources = Vec::new();
    for from in typed.from.map_or_else(|| columns(position).chain([Place::Stock]).collect(), |from| vec![from]) {
        let open = open_cards(deal, from);
        let fits = |&count: &u32| {
            typed.count.is_none_or(|typed| typed == count)
                && open[open.len() - count as usize..].starts_with(&typed.cards)
        };
        let counts = (1..=open.len() as u32).filter(fits);
        // Of two copies in one column, only the last can be in a run. In Creepy Crawly there is one.
        sources.extend(counts.take(if typed.cards.is_empty() { usize::MAX } else { 1 }).map(|count| (from, count)));
    }
    let names: Vec<String> = typed.cards.iter().take(13).map(Card::to_string).collect();
    match typed.from {
        _ if !sources.is_empty() => Ok(sources),
        Some(from) if names.is_empty() => Ok(vec![(from, typed.count.unwrap_or(1))]),
        Some(from) => Err(format!("{} cannot be taken from {from}", names.join(" "))),
        None => Err(format!("{} cannot be taken from anywhere", names.join(" "))),
    }
}

/// The cards that are in view and that the game could let move.
fn open_cards(deal: &Deal, place: Place) -> &[Card] {
    let position = deal.stand_in();
    let rules = position.rules();
    let is_next_unseen = deal.is_unseen(Slot::Stock(0));
    match place {
        Place::Stock if rules.draws_singly() && !is_next_unseen => position.stock().get(..1).unwrap_or_default(),
        Place::Column(index) => {
            let cards = position.columns().get(index as usize).map(|column| column.face_up()).unwrap_or_default();
            if rules.has_waste_piles() { &cards[cards.len().saturating_sub(1)..] } else { cards }
        }
        _ => &[],
    }
}

fn targets(typed: &Typed, position: &Position) -> Result<Vec<Place>, String> {
    let Some(onto) = typed.onto else {
        return typed.to.map(|to| vec![to]).ok_or_else(|| "say where the cards go".to_owned());
    };
    let ends_so = |place: &Place| match place {
        Place::Column(index) => position.columns().get(*index as usize).is_some_and(|column| column.top() == onto),
        _ => false,
    };
    let mut targets = typed.to.map_or_else(|| columns(position).collect(), |to| vec![to]);
    targets.retain(ends_so);
    match (typed.to, onto) {
        _ if !targets.is_empty() => Ok(targets),
        (Some(to), Some(card)) => Err(format!("{to} does not end in {card}")),
        (Some(to), None) => Err(format!("{to} is not an empty column")),
        (None, Some(card)) => Err(format!("no column ends in {card}")),
        (None, None) => Err("no column is empty".to_owned()),
    }
}

fn columns(position: &Position) -> impl Iterator<Item = Place> {
    (0..position.columns().len() as u32).map(Place::Column)
}
