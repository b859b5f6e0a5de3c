//! Every move of the real game, on states.
//!
//! The first card of a run that moves is a head or lies on a parent, and goes onto a card or to an empty column. That
//! makes four cases. The rest are a suit that leaves and a row. Leaving is optional here, and a run may go onto any
//! suit, so all rules for those are covered.

use super::chained_deal::ChainedDeal;
use super::state::MOST_COLUMNS;
use super::state::{Cards, Facts, Key, Links, OneOf, State};
use crate::spider::ByRank;

const ANY: Cards = Cards::MAX;

/// The kinds of move that change a state's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbstractMove {
    HeadToCard,
    HeadToFloor,
    ChildToFloor,
    Discard,
    Row,
    JoinOwnSuit,
}

impl ChainedDeal {
    /// Adds all that moves from one parent to another bring about. They leave the key as it is. Returns the cards that
    /// may move: each may be open, or carry the next card of its suit, which may move.
    ///
    /// Such a move changes nothing among lower ranks, so one pass from the ace up is enough.
    pub fn close(&self, key: &Key, may: &mut Facts) -> ByRank<Cards> {
        let mut movable = ByRank::default();
        for rank in 1..=self.king {
            let loose = may.links[rank].among(may.in_reach[rank], movable[rank - 1]);
            if key.open[rank] > 0 {
                may.open[rank] |= loose.parents();
                may.links[rank].add(Links::between(may.open[rank], loose.children()));
            }
            movable[rank] = may.open[rank] | loose.and(self.in_suit[rank]).parents();
        }
        movable
    }

    /// Appends the states after every other move. `takes` is there for tests, which show that no kind can be left out.
    pub fn expand(
        &self,
        state: &State,
        movable: &ByRank<Cards>,
        takes: impl Fn(AbstractMove) -> bool,
        found: &mut Vec<State>,
    ) {
        // After the last row one empty column serves for all.
        let most = if self.is_dealt(&state.key) { 1 } else { MOST_COLUMNS };
        let empty: Vec<usize> = self.empty_columns(state).take(most).collect();
        for column in 0..self.columns() {
            let Some(head) = self.head(state, column) else { continue };
            if takes(AbstractMove::JoinOwnSuit) {
                self.join_own_suit(state, column, head, found);
            }
            let head = OneOf { cards: head.cards & movable[head.rank], ..head };
            if head.cards == 0 {
                continue;
            }
            let has_place = takes(AbstractMove::HeadToCard) && state.key.open[head.rank + 1] > 0;
            if (has_place || !empty.is_empty())
                && let Some(freed) = self.given_move(*state, head, movable)
            {
                if has_place {
                    let (mut next, place) = (freed, head.rank + 1);
                    next.may.links[place].add(Links::between(state.may.open[place], head.cards));
                    next.cover(place);
                    self.remove_head(next, column, found);
                }
                for &target in empty.iter().filter(|_| takes(AbstractMove::HeadToFloor)) {
                    let mut next = freed;
                    next.set_floor(target, head);
                    self.remove_head(next, column, found);
                }
            }
            if takes(AbstractMove::Discard) {
                self.discard(state, column, head, found);
            }
        }
        if takes(AbstractMove::ChildToFloor) && !empty.is_empty() {
            self.split_chain(state, movable, &empty, found);
        }
        if takes(AbstractMove::Row) && !self.is_dealt(&state.key) && (empty.is_empty() || self.deal_on_empty) {
            self.deal_row(state, found);
        }
    }

    /// A card goes from its parent to an empty column.
    fn split_chain(&self, state: &State, movable: &ByRank<Cards>, empty: &[usize], found: &mut Vec<State>) {
        let mut heads = ByRank::<i32>::default();
        (0..self.columns()).filter_map(|column| self.head(state, column)).for_each(|head| heads[head.rank] += 1);
        // A card in reach is a head or a child, and is open or a parent. So the key says how many parents there are.
        let mut parents = 0;
        for rank in (2..=self.king).rev() {
            parents += heads[rank] - i32::from(state.key.open[rank]);
            let loose = state.may.links[rank].among(state.may.in_reach[rank], movable[rank - 1]);
            for &target in empty.iter().filter(|_| parents > 0 && loose.children() != 0) {
                let mut next = *state;
                next.set_floor(target, OneOf { rank: rank - 1, cards: loose.children() });
                next.open(OneOf { rank, cards: loose.parents() });
                found.push(next);
            }
        }
    }

    /// The cards that may be in a run of this suit from this head, as a king, down to an open ace.
    pub(super) fn whole_run(&self, state: &State, head: OneOf, suit: &ByRank<Cards>) -> Option<ByRank<Cards>> {
        let king = OneOf { cards: head.cards & suit[self.king], ..head };
        if king.rank != self.king || state.key.open[1] == 0 {
            return None;
        }
        let run = descend(&state.may, king, |rank| suit[rank] & state.may.in_reach[rank]);
        (run[1] & state.may.open[1] != 0).then_some(run)
    }

    /// A whole suit leaves. Its king has no parent, so is a head.
    fn discard(&self, state: &State, column: usize, head: OneOf, found: &mut Vec<State>) {
        for (index, suit) in self.suits.iter().enumerate() {
            let Some(run) = self.whole_run(state, head, suit) else { continue };
            let mut next = *state;
            next.key.suits_left[index] += 1;
            next.cover(1);
            // Where only one card can have been in the run, that card is gone.
            for rank in (1..=self.king).filter(|&rank| run[rank].count_ones() == 1) {
                let (may, others) = (&mut next.may, !run[rank]);
                may.in_reach[rank] &= others;
                may.open[rank] &= others;
                may.links[rank] = may.links[rank].among(others, ANY);
                may.links[rank + 1] = may.links[rank + 1].among(ANY, others);
            }
            self.remove_head(next, column, found);
        }
    }

    /// Which column has which tip is left open: the key keeps only how many there were of each rank.
    fn deal_row(&self, state: &State, found: &mut Vec<State>) {
        let (mut next, row) = (*state, usize::from(state.key.rows_dealt));
        next.key.rows_dealt += 1;
        next.key.landed_on[row] = std::mem::take(&mut next.key.open);
        next.may.landed_on[row] = std::mem::take(&mut next.may.open);
        next.may.buried[row] = std::mem::take(&mut next.may.in_reach);
        for (column, &card) in self.rows[row].iter().enumerate() {
            match self.head(state, column) {
                Some(_) => next.key.fallen[column] |= 1 << row,
                None => next.set_floor(column, card),
            }
            next.open(card);
            next.may.in_reach[card.rank] |= card.cards;
        }
        // The columns that a short row misses are covered with the rest, and then uncovered one by one.
        let missed = (self.rows[row].len()..self.columns()).filter(|&column| self.head(state, column).is_some());
        missed.clone().for_each(|column| next.key.fallen[column] |= 1 << row);
        let mut states = vec![next];
        for column in missed {
            std::mem::take(&mut states).into_iter().for_each(|state| self.remove_head(state, column, &mut states));
        }
        found.append(&mut states);
    }

    /// A card that fell on the next of its suit can be carried by it. So it stops being a head, and two chains become
    /// one. In the real game this is no move: take it to happen as soon as the card is the last head of its column.
    fn join_own_suit(&self, state: &State, column: usize, head: OneOf, found: &mut Vec<State>) {
        let Some(row) = state.key.fallen[column].checked_ilog2() else { return };
        let rank = head.rank + 1;
        let parents = self.in_suit[rank].among(state.may.landed_on[row as usize][rank], head.cards).parents();
        if parents != 0 {
            let wanted = |tip| if tip == rank { parents } else { 0 };
            self.uncover(*state, column, wanted, |mut next, tip| {
                next.may.links[rank].add(Links::between(tip.cards, head.cards));
                found.push(next);
            });
        }
    }

    /// The last head of a column has gone, and what it lay on is open.
    fn remove_head(&self, mut state: State, column: usize, found: &mut Vec<State>) {
        if state.key.fallen[column] != 0 {
            let open = |mut next: State, tip| {
                next.open(tip);
                found.push(next);
            };
            return self.uncover(state, column, |_| ANY, open);
        }
        if state.key.heads[column] > 0 {
            state.key.heads[column] -= 1;
            self.expose(&mut state, column);
        } else {
            state.set_floor(column, OneOf { rank: 0, cards: 0 });
        }
        found.push(state);
    }

    /// The last fallen card of a column stops being a head, and the chain beneath comes into reach. There is a case for
    /// each rank that its tip may have, among the `wanted` cards, if the row's other cards can have the other tips.
    fn uncover(
        &self,
        mut state: State,
        column: usize,
        wanted: impl Fn(usize) -> Cards,
        mut emit: impl FnMut(State, OneOf),
    ) {
        let row = state.key.fallen[column].ilog2() as usize;
        state.key.fallen[column] ^= 1 << row;
        let State { key, may } = &state;
        let chain_under = |column| {
            let head = self.head_before(&state, column, row).expect("a fallen card lies on a chain");
            (head.rank, descend(may, head, |rank| may.buried[row][rank]))
        };
        let (mut tips_of, mut others) = ([0; MOST_COLUMNS], 0);
        for other in (0..self.columns()).filter(|&other| key.fallen[other] >> row & 1 == 1) {
            let (top, chain) = chain_under(other);
            let tips = (1..=top).filter(|&rank| chain[rank] & may.landed_on[row][rank] != 0);
            tips_of[others] = tips.fold(0, |ranks, rank| ranks | 1 << rank);
            others += 1;
        }
        let (top, chain) = chain_under(column);
        for rank in (1..=top).filter(|&rank| key.landed_on[row][rank] > 0) {
            let tip = OneOf { rank, cards: chain[rank] & may.landed_on[row][rank] & wanted(rank) };
            let mut rest = key.landed_on[row];
            rest[rank] -= 1;
            if tip.cards == 0 || !has_matching(&tips_of[..others], &rest) {
                continue;
            }
            let (mut next, mut cards) = (state, tip.cards);
            next.key.landed_on[row] = rest;
            for rank in rank..=top {
                next.may.in_reach[rank] |= cards;
                cards = may.links[rank + 1].among(chain[rank + 1], cards).parents();
            }
            if rest[rank] == 0 {
                next.may.landed_on[row][rank] = 0;
            }
            if others == 0 {
                next.may.buried[row] = ByRank::default();
            }
            emit(next, tip);
        }
    }
}

/// The cards that may be in the chain of this head, if all of its others are `within` these.
pub(super) fn descend(may: &Facts, head: OneOf, within: impl Fn(usize) -> Cards) -> ByRank<Cards> {
    let (mut chain, mut rank) = (ByRank::default(), head.rank);
    chain[rank] = head.cards;
    while rank > 1 && chain[rank] != 0 {
        chain[rank - 1] = may.links[rank].among(chain[rank], within(rank - 1)).children();
        rank -= 1;
    }
    chain
}

/// Whether each column can have one of its ranks, given as bits, with no rank used more often than its `supply`.
/// Bipartite matching by augmenting paths.
pub(super) fn has_matching(ranks_of: &[u16], supply: &ByRank<u8>) -> bool {
    fn augment(column: usize, ranks_of: &[u16], spare: &mut ByRank<u8>, given: &mut [usize], tried: &mut u16) -> bool {
        while let Some(rank) = (ranks_of[column] & !*tried).checked_ilog2().map(|rank| rank as usize) {
            *tried |= 1 << rank;
            if spare[rank] > 0 {
                spare[rank] -= 1;
            } else if !(0..given.len())
                .any(|rival| given[rival] == rank && augment(rival, ranks_of, spare, given, tried))
            {
                continue;
            }
            given[column] = rank;
            return true;
        }
        false
    }
    let (mut spare, given) = (*supply, &mut [0; MOST_COLUMNS][..ranks_of.len()]);
    (0..ranks_of.len()).all(|column| augment(column, ranks_of, &mut spare, given, &mut 0))
}
