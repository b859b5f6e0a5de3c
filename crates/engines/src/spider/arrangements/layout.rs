//! The deal, with each card told from its twins and each column cut into chains.

use super::sets::{Card, Cards, Links};
use crate::spider::packed::setup::{Face, KING, Setup, rank};
use winnable_core::rules::Discard;

pub(super) const MOST_ROWS: usize = 5;
pub(super) const TOP: usize = KING as usize;

/// Cards that descend by one rank, in any suits. A face-down card is a chain by itself.
pub(super) struct Chain {
    /// The most buried.
    pub(super) head: Card,
    pub(super) tip: Card,
    pub(super) cards: Cards,
}

pub(super) struct Layout {
    /// Each column's chains, the most buried first.
    pub(super) chains: Vec<Vec<Chain>>,
    /// By the parent's rank: how the cards of those chains lie.
    pub(super) links: [Links; TOP + 1],
    pub(super) stock: Vec<Card>,
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) ace: usize,
    pub(super) deal_on_empty: bool,
    pub(super) suits_leave_unaided: bool,
    pub(super) suits: [Cards; 4],
    /// By the parent's rank: the links within a suit.
    pub(super) suited: [Links; TOP + 1],
}

impl Layout {
    /// `None` if cards leave singly, or the deal has too many rows or too many cards of a rank.
    pub(super) fn new(deal: &Setup) -> Option<Layout> {
        let is_few = |rank: usize| deal.copies.iter().skip(rank).step_by(16).sum::<u8>() <= 8;
        if deal.discard == Discard::Cards || deal.rows() > MOST_ROWS || !(1..=TOP).all(is_few) {
            return None;
        }
        let (mut suits, mut numbered) = ([Cards::default(); 4], [0; 16]);
        let mut number = |face: Face| {
            let rank = usize::from(rank(face));
            let slots = 1 << numbered[rank];
            numbered[rank] += 1;
            suits[usize::from(face >> 4)][rank] |= slots;
            Card { rank, slots }
        };
        let (mut chains, mut links) = (Vec::new(), [Links::NONE; TOP + 1]);
        for column in 0..deal.columns {
            let mut column_chains: Vec<Chain> = Vec::new();
            for run in deal.runs(column) {
                for below in 0..run.length {
                    let (card, may_follow) = (number(run.head - below), below > 0 || !run.on_face_down);
                    match column_chains.last() {
                        Some(&Chain { tip, .. }) if may_follow && tip.rank == card.rank + 1 => {
                            links[tip.rank] |= Links::between(tip.slots, card.slots);
                        }
                        _ => column_chains.push(Chain { head: card, tip: card, cards: Cards::default() }),
                    }
                    let chain = column_chains.last_mut().expect("found or just pushed");
                    (chain.tip, chain.cards[card.rank]) = (card, card.slots);
                }
            }
            chains.push(column_chains);
        }
        let stock = deal.stock.iter().map(|&face| number(face)).collect();
        let mut suited = [Links::NONE; TOP + 1];
        for (rank, suited) in suited.iter_mut().enumerate().skip(1) {
            suits.iter().for_each(|suit| *suited |= Links::between(suit[rank], suit[rank - 1]));
        }
        let (columns, rows, ace) = (deal.columns, deal.rows(), TOP + 1 - usize::from(deal.ranks));
        let (deal_on_empty, suits_leave_unaided) = (deal.deal_on_empty, deal.discard == Discard::Auto);
        Some(Layout { chains, links, stock, columns, rows, ace, deal_on_empty, suits_leave_unaided, suits, suited })
    }

    pub(super) fn is_run(&self, parent: Card, child: Card) -> bool {
        parent.rank == child.rank + 1 && self.suited[parent.rank].children_of(parent.slots) & child.slots != 0
    }

    #[inline]
    pub(super) fn dealt(&self, row: usize, column: usize) -> Card {
        self.stock[row * self.columns + column]
    }
}
