//! A scripted player with undo follows a session, and names only cards that are face up in its own game.
//!
//! `cargo bench --profile quick --bench session -- FIRST COUNT [RULES ...]` plays so many winnable deals from that
//! number on, each from its opening and from a half-played board, and prints the rows of a table.

use std::time::Duration;

use cpu_time::ProcessTime;
use winnable::players::{Casual, Player, View};
use winnable::session::{Next, Session};
use winnable::{Deal, DealId, Options, Played, Position, Rules, Slot, Suit, Verdict, solve};

const GAMES: [&str; 4] = ["spider suits=2", "spider", "spiderette", "creepy-crawly"];
/// The command's own: after so long on a half-played board, it offers to go on from the deal's start.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Default)]
struct Totals {
    won: usize,
    made: usize,
    undone: usize,
    restarts: usize,
    /// The CPU time of each answer.
    waits: Vec<Duration>,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let number = |index: usize, usual| words.get(index).map_or(usual, |word| word.parse().expect("a number"));
    let (first, count) = (number(0, 60_000_001), number(1, 100) as usize);
    let games = if words.len() > 2 { words[2..].iter().map(String::as_str).collect() } else { GAMES.to_vec() };
    println!("| game | from | won | moves made | undone | restarts | 99% of waits | longest wait |");
    for game in games {
        let (rules, options): (Rules, _) =
            (game.parse().expect("a game"), Options { threads: 1, ..Options::default() });
        let deals = (first..).map(|number| DealId::from(number).deal(rules).expect("a full-size game"));
        let is_winnable = |deal: &Position| solve(deal, &options).is_ok_and(|it| it.verdict == Verdict::Winnable);
        let deals: Vec<_> = deals.filter(is_winnable).take(count).collect();
        for (from, casual_moves) in [("the opening", 0), ("half-played", rules.deck_size() as usize / 4)] {
            let mut totals = Totals::default();
            deals.iter().for_each(|deal| play(half_played(deal, casual_moves), &options, &mut totals));
            let Totals { won, made, undone, restarts, mut waits } = totals;
            waits.sort();
            let [made, undone] = [made, undone].map(|total| total as f64 / count as f64);
            let [most, longest] = [waits.len() * 99 / 100, waits.len() - 1].map(|index| waits[index].as_secs_f64());
            println!(
                "| {game} | {from} | {won} of {count} | {made:.0} | {undone:.0} | {restarts} | {most:.2} s | {longest:.2} s |"
            );
        }
    }
}

/// The positions that the app's undo goes back through, after a casual player has made up to so many moves.
fn half_played(deal: &Position, moves: usize) -> Vec<Position> {
    let mut player = Casual::new(0);
    let next = |position: &Position| {
        let mut next = position.clone();
        next.play(player.choose(&View::of(position))?).ok().map(|()| next).filter(|next| !next.is_won())
    };
    std::iter::successors(Some(deal.clone()), next).take(moves + 1).collect()
}

/// A position as its player would type it.
fn as_seen(position: &Position, deal: &Position) -> Deal {
    let gone =
        Suit::ALL.map(|suit| format!(" {suit}").repeat(deal.copies_of(suit) - position.copies_of(suit))).concat();
    let hide = |word: &str| if word.starts_with('<') { "??" } else { word }.to_owned();
    let line = |line: &str| match line.starts_with("stock:") {
        true if gone.is_empty() => format!("stock:{}", " ??".repeat(position.stock().len())),
        true => format!("discarded:{gone}\nstock:{}", " ??".repeat(position.stock().len())),
        false => line.split(' ').map(hide).collect::<Vec<_>>().join(" "),
    };
    position.to_string().lines().map(line).collect::<Vec<_>>().join("\n").parse().expect("deal text")
}

fn play(mut history: Vec<Position>, options: &Options, totals: &mut Totals) {
    let mut start = history[history.len() - 1].clone();
    let mut session = Session::new(Played::new(as_seen(&start, &history[0])), true);
    loop {
        let has_way_out = session.lacks_earlier_moves();
        let time_limit = if has_way_out && session.unseen() > 0 { Some(PATIENCE) } else { options.time_limit };
        let (clock, now) = (ProcessTime::now(), history[history.len() - 1].clone());
        let next = session.advise(&Options { time_limit, ..options.clone() }).expect("valid options");
        totals.waits.extend((!matches!(next, Next::Name(_) | Next::Won)).then(|| clock.elapsed()));
        match next {
            Next::Name(slots) => {
                let cards: Vec<_> = slots.into_iter().map(|slot| look(&start, &now, slot)).collect();
                session.name(&cards).expect("they are the real cards");
            }
            Next::Follow(directions) => {
                history.truncate(history.len() - directions.undo);
                for &played in &directions.moves {
                    history.push(history[history.len() - 1].clone());
                    history.last_mut().expect("just pushed").play(played).expect("the app takes the move");
                }
                (totals.made, totals.undone) = (totals.made + directions.moves.len(), totals.undone + directions.undo);
                session.follow();
            }
            Next::Lost(_) | Next::Stuck(_) if has_way_out => {
                (totals.restarts, totals.undone) = (totals.restarts + 1, totals.undone + history.len() - 1);
                history.truncate(1);
                start = history[0].clone();
                session = session.restarted(as_seen(&start, &start));
            }
            _ if now.is_won() => return totals.won += 1,
            end => return eprintln!("{end:?}, with {} cards unseen in\n{}", session.unseen(), session.game().start()),
        }
    }
}

/// Panics unless the card has been turned up or dealt.
fn look(start: &Position, now: &Position, slot: Slot) -> winnable::Card {
    let drawn = start.stock().len() - now.stock().len() + usize::from(start.rules().draws_singly());
    assert!(slot < Slot::Stock(drawn) || slot.is_exposed_in(now), "{slot} is not in view");
    Deal::from(start.clone()).card(slot).expect("a slot of the deal")
}
