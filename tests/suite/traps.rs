//! Positions in which a tempting shortcut would give a wrong verdict, or none.

use winnable::{DealId, Game, Move, Options, Place, Position, Rules, Strategy, Verdict, solve};

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("deals/creepy-crawly/{name}.txt")).unwrap()
}

fn after(mut position: Position, played: Move) -> Position {
    position.play(played).unwrap();
    position
}

fn shift(from: u32, to: u32, count: u32) -> Move {
    Move { from: Place::Column(from - 1), to: Place::Column(to - 1), count }
}

fn assert_verdict(position: &Position, verdict: Verdict) {
    for strategy in [Strategy::Auto, Strategy::Dfs, Strategy::Ida, Strategy::BestFirst] {
        let options = Options { strategy, ..Options::default() };
        assert_eq!(solve(position, &options).unwrap().verdict, verdict, "{strategy:?} in\n{position}");
    }
}

#[test]
fn the_natural_move_of_scotts_figure_2_loses_and_the_other_wins() {
    let start: Position = text("won-natural-move-loses").parse().unwrap();
    assert_verdict(&start, Verdict::Winnable);
    assert_verdict(&after(start.clone(), shift(2, 6, 1)), Verdict::Unwinnable);
    assert_verdict(&after(start, shift(6, 2, 2)), Verdict::Winnable);
}

#[test]
fn a_king_must_sometimes_change_columns_before_the_deal() {
    let start: Position = text("won-king-steps-aside").parse().unwrap();
    let deal = Move { from: Place::Stock, to: Place::Tableau, count: 1 };
    assert_verdict(&start, Verdict::Winnable);
    assert_verdict(&after(start.clone(), deal), Verdict::Unwinnable);
    assert_verdict(&after(after(start.clone(), shift(5, 1, 4)), deal), Verdict::Unwinnable);
    assert_verdict(&after(after(start, shift(1, 8, 8)), deal), Verdict::Winnable);
}

#[test]
fn a_whole_suit_must_sometimes_be_kept_until_the_deal() {
    let manual = text("won-scorpion-keeps-a-suit");
    assert_verdict(&manual.parse().unwrap(), Verdict::Winnable);
    assert_verdict(&manual.replace("discard=manual", "").parse().unwrap(), Verdict::Unwinnable);
}

#[test]
fn deals_that_lead_the_learning_search_astray_are_decided_after_restarts() {
    let rules = Rules::new(Game::Scorpion).with("discard", "manual").unwrap();
    let options = Options { node_limit: Some(100_000), ..Options::default() };
    for number in [91_414, 167_372, 305_389] {
        let position = DealId::from(number).deal(rules).unwrap();
        assert_eq!(solve(&position, &options).unwrap().verdict, Verdict::Unwinnable);
    }
}

/// No row can ever be dealt, but the nine cards could be shuffled about for hours.
#[test]
fn too_few_cards_to_fill_the_columns_lose_at_once() {
    let suit = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS";
    let columns = "1: KS QS JS\n2: TS 9S\n3: 8S\n4: 7S 6S 5S\n5:\n6:\n7:\n8:\n9:\n10:";
    let position =
        format!("game: spider\nrules: suits=1\nstock: {suit} {suit} AS 2S 3S 4S\n{columns}").parse().unwrap();
    let options = Options { threads: 1, node_limit: Some(5_000), ..Options::default() };
    assert_eq!(solve(&position, &options).unwrap().verdict, Verdict::Unwinnable);
}
