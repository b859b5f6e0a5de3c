//! The networks that are compiled in, and which of them plays under which rules.

use std::sync::OnceLock;

use winnable_core::position::Deal;
use winnable_core::rules::Rules;

use super::network::{NAT, ValueNetwork};
use crate::odds::logistic;

/// A network that is compiled in.
pub struct BuiltIn {
    pub name: &'static str,
    /// The rules that it learns under, in equal shares.
    pub rules: &'static [&'static str],
    /// It learns with a narrower beam than it plays with, and so underrates its games, the more the longer they have to
    /// go. This is what is added to its log-odds with every card unseen.
    modesty: f32,
    pub file: &'static [u8],
    network: OnceLock<ValueNetwork>,
}

macro_rules! built_in {
    ($($name:literal: $modesty:literal, $rules:expr,)+) => {
        [$(BuiltIn {
            name: $name,
            rules: &$rules,
            modesty: $modesty,
            file: include_bytes!(concat!("weights/", $name, ".bin")),
            network: OnceLock::new(),
        }),+]
    };
}

/// The others begin as copies of the first. The last plays under all rules that no other has learnt.
pub static NETWORKS: [BuiltIn; 5] = built_in! {
    "four-suits": 0.4, ["spider"],
    "fewer-suits": 0.4, ["spider suits=2", "spider suits=1"],
    "spiderette": 0.35, ["spiderette", "spiderette suits=2", "spiderette suits=1"],
    "will-o-the-wisp": 0.55, ["will-o-the-wisp", "will-o-the-wisp suits=2", "will-o-the-wisp suits=1"],
    "others": 0.0, [
        "spider suits=3",
        "spider runs-onto=suit",
        "spider runs-onto=suit suits=2",
        "spider runs-onto=suit suits=1",
        "spider columns=8 suits=2",
        "spider columns=9",
        "spider columns=12",
        "spider decks=1 columns=8",
        "spider ranks=9 columns=8",
        "spider ranks=7 columns=6 suits=2",
        "spider ranks=5 columns=5 decks=1",
        "spider ranks=6 columns=7 decks=4",
        "spider ranks=3 columns=3 decks=1 suits=2",
        "spider ranks=4 columns=5",
        "spider ranks=6 columns=4 decks=1 suits=1",
        "spider ranks=8 columns=6 decks=1",
        "spider ranks=11 columns=6 decks=1 suits=2",
    ],
};

/// What decides which network plays. It matters little how a suit leaves, or whether a row may fall on an empty column.
fn shape(rules: &Rules) -> impl PartialEq + use<> {
    (rules.game(), rules.decks(), rules.suits(), rules.ranks(), rules.columns(), rules.runs_keep_suit())
}

impl BuiltIn {
    pub(crate) fn of(rules: &Rules) -> &'static BuiltIn {
        let [own @ .., others] = &NETWORKS;
        own.iter().find(|network| network.rules().any(|learnt| shape(&learnt) == shape(rules))).unwrap_or(others)
    }

    /// Whether its chances have been checked against games under such rules.
    pub(crate) fn is_calibrated_for(&self, rules: &Rules) -> bool {
        let opening = |rules: &Rules| ["face-up", "height", "face-down"].map(|key| rules.value(key));
        !std::ptr::eq(self, &NETWORKS[NETWORKS.len() - 1])
            && self.rules().any(|learnt| opening(&learnt) == opening(rules))
    }

    /// The chance of the full player, where the network gives this value.
    pub(crate) fn chance(&self, value: i32, deal: &Deal) -> f32 {
        let unseen = if let Deal::Partial(partial) = deal { partial.unseen().len() } else { 0 };
        logistic(value as f32 / NAT as f32 + self.modesty * unseen as f32 / (52 * deal.rules().decks()) as f32)
    }

    pub fn network(&self) -> &ValueNetwork {
        self.network.get_or_init(|| ValueNetwork::read(self.file).expect("weights of the network's size"))
    }

    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        self.rules.iter().map(|rules| rules.parse().expect("rules that exist"))
    }
}
