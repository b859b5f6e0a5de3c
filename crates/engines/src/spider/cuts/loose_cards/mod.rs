//! Once the stock is out, a position is lost if a relaxation is: the game in which a card that has moved is *loose*,
//! and from then on is wherever it does most good.
//!
//! All that is left of a position is how many runs have been *lifted* from each column. So positions that reversible
//! moves connect become one, as do all ways to choose among cards of a rank, and the relaxation is soon exhausted.
//!
//! A loose card lies on a card one rank higher or on the floor of a cleared column, unless its suit has left. So the
//! *balance* of a rank, its reachable cards less the loose ones a rank lower, is the same however they lie. Each card
//! that a balance falls short by takes a cleared column, as does each loose king beyond those whose whole suit is
//! loose. The other cleared columns are *spare*. A rank whose balance is not positive can have an open card only at
//! the price of a spare column, where one more card lies on the floor.
//!
//! The first time that the head of a run moves in the real game, it needs two things:
//!
//! 1. a place: an open card one rank higher, or an empty column; a king may instead leave with its suit;
//! 2. only its own suit on top of it: some unbroken sequence of loose cards of that suit, down to an open one.
//!
//! The relaxation allows a lift if the balances and spare columns could provide both. No other move changes it, so
//! every real win is a win there too. A suit that leaves takes only an open ace out of the balances, and counting that
//! ace still errs towards a win. Of twin kings the first to be lifted is credited with the suit: if really it held a
//! column, then that column is spare here, and pays for the second.
//!
//! A lift from a card one rank higher gives back the place that it takes. One from the floor gives back a column,
//! which makes up for any one place. So both are made at once.
//!
//! Under `runs-onto=suit` a head with cards on it needs an empty column, or its own successor within reach.

mod dig;
mod foundations;
mod verdicts;

pub(in crate::spider) use verdicts::Verdicts;

use crate::engine::Cut;
use crate::spider::packed::bits;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Face, Setup, rank};
use crate::spider::packed::tableau::Tableau;
use dig::{Dig, Lack};
use foundations::{FLOOR, Foundations, Help};
use verdicts::VerdictKey;
use winnable_core::rules::Discard;

pub(crate) const CUT: Cut = Cut {
    name: "loose-cards",
    about: "the stock is out, and the columns cannot be cleared even if each card that has moved is then put anywhere",
    keeps_shortest: true,
};

/// With this many spare columns, or after this many positions, the relaxation is taken to be won.
const PLENTY: i8 = 3;
pub(in crate::spider) const MOST_POSITIONS: u32 = 2_000;

struct Search<'a> {
    board: &'a Tableau,
    deal: &'a Setup,
    foundations: Option<Foundations>,
    verdicts: &'a Verdicts,
    positions: u32,
}

/// Adds to `nodes` each position of the relaxation that had a choice to make and no verdict yet.
pub(in crate::spider) fn is_lost(board: &Tableau, deal: &Setup, verdicts: &Verdicts, nodes: &mut u32) -> bool {
    let foundations = match deal.discard {
        Discard::Cards => Foundations::of(board, deal),
        _ => None,
    };
    let applies = deal.discard != Discard::Cards || foundations.is_some();
    let mut search = Search { board, deal, foundations, verdicts, positions: 0 };
    let is_lost = applies && !search.may_win(&mut Dig::new(board, deal));
    *nodes = nodes.saturating_add(search.positions);
    is_lost
}

impl Search<'_> {
    fn may_win(&mut self, dig: &mut Dig) -> bool {
        let choices = self.make_free_lifts(dig);
        if dig.spare >= PLENTY || choices == 0 {
            return dig.spare >= PLENTY || dig.tops.iter().all(|&top| top == Column::EMPTY);
        }
        if choices.is_power_of_two() {
            return self.may_win_after(dig, choices);
        }
        let name = VerdictKey::of(dig, self.board, self.foundations.as_ref());
        self.verdicts.get(&name).unwrap_or_else(|| {
            self.positions += 1;
            let may_win = self.positions > MOST_POSITIONS || self.may_win_after(dig, choices);
            self.verdicts.insert(name, may_win);
            may_win
        })
    }

    fn may_win_after(&mut self, dig: &Dig, choices: u32) -> bool {
        bits(choices).any(|column| {
            let mut next = *dig;
            next.lift(column, self.beneath(dig, column), self.deal);
            self.may_win(&mut next)
        })
    }

    #[inline]
    fn help(&self, dig: &Dig) -> Help {
        self.foundations.as_ref().map_or(Help::default(), |foundations| foundations.help(dig))
    }

    #[inline]
    fn can_lift(&self, dig: &Dig, help: Help, head: Face) -> bool {
        let may_go_as_run = !self.deal.runs_keep_suit || dig.has_successor(head);
        let is_met = |lack: Lack, place: u8| lack.columns() <= dig.spare + help.columns_for(lack, place);
        is_met(dig.lack_for_card(head, may_go_as_run), rank(head) + 1)
            || !may_go_as_run && is_met(dig.lack_for_floor(head), FLOOR)
            || self.foundations.as_ref().is_some_and(|foundations| foundations.may_take(dig, head))
    }

    #[inline]
    fn beneath(&self, dig: &Dig, column: usize) -> Column {
        self.deal.bases.beneath(dig.tops[column]).column
    }

    /// Returns a bit for each column that can then be lifted from at a price.
    #[inline]
    fn make_free_lifts(&self, dig: &mut Dig) -> u32 {
        let mut help = self.help(dig);
        loop {
            let (mut choices, mut lifted) = (0, false);
            for column in 0..self.deal.columns {
                while dig.tops[column] != Column::EMPTY && self.can_lift(dig, help, dig.tops[column].head()) {
                    let (head, beneath) = (dig.tops[column].head(), self.beneath(dig, column));
                    if beneath != Column::EMPTY && rank(beneath.open()) != rank(head) + 1 {
                        choices |= 1 << column;
                        break;
                    }
                    dig.lift(column, beneath, self.deal);
                    (lifted, help) = (true, self.help(dig));
                }
            }
            if !lifted {
                return choices;
            }
        }
    }
}
