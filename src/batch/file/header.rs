//! What was run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{FORMAT, ResultLine, check_name};
use crate::batch::{Differences, Obstacle, Rating, Shard, Source, VerdictKind};
use winnable_engines::solve::Length;

/// In a merger of runs that shortened their wins differently.
pub(in crate::batch) const MIXED_WINS: &str = "mixed";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct Header {
    pub(in crate::batch) format: u32,
    /// Null for deal files of several games.
    pub(in crate::batch) game: Option<String>,
    /// Those that differ from the default; null for deal files under several.
    pub(in crate::batch) rules: Option<String>,
    /// Set if the results are a blind player's games, and no verdicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) blind: Option<Blind>,
    /// The numbered deals that were asked for, in all shards together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) deals: Option<String>,
    /// How many deal files were asked for, in all shards together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) files: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) shard: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) keep: Option<Vec<VerdictKind>>,
    /// How short the wins were made, if their lengths were asked for; or [`MIXED_WINS`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::batch) wins: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(in crate::batch) merged: bool,
    #[serde(flatten)]
    pub(in crate::batch) method: Method,
    /// Whether it only stands in for a header that is missing, or further down.
    #[serde(skip)]
    pub(in crate::batch) is_implied: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct Blind {
    pub(in crate::batch) player: String,
    pub(in crate::batch) seed: u64,
    /// Another version may play otherwise.
    version: String,
}

/// All that decides how far a search gets. In a merger, each part in which the runs differ is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::batch) struct Method {
    version: Option<String>,
    limits: Option<StoredLimits>,
    search: Option<StoredSearch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredLimits {
    seconds: Option<f64>,
    nodes: Option<u64>,
    /// Bytes for one deal.
    memory: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredSearch {
    strategy: String,
    heuristic: String,
    weights: BTreeMap<String, i32>,
    no_prune: BTreeSet<String>,
    seed: u64,
}

impl Method {
    /// The parts in which both agree.
    pub(in crate::batch) fn shared_with(self, other: &Method) -> Method {
        let shared_limits = |ours: StoredLimits| {
            let theirs = other.limits.as_ref().filter(|theirs| theirs.on_work() == ours.on_work())?;
            Some(StoredLimits { memory: ours.memory.min(theirs.memory), ..ours })
        };
        Method {
            version: self.version.filter(|ours| other.version.as_ref() == Some(ours)),
            limits: self.limits.and_then(shared_limits),
            search: self.search.filter(|ours| other.search.as_ref() == Some(ours)),
        }
    }
}

impl StoredLimits {
    /// Memory is left out: a deal's share changes with the machine and the number of deals.
    fn on_work(&self) -> (Option<f64>, Option<u64>) {
        (self.seconds, self.nodes)
    }
}

impl fmt::Display for StoredSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "strategy={},heuristic={},seed={}", self.strategy, self.heuristic, self.seed)?;
        self.weights.iter().try_for_each(|(name, weight)| write!(f, ",{name}={weight}"))?;
        self.no_prune.iter().try_for_each(|name| write!(f, ",no-prune={name}"))
    }
}

impl Header {
    pub(in crate::batch) fn new(source: &Source, rating: &Rating) -> Header {
        let (Rating { options, shard, .. }, count) = (rating, source.count());
        let deals = (!source.names.are_files()).then(|| source.deals.to_string());
        let wins = rating.wins.map(|wins| match wins {
            Length::Any => "found",
            Length::Tidy => "tidy",
            Length::Shortest => "shortest",
        });
        let limits = StoredLimits {
            seconds: options.time_limit.map(|limit| limit.as_secs_f64()),
            nodes: options.node_limit,
            memory: rating.allotment(source, count).memory,
        };
        let search = StoredSearch {
            strategy: options.strategy.to_string(),
            heuristic: format!("{:?}", options.heuristic),
            weights: options.weights.iter().cloned().collect(),
            no_prune: options.no_prune.iter().cloned().collect(),
            seed: options.seed,
        };
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let blind = rating.contestant.as_ref().map(|one| Blind {
            player: one.name().to_owned(),
            seed: options.seed,
            version: version.clone(),
        });
        let method = Method { version: Some(version), limits: Some(limits), search: Some(search) };
        Header {
            format: FORMAT,
            game: source.game().map(|game| game.to_string()),
            rules: source.rules().map(|rules| rules.to_string()),
            files: deals.is_none().then_some(count as u64),
            deals,
            shard: (*shard != Shard::default()).then(|| shard.to_string()),
            keep: rating.keep.clone(),
            wins: wins.map(str::to_owned),
            merged: false,
            is_implied: false,
            method: if blind.is_some() { Method::default() } else { method },
            blind,
        }
    }

    /// As much of a header as one result gives away.
    pub(in crate::batch) fn implied_by(line: &ResultLine) -> Option<Header> {
        Some(Header {
            format: FORMAT,
            game: Some(line.game.as_deref()?.to_owned()),
            rules: Some(line.rules.clone().unwrap_or_default()),
            files: line.fingerprint.as_ref().map(|_| 0),
            is_implied: true,
            ..Header::default()
        })
    }

    pub(in crate::batch) fn check_names(&self) -> Result<(), String> {
        self.blind.iter().try_for_each(|blind| check_name("name of a player", &blind.player))?;
        self.game.iter().try_for_each(|game| check_name("name of a game", game))?;
        self.rules.iter().filter(|rules| !rules.is_empty()).try_for_each(|rules| check_name("list of rules", rules))
    }

    /// How the run with this header differs from another, leaving its wins aside. What a merger left empty was mixed.
    pub(in crate::batch) fn differences(&self, other: &Header) -> Differences {
        if self.is_implied || other.is_implied || self.blind.is_some() {
            return Differences::default();
        }
        let Method { version, limits, search } = self.method.clone().shared_with(&other.method);
        Differences { search: search.is_none(), wins: false, limits: limits.is_none(), version: version.is_none() }
    }

    /// Why the stored results of this run cannot stand for those that are `asked` for, if they cannot.
    ///
    /// A verdict is the same under any settings, but nodes, times and lengths are not. A retry asks for the stored results
    /// beside new ones of another search or other limits. Lengths of different kinds have no use together.
    pub(in crate::batch) fn obstacle_to(&self, asked: &Header, has_wins: bool, is_retry: bool) -> Option<Obstacle> {
        let (differences, wins) = (self.differences(asked), self.wins.as_deref());
        let is_alike = match asked.wins.as_deref() {
            None => matches!(wins, None | Some("found" | MIXED_WINS)),
            asked => wins == asked,
        };
        match &self.method.search {
            _ if has_wins && !is_alike => Some(Obstacle::OtherWins(self.wins.clone())),
            _ if is_retry => None,
            Some(search) if differences.search => Some(Obstacle::OtherSearch(search.to_string())),
            _ => (has_wins && wins == Some("shortest") && differences.limits).then_some(Obstacle::OtherLimits),
        }
    }

    /// Results may be counted together only if their subjects are the same.
    pub(in crate::batch) fn subject(&self) -> String {
        let kind = if self.files.is_some() { "deal files" } else { "numbered deals" };
        let blind = self.blind.iter().map(|Blind { player, seed, version }| {
            format!("blind play by {player} (version {version}, seed {seed}) on ")
        });
        let kind = blind.collect::<String>() + kind;
        match (&self.game, self.rules.as_deref()) {
            (None, _) => format!("{kind} of several games"),
            (Some(game), None) => format!("{kind} of {game} under several rules"),
            (Some(game), Some("")) => format!("{kind} of {game} under the default rules"),
            (Some(game), Some(rules)) => format!("{kind} of {game} with {rules}"),
        }
    }
}
