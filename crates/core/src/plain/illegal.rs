//! Why the rules forbid a move.

use crate::cards::{Card, Rank};
use crate::moves::Place;
use crate::rules::Game;

/// Why the rules forbid a move. Columns and foundations count from 0 in the fields, and from 1 in the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("{game} has no move from {from} to {to}")]
    NoSuchMove { game: Game, from: Place, to: Place },
    #[error("there is no {0}")]
    NoSuchPlace(Place),
    #[error("{} is empty", if *.0 == Place::Stock { "the stock".to_owned() } else { .0.to_string() })]
    Empty(Place),
    #[error("column {} is empty", column + 1)]
    NothingToDiscard { column: u32 },
    #[error("the cards must go to another column")]
    SameColumn,
    #[error("{count} cards cannot leave column {}, which has {held}", column + 1)]
    TooManyCards { column: u32, count: u32, held: u32 },
    #[error("{0} is face down")]
    FaceDown(Card),
    #[error("{0} and the cards on it are not a descending run of one suit")]
    NotARun(Card),
    #[error("only a king may go to an empty column, and {0} is not one")]
    NotAKing(Card),
    #[error("{target} is not one rank higher than {card}")]
    WrongRank { card: Card, target: Card },
    #[error("{target} is not the next higher card of {card}'s suit")]
    NotNextInSuit { card: Card, target: Card },
    #[error("no row is dealt while a column is empty, and column {} is", column + 1)]
    ColumnIsEmpty { column: u32 },
    #[error("the stock is dealt only when no move is left, and {from} to {to} is one")]
    MoveIsLeft { from: Place, to: Place },
    #[error("column {} does not end in a whole suit", column + 1)]
    NoWholeSuit { column: u32 },
    #[error("under these rules a whole suit stays in its column")]
    SuitsStay,
    #[error("a whole suit has {ranks} cards, not {count}")]
    PartOfSuit { ranks: u32, count: u32 },
    #[error("cards move there one at a time, not {0} together")]
    NotSingly(u32),
    #[error("{card} cannot go to a foundation, as none shows {lower}")]
    Awaits { card: Card, lower: Card },
    #[error("{0} has left the stock, so it can only go to a foundation")]
    LeftTheStock(Card),
    #[error("{} is complete", Place::Foundation(*foundation))]
    Complete { foundation: u32 },
    #[error("foundation {} needs {wanted} next, not {card}", foundation + 1)]
    NotWanted { foundation: u32, wanted: Rank, card: Card },
}
