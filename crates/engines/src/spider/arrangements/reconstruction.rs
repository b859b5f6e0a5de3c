//! Line reconstruction: turns a line of exact classes into moves.
//!
//! What a class leaves open is decided by later steps, so the links are chosen backwards from the end. Then, before
//! each step, loose cards are moved between parents until they lie as that step needs.

use super::chained_deal::{ChainedDeal, TOP};
use super::class::Class;
use super::exact::ExactMove;
use super::matching::Pairing;
use super::sets::{Cards, Links, OneOf, each};
use winnable_core::moves::Move;

/// By the parent's rank: how every loose card lies.
type Arrangement = [Links; TOP + 1];

/// Each class is as its action left it, not yet closed, and the first is the start. `None` if the line cannot be played.
pub(super) fn moves(line: &[(ExactMove, &Class)], deal: &ChainedDeal) -> Option<Vec<Move>> {
    let mut after = pair(line.last()?.1, deal, |_| !Links::NONE)?;
    let mut steps = Vec::new();
    for pair in line.windows(2).rev() {
        let [(_, from), (action, to)] = [pair[0], pair[1]];
        let before = undo(&after, from, to, deal)?;
        steps.push((before, action, after));
        after = rewind(&before, from, deal)?;
    }
    let mut play = Reconstruction::new(deal);
    for (before, action, after) in steps.iter().rev() {
        play.arrange(before)?;
        play.act(*action, after)?;
    }
    Some(play.moves)
}

/// The cards in reach or under a row, and those of them that are loose.
fn in_play(class: &Class, deal: &ChainedDeal) -> [Cards; 2] {
    let (facts, heads) = (&class.facts, class.all_heads(deal));
    let all: Cards =
        std::array::from_fn(|rank| facts.buried.iter().fold(facts.in_reach[rank], |all, row| all | row[rank]));
    [all, std::array::from_fn(|rank| all[rank] & !heads[rank])]
}

/// A position of the class that has only `allowed` links.
fn pair(class: &Class, deal: &ChainedDeal, mut allowed: impl FnMut(usize) -> Links) -> Option<Arrangement> {
    let ([all, loose], facts, mut chosen) = (in_play(class, deal), &class.facts, Arrangement::default());
    for rank in 1..=TOP {
        let open = facts.landed_on.iter().fold(facts.open[rank], |open, row| open | row[rank]);
        let links = facts.links[rank] & allowed(rank);
        chosen[rank] = Pairing { links, parents: all[rank], children: loose[rank - 1], open }.any(deal.suited[rank])?;
    }
    Some(chosen)
}

/// The position just before a step.
fn undo(after: &Arrangement, from: &Class, to: &Class, deal: &ChainedDeal) -> Option<Arrangement> {
    let ([all, loose], [staying, still_loose]) = (in_play(from, deal), in_play(to, deal));
    let mut before = Arrangement::default();
    for rank in 1..=TOP {
        let on_floor = staying[rank - 1] & !still_loose[rank - 1];
        let links = after[rank]
            | Links::between(from.facts.in_reach[rank] & staying[rank], on_floor)
            | Links::between(!staying[rank], !staying[rank - 1]);
        before[rank] = Pairing { links, parents: all[rank], children: loose[rank - 1], open: !0 }.any(Links::NONE)?;
    }
    Some(before)
}

/// A position of the class that moves between parents connect with this one.
fn rewind(links: &Arrangement, class: &Class, deal: &ChainedDeal) -> Option<Arrangement> {
    let mut movable = 0;
    pair(class, deal, |rank| {
        let (movers, has_place) = (Links::to(movable), class.outline.open.has(rank));
        let harmless = if has_place { movers } else { movers & deal.suited[rank] };
        movable = class.facts.in_reach[rank] & !(links[rank] & !harmless).parents();
        if has_place { links[rank] | movers } else { links[rank] }
    })
}

struct Reconstruction<'a> {
    deal: &'a ChainedDeal,
    columns: Vec<Vec<OneOf>>,
    rows_dealt: usize,
    moves: Vec<Move>,
}

impl<'a> Reconstruction<'a> {
    fn new(deal: &'a ChainedDeal) -> Reconstruction<'a> {
        let cards = |chain: &super::chained_deal::Chain| {
            let cards = chain.cards;
            (chain.tip.rank..=chain.head.rank).rev().map(move |rank| OneOf { rank, slots: cards[rank] })
        };
        let columns = deal.chains.iter().map(|chains| chains.iter().flat_map(cards).collect()).collect();
        Reconstruction { deal, columns, rows_dealt: 0, moves: Vec::new() }
    }

    /// Its column, and how many cards are beneath it.
    fn find(&self, card: OneOf) -> Option<(usize, usize)> {
        self.columns.iter().enumerate().find_map(|(at, cards)| Some((at, cards.iter().position(|&own| own == card)?)))
    }

    fn open_column(&self, cards: OneOf) -> Option<usize> {
        let fits = |open: &OneOf| open.rank == cards.rank && open.slots & cards.slots != 0;
        self.columns.iter().position(|column| column.last().is_some_and(fits))
    }

    /// Moves a card, after taking off it what is not of its suit. That disturbs only lower ranks.
    fn shift(&mut self, card: OneOf, to: usize) -> Option<()> {
        let (from, depth) = self.find(card)?;
        while let Some(&[parent, child]) =
            self.columns[from].get(depth..)?.array_windows().rfind(|&&[parent, child]| !self.deal.is_run(parent, child))
        {
            let place = self.open_column(OneOf { slots: !0, ..parent }).filter(|_| parent.rank == child.rank + 1)?;
            self.shift(child, place)?;
        }
        let run = self.columns[from].split_off(depth);
        self.moves.push(Move::shift(from, to, run.len()));
        self.columns[to].extend(run);
        self.settle();
        Some(())
    }

    /// A class may keep a whole suit for a while, where the rules take it at once.
    fn settle(&mut self) {
        let deal = self.deal;
        for column in self.columns.iter_mut().filter(|_| deal.suits_leave_unaided) {
            while let Some(king) = column.len().checked_sub(TOP + 1 - deal.ace)
                && column[king].rank == TOP
                && column[king..].array_windows().all(|&[parent, child]| deal.is_run(parent, child))
            {
                column.truncate(king);
            }
        }
    }

    /// From the highest rank down, so that what is in place stays there.
    fn arrange(&mut self, links: &Arrangement) -> Option<()> {
        for rank in (2..=TOP).rev() {
            // Each card moves at most twice: out of another's way, and to its own parent.
            for moves in 0.. {
                let wanted =
                    |slots| (OneOf { rank: rank - 1, slots }, OneOf { rank, slots: links[rank].parents_of(slots) });
                let is_misplaced = |&(child, parent): &(OneOf, OneOf)| {
                    self.find(child).is_some_and(|(at, depth)| self.columns[at][..depth].last() != Some(&parent))
                };
                let misplaced: Vec<_> = each(links[rank].children()).map(wanted).filter(is_misplaced).collect();
                let Some(&(first, _)) = misplaced.first() else { break };
                let home = misplaced.iter().find_map(|&(child, parent)| Some((child, self.open_column(parent)?)));
                let (child, to) = home.or_else(|| Some((first, self.open_column(OneOf { rank, slots: !0 })?)))?;
                self.shift(child, to).filter(|()| moves <= 16)?;
            }
        }
        Some(())
    }

    fn act(&mut self, action: ExactMove, after: &Arrangement) -> Option<()> {
        match action {
            ExactMove::ToCard(card) | ExactMove::ToFloor(card, _) | ExactMove::Discard(card)
                if self.find(card).is_none() => {}
            ExactMove::ToCard(card) => {
                let parent = OneOf { rank: card.rank + 1, slots: after[card.rank + 1].parents_of(card.slots) };
                self.shift(card, self.open_column(parent)?)?;
            }
            // After the last row the classes' columns are sorted, and any empty one will do.
            ExactMove::ToFloor(card, _) if self.rows_dealt == self.deal.rows => {
                self.shift(card, self.columns.iter().position(Vec::is_empty)?)?;
            }
            ExactMove::ToFloor(card, column) => self.shift(card, column)?,
            ExactMove::Discard(king) => {
                let (column, depth) = self.find(king)?;
                self.moves.push(Move::discard(column, self.columns[column].drain(depth..).len() as u32));
            }
            ExactMove::Row => {
                let row = &self.deal.stock[self.rows_dealt * self.deal.columns..];
                self.columns.iter_mut().zip(row).for_each(|(column, &card)| column.push(card));
                self.rows_dealt += 1;
                self.moves.push(Move::DEAL);
                self.settle();
            }
            ExactMove::Decide => {}
        }
        Some(())
    }
}
