//! A fault here seldom changes a verdict, so these look at the states themselves.

use std::collections::HashSet;

use super::moves::has_matching;
use super::*;
use crate::spider::{ByRank, rank};
use winnable_core::cards::Suit;
use winnable_core::random::Random;
use winnable_core::rules::Game;
use winnable_testing::{decks, rules, scattered};

/// The rows dealt, the open cards of each rank and, while stock is left, which columns are empty.
type Outline = (usize, ByRank<u8>, Vec<usize>);

#[test]
fn some_state_has_the_outline_of_each_position_in_random_play_short_of_a_dead_end() {
    let mut positions = 0;
    for mut random in decks(300).map(Random::new) {
        let (ranks, columns) = (4 + random.below(4), 4 + random.below(3));
        let settings: [(&str, &dyn ToString); 4] = [
            ("ranks", &ranks),
            ("columns", &columns),
            ("deal-on-empty", &["no", "yes"][random.below(2)]),
            ("discard", &["auto", "manual"][random.below(2)]),
        ];
        let suits = [0; 4].map(|_| Suit::ALL[random.below(4)]);
        let start = scattered(rules(Game::Spider, &settings), &suits, 1 + random.below(3 * columns), &mut random);

        let (mut fixed_point, mut outlines) = (FixedPoint::new(&start).unwrap(), HashSet::<Outline>::new());
        let end = (0..3000).find_map(|_| {
            let FixedPoint { deal, found, .. } = &fixed_point;
            outlines.extend(found.iter().map(|state| {
                let empty = deal.empty_columns(state).filter(|_| !deal.is_dealt(&state.key));
                (state.key.rows_dealt.into(), state.key.open, empty.collect())
            }));
            fixed_point.step()
        });
        // Where it stopped short, the rows before are complete.
        let rows_done = match (end, fixed_point.layers.keys().next()) {
            (Some(true), _) | (_, None) => usize::MAX,
            (_, Some(&(row, _))) => row.into(),
        };
        for _ in 0..20 {
            let (mut now, mut is_missing) = (start.clone(), false);
            for _ in 0..40 {
                let (rows, mut open) = ((start.stock().len() - now.stock().len()).div_ceil(columns), ByRank::default());
                now.columns().iter().filter_map(|column| column.top()).for_each(|top| open[rank(top)] += 1);
                let empty = (0..columns).filter(|&it| now.columns()[it].cards.is_empty() && !now.stock().is_empty());
                if rows >= rows_done {
                    break;
                }
                is_missing |= !outlines.contains(&(rows, open, empty.collect()));
                // Only a line that is past the last row, and never again empties a column, can have passed a dead end.
                let has_space = now.columns().iter().any(|column| column.cards.is_empty());
                assert!(!is_missing || now.stock().is_empty() && !has_space, "{start}{now}");
                positions += u32::from(!is_missing);
                let moves = now.legal_moves();
                let Some(&played) = moves.get(random.below(moves.len())) else { break };
                now.play(played).unwrap();
            }
        }
    }
    assert!(positions > 10_000, "{positions}");
}

#[test]
fn a_matching_is_found_just_when_halls_condition_holds() {
    for mut random in decks(2000).map(Random::new) {
        let ranks_of: Vec<u16> = (0..random.below(7)).map(|_| (random.below(32) << 1) as u16).collect();
        let supply: ByRank<u8> = std::array::from_fn(|_| random.below(3) as u8);
        let holds = (0..64).all(|ranks: u16| {
            let supplied: u8 = (0..6).filter(|rank| ranks >> rank & 1 == 1).map(|rank| supply[rank]).sum();
            ranks_of.iter().filter(|&&own| own & !ranks == 0).count() <= supplied.into()
        });
        assert_eq!(has_matching(&ranks_of, &supply), holds, "{ranks_of:?} {supply:?}");
    }
}

#[test]
fn a_join_keeps_facts_about_buried_cards_and_reports_them_once() {
    let (mut own, mut other) = (Facts::default(), Facts::default());
    (own.buried[4][13], own.landed_on[4][13]) = (1, 1);
    other.buried[4][13] = 2;
    assert!(own.join(&other) && !own.join(&other));
    other.landed_on[4][13] = 4;
    assert!(own.join(&other) && !own.join(&other));
    assert_eq!((own.buried[4][13], own.landed_on[4][13]), (3, 5));
}
