//! What every reader makes of its file, and the one way from there to a deal.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Deal, Format, Note, ReadError, ReadRemedy, Reading, Slot, Unreadable, deck};
use crate::cards::{Card, Rank, Suit};
use crate::position::{Column, InvalidLayout, Layout, Position};
use crate::rules::{Discard, Rules};

/// A message lists no more lines than this.
const MOST_NAMED: usize = 20;

/// A column, or a stretch of the stock.
#[derive(Clone, Debug, Default)]
pub(super) struct Stretch {
    pub(super) line: Option<usize>,
    /// `None` is a card not seen.
    pub(super) cards: Vec<Option<Card>>,
    pub(super) face_down: usize,
    /// One for each card, in deal text of no more than [`deck::MAX_DECK`] cards.
    pub(super) marks: Vec<Mark>,
}

/// Where deal text has a card.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// The addresses of the word's bytes. A word such as `??*5` is the mark of several cards.
    pub(super) word: Range<usize>,
    /// Whether a card that is written there must be marked as face down.
    pub(super) needs_brackets: bool,
}

impl Mark {
    pub(super) fn new(word: &str, needs_brackets: bool) -> Mark {
        Mark { word: word.as_ptr().addr()..word.as_ptr().addr() + word.len(), needs_brackets }
    }
}

impl Stretch {
    /// Adds a card to a column.
    pub(super) fn push(&mut self, card: Option<Card>, face_down: bool) -> Result<(), &'static str> {
        if face_down || card.is_none() {
            if self.face_down < self.cards.len() {
                return Err(
                    "a face-down or unseen card lies on a face-up one; a column starts with its most buried card",
                );
            }
            self.face_down += 1;
        }
        self.cards.push(card);
        Ok(())
    }
}

impl FromIterator<Option<Card>> for Stretch {
    fn from_iter<Cards: IntoIterator<Item = Option<Card>>>(cards: Cards) -> Stretch {
        Stretch { cards: cards.into_iter().collect(), ..Stretch::default() }
    }
}

/// A deal as a file gives it, not yet checked.
pub(super) struct DealDraft {
    pub(super) format: Format,
    pub(super) rules: Rules,
    /// In dealing order.
    pub(super) stock: Vec<Stretch>,
    pub(super) columns: Vec<Stretch>,
    pub(super) foundations: Vec<Rank>,
    /// Under `discard=cards`, the top card of each foundation that is begun and not complete.
    unfinished: Vec<Card>,
    /// Where the file says which suits are gone, they and the cards must make up the full deck.
    pub(super) discarded: Option<Vec<Suit>>,
    pub(super) title: Option<String>,
    pub(super) notes: Vec<Note>,
    /// What is unusual enough to be an oversight, and would then make this another deal.
    pub(super) doubts: Vec<Note>,
}

impl DealDraft {
    pub(super) fn new(format: Format, rules: Rules) -> DealDraft {
        let (stock, columns, foundations, unfinished, notes, doubts) = Default::default();
        DealDraft {
            format,
            rules,
            stock,
            columns,
            foundations,
            unfinished,
            discarded: None,
            title: None,
            notes,
            doubts,
        }
    }

    /// For `discard=cards`. A complete foundation is passed over: as under any rule, its suit is simply absent.
    pub(super) fn set_foundation_tops(&mut self, tops: Vec<Card>) {
        self.unfinished = tops.into_iter().filter(|top| top.rank().number() < self.rules.ranks()).collect();
    }

    pub(super) fn finish(&mut self) -> Result<Reading, ReadError> {
        let deal = if self.discarded.is_some() || self.has_unseen() {
            self.against_full_deck()?
        } else {
            Deal::Known(self.position(&[]).map_err(|error| self.offer_fewer_ranks(error))?)
        };
        Ok(Reading { deal, title: self.title.take(), notes: std::mem::take(&mut self.notes), format: self.format })
    }

    fn rows(&self) -> impl Iterator<Item = &Stretch> {
        self.stock.iter().chain(&self.columns)
    }

    pub(super) fn has_unseen(&self) -> bool {
        self.rows().any(|row| row.cards.contains(&None))
    }

    fn seen(&self) -> impl Iterator<Item = Card> {
        self.rows().flat_map(|row| &row.cards).flatten().copied()
    }

    /// The suits of the seen cards, the foundations and the discarded cards.
    pub(super) fn suits_seen(&self) -> Vec<Suit> {
        let is_discarded = |suit| self.discarded.iter().flatten().any(|&gone| gone == suit);
        let is_seen = |suit| self.seen().chain(self.unfinished.iter().copied()).any(|card| card.suit() == Some(suit));
        Suit::ALL.into_iter().filter(|&suit| is_discarded(suit) || is_seen(suit)).collect()
    }

    /// The most copies that any card is known to have.
    pub(super) fn most_copies(&self) -> usize {
        let mut copies = BTreeMap::<Card, usize>::new();
        let built = self.unfinished.iter().copied().flat_map(deck::built_up_to);
        self.seen().chain(built).for_each(|card| *copies.entry(card).or_default() += 1);
        let gone = |suit| self.discarded.iter().flatten().filter(|&&gone| Some(gone) == suit).count();
        copies.into_iter().map(|(card, copies)| copies + gone(card.suit())).max().unwrap_or(0)
    }

    /// For a deal whose unseen cards could be of more suits than are seen.
    pub(super) fn suits_unknown(&self) -> ReadError {
        let seen = self.suits_seen();
        let values = if seen.len() < 2 { &[1, 2, 4][..] } else { &[2, 4] };
        ReadError::from(Unreadable::SuitsUnknown { seen }).with(ReadRemedy::set_rule("you know", "suits", values))
    }

    /// Names a card of the suit that is least seen, which is the likeliest to be mistyped.
    fn stray_suit(&self) -> ReadError {
        let (found, allowed) = (self.suits_seen().len(), self.rules.suits());
        let of_suit = |suit| self.seen().filter(move |card| card.suit() == Some(suit));
        let rarest =
            Suit::ALL.into_iter().filter_map(|suit| Some((of_suit(suit).count(), of_suit(suit).next()?))).min();
        let Some((_, card)) = rarest else {
            return Unreadable::Layout(InvalidLayout::TooManySuits { found, allowed }).into();
        };
        let error = ReadError::from(Unreadable::StraySuit { card, found, allowed });
        error.of_word(&card.to_string()).at(self.lines_with(card).first().copied())
    }

    /// Each card with its slot, and where the text has it.
    pub(super) fn marks(&self) -> Vec<(Slot, Option<Card>, Mark)> {
        let marks = self.rows().flat_map(|row| row.marks.iter().cloned());
        self.slots().zip(marks).map(|((slot, &card), mark)| (slot, card, mark)).collect()
    }

    /// Under `suits=1`: the suit that some card names, or spades.
    pub(super) fn only_suit(&self) -> Suit {
        self.suits_seen().first().copied().unwrap_or(Suit::Spades)
    }

    /// Gives that suit to the cards that were written as bare ranks.
    pub(super) fn give_the_only_suit(&mut self) {
        if self.rules.has_suits() && self.rules.suits() == 1 {
            let suit = self.only_suit();
            let cards = self.stock.iter_mut().chain(&mut self.columns).flat_map(|row| &mut row.cards).flatten();
            cards.filter(|card| card.suit().is_none()).for_each(|card| *card = Card::new(card.rank(), suit));
        }
    }

    fn slots(&self) -> impl Iterator<Item = (Slot, &Option<Card>)> {
        let stock = self.stock.iter().flat_map(|row| &row.cards).enumerate().map(|(at, card)| (Slot::Stock(at), card));
        let columns = self.columns.iter().enumerate().flat_map(|(column, row)| {
            row.cards.iter().enumerate().map(move |(depth, card)| (Slot::Column { column, depth }, card))
        });
        stock.chain(columns)
    }

    fn unseen(&self) -> Vec<Slot> {
        self.slots().filter(|(_, card)| card.is_none()).map(|(slot, _)| slot).collect()
    }

    /// The cards, with `pool` in the unseen slots.
    fn layout(&self, pool: &[Card]) -> Layout {
        let mut pool = pool.iter().copied();
        let mut fill =
            |row: &Stretch| -> Vec<Card> { row.cards.iter().filter_map(|c| c.or_else(|| pool.next())).collect() };
        let mut layout = Layout::new(self.rules);
        layout.stock = self.stock.iter().flat_map(&mut fill).collect();
        layout.columns = self.columns.iter().map(|row| Column { cards: fill(row), face_down: row.face_down }).collect();
        layout.foundations = self.foundations.clone();
        layout
    }

    fn position(&self, pool: &[Card]) -> Result<Position, ReadError> {
        self.layout(pool).validate_with_foundations(&self.unfinished).map_err(|why| self.locate(why))
    }

    /// Offers `ranks=N` only where the cards, just as they lie, are a sound deal under it.
    fn offer_fewer_ranks(&mut self, error: ReadError) -> ReadError {
        let Some(highest) = self.seen().map(|card| card.rank().number()).max() else { return error };
        let Ok(fewer) = self.rules.with("ranks", &highest.to_string()) else { return error };
        let usual = std::mem::replace(&mut self.rules, fewer).ranks();
        if highest == usual || !self.unfinished.is_empty() || self.position(&[]).is_err() {
            return error;
        }
        let remedy = ReadRemedy::set_rule("the suits are so short", "ranks", &[highest]);
        ReadError::from(Unreadable::ShortSuits { highest, ranks: usual }).with(remedy)
    }

    fn against_full_deck(&mut self) -> Result<Deal, ReadError> {
        let laid: usize = self.rows().map(|row| row.cards.len()).sum();
        if laid + self.unfinished.iter().map(|top| top.rank().number() as usize).sum::<usize>() > deck::MAX_DECK {
            return Err(deck::too_large());
        }
        let (suits, deck) = if self.rules.has_counting_foundations() {
            (Vec::new(), deck::cards_wanted(&self.foundations, &self.rules)?)
        } else if self.suits_seen().len() > self.rules.suits() {
            return Err(self.stray_suit());
        } else {
            let suits = deck::whole_suits(&self.rules, &self.suits_seen())?;
            let deck = deck::cards_of(&without(&suits, self.discarded.as_deref().unwrap_or_default())?, &self.rules)?;
            (suits, deck)
        };
        let unseen = self.unseen();
        let built = self.unfinished.iter().copied().flat_map(deck::built_up_to);
        let (pool, extra) = deck::compare(&deck, self.seen().chain(built));
        if !extra.is_empty() || pool.len() != unseen.len() {
            return Err(self.mismatch(pool, extra, unseen.len()));
        }
        let stand_in = self.position(&pool)?;
        if pool.first() == pool.last() {
            self.notes.extend(unseen.iter().zip(&pool).map(|(&slot, &card)| Note::OnlyCard { slot, card }));
            return Ok(Deal::Known(stand_in));
        }
        if let Some(&Slot::Column { column, .. }) = unseen.iter().find(|slot| slot.is_exposed_in(&stand_in)) {
            let cause = format!("this card is at the open end of column {}, so it is face up: name it", column + 1);
            return Err(ReadError::about("??", cause).at(self.columns[column].line));
        }
        let in_play: Vec<Suit> = Suit::ALL.into_iter().flat_map(|s| vec![s; stand_in.copies_of(s)]).collect();
        Ok(Deal::new(stand_in, unseen, without(&suits, &in_play)?))
    }

    /// Says how the seen cards and the number of unseen ones fail to make up the full deck.
    fn mismatch(&self, pool: Vec<Card>, extra: Vec<Card>, unseen: usize) -> ReadError {
        let (surplus, ranks) = (pool.len().saturating_sub(unseen), self.rules.ranks() as usize);
        if let Some(remedy) = self.lacks_stock(surplus).filter(|_| extra.is_empty()) {
            return ReadError::from(Unreadable::NoStock { missing: surplus }).with(ReadRemedy::Edit(remedy));
        }
        let error = if unseen == 0 || !extra.is_empty() {
            self.locate(InvalidLayout::WrongCards { missing: if unseen == 0 { pool } else { Vec::new() }, extra })
        } else {
            Unreadable::UnseenCount { marked: unseen, others: pool }.into()
        };
        let seen = self.suits_seen().len();
        if self.rules.game().has_rule("suits") && self.rules.suits() > seen && seen <= 2 && error.word.is_some() {
            error.with(ReadRemedy::set_rule("the deck has fewer suits", "suits", &[seen]))
        } else if self.rules.has_suits() && surplus > 0 && surplus.is_multiple_of(ranks) {
            error
                .with(ReadRemedy::Edit("name the suits that have left in a line such as \"discarded: S H\"".to_owned()))
        } else {
            error
        }
    }

    /// Where the stock is left out, and the `surplus` of the deck is what a stock could hold: what to write.
    fn lacks_stock(&self, surplus: usize) -> Option<String> {
        let (preset, ranks) = (self.rules.game().preset(), self.rules.ranks() as usize);
        let cards = || self.stock.iter().flat_map(|row| &row.cards);
        let (given, laid) = (cards().count(), preset.heights.iter().map(|&height| usize::from(height)).sum::<usize>());
        let left = surplus + given;
        // The sizes that the stock has as it is dealt. Whole suits may be gone besides, if the file is silent on that.
        let step = if self.rules.draws_singly() { 1 } else { self.rules.columns() };
        let may_be_gone = |count: usize| {
            count == 0 || (self.rules.has_suits() && self.discarded.is_none() && count.is_multiple_of(ranks))
        };
        let mut sizes = (1..=52 * preset.decks - laid).rev().step_by(step).filter(|&size| size <= left);
        let size = sizes.find(|size| may_be_gone(left - size))?;
        // `stock: 5` may count the times that it will be dealt.
        let counts_deals = given < size && given == size.div_ceil(step) && cards().all(Option::is_none);
        if !(self.stock.is_empty() || counts_deals) || ranks != 13 || (size < left && surplus.is_multiple_of(ranks)) {
            return None;
        }
        let verb = if self.stock.is_empty() { "add" } else { "write" };
        let gone = if size < left { ", and name the suits that have left, as in `discarded: S H`" } else { "" };
        Some(format!("if it is unseen, {verb} `stock: ??*{size}`{gone}"))
    }

    fn lines_with(&self, card: Card) -> Vec<usize> {
        let rows = self.rows().filter(|row| row.cards.contains(&Some(card)));
        let mut lines: Vec<usize> = rows.filter_map(|row| row.line).take(MOST_NAMED).collect();
        lines.sort_unstable();
        lines
    }

    /// Adds the lines on which the cards at fault stand.
    fn locate(&self, why: InvalidLayout) -> ReadError {
        let error = ReadError::from(Unreadable::Layout(why.clone()));
        match &why {
            InvalidLayout::WrongCards { extra, .. } if !extra.is_empty() => {
                let (card, lines) = (extra[0], self.lines_with(extra[0]));
                let last = lines.last().copied();
                let error = if lines.len() > 1 { Unreadable::Doubled { why, card, lines }.into() } else { error };
                error.of_word(&card.to_string()).at(last)
            }
            InvalidLayout::WrongCards { missing, .. }
                if self.rules.discard() == Discard::Cards
                    && self.format == Format::DealText
                    && missing.iter().any(|card| card.rank().number() == 1) =>
            {
                let remedy = "name the top of each foundation in a line such as \"foundations: 3S AH\"";
                error.with(ReadRemedy::Edit(remedy.to_owned()))
            }
            InvalidLayout::TooManySuits { .. } => self.stray_suit(),
            InvalidLayout::ForeignCard { card, .. } => error.at(self.lines_with(*card).first().copied()),
            InvalidLayout::FaceDown { column } => error.at(self.columns[*column].line),
            InvalidLayout::StockTooLong { .. } => error.at(self.stock.last().and_then(|row| row.line)),
            _ => error,
        }
    }
}

fn without(suits: &[Suit], gone: &[Suit]) -> Result<Vec<Suit>, ReadError> {
    let mut left = suits.to_vec();
    for suit in gone {
        let index = left.iter().position(|held| held == suit);
        left.remove(
            index.ok_or_else(|| ReadError::new(format!("{suit} is discarded more often than the deck has it")))?,
        );
    }
    Ok(left)
}
