use winnable_core::moves::Move;
use winnable_core::position::{Deal, Position, unchecked};
use winnable_core::{DealId, Rules};

use super::compound::compounds;
use super::{BuiltIn, NETWORKS, Sight, Thought, lines};
use crate::players::hidden_slots;
use crate::spider::packed::step::Step;

fn best_line(deal: &Deal, thought: Thought) -> Vec<Move> {
    lines(deal, BuiltIn::of(deal.rules()).network(), thought, 1, 0).unwrap().remove(0).moves
}

/// The positions of a game of the hasty player's, at each card that shows.
pub(super) fn positions(rules: &str, number: u64) -> impl Iterator<Item = Position> {
    let next = |position: &Position| {
        let (deal, mut next) = (unchecked::with_unseen(hidden_slots(position), position.clone()), position.clone());
        let thought = Thought { width: 2, two_suit_width: 2, ..Thought::HASTY };
        let line = lines(&deal, BuiltIn::of(deal.rules()).network(), thought, 1, 0)?.pop()?;
        line.moves.into_iter().for_each(|planned| next.play(planned).unwrap());
        (!next.is_won()).then_some(next)
    };
    std::iter::successors(DealId::from(number).deal(rules.parse().unwrap()).ok(), next)
}

#[test]
fn a_compound_move_is_legal_by_the_plain_rules_and_changes_two_columns() {
    let mut longest = 0;
    for (rules, number) in
        [("spider", 1), ("spider suits=2", 2), ("spider suits=2 runs-onto=suit", 3), ("spiderette", 4)]
    {
        for position in positions(rules, number) {
            let ((deal, sight), mut found) = (Sight::of(&position, &[]).unwrap(), Vec::new());
            compounds(&sight.board, &deal, true, &mut found);
            for compound in found {
                let (mut plain, mut steps) = (position.clone(), Vec::<Step>::new());
                let Some(board) = compound.play(&sight.board, &deal, |step| steps.push(step)) else { continue };
                steps.iter().for_each(|step| plain.play(step.to_move(&deal)).unwrap());
                let changed = position.columns().iter().zip(plain.columns()).filter(|(old, new)| old != new);
                assert_eq!(changed.count(), 2, "{compound:?} in\n{position}");
                assert_eq!(usize::from(board.cards) + plain.stock().len(), plain.cards_left());
                longest = longest.max(steps.len());
            }
        }
    }
    assert!(longest >= 7, "{longest}");
}

#[test]
fn a_mixed_sequence_is_carried_through_the_empty_columns_in_the_fewest_moves() {
    let position: Position = "game: spider\nrules: ranks=4 columns=5 decks=1\ndiscarded: D\n\
        stock: 4H 3H 2S 2C AS AH 4C\n1: 3C 3S 2H AC\n2: 4S\n3:\n4:\n5:"
        .parse()
        .unwrap();
    let ((deal, sight), mut found) = (Sight::of(&position, &[]).unwrap(), Vec::new());
    compounds(&sight.board, &deal, false, &mut found);
    let to_the_four = |compound: super::compound::Compound| {
        let mut moves = 0;
        let board = compound.play(&sight.board, &deal, |_| moves += 1)?;
        (board.columns[1] != sight.board.columns[1]).then_some(moves)
    };
    assert_eq!(found.into_iter().filter_map(to_the_four).collect::<Vec<_>>(), [5]);
}

#[test]
fn the_line_does_not_depend_on_where_the_unseen_cards_lie() {
    let thought = Thought { width: 2, look_ahead: 2, ..Thought::HASTY };
    for position in positions("spiderette suits=2", 1).step_by(2) {
        // The planner is handed the true cards here, in two orders, as it never is in play.
        let (slots, network) = (hidden_slots(&position), BuiltIn::of(position.rules()).network());
        let Deal::Partial(partial) = unchecked::with_unseen(slots.clone(), position) else { break };
        let searched = |arrangement: Position| {
            let (deal, sight) = Sight::of(&arrangement, &slots).unwrap();
            let mut beam = super::BlindBeam::new(&deal, network, sight);
            let best = beam.search(&sight, thought)?;
            let best = super::LookAhead::new(&deal, network, sight, 0).reconsider(&beam, best, thought);
            Some((beam.steps(best), best.value))
        };
        let mut arrangements = partial.samples(1).map(searched);
        assert_eq!(arrangements.next(), arrangements.next());
    }
}

#[test]
fn a_line_goes_on_through_a_face_down_card_that_is_known() {
    let text =
        "game: spider\nrules: ranks=4 columns=3 decks=1 suits=1\ndiscarded: S S\n1: ?? ?? <2S> AS\n2: 4S 3S 2S\n3: 3S";
    let mut deal: Deal = text.parse().unwrap();
    let line = best_line(&deal, Thought::HASTY);
    let shown: Vec<bool> = line.iter().map(|&planned| deal.play(planned).is_err()).collect();
    assert!(shown.len() > 1 && shown.iter().position(|&shows| shows) == Some(line.len() - 1), "{line:?}");
}

#[test]
fn each_network_plays_the_rules_that_it_learnt() {
    let name = |rules: &str| BuiltIn::of(&rules.parse::<Rules>().unwrap()).name;
    for network in &NETWORKS {
        network.network();
        assert!(network.rules.iter().all(|rules| name(rules) == network.name));
    }
    assert_eq!([name("spider discard=manual suits=2"), name("mrs-mop")], ["fewer-suits", "others"]);
    assert!(NETWORKS.iter().map(|network| network.file.len()).sum::<usize>() < 5_000_000);
}
