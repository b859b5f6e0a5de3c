use super::Spider;
use super::cuts::loose_cards;
use crate::engine::{Engine, Gap, Tuning};
use crate::search::{Bound, Budget, Limit, Outcome, State, best_first, dfs};
use crate::spider::packed::column::{Base, Bases, Column};
use crate::spider::packed::step::Step;
use crate::spider::tidy::shortcuts;
use crate::testing::{
    brute_force, check_against_brute_force, check_bounds, check_random_play, count_move_tree, decks, rules, scattered,
    unpruned, with_budget,
};
use winnable_core::cards::Suit;
use winnable_core::formats::DealId;
use winnable_core::moves::Move;
use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};

/// Whole suits drawn with repeats, so with twin cards, under each dealing rule and each discard rule in turn.
pub(super) fn deck(seed: u64, ranks: usize, suits: usize, columns: usize) -> Position {
    let random = &mut Random::new(seed);
    let dealing = ["no", "yes"][seed as usize % 2];
    let discard = ["auto", "manual", "cards"][seed as usize / 2 % 3];
    let onto = ["any", "any", "suit"][random.below(3)];
    let rules = rules(
        Game::Spider,
        &[
            ("ranks", &ranks),
            ("columns", &columns),
            ("deal-on-empty", &dealing),
            ("discard", &discard),
            ("runs-onto", &onto),
        ],
    );
    let kinds = 1 + random.below(4);
    let suits: Vec<_> = (0..suits).map(|_| Suit::ALL[random.below(kinds)]).collect();
    let stock = random.below(2) * random.below(ranks * suits.len() * 2 / 3 + 1);
    scattered(rules, &suits, stock, random)
}

/// Small enough for brute force.
pub(super) fn small_deck(seed: u64) -> Position {
    let shapes = [(3, 3, 3), (4, 3, 3), (5, 2, 3), (6, 2, 3), (2, 4, 3), (3, 4, 2), (4, 2, 4), (8, 1, 3), (4, 4, 3)];
    let (ranks, suits, columns) = shapes[seed as usize / 6 % shapes.len()];
    deck(seed, ranks, suits, columns)
}

/// Of any size that can be packed.
pub(super) fn any_deck(seed: u64) -> Position {
    let random = &mut Random::new(!seed);
    let ranks = 1 + random.below(13);
    let most = if seed % 8 == 7 && ranks > 1 { 208 } else { 104 };
    let suits = if random.below(2) == 0 { most / ranks } else { 1 + random.below(most / ranks) };
    deck(seed, ranks, suits, 1 + random.below(if most > 104 { 20 } else { 13 }))
}

#[test]
fn move_trees_match_the_plain_rules() {
    let full = DealId::from(1).deal(Rules::new(Game::Spider)).unwrap();
    assert!(count_move_tree(&mut unpruned::<Spider>(&full), &full, 4) > 100);
    for position in decks(200).map(small_deck) {
        count_move_tree(&mut unpruned::<Spider>(&position), &position, 4);
    }
    for position in decks(200).map(any_deck) {
        count_move_tree(&mut unpruned::<Spider>(&position), &position, 2);
    }
}

#[test]
fn random_play_matches_the_plain_rules() {
    for seed in decks(300) {
        check_random_play::<Spider>(&any_deck(seed), 200, &mut Random::new(seed));
    }
}

#[test]
fn every_cut_and_strategy_agrees_with_brute_force() {
    let verdicts: Vec<_> = decks(216).map(|seed| check_against_brute_force::<Spider>(&small_deck(seed))).collect();
    let won = verdicts.iter().filter(|&&won| won).count();
    assert!((verdicts.len() / 5..verdicts.len() * 4 / 5).contains(&won), "{won} won");
}

#[test]
fn no_position_has_a_bound_above_its_distance() {
    let checked = decks(400).map(winnable_testing::spider_by_any_rules).map(|start| check_bounds::<Spider>(&start));
    let [positions, raised] = checked.fold([0; 2], |all, more| [all[0] + more[0], all[1] + more[1]]);
    assert!(positions > 20_000 && raised > 1_000, "{raised} of {positions}");
}

/// These come of an integer programme that knows nothing of the engine.
#[test]
fn deadlocks_raise_the_bound_of_simple_simon() {
    let bounds = (51_000_001..=51_000_008)
        .map(|number| Bound::Deadlocks.of(&mut unpruned::<Spider>(&numbered(Game::SimpleSimon, number))));
    assert_eq!(bounds.collect::<Vec<_>>(), [57, 55, 54, 53, 58, 54, 55, 51]);
}

#[test]
fn beam_search_wins_deals_of_four_decks_and_of_twenty_columns() {
    for rules in
        ["spider decks=3 columns=12", "spider decks=4 columns=20", "spider columns=14 discard=cards", "big-spider"]
    {
        let outcome = decide(&DealId::from(1).deal(rules.parse().unwrap()).unwrap(), 1, 1 << 26, 300_000);
        assert!(matches!(outcome, Outcome::Won(_)), "{rules}: {outcome:?}");
    }
}

/// Random decks seldom come this close to the edge of a cut. The first two are lost if `safe-discard` lets a card go
/// while one two ranks lower is left, and the others if `loose-cards` keeps a verdict without its foundations.
#[test]
fn deals_at_the_edge_of_the_cuts_for_single_cards_are_won() {
    for deal in [
        "ranks=4 columns=2\n1: 4S 3C\n2: <4C> <AS> <3S> 2S AC 2C",
        "ranks=4 columns=2\n1: <3S> 4S 2H AS AH\n2: 4H 2S 4C 3C AC 2C 3H",
        "ranks=5 columns=3\n1: 3H 5C 4C 4C 5H\n2: 2C 4H\n3: 3C AC 5C 2H 2C 3C AC AH",
        "ranks=5 columns=3\n1: <AC> AH 3H 4H 3C 5H\n2: <AC> 4C 2C\n3: <4C> 5C 2C 5C 2H 3C",
    ] {
        let position = format!("game: spider\nrules: discard=cards {deal}\n").parse().unwrap();
        assert!(check_against_brute_force::<Spider>(&position), "in\n{position}");
    }
}

/// Its shortest win is missed if `same-columns` counts in the last column that a short row reaches.
#[test]
fn a_short_row_tells_its_columns_apart() {
    let deal =
        "game: spider\nrules: discard=manual ranks=5 columns=3\nstock: AC 4C 2C 3C 4C\n1: 2C\n2: 5C AC\n3: <5C> 3C";
    assert!(check_against_brute_force::<Spider>(&deal.parse().unwrap()));
}

#[test]
fn loose_cards_cuts_nothing_when_it_gives_up() {
    let mut gave_up = 0;
    for number in 1..=300 {
        let position = DealId::from(number).deal(Rules::new(Game::MrsMop)).unwrap();
        let (state, mut nodes) = (unpruned::<Spider>(&position), 0);
        let is_lost = loose_cards::is_lost(&state.board, &state.shared.deal, &state.shared.verdicts, &mut nodes);
        assert!(!is_lost || nodes <= loose_cards::MOST_POSITIONS, "{number}");
        gave_up += u32::from(nodes > loose_cards::MOST_POSITIONS);
    }
    assert!(gave_up > 0);
}

/// Positions with the stock dealt, after some random play, in which moves are left.
#[test]
fn loose_cards_cuts_only_lost_positions() {
    let (mut cut, mut kept) = (0, 0);
    for seed in decks(3_000) {
        let (mut position, random) = (small_deck(seed), &mut Random::new(seed));
        for _ in 0..random.below(6) {
            let moves = position.legal_moves();
            moves.get(random.below(moves.len())).into_iter().for_each(|&played| position.play(played).unwrap());
        }
        while position.play(Move::DEAL).is_ok() {}
        if position.stock().is_empty() && !position.legal_moves().is_empty() {
            let state = unpruned::<Spider>(&position);
            if loose_cards::is_lost(&state.board, &state.shared.deal, &state.shared.verdicts, &mut 0) {
                assert_eq!(brute_force(&position), None, "in\n{position}");
                cut += 1;
            } else {
                kept += 1;
            }
        }
    }
    assert!(cut > 100 && kept > 100, "{cut} cut, {kept} kept");
}

/// Decks too large for brute force have what small ones lack: long runs, and several suits that leave.
#[test]
fn loose_cards_cuts_no_position_of_a_win() {
    let games = [Game::Spider, Game::SimpleSimon, Game::MrsMop, Game::Spiderette];
    let full = |seed: u64| {
        let (discard, onto) = (["auto", "cards"][seed as usize / 4 % 2], ["any", "suit"][seed as usize / 8 % 2]);
        DealId::from(seed)
            .deal(rules(games[seed as usize % 4], &[("discard", &discard), ("runs-onto", &onto)]))
            .unwrap()
    };
    let deals = decks(80).map(full).chain(decks(300).map(any_deck));
    let mut checked = 0;
    for position in deals {
        let Outcome::Won(win) = decide(&position, 1, 1 << 26, 3_000) else { continue };
        let mut state = unpruned::<Spider>(&position);
        for played in win {
            let is_out = usize::from(state.board.rows_dealt) == state.shared.deal.rows();
            assert!(
                !is_out || !loose_cards::is_lost(&state.board, &state.shared.deal, &state.shared.verdicts, &mut 0),
                "on the way from\n{position}"
            );
            checked += u32::from(is_out);
            state.play(Step::of(played));
        }
    }
    assert!(checked > 3_000, "{checked} checked");
}

fn numbered(game: Game, number: u64) -> Position {
    DealId::from(number).deal(Rules::new(game)).unwrap()
}

/// The default strategy with no cut, and any win replayed.
fn decide(position: &Position, threads: usize, memory: usize, nodes: u64) -> Outcome<Move> {
    let state = unpruned::<Spider>(position);
    let outcome = with_budget(threads, memory, |budget| state.auto(position, &Tuning::default(), budget.slice(nodes)));
    if let Outcome::Won(win) = &outcome {
        assert_eq!(position.check_win(win), Ok(()), "in\n{position}");
    }
    outcome
}

#[test]
fn beam_search_wins_full_deals_on_any_threads_and_in_little_memory() {
    for number in 1..=12 {
        let (threads, memory) = [(1, 1 << 28), (2, 1 << 28), (1, 2 << 20)][number as usize % 3];
        let outcome = decide(&numbered(Game::Spider, number), threads, memory, 1_000_000);
        assert!(matches!(outcome, Outcome::Won(_)), "deal {number}: {outcome:?}");
    }
}

#[test]
fn beam_search_copes_with_a_position_of_very_many_moves() {
    let run = |suit| "KQJT98765432".chars().map(|rank| format!("{rank}{suit} ")).collect::<String>();
    let others = ["AS 4S", "AH 5S", "AD 6S", "AC 7S", "AS 8S", "2S 9S", "3S TS", "KS QS JS", ""].map(str::to_owned);
    let columns = "SHDC".chars().map(run).chain(others);
    let text: String = (1..).zip(columns).map(|(number, cards)| format!("{number}: {cards}\n")).collect();
    let position = format!("game: spider\nrules: runs-onto=suit columns=13\n{text}").parse().unwrap();
    assert!(matches!(decide(&position, 1, 1 << 26, 10_000), Outcome::Won(_)));
}

#[test]
fn tidying_and_shortening_give_legal_wins_that_are_no_longer() {
    let deals = (1..=4).map(|number| numbered(Game::Spider, number)).chain(decks(100).map(any_deck));
    for (index, position) in deals.enumerate() {
        let Outcome::Won(win) = decide(&position, 1, 1 << 26, if index < 4 { 1_000_000 } else { 2_000 }) else {
            continue;
        };
        with_budget(1, 1 << 25, |budget| {
            let tidy = Spider::tidy(
                &position,
                win.clone(),
                &Tuning::default(),
                budget.slice(if index < 4 { 100_000 } else { 3_000 }),
            );
            let gap = Gap::new(tidy.clone(), 0, web_time::Instant::now(), budget);
            unpruned::<Spider>(&position).shorten(&gap, 3_000, &Tuning::default(), budget.slice(3_000));
            let short = gap.win();
            assert_eq!((position.check_win(&tidy), position.check_win(&short)), (Ok(()), Ok(())), "in\n{position}");
            assert!(short.len() <= tidy.len() && tidy.len() <= win.len());
            assert!(index >= 4 || tidy.len() < win.len(), "a full deal's first win has moves to spare");
        });
    }
}

/// A column of this many face-down cards, each step of which is a new base.
fn tower(bases: &Bases, height: usize) -> Vec<Column> {
    let higher = |&column: &Column| Some(bases.cover(Base { column, face_down: true }, 5, 1));
    std::iter::successors(Some(bases.add(Column::EMPTY, 5, 1)), higher).take(height).collect()
}

#[test]
fn threads_agree_on_the_numbers_of_columns() {
    let bases = Bases::default();
    let [one, other] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| tower(&bases, 100_000))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(one, other);
    assert!(one.windows(2).all(|pair| pair[0] != pair[1] && bases.take(pair[1], 1) == pair[0]));
}

#[test]
fn a_search_stops_when_its_columns_outgrow_their_memory() {
    let mut state = unpruned::<Spider>(&numbered(Game::Spider, 1));
    with_budget(1, 1 << 26, |budget| {
        state.take_share(Budget { memory: 0, ..budget });
        assert_eq!(dfs(&state, budget.slice(100)), Outcome::Stopped(Limit::Nodes));
        tower(&state.shared.deal.bases, 20_000);
        assert_eq!(dfs(&state, budget.slice(100)), Outcome::Stopped(Limit::Memory));
        assert_eq!(best_first(&state, budget.slice(100)), Outcome::Stopped(Limit::Memory));
    });
}

#[test]
fn shortcuts_take_out_detours() {
    let position: Position = "game: spider\nrules: ranks=2 columns=4\n1: 2S\n2: 2H AS\n3: AH\n4:\n".parse().unwrap();
    let detour = [(1, 3), (3, 1), (1, 3), (3, 0), (2, 0), (0, 1)].map(|(from, to)| Move::shift(from, to, 1));
    assert_eq!(position.check_win(&detour), Ok(()));
    let shorter = shortcuts::take(&unpruned(&position), detour.to_vec(), 1 << 20);
    assert_eq!(shorter, [Move::shift(1, 0, 1), Move::shift(2, 1, 1)]);
}
