//! Win rates of blind players. They say how a player did, and nothing of whether a deal can be won.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::allotment::Allotment;
use super::stats::{RunningTotal, Summary};
use super::workers::work_through;
use super::{BatchError, Finding, Rating, Shard, Source};
use crate::formats::DealId;
use winnable_core::position::Event;
use winnable_engines::players::{Contestant, MOST_CARDS, View, play_out};
use winnable_engines::solve::{Options, Verdict};

/// How to rate a player.
///
/// ```
/// use winnable::batch::{BlindRating, Source};
/// use winnable::players::{Contestant, View};
/// let source = Source::numbered("creepy-crawly".parse()?, (1..=100).into())?;
/// let hasty = Contestant::new("hasty", |_seed| |view: &View| view.legal_moves().first().copied());
/// let score = BlindRating::new(hasty).run(&source, |_played, _to_play| ())?;
/// assert!(score.deals == 100 && score.interval[1] < 0.49);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlindRating {
    pub contestant: Contestant,
    /// Only `threads`, `memory`, `seed` and `monitor` matter.
    pub options: Options,
    pub shard: Shard,
    /// A file of this player's games, to be made or gone on with: JSON Lines, or CSV if its name ends in `.csv`.
    pub out: Option<PathBuf>,
    /// Whether each game's moves go into the file.
    pub moves: bool,
}

/// How a player did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    pub player: String,
    pub deals: u64,
    pub won: u64,
    pub lost: u64,
    /// Wilson's, at 95%.
    pub interval: [f64; 2],
    pub seconds_per_game: f64,
    /// The mean, if a game was won and its moves were counted.
    pub moves_per_win: Option<f64>,
    /// The mean number of face-down cards that were turned up in a game, unless none was.
    pub turned_up_per_game: Option<f64>,
}

/// A player's score, beside that of the first player on the same deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Paired {
    #[serde(flatten)]
    pub score: Score,
    /// The deals that this player won and the first lost, and the other way round.
    pub only_this: u64,
    pub only_first: u64,
    /// A 95% interval for this player's win rate less the first's.
    pub difference: [f64; 2],
}

impl Score {
    /// Inside this module, a game that was lost is counted as a deal that is unwinnable, and the cards that it turned up
    /// as its nodes.
    pub(super) fn of(player: &str, summary: &Summary) -> Score {
        Score {
            player: player.to_owned(),
            deals: summary.deals,
            won: summary.counts.winnable,
            lost: summary.counts.unwinnable,
            interval: summary.interval,
            seconds_per_game: summary.seconds_per_deal.mean,
            moves_per_win: summary.moves_per_win.map(|moves| moves.mean),
            turned_up_per_game: Some(summary.nodes_per_deal.mean).filter(|&cards| cards > 0.0),
        }
    }
}

impl BlindRating {
    pub fn new(contestant: Contestant) -> BlindRating {
        BlindRating { contestant, options: Options::default(), shard: Shard::default(), out: None, moves: false }
    }

    /// Runs until every deal is played or the monitor is interrupted. `watch` is told how many are, of how many.
    pub fn run(&self, source: &Source, mut watch: impl FnMut(u64, u128) + Send) -> Result<Score, BatchError> {
        check(source)?;
        super::file::check_name("name of a player", self.contestant.name()).map_err(BatchError::Syntax)?;
        let BlindRating { contestant, options, shard, out, moves } = self.clone();
        let rating = Rating { options, shard, out, moves, contestant: Some(contestant), ..Rating::default() };
        let rated = rating.run(source, |progress| watch(progress.solved, progress.to_solve))?;
        match rated.skipped.into_iter().next() {
            Some(cause) => Err(cause),
            None => Ok(Score::of(self.contestant.name(), &rated.summary)),
        }
    }
}

fn check(source: &Source) -> Result<(), BatchError> {
    match source.most_cards.max(source.most_columns()) {
        ..=MOST_CARDS => Ok(()),
        _ => Err(BatchError::TooLargeToPlay(MOST_CARDS)),
    }
}

/// A game that is interrupted has no result.
pub(super) fn play(
    source: &Source,
    deal: DealId,
    contestant: &Contestant,
    options: &Options,
) -> Result<Option<Finding>, BatchError> {
    let (mut position, start, mut player) = (source.position(deal)?, Instant::now(), contestant.player(options.seed));
    player.keep_to(options.memory, &options.monitor);
    let mut player = |view: &View| if options.monitor.is_interrupted() { None } else { player.choose(view) };
    let (is_won, moves) = play_out(&position, &mut player).map_err(|cause| {
        BatchError::IllegalMove { player: contestant.name().to_owned(), cause }.in_deal(source.name(deal))
    })?;
    let (elapsed, mut turned_up) = (start.elapsed(), 0);
    for &made in &moves {
        let count = |event| turned_up += u64::from(matches!(event, Event::TurnedUp { .. }));
        position.play_observed(made, count).expect("played before");
    }
    Ok((is_won || !options.monitor.is_interrupted()).then(|| Finding {
        deal,
        rules: *position.rules(),
        verdict: if is_won { Verdict::Winnable } else { Verdict::Unwinnable },
        nodes: turned_up,
        elapsed,
        length: Some(moves.len() as u32),
        shortest: false,
        lower_bound: None,
        moves: Some(moves),
        reason: None,
        proof: None,
    }))
}

/// Has each player play the same deals. `watch` is told how many they all have, of how many.
pub fn compare_players(
    source: &Source,
    contestants: &[Contestant],
    options: &Options,
    mut watch: impl FnMut(u64, u128) + Send,
) -> Result<Vec<Paired>, BatchError> {
    check(source)?;
    let allotment = Allotment::new(options, source.count(), source.largest(), true);
    let options = &Options { memory: allotment.memory, ..options.clone() };
    let (mut totals, mut played) = (Vec::from_iter(contestants.iter().map(|_| (RunningTotal::default(), [0, 0]))), 0);
    let collect = |deals: Vec<Option<Vec<Finding>>>| {
        for games in deals.iter().flatten() {
            for ((total, only), game) in totals.iter_mut().zip(games) {
                total.add(game.deal, game.verdict.into(), game.cost());
                only[usize::from(game.verdict != Verdict::Winnable)] += u64::from(game.verdict != games[0].verdict);
            }
            played += 1;
        }
        watch(played, source.count());
        Ok(())
    };
    let game = |deal, one| Ok(play(source, deal, one, options)?.map(|game| Finding { moves: None, ..game }));
    let all = |deal| contestants.iter().map(|one| game(deal, one)).collect();
    work_through(source.deals.iter().map(Ok), allotment.workers, &options.monitor, all, collect)?;
    let paired = |(one, (total, [only_this, only_first])): (&Contestant, (RunningTotal, [u64; 2]))| {
        let score = Score::of(one.name(), &total.summary(&source.names, true));
        Paired { score, only_this, only_first, difference: difference(only_this, only_first, played) }
    };
    Ok(contestants.iter().zip(totals).map(paired).collect())
}

/// Bonett and Price's interval for paired proportions: Wald's, with one more deal of each kind.
fn difference(gained: u64, lost: u64, deals: u64) -> [f64; 2] {
    let [gained, lost] = [gained, lost].map(|count| (count + 1) as f64 / (deals + 2) as f64);
    let reach = super::stats::Z * ((gained + lost - (gained - lost).powi(2)) / (deals + 2) as f64).sqrt();
    [-reach, reach].map(|side| (gained - lost + side).clamp(-1.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::difference;
    use winnable_core::random::Random;

    #[test]
    fn the_interval_holds_the_true_difference_nineteen_times_in_twenty() {
        let mut random = Random::new(1);
        let holds = |_: &u32| {
            let kinds: Vec<usize> = (0..200).map(|_| random.below(20)).collect();
            let count = |wanted: &[usize]| kinds.iter().filter(|kind| wanted.contains(kind)).count() as u64;
            let [low, high] = difference(count(&[0, 1, 2]), count(&[3]), 200);
            (low..high).contains(&0.1)
        };
        assert!((930..=975).contains(&(0..1000).filter(holds).count()));
    }
}
