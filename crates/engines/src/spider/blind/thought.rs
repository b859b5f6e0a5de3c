//! How hard the player thinks, and by what means.

use super::network::NAT;

/// The settings of the Spider player. Each can be changed by name, to measure what it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thought {
    /// Of the beam.
    pub width: usize,
    /// With two suits a game is seldom in much doubt, so the same time pays for a wider beam.
    pub two_suit_width: usize,
    /// How many of the best lines are judged again, after the cards that they may show.
    pub look_ahead: usize,
    /// The chance of winning that it would give up to spare a won game of four suits one move.
    pub price: f32,
    /// What it takes off the log-odds of a row while a card can be turned up.
    pub reluctance: i32,
    /// Without the network it counts runs and empty columns, and deals only when it must.
    pub network: bool,
    pub compounds: bool,
}

impl Thought {
    pub const FULL: Thought = Thought {
        width: 256,
        two_suit_width: 768,
        look_ahead: 16,
        price: 0.0005,
        reluctance: NAT / 8,
        network: true,
        compounds: true,
    };
    pub const HASTY: Thought = Thought { width: 8, two_suit_width: 8, look_ahead: 0, ..Thought::FULL };

    /// The settings that [`Thought::with`] takes.
    pub(crate) const SETTINGS: &str =
        "width=1 to 10000, look-ahead=0 to 1000, price=0 to 0.1, network=on or off, and compounds=on or off";

    /// `None` if there is no such setting or value.
    pub fn with(mut self, key: &str, value: &str) -> Option<Thought> {
        let switch = || ["off", "on"].iter().position(|&word| word == value).map(|index| index == 1);
        match key {
            "width" => {
                [self.width, self.two_suit_width] =
                    [value.parse().ok().filter(|width| (1..=10_000).contains(width))?; 2]
            }
            "look-ahead" => self.look_ahead = value.parse().ok().filter(|&lines| lines <= 1_000)?,
            "price" => self.price = value.parse().ok().filter(|price| (0.0..=0.1).contains(price))?,
            "network" => self.network = switch()?,
            "compounds" => self.compounds = switch()?,
            _ => return None,
        }
        Some(self)
    }

    /// A beam stops after so many levels without progress.
    pub(super) fn patience(self) -> usize {
        1 + self.width.isqrt()
    }
}
