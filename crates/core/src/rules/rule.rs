//! The rule options as typed values.

use super::{Discard, RuleError, Rules};

/// One option with its value, for [`Rules::set`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// `suits`: how many different suits the cards are of.
    Suits(u32),
    /// `deal-on-empty=yes`: a row may be dealt while a column is empty.
    DealOnEmpty(bool),
    /// `deal-when=stuck`: the stock is dealt only when no move is left.
    DealWhenStuck(bool),
    /// `discard`
    Discard(Discard),
    /// `runs-onto=suit`: two or more cards go only onto a card of their suit.
    RunsKeepSuit(bool),
    /// `between-foundations=yes`: the top card of a foundation may go to another.
    BetweenFoundations(bool),
    /// `face-up=all`: no card is face down.
    AllFaceUp(bool),
    /// `ranks`: the length of a suit.
    Ranks(u32),
    /// `columns`, or Calculation's `piles`.
    Columns(u32),
    /// `decks`, in a numbered deal.
    Decks(u32),
    /// `height`: the cards in each column of a numbered deal.
    Height(u32),
    /// `face-down`: how many of those are hidden.
    FaceDown(u32),
}

impl Rules {
    /// These rules with one option set, if the game has it and allows the value.
    ///
    /// ```
    /// # use winnable_core as winnable;
    /// use winnable::{Discard, Game, Rule, Rules};
    /// let rules = Rules::new(Game::Spider).set(Rule::Suits(2))?.set(Rule::Discard(Discard::Manual))?;
    /// assert_eq!(rules, "spider suits=2 discard=manual".parse()?);
    /// assert!(Rules::new(Game::Calculation).set(Rule::Suits(2)).is_err());
    /// # Ok::<(), winnable::RuleError>(())
    /// ```
    pub fn set(self, rule: Rule) -> Result<Rules, RuleError> {
        match rule {
            Rule::Suits(count) => self.with("suits", &count.to_string()),
            Rule::DealOnEmpty(is_on) => self.with("deal-on-empty", if is_on { "yes" } else { "no" }),
            Rule::DealWhenStuck(is_on) => self.with("deal-when", if is_on { "stuck" } else { "any" }),
            Rule::Discard(way) => self.with("discard", way.name()),
            Rule::RunsKeepSuit(is_on) => self.with("runs-onto", if is_on { "suit" } else { "any" }),
            Rule::BetweenFoundations(is_on) => self.with("between-foundations", if is_on { "yes" } else { "no" }),
            Rule::AllFaceUp(is_on) => self.with("face-up", if is_on { "all" } else { "top" }),
            Rule::Decks(count) => self.with("decks", &count.to_string()),
            Rule::Height(count) => self.with("height", &count.to_string()),
            Rule::FaceDown(count) => self.with("face-down", &count.to_string()),
            Rule::Ranks(count) => self.with("ranks", &count.to_string()),
            Rule::Columns(count) => self.with(&format!("{}s", self.column_noun()), &count.to_string()),
        }
    }
}
