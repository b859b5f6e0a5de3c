//! The ways of play: what may move where, how the stock is dealt, and what the foundations take.
//!
//! The plain rules, the readers and the printers ask about these properties. An engine or a lemma rests on all of them
//! at once, so it asks for the family by name.

/// Games that are played by the same moves, and so by the same engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Creepy Crawly and Scorpion.
    Crawly,
    /// Spider and its relatives.
    Spider,
    Calculation,
}

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub(crate) columns: Columns,
    pub(crate) stock: Stock,
    pub(crate) foundations: FoundationKind,
    about: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Columns {
    /// Cards move from column to column.
    Built(Building),
    /// Piles that take any card from the stock, and give their top card only to a foundation.
    Waste,
}

#[derive(Clone, Copy)]
pub(crate) struct Building {
    pub(crate) group: Movable,
    pub(crate) onto: Onto,
    pub(crate) spaces: Spaces,
}

/// The cards that may leave a column together.
#[derive(Clone, Copy)]
pub(crate) enum Movable {
    AnyFaceUp,
    /// A descending run of one suit.
    Run,
}

/// The card that a group may go onto.
#[derive(Clone, Copy)]
pub(crate) enum Onto {
    NextInSuit,
    NextRank,
}

/// What an empty column takes.
#[derive(Clone, Copy)]
pub(crate) enum Spaces {
    Kings,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stock {
    /// It is dealt once, a card to a column, whether or not a column is empty.
    OneRow,
    /// It is dealt a row at a time.
    Rows,
    /// Its next card is in view, and is played like any open card.
    Cards,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FoundationKind {
    /// They take whole suits or, under `discard=cards`, each suit from its ace. `distinct`: no suit occurs twice.
    Suits { distinct: bool },
    /// The first counts by ones, the second by twos, and so on. Cards have no suits.
    Counting,
}

impl Family {
    pub(crate) const fn play(self) -> Play {
        match self {
            Family::Crawly => Play {
                columns: Columns::Built(Building {
                    group: Movable::AnyFaceUp,
                    onto: Onto::NextInSuit,
                    spaces: Spaces::Kings,
                }),
                stock: Stock::OneRow,
                foundations: FoundationKind::Suits { distinct: true },
                about: "Any face-up card moves, with all that lies on it, to the uncovered card one higher in its suit.\n\
                        Only a king, with all that lies on it, moves to an empty column. The stock is dealt once, whenever\n\
                        you like, to the columns from the left. The aim is to build each suit from king to ace.",
            },
            Family::Spider => Play {
                columns: Columns::Built(Building { group: Movable::Run, onto: Onto::NextRank, spaces: Spaces::Any }),
                stock: Stock::Rows,
                foundations: FoundationKind::Suits { distinct: false },
                about: "A card, or a descending run in one suit, moves to a card one rank higher in any suit, or to an empty\n\
                        column. Any stock is dealt a row at a time. The aim is to build each suit from king to ace.",
            },
            Family::Calculation => Play {
                columns: Columns::Waste,
                stock: Stock::Cards,
                foundations: FoundationKind::Counting,
                about: "The foundations are built by ones, twos, threes and fours, round the corner, until each ends in a\n\
                        king. The next card of the stock goes to a foundation or to any pile, and the top card of a pile\n\
                        only to a foundation. Suits do not matter.",
            },
        }
    }

    /// How its games are played under their default rules, in a few lines.
    pub const fn about(self) -> &'static str {
        self.play().about
    }
}
