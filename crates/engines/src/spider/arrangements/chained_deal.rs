//! The deal, with each card told from its twins and each column cut into chains.

use super::sets::{Cards, Links, OneOf};
use crate::spider::packed::setup::{Face, KING, Setup, rank};
use winnable_core::rules::Discard;

pub(super) const MOST_COLUMNS: usize = 13;
pub(super) const MOST_ROWS: usize = 5;
pub(super) const TOP: usize = KING as usize;

/// Cards that descend by one rank, in any suits. A face-down card is a chain by itself.
pub(super) struct Chain {
    /// The most buried.
    pub(super) head: OneOf,
    pub(super) tip: OneOf,
    pub(super) cards: Cards,
    /// Its head, and those of the chains beneath it.
    pub(super) heads_so_far: Cards,
}

pub(super) struct ChainedDeal {
    /// Each column's chains, the most buried first.
    pub(super) chains: Vec<Vec<Chain>>,
    /// By the parent's rank: how the cards of those chains lie.
    pub(super) links: [Links; TOP + 1],
    pub(super) stock: Vec<OneOf>,
    /// By the rows that are dealt: all the cards that are out of the stock.
    pub(super) dealt_by: [Cards; MOST_ROWS + 1],
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) ace: usize,
    pub(super) deal_on_empty: bool,
    pub(super) suits_leave_unaided: bool,
    pub(super) suits: [Cards; 4],
    /// By the parent's rank: the links within a suit.
    pub(super) suited: [Links; TOP + 1],
}

impl ChainedDeal {
    /// `None` if cards leave singly, or the deal has too many rows, columns or cards of a rank.
    pub(super) fn new(setup: &Setup) -> Option<ChainedDeal> {
        let is_few = |rank: usize| setup.copies.iter().skip(rank).step_by(16).sum::<u8>() <= 8;
        let fits = setup.rows() <= MOST_ROWS && setup.columns <= MOST_COLUMNS && (1..=TOP).all(is_few);
        if setup.discard == Discard::Cards || !fits {
            return None;
        }
        let (mut suits, mut numbered) = ([Cards::default(); 4], [0; 16]);
        let mut number = |face: Face| {
            let rank = usize::from(rank(face));
            let slots = 1 << numbered[rank];
            numbered[rank] += 1;
            suits[usize::from(face >> 4)][rank] |= slots;
            OneOf { rank, slots }
        };
        let (mut chains, mut links) = (Vec::new(), [Links::NONE; TOP + 1]);
        for column in 0..setup.columns {
            let mut column_chains: Vec<Chain> = Vec::new();
            for run in setup.runs(column) {
                for below in 0..run.length {
                    let (card, may_follow) = (number(run.head - below), below > 0 || !run.on_face_down);
                    match column_chains.last() {
                        Some(&Chain { tip, .. }) if may_follow && tip.rank == card.rank + 1 => {
                            links[tip.rank] |= Links::between(tip.slots, card.slots);
                        }
                        beneath => {
                            let mut heads_so_far = beneath.map_or(Cards::default(), |chain| chain.heads_so_far);
                            heads_so_far[card.rank] |= card.slots;
                            column_chains.push(Chain { head: card, tip: card, cards: Cards::default(), heads_so_far });
                        }
                    }
                    let chain = column_chains.last_mut().expect("found or just pushed");
                    (chain.tip, chain.cards[card.rank]) = (card, card.slots);
                }
            }
            chains.push(column_chains);
        }
        let stock: Vec<_> = setup.stock.iter().map(|&face| number(face)).collect();
        let dealt_by = std::array::from_fn(|rows| {
            let mut cards: Cards = std::array::from_fn(|rank| suits.iter().fold(0, |all, suit| all | suit[rank]));
            stock.iter().skip(rows * setup.columns).for_each(|card| cards[card.rank] ^= card.slots);
            cards
        });
        let mut suited = [Links::NONE; TOP + 1];
        for (rank, suited) in suited.iter_mut().enumerate().skip(1) {
            suits.iter().for_each(|suit| *suited |= Links::between(suit[rank], suit[rank - 1]));
        }
        let (columns, rows, ace) = (setup.columns, setup.rows(), TOP + 1 - usize::from(setup.ranks));
        let (deal_on_empty, suits_leave_unaided) = (setup.deal_on_empty, setup.discard == Discard::Auto);
        Some(ChainedDeal {
            chains,
            links,
            stock,
            dealt_by,
            columns,
            rows,
            ace,
            deal_on_empty,
            suits_leave_unaided,
            suits,
            suited,
        })
    }

    pub(super) fn is_run(&self, parent: OneOf, child: OneOf) -> bool {
        parent.rank == child.rank + 1 && self.suited[parent.rank].children_of(parent.slots) & child.slots != 0
    }

    #[inline]
    pub(super) fn dealt(&self, row: usize, column: usize) -> OneOf {
        self.stock[row * self.columns + column]
    }
}
