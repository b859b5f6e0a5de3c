//! The first position of an attempt.

use super::foundations::Foundations;
use super::level::{Beam, Stage};
use super::node::Node;
use crate::spider::packed::step::{Action, Step};
use crate::spider::packed::tableau::Tableau;

impl<const LANES: usize> Beam<'_, LANES> {
    /// Makes the position after `opening` the stage's one arrival.
    pub(super) fn set_out(&mut self, start: &Tableau, opening: &[Step], stage: &mut Stage<'_, LANES>) {
        let (deal, piles) = (self.deal, &mut stage.piles);
        let mut node = Node::new(Foundations::of(start, deal));
        (0..deal.columns).for_each(|column| node.columns[column] = piles.lay(column, start.runs(column, deal)));
        let (columns, mut rows) = (&mut node.columns, usize::from(start.rows_dealt)..);
        for &step in opening {
            match step.action() {
                Action::Shift { from, to, count } => {
                    columns[to] = piles.add(to, columns[to], piles[columns[from]].pile.low + count - 1, count);
                    columns[from] = piles.take(from, columns[from], count);
                }
                Action::Discard { from } => {
                    node.foundations = node.foundations.after(piles[columns[from]].pile.low);
                    columns[from] = piles.take(from, columns[from], 1);
                }
                Action::DealRow => {
                    for (column, &face) in rows.next().into_iter().flat_map(|row| deal.row(row)).enumerate() {
                        columns[column] = piles.add(column, columns[column], face, 1);
                    }
                }
            }
            node.trail = self.follow(node.trail, step);
        }
        node.count(piles, deal.columns);
        self.arrive(node, stage);
    }
}
