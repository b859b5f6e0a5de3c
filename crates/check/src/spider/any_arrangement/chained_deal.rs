//! What stays the same through a deal, and how a state's columns are read with it.

use super::state::{Cards, Key, Links, MOST_COLUMNS, MOST_ROWS, OneOf, State};
use crate::spider::{ByRank, is_in_scope, rank, suit};
use winnable_core::cards::Card;
use winnable_core::position::Position;
use winnable_core::rules::Discard;

pub struct ChainedDeal {
    pub king: usize,
    pub deal_on_empty: bool,
    /// Whether to use the lemmas of inference and of dead ends.
    pub prunes: bool,
    /// Each column's chains at the start, from the floor up.
    pub chains: Vec<Vec<Vec<OneOf>>>,
    pub rows: Vec<Vec<OneOf>>,
    pub suits: [ByRank<Cards>; 4],
    /// Every link between two cards of one suit.
    pub in_suit: ByRank<Links>,
}

impl ChainedDeal {
    /// With the state of the position itself. `None` if the lemma is not for it.
    pub fn new(position: &Position) -> Option<(ChainedDeal, State)> {
        let rules = position.rules();
        if !is_in_scope(position)
            || rules.discard() == Discard::Cards
            || rules.columns() > MOST_COLUMNS
            || position.stock().len() > MOST_ROWS * rules.columns()
        {
            return None;
        }
        let (mut named, mut suits) = (ByRank::<u32>::default(), [ByRank::<Cards>::default(); 4]);
        let mut name = |cards: &[Card]| -> Option<Vec<OneOf>> {
            let name = |&card: &Card| {
                let bit = Cards::checked_shl(1, named[rank(card)])?;
                named[rank(card)] += 1;
                suits[suit(card)][rank(card)] |= bit;
                Some(OneOf { rank: rank(card), cards: bit })
            };
            cards.iter().map(name).collect()
        };
        let rows = position.stock().chunks(rules.columns()).map(&mut name).collect::<Option<_>>()?;
        let mut chains: Vec<Vec<_>> = Vec::new();
        for column in position.columns() {
            let face_up = column.face_up().chunk_by(|&parent, &child| rank(parent) == rank(child) + 1);
            chains
                .push(column.cards[..column.face_down].chunks(1).chain(face_up).map(&mut name).collect::<Option<_>>()?);
        }
        let (king, mut in_suit) = (rules.ranks() as usize, ByRank::<Links>::default());
        for suit in &suits {
            (2..=king).for_each(|rank| in_suit[rank].add(Links::between(suit[rank], suit[rank - 1])));
        }
        let deal =
            ChainedDeal { king, deal_on_empty: rules.deal_on_empty(), prunes: true, chains, rows, suits, in_suit };

        let mut start = State::default();
        for pair in deal.chains.iter().flatten().flat_map(|chain| chain.windows(2)) {
            start.may.links[pair[0].rank].add(Links::between(pair[0].cards, pair[1].cards));
        }
        for (column, chains) in deal.chains.iter().enumerate().filter(|(_, chains)| !chains.is_empty()) {
            start.key.heads[column] = chains.len() as u8 - 1;
            deal.expose(&mut start, column);
        }
        Some((deal, start))
    }

    pub fn columns(&self) -> usize {
        self.chains.len()
    }

    pub fn is_dealt(&self, key: &Key) -> bool {
        usize::from(key.rows_dealt) == self.rows.len()
    }

    /// The last head of a column, leaving out the cards of this row and later ones.
    pub fn head_before(&self, state: &State, column: usize, row: usize) -> Option<OneOf> {
        let key = &state.key;
        if let Some(row) = (key.fallen[column] & ((1 << row) - 1)).checked_ilog2() {
            Some(self.rows[row as usize][column])
        } else if key.heads[column] > 0 {
            Some(self.chains[column][usize::from(key.heads[column])][0])
        } else {
            (key.floor[column] > 0).then_some(OneOf { rank: key.floor[column].into(), cards: state.may.floor[column] })
        }
    }

    pub fn head(&self, state: &State, column: usize) -> Option<OneOf> {
        self.head_before(state, column, MOST_ROWS)
    }

    pub fn empty_columns(&self, state: &State) -> impl Iterator<Item = usize> {
        (0..self.columns()).filter(|&column| self.head(state, column).is_none())
    }

    /// A chain of the start comes into reach, just as it was.
    pub fn expose(&self, state: &mut State, column: usize) {
        let chain = &self.chains[column][usize::from(state.key.heads[column])];
        chain.iter().for_each(|card| state.may.in_reach[card.rank] |= card.cards);
        state.open(chain[chain.len() - 1]);
        if state.key.heads[column] == 0 {
            state.set_floor(column, chain[0]);
        }
    }

    /// After the last row no rule tells columns apart, so those of one chain or none are put in order.
    pub fn sort_floors(&self, State { key, may }: &mut State) {
        if !self.is_dealt(key) {
            return;
        }
        let (mut columns, mut floors, mut count) = ([0; MOST_COLUMNS], [(0, 0); MOST_COLUMNS], 0);
        for column in (0..self.columns()).filter(|&column| key.heads[column] == 0 && key.fallen[column] == 0) {
            (columns[count], floors[count]) = (column, (key.floor[column], may.floor[column]));
            count += 1;
        }
        floors[..count].sort_unstable();
        for (&column, floor) in columns[..count].iter().zip(floors) {
            (key.floor[column], may.floor[column]) = floor;
        }
    }
}
