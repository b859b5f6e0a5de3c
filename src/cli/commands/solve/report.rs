//! What `solve` found, as JSON and as text.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use winnable::explain::{Reason, best_line, in_cards};
use winnable::hint::{Enumeration, Tally};
use winnable::{Move, PartialDeal, Position, Slot, Solution, Verdict};

use super::proof;
use crate::cli::args::NamedDeal;
use crate::cli::show::verdict::{self, Answer, LOST_ANYHOW};
use crate::cli::show::{board, moves, words};

/// The fields are those of the JSON, in its order.
#[derive(Serialize)]
pub struct Report<'a> {
    format: u32,
    game: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    rules: String,
    deal: &'a str,
    pub verdict: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrangements: Option<Tally>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<proof::Outcome>,

    #[serde(skip)]
    source: &'a NamedDeal,
    #[serde(skip)]
    wanted_shortest: bool,
    /// The cards that the board and the page point out.
    #[serde(skip)]
    pub marked: Vec<Slot>,
}

impl<'a> Report<'a> {
    fn new(source: &'a NamedDeal, verdict: Answer, nodes: u64, elapsed: Duration) -> Report<'a> {
        Report {
            format: 1,
            game: source.deal.rules().game().name(),
            rules: source.deal.rules().to_string(),
            deal: &source.name,
            verdict,
            reason: None,
            arrangements: None,
            notes: &source.notes,
            nodes,
            seconds: elapsed.as_micros() as f64 / 1e6,
            shortest: None,
            moves: None,
            proof: None,
            source,
            wanted_shortest: false,
            marked: Vec::new(),
        }
    }

    pub fn of(source: &'a NamedDeal, position: &Position, solution: Solution, wanted_shortest: bool) -> Report<'a> {
        let is_won = solution.verdict == Verdict::Winnable;
        let loss = (solution.verdict == Verdict::Unwinnable).then(|| why_lost(position, solution.nodes));
        let (words, marked) = loss.unzip();
        Report {
            reason: words.or_else(|| verdict::reason(solution.verdict)),
            marked: marked.unwrap_or_default(),
            shortest: is_won.then_some(solution.shortest),
            moves: is_won.then_some(solution.moves),
            wanted_shortest,
            ..Report::new(source, solution.verdict.into(), solution.nodes, solution.elapsed)
        }
    }

    /// Even a deal that every arrangement wins stays unknown: there are no moves to show for it.
    pub fn of_enumeration(
        source: &'a NamedDeal,
        deal: &PartialDeal,
        enumeration: Option<Enumeration>,
        lost: Option<Reason>,
        time: Duration,
    ) -> Report<'a> {
        let unseen = words::count(deal.unseen().len() as u64, "unseen card");
        let (verdict, reason) = match enumeration {
            _ if let Some(lost) = &lost => (Answer::Unwinnable, verdict::lost_anyhow(lost)),
            None => (Answer::Unknown, format!("the {unseen} can lie in too many ways to try; use `winnable hint`")),
            Some(enumeration) if enumeration.is_lost() => {
                (Answer::Unwinnable, format!("{LOST_ANYHOW}, in all {} arrangements", enumeration.tally.total()))
            }
            Some(enumeration) => {
                let next =
                    enumeration.limit.map_or("`winnable hint` gives a move".to_owned(), verdict::limit_and_remedy);
                (Answer::Unknown, format!("{}; {next}", verdict::share(enumeration.tally, "arrangement")))
            }
        };
        Report {
            reason: Some(reason),
            marked: lost.map(|lost| lost.marked).unwrap_or_default(),
            arrangements: enumeration.map(|enumeration| enumeration.tally),
            ..Report::new(source, verdict, enumeration.map_or(0, |enumeration| enumeration.nodes), time)
        }
    }

    pub fn moves(&self) -> &[Move] {
        self.moves.as_deref().unwrap_or_default()
    }

    /// What follows the verdict's name.
    fn details(&self) -> String {
        let length = words::count(self.moves().len() as u64, "move");
        match (&self.reason, self.shortest) {
            (Some(reason), _) => format!(": {reason}"),
            (_, Some(true)) => format!(" in {length}, the shortest possible"),
            _ if self.wanted_shortest => format!(" in {length}, the best found within the limits; not proved shortest"),
            _ => format!(" in {length}"),
        }
    }

    pub fn summary(&self) -> String {
        format!("Verdict: {}{}.", self.verdict.name(), self.details())
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        board::write_with_heading(out, self.source, &self.source.deal, &self.marked)?;
        writeln!(out, "Searched {} in {:.3} s.", words::count(self.nodes, "position"), self.seconds)?;
        self.verdict.write(out, self.details() + ".")?;
        if !self.moves().is_empty() {
            writeln!(out)?;
        }
        moves::write_numbered(out, &self.source.deal, self.moves(), 0)
    }
}

fn why_lost(position: &Position, nodes: u64) -> (String, Vec<Slot>) {
    in_cards(position).map(|reason| (reason.words, reason.marked)).unwrap_or_else(|| {
        let best = best_line(position, nodes).map(|best| format!("; {best}")).unwrap_or_default();
        let words = format!("a complete search found no win in {}{best}", words::count(nodes, "position"));
        (words, Vec::new())
    })
}
