//! A position as a blind player sees it, and play on it with cards drawn by lot.

use crate::spider::beam::blind::{Ending, Line};
use crate::spider::packed::column::Bases;
use crate::spider::packed::setup::{Face, KING, Setup, UNSEEN, rank};
use crate::spider::packed::step::Step;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::rules::Discard;

pub(super) struct Sight(pub(super) Setup);

impl Clone for Sight {
    fn clone(&self) -> Sight {
        let Setup { tableau, stock, unseen, .. } = &self.0;
        let (tableau, stock, unseen) = (tableau.clone(), stock.clone(), unseen.clone());
        Sight(Setup { tableau, stock, unseen, bases: Bases::default(), ..self.0 })
    }
}

impl Sight {
    /// Forgets where the hidden cards are. `None` if the position is too large, or cards leave singly.
    pub(super) fn of(position: &Position) -> Option<Sight> {
        let mut deal = Setup::new(position).filter(|deal| deal.discard != Discard::Cards)?;
        let hidden = deal.tableau.iter_mut().flat_map(|(cards, face_down)| &mut cards[..*face_down]);
        deal.unseen = hidden.chain(&mut deal.stock).map(|face| std::mem::replace(face, UNSEEN)).collect();
        deal.unseen.sort_unstable();
        Some(Sight(deal))
    }

    /// Plays a line as far as no card shows. `made` is told each move.
    pub(super) fn follow(&mut self, line: &Line, mut made: impl FnMut(Move)) {
        for &step in &line.steps {
            let (from, to, count) = step.parts();
            let [(source, _), (target, _)] = self.0.tableau.get_disjoint_mut([from, to]).expect("two columns");
            target.extend(source.drain(source.len() - usize::from(count)..));
            made(Step::spelled(step, &self.0));
            self.settle(&mut made);
        }
    }

    /// Takes off each whole suit that is open.
    pub(super) fn settle(&mut self, made: &mut impl FnMut(Move)) {
        let deal = &mut self.0;
        for (column, (cards, _)) in deal.tableau.iter_mut().enumerate() {
            while let Some(king) = cards.len().checked_sub(deal.ranks.into())
                && rank(cards[king]) == KING
                && cards[king..].is_sorted_by(|&beneath, &face| beneath == face + 1)
            {
                cards.drain(king..).for_each(|face| deal.copies[usize::from(face)] -= 1);
                deal.cards -= usize::from(deal.ranks);
                if deal.discard == Discard::Manual {
                    made(Move::discard(column, deal.ranks.into()));
                }
            }
        }
    }

    /// Shows the cards that a line has led to. `draw` picks each from those that are unseen, by its index.
    pub(super) fn show(&mut self, ending: Ending, mut draw: impl FnMut(&[Face]) -> usize) {
        let deal = &mut self.0;
        if ending == Ending::Row {
            for ((cards, _), _) in deal.tableau.iter_mut().zip(deal.stock.drain(..deal.columns.min(deal.stock.len()))) {
                cards.push(deal.unseen.remove(draw(&deal.unseen)));
            }
        }
        loop {
            self.settle(&mut drop);
            let deal = &mut self.0;
            let Some((cards, face_down)) = deal.tableau.iter_mut().find(|(cards, _)| cards.last() == Some(&UNSEEN))
            else {
                return;
            };
            *face_down -= 1;
            cards[*face_down] = deal.unseen.remove(draw(&deal.unseen));
        }
    }
}
