//! Draws a deal as it lies on the table.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use winnable::{Card, Deal, Position, Slot, Suit};

use super::words;
use crate::cli::args::NamedDeal;
use crate::cli::system::terminal::{Safe, styled};

/// A deal that is larger in any way is described instead.
const MOST_COLUMNS: usize = 20;
const MOST_CARDS: usize = 400;
const CALCULATION_STOCK_ROW: usize = 24;

/// The heading and notes of `source`, and then the board of `deal`.
pub fn write_with_heading(out: &mut dyn Write, source: &NamedDeal, deal: &Deal, marked: &[Slot]) -> io::Result<()> {
    writeln!(out, "{}", styled(Style::new().bold(), Safe(source.heading())))?;
    source.notes.iter().try_for_each(|note| writeln!(out, "Note: {}", Safe(note)))?;
    writeln!(out)?;
    write(out, deal, marked)?;
    writeln!(out)
}

/// `<..>` is face down, `??` is unseen, and each of the `marked` cards has a `*` after it.
pub fn write(out: &mut dyn Write, deal: &Deal, marked: &[Slot]) -> io::Result<()> {
    let position = deal.stand_in();
    let (columns, foundations) = (position.columns().len(), position.foundations().len());
    if columns.max(foundations) > MOST_COLUMNS || position.cards_left() > MOST_CARDS {
        let (cards, stock) = (words::count(position.cards_left() as u64, "card"), position.stock().len() as u64);
        let columns = words::count(columns as u64, position.rules().column_noun());
        writeln!(out, "{cards}, {} in the stock, and {columns}.", words::grouped(stock))?;
        return writeln!(out, "That is too many to draw; `winnable deal` prints them all.");
    }
    let rank_width =
        position.rules().ranks().to_string().len() - usize::from((10..14).contains(&position.rules().ranks()));
    let board = Board { deal, position, marked, cell: rank_width + 5 };
    if position.rules().has_counting_foundations() {
        let tops: Vec<_> = position.foundations().iter().map(ToString::to_string).collect();
        writeln!(out, "Foundations: {}", tops.join(" "))?;
    }
    let tops: Vec<_> =
        position.unfinished_foundations().iter().map(|&top| styled(style_of(top), top).to_string()).collect();
    if !tops.is_empty() {
        writeln!(out, "Foundations: {}", tops.join(" "))?;
    }
    board.write_columns(out)?;
    board.write_stock(out)
}

/// Red for the red suits, and otherwise the terminal's own colour.
pub fn style_of(card: Card) -> Style {
    match card.suit() {
        Some(Suit::Hearts | Suit::Diamonds) => AnsiColor::Red.on_default(),
        _ => Style::new(),
    }
}

struct Board<'a> {
    deal: &'a Deal,
    position: &'a Position,
    marked: &'a [Slot],
    /// The width of a column on the screen.
    cell: usize,
}

impl Board<'_> {
    fn face(&self, slot: Slot, card: Card, is_down: bool) -> (String, Style) {
        if self.deal.is_unseen(slot) {
            return (" ??".to_owned(), Style::new().dimmed());
        }
        let (text, style) = match is_down {
            true => (format!("<{card}>"), style_of(card).dimmed()),
            false => (format!(" {card}"), style_of(card)),
        };
        if self.marked.contains(&slot) { (text + "*", style_of(card).bold().underline()) } else { (text, style) }
    }

    fn write_row(
        &self,
        out: &mut dyn Write,
        cell: usize,
        row: impl Iterator<Item = (String, Style)>,
    ) -> io::Result<()> {
        let mut owed = 0;
        for (text, style) in row {
            if !text.is_empty() {
                write!(out, "{:1$}{2}", "", std::mem::take(&mut owed), styled(style, &text))?;
            }
            owed += cell.saturating_sub(text.len());
        }
        writeln!(out)
    }

    fn write_columns(&self, out: &mut dyn Write) -> io::Result<()> {
        let columns = self.position.columns();
        let height = columns.iter().map(|column| column.cards.len()).max().unwrap_or(0);
        if self.position.rules().has_waste_piles() {
            if height == 0 {
                return writeln!(out, "Piles: {}, empty", columns.len());
            }
            writeln!(out, "Piles:")?;
        }
        self.write_row(out, self.cell, (1..=columns.len()).map(|number| (format!(" {number}:"), Style::new().bold())))?;
        (0..height).try_for_each(|depth| {
            let row = columns.iter().enumerate().map(|(column, cards)| match cards.cards.get(depth) {
                Some(&card) => self.face(Slot::Column { column, depth }, card, depth < cards.face_down),
                None => Default::default(),
            });
            self.write_row(out, self.cell, row)
        })
    }

    /// Each card of a row stands under the column that it will land on.
    fn write_stock(&self, out: &mut dyn Write) -> io::Result<()> {
        let stock = self.position.stock();
        let (label, length, cell) = match self.position.rules().draws_singly() {
            _ if stock.is_empty() => return writeln!(out, "Stock: empty"),
            true => ("Stock, the next card first:", CALCULATION_STOCK_ROW, self.cell - 3),
            false => ("\nStock, the next row first:", self.position.columns().len(), self.cell),
        };
        writeln!(out, "{label}")?;
        stock.chunks(length).enumerate().try_for_each(|(row, cards)| {
            let faces = (row * length..).zip(cards).map(|(index, &card)| self.face(Slot::Stock(index), card, false));
            self.write_row(out, cell, faces)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marked_cards_are_starred_wherever_they_lie() {
        let position: Position =
            "game: spider\nrules: ranks=4 columns=2\nstock: 4S\n1: <AS> 2S\n2: 3S".parse().unwrap();
        let (marked, mut out) = ([Slot::Stock(0), Slot::Column { column: 0, depth: 0 }], Vec::new());
        write(&mut out, &Deal::Known(position), &marked).unwrap();
        let text = anstream::adapter::strip_str(str::from_utf8(&out).unwrap()).to_string();
        assert_eq!(text, " 1:    2:\n<AS>*  3S\n 2S\n\nStock, the next row first:\n 4S*\n");
    }
}
