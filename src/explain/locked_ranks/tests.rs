use super::*;
use crate::formats::DealId;
use winnable_core::random::Random;
use winnable_core::rules::{Game, Rules};
use winnable_testing::decks;
use winnable_testing::{game_graph, spider_by_any_rules as deck};

fn words(deal: &str) -> String {
    reason(&deal.parse::<DealId>().unwrap().deal(Rules::new(Game::Spider)).unwrap()).unwrap().to_string()
}

#[test]
fn the_two_lost_deals_of_pysol_are_told_as_a_player_would() {
    assert_eq!(
        words("pysol:1748"),
        "no six can be reached: each lies under a king or a five, and no column can be emptied, as each holds a king \
         or a five (locked ranks)"
    );
    assert_eq!(
        words("pysol:14934"),
        "no three can be reached: each lies under a king, a six or a two; no seven can be reached before row 3: each \
         is then in the stock or under a six or a two, and no column can be emptied, as each holds a king, a six or a \
         two; 6H in column 6 needs a seven, but row 2 buries it under KD first; 6H in column 7 needs a seven, but row \
         3 buries it under KH first (locked ranks)"
    );
}

/// Asserts each clause of a position that play can reach from `start`.
fn assert_true(lock: &LockedRanks, start: &Position, now: &Position) {
    let width = start.columns().len();
    let stage = (start.stock().len() - now.stock().len()).div_ceil(width);
    let all_lie_under = |is_wanted: &dyn Fn(Card) -> bool, lids: &BTreeSet<usize>| {
        now.columns().iter().all(|column| {
            let highest = column.cards.iter().rposition(|&card| is_wanted(card));
            highest.is_none_or(|depth| column.cards[depth + 1..].iter().any(|&card| lids.contains(&rank(card))))
        })
    };
    let mut holds = now.cards_left() == start.cards_left();
    for buried in lock.ranks.iter().filter(|buried| buried.stages.contains(&stage)) {
        holds &= all_lie_under(&|card| rank(card) == buried.rank, &buried.lids);
        holds &= buried.in_stock || now.stock().iter().all(|&card| rank(card) != buried.rank);
    }
    holds &= all_lie_under(&|card| lock.suits.0.contains(&card), &lock.suits.1);
    holds &= now.stock().iter().all(|card| !lock.suits.0.contains(card));
    holds &= now.columns().iter().all(|column| column.cards.iter().any(|&card| lock.floors.contains(&rank(card))));
    for late @ &Late { column, depth, .. } in &lock.late {
        let cards = &now.columns()[column].cards;
        let is_place_open = now.columns().iter().filter_map(|it| it.top()).any(|top| rank(top) == rank(late.card) + 1);
        let is_at_start = start.columns()[column].cards.get(depth) == Some(&late.card);
        let is_dealt = start.stock().iter().skip(column).step_by(width).any(|&card| card == late.card);
        holds &= (is_at_start && cards[depth] == late.card) || is_dealt;
        holds &= !(is_place_open && cards.len() == depth + 1 && cards[depth] == late.card && !is_dealt);
        if let Some((row, cover)) = late.cover {
            holds &= start.stock()[(row - 1) * width + column] == cover;
            let lid = cards.iter().position(|&card| card == late.card);
            holds &= stage < row || lid.is_some_and(|lid| cards[lid + 1..].contains(&cover));
        }
    }
    assert!(holds, "{lock}\n{start}{now}");
}

#[test]
fn every_clause_is_true_of_every_position_that_play_can_reach() {
    let mut unused = vec![
        "reached: each lies under",
        "before row",
        "after row",
        "between rows",
        "in the stock or under",
        "no suit can be completed",
        "buries it",
        "never in reach",
    ];
    for start in decks(6000).map(deck) {
        let Some(lock) = lock(&start) else { continue };
        let Some((positions, wins)) = game_graph(&start) else { continue };
        assert!(!wins[0], "{lock}\n{start}");
        positions.iter().for_each(|now| assert_true(&lock, &start, now));
        unused.retain(|phrase| !lock.to_string().contains(phrase));
    }
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn every_clause_stays_true_in_random_play_at_full_size() {
    let deals = ["pysol:1748", "pysol:14934", "247869", "445659", "1053713", "1097909"];
    for (deal, mut random) in deals.into_iter().flat_map(|deal| (0..5).map(move |seed| (deal, Random::new(seed)))) {
        let start = deal.parse::<DealId>().unwrap().deal(Rules::new(Game::Spider)).unwrap();
        let (lock, mut now) = (lock(&start).unwrap(), start.clone());
        for _ in 0..100 {
            assert_true(&lock, &start, &now);
            let moves = now.legal_moves();
            moves.get(random.below(moves.len())).into_iter().for_each(|&played| now.play(played).unwrap());
        }
    }
}
