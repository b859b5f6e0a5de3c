//! Action elimination: takes out the moves of a win that, with hindsight, it can do without.
//!
//! Most spare moves park a card that moves again later. So a move is dropped, or swapped for that card's next one, and the
//! rest is played again. There a move names its cards and not their columns, and waits if it is not legal yet.

use smallvec::SmallVec;

use crate::search::{Limit, Meter};
use crate::spider::packed::setup::{Face, MAX_CARDS, MAX_COLUMNS, Setup};
use crate::spider::packed::step::{Action, Step};
use winnable_core::moves::Move;
use winnable_core::rules::Discard;

/// With more moves than this waiting, a replay hardly ever recovers.
const MOST_WAITING: usize = 8;
/// So many moves of a replay take about as long as a node of the beam.
const MOVES_PER_NODE: usize = 32;

/// A card's number, which tells it from its twin. The stock comes first, and the columns' floors after all cards.
type Id = u8;

const FLOOR: Id = MAX_CARDS as Id;
const IDS: usize = MAX_CARDS + MAX_COLUMNS;
/// The columns of the cards that are not on the table.
const IN_STOCK: u8 = u8::MAX;
const GONE: u8 = u8::MAX - 1;

/// A move of `card`, with all that lies on it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Named {
    Shift { card: Id, onto: Id },
    Discard { card: Id },
    DealRow,
}

impl Named {
    fn card(self) -> Option<Id> {
        match self {
            Named::Shift { card, .. } | Named::Discard { card } => Some(card),
            Named::DealRow => None,
        }
    }
}

/// A win that is no longer than this one.
pub(crate) fn eliminate(deal: &Setup, win: &[Move], mut meter: Meter<'_>) -> Vec<Move> {
    let (start, mut board) = (Board::new(deal), Board::new(deal));
    let mut line: Vec<_> = win.iter().map(|&played| board.play_step(Step::of(played))).collect();
    // A limit leaves the line as short as it has become.
    while sweep(start, &mut line, &mut meter) == Ok(true) {}
    let mut board = start;
    line.into_iter().map(|named| board.play(named).spelled(deal)).collect()
}

/// Tries to do without each move in turn. True if any went.
fn sweep(mut board: Board<'_>, line: &mut Vec<Named>, meter: &mut Meter<'_>) -> Result<bool, Limit> {
    let (length, mut played, mut at) = (line.len(), Vec::new(), 0);
    'moves: while let [first, rest @ ..] = &line[at..] {
        if let Named::Shift { card, onto } = *first {
            let next = rest.iter().position(|later| later.card() == Some(card));
            let is_needed = next.is_none() && board.is_in_suit(card, onto);
            // The card's next move stays where it is, or comes first.
            for place in [(!is_needed).then_some(0), next.filter(|&next| next > 0)].into_iter().flatten() {
                let (before, after) = rest.split_at(place);
                let moves = after.iter().take(1).chain(before).chain(after.iter().skip(1));
                let wins = board.wins_by(moves.copied(), &mut played);
                meter.charge((1 + played.len() / MOVES_PER_NODE) as u32)?;
                if wins {
                    line.splice(at.., played.drain(..));
                    continue 'moves;
                }
            }
        }
        board.play(*first);
        at += 1;
    }
    Ok(line.len() < length)
}

/// A position in which each card can be found by its number.
#[derive(Clone, Copy)]
struct Board<'a> {
    deal: &'a Setup,
    faces: [Face; IDS],
    /// By card: its column, and what it lies on.
    columns: [u8; IDS],
    beneath: [Id; IDS],
    face_down: u128,
    /// By column: its open card, or its floor.
    open: [Id; MAX_COLUMNS],
    /// By face: the copies on the table and in the stock.
    left: [u8; 64],
    rows_dealt: usize,
}

impl<'a> Board<'a> {
    fn new(deal: &'a Setup) -> Board<'a> {
        let (faces, columns, beneath, open) = ([0; _], [IN_STOCK; _], [0; _], [0; _]);
        let mut board = Board { deal, faces, columns, beneath, face_down: 0, open, left: deal.copies, rows_dealt: 0 };
        board.faces[..deal.stock.len()].copy_from_slice(&deal.stock);
        let mut ids = deal.stock.len() as Id..;
        for (column, (cards, face_down)) in deal.tableau.iter().enumerate() {
            board.lay(FLOOR + column as Id, column);
            for ((depth, &face), id) in cards.iter().enumerate().zip(&mut ids) {
                board.faces[usize::from(id)] = face;
                board.face_down |= u128::from(depth < *face_down) << id;
                board.lay(id, column);
            }
        }
        board
    }

    fn lay(&mut self, card: Id, column: usize) {
        self.beneath[usize::from(card)] = std::mem::replace(&mut self.open[column], card);
        self.columns[usize::from(card)] = column as u8;
    }

    fn column(&self, card: Id) -> usize {
        self.columns[usize::from(card)].into()
    }

    fn is_in_suit(&self, card: Id, onto: Id) -> bool {
        self.faces[usize::from(onto)] == self.faces[usize::from(card)] + 1
    }

    /// A column's top run, from its open card down.
    fn run(&self, column: usize) -> impl Iterator<Item = Id> {
        std::iter::successors(self.open.get(column).copied().filter(|&open| open < FLOOR), |&card| {
            let beneath = self.beneath[usize::from(card)];
            (self.is_in_suit(card, beneath) && self.face_down >> beneath & 1 == 0).then_some(beneath)
        })
    }

    /// How many cards move with this one, itself included, if it can move.
    fn count(&self, card: Id) -> Option<u8> {
        self.run(self.column(card)).position(|other| other == card).map(|above| above as u8 + 1)
    }

    fn space(&self) -> Option<Id> {
        self.open[..self.deal.columns].iter().copied().find(|&open| open >= FLOOR)
    }

    /// Plays the moves, each as soon as its turn has come and it is legal. `played` gets those that were made.
    fn wins_by(mut self, moves: impl Iterator<Item = Named>, played: &mut Vec<Named>) -> bool {
        let mut waiting = SmallVec::<[Named; MOST_WAITING + 1]>::new();
        played.clear();
        for named in moves {
            let mut at = waiting.len();
            waiting.push(named);
            while let Some(&named) = waiting.get(at) {
                if !self.is_done(named) {
                    let Some(legal) = self.legal(named) else {
                        at += 1;
                        continue;
                    };
                    self.play(legal);
                    played.push(legal);
                }
                // The card's earlier moves have lost their point.
                let mut places = 0..;
                waiting.retain(|other| places.next().is_some_and(|place| place > at) || other.card() != named.card());
                at = 0;
            }
            if waiting.len() > MOST_WAITING || waiting.contains(&Named::DealRow) {
                return false;
            }
        }
        self.left == [0; _]
    }

    fn is_done(&self, named: Named) -> bool {
        match named {
            Named::DealRow => false,
            Named::Shift { card, .. } | Named::Discard { card } if self.column(card) == usize::from(GONE) => true,
            Named::Shift { card, onto } => {
                self.column(card) != usize::from(IN_STOCK)
                    && self.beneath[usize::from(card)].min(FLOOR) == onto.min(FLOOR)
            }
            Named::Discard { .. } => false,
        }
    }

    /// The move as it can be made now: into another empty column, if its own is taken.
    fn legal(&self, named: Named) -> Option<Named> {
        match named {
            Named::DealRow => (self.deal.deal_on_empty || self.space().is_none()).then_some(named),
            Named::Discard { card } => {
                let face = usize::from(self.faces[usize::from(card)]);
                let is_wanted = self.deal.discard != Discard::Cards || self.left[face] > self.left[face - 1];
                (self.count(card)? == self.deal.leaving() && is_wanted).then_some(named)
            }
            Named::Shift { card, onto } => {
                let is_open = self.open.get(self.column(onto)) == Some(&onto);
                let onto = if is_open { onto } else { self.space().filter(|_| onto >= FLOOR)? };
                let is_free = self.count(card)? == 1 || !self.deal.runs_keep_suit;
                (is_free || onto >= FLOOR || self.is_in_suit(card, onto)).then_some(Named::Shift { card, onto })
            }
        }
    }

    /// Makes a legal move, and gives it by its cards.
    fn play_step(&mut self, step: Step) -> Named {
        let card = |column, count: u8| self.run(column).nth(usize::from(count) - 1).expect("the move is legal");
        let named = match step.action() {
            Action::Shift { from, to, count } => Named::Shift { card: card(from, count), onto: self.open[to] },
            Action::Discard { from } => Named::Discard { card: card(from, self.deal.leaving()) },
            Action::DealRow => Named::DealRow,
        };
        self.play(named);
        named
    }

    /// Makes a legal move, and gives it by its columns.
    fn play(&mut self, named: Named) -> Step {
        match named {
            Named::Shift { card, onto } => {
                let (from, to) = (self.column(card), self.column(onto));
                self.open[to] = self.open[from];
                let count = self.lift(card, to as u8);
                self.beneath[usize::from(card)] = onto;
                self.settle(from);
                self.settle(to);
                Step::shift(from, to, count)
            }
            Named::Discard { card } => {
                let from = self.column(card);
                self.lift(card, GONE);
                Step::discard(from)
            }
            Named::DealRow => {
                for column in 0..self.deal.row(self.rows_dealt).len() {
                    self.lay((self.rows_dealt * self.deal.columns + column) as Id, column);
                    self.settle(column);
                }
                self.rows_dealt += 1;
                Step::DEAL_ROW
            }
        }
    }

    /// Gives a card, and those on it, to another column. Returns how many they are.
    fn lift(&mut self, card: Id, to: u8) -> u8 {
        let (from, bared, mut count) = (self.column(card), self.beneath[usize::from(card)], 0);
        while self.open[from] != bared {
            let open = usize::from(self.open[from]);
            self.left[usize::from(self.faces[open])] -= u8::from(to == GONE);
            (self.columns[open], self.open[from], count) = (to, self.beneath[open], count + 1);
        }
        self.face_down &= !(1 << bared);
        count
    }

    fn settle(&mut self, column: usize) {
        while self.deal.discard == Discard::Auto
            && let Some(king) = { self.run(column).nth(usize::from(self.deal.ranks) - 1) }
        {
            self.lift(king, GONE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::search::{Outcome, dfs};
    use crate::spider::Spider;
    use crate::spider::tests::{deck, small_deck};
    use crate::testing::{decks, unpruned, with_budget};
    use winnable_core::position::Position;

    fn eliminated(position: &Position, win: &[Move], nodes: u64) -> Vec<Move> {
        with_budget(1, 0, |budget| eliminate(&Setup::new(position).unwrap(), win, budget.slice(nodes).meter()))
    }

    /// Once the ace of hearts is parked, the ace of spades need not be.
    #[test]
    fn a_card_that_was_parked_for_nothing_goes_straight_home() {
        let position =
            "game: spider\nrules: ranks=2 columns=4\n1: 2H AS\n2: 2S AH\n3: 2C AC 2C\n4: AC\n".parse().unwrap();
        let moves =
            |pairs: &[(usize, usize)]| pairs.iter().map(|&(from, to)| Move::shift(from, to, 1)).collect::<Vec<_>>();
        let win = moves(&[(3, 2), (0, 3), (1, 2), (2, 0), (3, 1)]);
        assert_eq!(Position::check_win(&position, &win), Ok(()));
        assert_eq!(eliminated(&position, &win, u64::MAX), moves(&[(3, 2), (1, 2), (0, 1), (2, 0)]));
    }

    #[test]
    fn a_win_stays_one_under_every_mix_of_rules_and_any_limit() {
        let (mut wins, mut shortened) = (0, 0);
        for seed in decks(600) {
            let position = if seed % 5 == 0 { deck(seed, 5, 4, 5) } else { small_deck(seed) };
            let root = unpruned::<Spider>(&position);
            let found = with_budget(1, 1 << 24, |budget| dfs(&root, budget.slice(2_000)));
            let Outcome::Won(win) = root.spelled(found) else { continue };
            assert_eq!(eliminated(&position, &win, 0), win);
            for nodes in [5, 10_000] {
                let shorter = eliminated(&position, &win, nodes);
                assert_eq!(
                    (position.check_win(&shorter), shorter.len() <= win.len()),
                    (Ok(()), true),
                    "in\n{position}"
                );
                (wins, shortened) = (wins + 1, shortened + u32::from(shorter.len() < win.len()));
            }
        }
        assert!(wins > 200 && shortened * 4 > wins, "{shortened} of {wins}");
    }
}
