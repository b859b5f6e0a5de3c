//! The rule options that change which moves are legal, unlike those that only change the deal.

/// Whatever rests on an argument about the moves, such as an engine or a lemma, names every field of this in a pattern,
/// or takes only [`Variant::USUAL`]. So none of them accepts a new option unawares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// One of several rows may be dealt while a column is empty.
    pub deal_on_empty: bool,
    /// The stock is dealt only when no other move is left. A king's shift from the foot of a column does not count.
    pub deal_when_stuck: bool,
    pub discard: Discard,
    /// Two or more cards may go onto a card only if it is of their suit.
    pub runs_keep_suit: bool,
    /// The top card of one of Calculation's foundations may go to another, even if that leaves the first empty.
    pub between_foundations: bool,
}

impl Variant {
    pub const USUAL: Variant = Variant {
        deal_on_empty: false,
        deal_when_stuck: false,
        discard: Discard::Auto,
        runs_keep_suit: false,
        between_foundations: false,
    };
}

/// How cards leave the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Discard {
    /// A whole suit leaves by itself.
    Auto,
    /// A whole suit leaves by a move.
    Manual,
    /// An open card leaves by a move, to a foundation of its suit that is built up from the ace.
    Cards,
    /// Nothing leaves. The game is won when each suit lies alone in a column, from its king to its ace.
    Never,
}

impl Discard {
    pub(super) const fn name(self) -> &'static str {
        match self {
            Discard::Auto => "auto",
            Discard::Manual => "manual",
            Discard::Cards => "cards",
            Discard::Never => "never",
        }
    }
}
