//! One JSON object.

use serde::{Serialize, Serializer};

use crate::batch::compare::{Comparison, Standing};

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    game: &'a str,
    rules: Option<String>,
    deals: u64,
    limits: Limits,
    configs: &'a [Standing],
}

#[derive(Serialize)]
struct Limits {
    seconds: Option<f64>,
    nodes: Option<u64>,
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (game, rules) = (self.game.name(), self.rules.map(|rules| rules.to_string()));
        let limits = Limits { seconds: self.time_limit.map(|limit| limit.as_secs_f64()), nodes: self.node_limit };
        Json { format: 1, game, rules, deals: self.deals, limits, configs: &self.configs }.serialize(serializer)
    }
}
