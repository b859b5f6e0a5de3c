use super::matching::narrow_ranks;
use super::sets::Counts;
use super::{Arrangements, ChainedDeal, FixedPoint};
use crate::engine::{Engine, Tuning};
use crate::prove::prove;
use crate::search::{Budget, Limit, Outcome};
use crate::solve::{Length, Options, Strategy, Verdict, solve};
use crate::spider::Spider;
use crate::spider::arrangements::chained_deal::MOST_COLUMNS;
use crate::spider::cuts::endless_places;
use crate::spider::packed::setup::Setup;
use crate::testing::{brute_force, decks, rules, scattered, with_budget};
use winnable_check::spider::any_arrangement;
use winnable_core::cards::Suit;
use winnable_core::formats::DealId;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};

/// The relaxation by which a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refutation {
    EndlessPlaces,
    AnyArrangement { states: u64 },
}

/// `None` if neither relaxation shows the position lost.
pub(crate) fn refute(position: &Position, budget: Budget<'_>) -> Result<Option<Refutation>, Limit> {
    let deal = Setup::new(position).expect("small enough to pack");
    if endless_places::is_lost(&deal) {
        return Ok(Some(Refutation::EndlessPlaces));
    }
    let Some(mut arrangements) = Arrangements::new(&deal) else { return Ok(None) };
    Ok(arrangements.relax(u64::MAX, budget)?.map(|states| Refutation::AnyArrangement { states }))
}

/// Mostly with stock, often with twins, a short last row or an empty column, under each mix of the rules.
fn deck(seed: u64, shapes: &[(usize, usize, usize)]) -> Position {
    let (random, (ranks, suits, columns)) = (&mut Random::new(seed), shapes[seed as usize / 4 % shapes.len()]);
    let (dealing, discard) = (["no", "yes"][seed as usize % 2], ["auto", "manual"][seed as usize / 2 % 2]);
    let onto = ["any", "any", "any", "suit"][random.below(4)];
    let settings: [(&str, &dyn ToString); 5] = [
        ("ranks", &ranks),
        ("columns", &columns),
        ("deal-on-empty", &dealing),
        ("discard", &discard),
        ("runs-onto", &onto),
    ];
    let kinds = 1 + random.below(4);
    let suits: Vec<_> = (0..suits).map(|_| Suit::ALL[random.below(kinds)]).collect();
    let stock = random.below((ranks * suits.len() * 2 / 3).min(5 * columns) + 1);
    scattered(rules(Game::Spider, &settings), &suits, stock, random)
}

/// Ranks, suits and columns.
const SMALL: &[(usize, usize, usize)] =
    &[(3, 3, 3), (4, 3, 3), (5, 2, 3), (6, 2, 3), (2, 4, 2), (3, 4, 2), (4, 2, 2), (8, 1, 3), (1, 4, 2), (5, 1, 2)];
/// Too large for brute force, and so tight that most wins are narrow.
const TIGHT: &[(usize, usize, usize)] = &[(6, 4, 4), (8, 3, 4), (5, 6, 4), (9, 2, 3), (7, 4, 5), (4, 8, 4), (6, 3, 3)];

/// By `endless-places`, and by `any-arrangement` within so many nodes.
fn refutations(position: &Position, nodes: u64) -> [bool; 2] {
    let deal = Setup::new(position).unwrap();
    let mut arrangements = Arrangements::new(&deal).unwrap();
    [
        endless_places::is_lost(&deal),
        with_budget(1, 1 << 28, |budget| arrangements.relax(nodes, budget).unwrap().is_some()),
    ]
}

#[test]
fn the_relaxations_refute_most_lost_decks_and_no_other() {
    let (mut lost, mut refuted) = (0, [0; 2]);
    for position in decks(1_000).map(|seed| deck(seed, SMALL)) {
        let (is_lost, verdicts) = (brute_force(&position).is_none(), refutations(&position, u64::MAX));
        assert!(is_lost || verdicts == [false; 2], "{verdicts:?} in\n{position}");
        lost += u32::from(is_lost);
        refuted.iter_mut().zip(verdicts).for_each(|(count, verdict)| *count += u32::from(verdict));
    }
    assert!(refuted[0] > lost / 10 && refuted[1] > lost * 3 / 4, "{refuted:?} of {lost}");
}

/// The position with two of its cards changing places, if that leaves no whole suit lying.
fn swapped(position: &Position, random: &mut Random) -> Option<Position> {
    let mut layout = position.to_layout();
    let mut cards: Vec<_> =
        layout.columns.iter_mut().flat_map(|column| &mut column.cards).chain(&mut layout.stock).collect();
    let pair = [random.below(cards.len()), random.below(cards.len())];
    let [first, second] = cards.get_disjoint_mut(pair).ok()?;
    std::mem::swap(*first, *second);
    layout.validate().ok()
}

#[test]
fn no_win_that_is_one_swap_from_a_refuted_deck_is_refuted() {
    let mut won = [0; 2];
    for seed in decks(800) {
        let (position, random) = (deck(seed, SMALL), &mut Random::new(seed));
        let before = refutations(&position, u64::MAX);
        for near in (0..6).filter(|_| before != [false; 2]).filter_map(|_| swapped(&position, random)) {
            if brute_force(&near).is_some() {
                assert_eq!(refutations(&near, u64::MAX), [false; 2], "in\n{near}");
                won.iter_mut().zip(before).for_each(|(count, verdict)| *count += u32::from(verdict));
            }
        }
    }
    assert!(won[0] > 10 && won[1] > 100, "{won:?}");
}

/// Found without either relaxation.
fn win(position: &Position, nodes: u64) -> Option<Vec<Move>> {
    let no_prune = ["endless-places", "any-arrangement"].map(String::from);
    let tuning = Tuning { no_prune: &no_prune, ..Tuning::default() };
    let state = Spider::pack(position, &tuning).unwrap();
    match with_budget(1, 1 << 26, |budget| state.auto(position, &tuning, budget.slice(nodes))) {
        Outcome::Won(win) => Some(win),
        _ => None,
    }
}

/// Whether the relaxation, worked out to its end, loses the position. `None` if that takes more than these nodes.
fn is_refuted_within(position: &Position, nodes: u64) -> Option<bool> {
    let deal = ChainedDeal::new(&Setup::new(position).unwrap()).unwrap();
    let mut fixed_point = FixedPoint::new(&deal);
    with_budget(1, 1 << 28, |budget| {
        let slice = budget.slice(nodes);
        while !fixed_point.is_reached() {
            fixed_point.grow(&deal, slice).ok()?;
        }
        Some(fixed_point.proves_loss())
    })
}

/// Only the positions count whose fixed point is reached. `invariant` tests those that are too large for that.
#[test]
fn no_position_along_a_narrow_win_is_refuted() {
    let (mut finished, mut with_stock) = (0, 0);
    for mut position in decks(400).map(|seed| deck(seed, TIGHT)) {
        for played in win(&position, 10_000).unwrap_or_default() {
            assert!(!endless_places::is_lost(&Setup::new(&position).unwrap()), "in\n{position}");
            if let Some(is_refuted) = is_refuted_within(&position, 4_000) {
                assert!(!is_refuted, "in\n{position}");
                (finished, with_stock) = (finished + 1, with_stock + u32::from(!position.stock().is_empty()));
            }
            position.play(played).unwrap();
        }
    }
    assert!(finished > 1_000 && with_stock > 100, "{finished} finished, {with_stock} with stock");
}

#[test]
fn the_exploration_leads_by_legal_moves_to_a_goal_in_most_winnable_decks_with_a_guide_or_without() {
    let (mut winnable, mut reached) = (0, [0; 2]);
    for (seed, position) in decks(300).map(|seed| (seed, deck(seed, TIGHT))) {
        if position.rules().runs_keep_suit() || win(&position, 10_000).is_none() {
            continue;
        }
        let finish = |line: Vec<Move>| {
            let mut end = position.clone();
            let is_legal = line.iter().all(|&played| end.play(played).is_ok());
            // Only a suit that leaves before its time can spoil a line, by emptying a column before a row.
            assert!(is_legal || !position.rules().manual_discard(), "{line:?} from\n{position}");
            let empty = end.columns().iter().filter(|column| column.cards.is_empty()).count();
            Ok((is_legal && end.stock().is_empty() && empty >= 3).then_some(line))
        };
        for (turns_of_relaxation, reached) in [0, 2].into_iter().zip(&mut reached) {
            let mut arrangements = Arrangements::new(&Setup::new(&position).unwrap()).unwrap();
            *reached += with_budget(1, 1 << 28, |budget| {
                (0..turns_of_relaxation).for_each(|_| assert_eq!(arrangements.relax(100_000, budget), Ok(None)));
                u32::from(arrangements.explore(30_000, seed, budget, finish).unwrap().is_some())
            });
        }
        winnable += 1;
    }
    assert!(winnable > 20 && reached.iter().all(|reached| reached * 4 >= winnable * 3), "{reached:?} of {winnable}");
}

#[test]
fn narrow_wins_that_the_beam_misses_are_found_on_any_number_of_threads() {
    for number in [710_231, 711_618] {
        let position = DealId::from(number).deal(Rules::new(Game::Spiderette)).unwrap();
        let verdict = |strategy, threads, nodes| {
            let options = Options { strategy, threads, length: Length::Any, memory: 1 << 30, ..Options::repeatable() };
            solve(&position, &Options { node_limit: Some(nodes), ..options }).unwrap().verdict
        };
        assert_eq!(verdict(Strategy::Beam, 1, 400_000), Verdict::Unknown(Limit::Nodes), "{number}");
        assert_eq!(verdict(Strategy::Auto, 1, 400_000), Verdict::Winnable, "{number}");
        assert_eq!(verdict(Strategy::Auto, 3, 30_000_000), Verdict::Winnable, "{number}");
    }
}

#[test]
fn threads_that_are_stopped_again_and_again_reach_the_same_fixed_point() {
    for number in [62_101_159, 62_100_105] {
        let deal = Setup::new(&DealId::from(number).deal(Rules::new(Game::Spiderette)).unwrap()).unwrap();
        let [alone, shared] = [(1, u64::MAX), (4, 3_000)].map(|(threads, turn)| {
            let mut arrangements = Arrangements::new(&deal).unwrap();
            with_budget(threads, 1 << 28, |budget| (0..1_000).find_map(|_| arrangements.relax(turn, budget).unwrap()))
        });
        assert!(alone > Some(10_000) && shared == alone, "{shared:?} classes and {alone:?} in {number}");
    }
}

#[test]
fn a_column_keeps_just_the_ranks_that_it_has_in_some_matching() {
    for random in (0..300).map(Random::new).collect::<Vec<_>>().iter_mut() {
        let (mut ranks, mut counts, mut seats) = ([0; MOST_COLUMNS], Counts::default(), [0; 4]);
        for (ranks, seat) in ranks.iter_mut().zip(&mut seats) {
            (*ranks, *seat) = (random.below(16) as u16 * 2, 1 + random.below(4));
            counts.add(*seat);
        }
        let mut expected = [0; MOST_COLUMNS];
        for order in (0..256).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3)) {
            if (0..4).all(|column| order.contains(&column) && ranks[column] >> seats[order[column]] & 1 == 1) {
                (0..4).for_each(|column| expected[column] |= 1 << seats[order[column]]);
            }
        }
        narrow_ranks(&mut ranks, 15, counts);
        assert_eq!(ranks, expected);
    }
}

#[test]
fn three_empty_columns_do_not_hide_a_loss() {
    let position: Position = "game: spider
        stock:
        1:
        2: KC QS JD TS 9S 8S 7C 6C
        3: <8H> <2S> <5H> <QH> 3S 2D KD QD JD TS 9C 5D 4C AD KH QC JC TC 9H
        4: <6S> <5C> 9C 8C 7C TH 9D 8D 7D 8D AC 2C AH
        5:
        6:
        7: 4D 3C 2C AC 5D 4H 3H 4H KD AD
        8: 4D 3H 2H AH
        9: <4S> <6H> <3D> <QS> KS QC JH TD 9D 8H 7H 6H 5S KH QH JS 7H 6S QD JC TC 9S 8S 7S 6D
        10: <5S> <JS> <TD> <2H> 7D 6D 5C 4C 3C 3D 2D AS KC KS JH TH 9H 8C 7S 6C 5H 4S 3S 2S AS"
        .parse()
        .unwrap();
    let refutation = with_budget(1, 1 << 28, |budget| {
        let mut arrangements = Arrangements::new(&Setup::new(&position).unwrap()).unwrap();
        // The first turn ends at the first goal.
        [0; 2].map(|_| arrangements.relax(1_000_000, budget).unwrap().is_some())
    });
    assert_eq!(refutation, [false, true]);
    let options = Options { threads: 1, time_limit: None, node_limit: Some(2_000_000), ..Options::default() };
    let solution = solve(&position, &options).unwrap();
    assert_eq!(solution.verdict, Verdict::Unwinnable);
    prove(&position, &solution, &options, u64::MAX).unwrap();
}

#[test]
fn a_card_cannot_serve_first_in_one_place_and_then_in_another() {
    let position = DealId::from(62_002_406).deal(Rules::new(Game::Spiderette)).unwrap();
    let refutation = with_budget(1, 1 << 28, |budget| refute(&position, budget));
    assert!(matches!(refutation, Ok(Some(Refutation::AnyArrangement { .. }))), "{refutation:?}");
    let mut checker = any_arrangement::FixedPoint::new(&position).unwrap();
    assert_eq!(std::iter::repeat_with(|| checker.step()).flatten().next(), Some(true));
}

#[test]
fn full_deals_that_are_lost_have_their_refutation() {
    let position = DealId::from(1955).deal(Rules::new(Game::Spiderette)).unwrap();
    let refutation = with_budget(1, 1 << 28, |budget| super::super::refute(&position, budget));
    assert!(matches!(refutation, Ok(Some(super::super::Refutation::AnyArrangement { states: 1.. }))), "{refutation:?}");
    for id in ["pysol:1748", "pysol:14934", "247869", "445659", "1053713", "1097909"] {
        let position = id.parse::<DealId>().unwrap().deal(Rules::new(Game::Spider)).unwrap();
        assert_eq!(with_budget(1, 1 << 20, |budget| refute(&position, budget)), Ok(Some(Refutation::EndlessPlaces)));
    }
}
