//! One JSON object.

use serde::{Serialize, Serializer};

use crate::bench::{Comparison, Standing};

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    game: &'a str,
    rules: String,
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
        let (game, rules) = (self.rules.game().name(), self.rules.to_string());
        let limits = Limits { seconds: self.time_limit.map(|limit| limit.as_secs_f64()), nodes: self.node_limit };
        Json { format: 1, game, rules, deals: self.deals, limits, configs: &self.configs }.serialize(serializer)
    }
}
