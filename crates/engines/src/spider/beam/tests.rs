//! The beam scores moves without making them. These hold that to the evaluation of the real board.

use super::level::Beam;
use super::plan::BeamPlan;
use crate::spider::evaluation::Evaluation;
use crate::spider::evaluation::weights::WeightSet;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::tableau::Tableau;
use winnable_core::formats::DealId;

#[test]
fn a_position_costs_what_its_board_does() {
    let (mut positions, mut foreseen) = (0, 0);
    for (number, rules) in
        (1..).zip(["spider", "spider suits=1", "spiderette", "simple-simon runs-onto=suit"].repeat(3))
    {
        let deal = Setup::new(&DealId::from(number).deal(rules.parse().unwrap()).unwrap()).unwrap();
        let table = WeightSet::for_winning(&deal);
        let (evaluation, start) = (Evaluation::new(&deal, table.weights()), Tableau::new(&deal));
        let mut beam = <Beam>::new(&deal, &evaluation);
        beam.history = Some(Vec::new());
        let plan = BeamPlan { noise: 0, bias: 0, ..BeamPlan::winning(table, 4, 0, [0, 8, 60][number as usize % 3]) };
        beam.attempt(&start, &[], &plan, &mut 0).unwrap();
        for stage in beam.history.iter().flatten() {
            for node in stage.nodes.iter().filter(|node| node.cards > 0) {
                let board = beam.line_to(node.trail).into_iter().fold(start, |board, step| {
                    assert!(board.allows(step, &deal), "{rules} {number}");
                    board.after(step, &deal)
                });
                let mut assessed = *node;
                assessed.assess(&stage.piles, deal.columns);
                assert_eq!(
                    (assessed.cost, node.cards),
                    (evaluation.score(&board, &deal), board.cards),
                    "{rules} {number}"
                );
                assert_eq!(
                    (node.columns_cost, node.open, node.wanted),
                    (assessed.columns_cost, assessed.open, assessed.wanted)
                );
                (positions, foreseen) = (positions + 1, foreseen + u32::from(node.cost == assessed.cost));
            }
        }
    }
    // A mark that only the two columns of a move have is wrongly taken to stay.
    assert!(positions > 3_000 && foreseen * 10 > positions * 9, "{foreseen} of {positions}");
}
