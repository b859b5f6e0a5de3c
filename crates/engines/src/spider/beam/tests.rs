use super::expansion::PARENTS_PER_THREAD;
use super::level::{Beam, Stage};
use super::plan::BeamPlan;
use crate::spider::evaluation::Evaluation;
use crate::spider::evaluation::weights::WeightSet;
use crate::spider::packed::setup::Setup;
use crate::spider::packed::tableau::Tableau;
use crate::testing::with_budget;
use winnable_core::formats::DealId;

/// The beam scores moves without making them. This holds that to the evaluation of the real board.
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
        let plan = BeamPlan { noise: 0, bias: 0, ..BeamPlan::winning(&deal, 4, 0, [0, 14, 60][number as usize % 3]) };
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

#[test]
fn threads_that_share_its_levels_do_not_change_an_attempt() {
    let deal = Setup::new(&DealId::from(1).deal("simple-simon".parse().unwrap()).unwrap()).unwrap();
    let (table, width) = (WeightSet::for_winning(&deal), 4 * PARENTS_PER_THREAD);
    let evaluation = Evaluation::new(&deal, table.weights());
    let plan = BeamPlan {
        par: None,
        same_change: 255,
        same_dig: 255,
        most_moves: 24,
        ..BeamPlan::winning(&deal, width, 0, 0)
    };
    let [alone, on_two, on_four] = [1, 2, 4].map(|threads| {
        with_budget(threads, 1 << 30, |budget| {
            let mut beam = <Beam>::new(&deal, &evaluation);
            (beam.lender, beam.history) = (Some(budget), Some(Vec::new()));
            beam.attempt(&Tableau::new(&deal), &[], &plan, &mut 0).unwrap();
            let levels = beam.history.iter().flatten().flat_map(|stage| stage.each_level());
            assert!(levels.filter(|level| level.len() == width).count() > 3);
            beam.trail
        })
    });
    assert!(alone == on_two && alone == on_four);
}

#[test]
fn a_level_narrows_from_par_down_to_an_eighth() {
    let deal = Setup::new(&DealId::from(1).deal("spider".parse().unwrap()).unwrap()).unwrap();
    let plan = BeamPlan { par: Some(8_000), ..BeamPlan::winning(&deal, 16, 0, 0) };
    let costs = [-(1 << 29) - 5_000, 0, 4_500, 4_501, 6_000, 7_999, 8_000, 50_000];
    assert_eq!(costs.map(|cost| plan.width_at(cost)), [2, 2, 2, 3, 8, 16, 16, 16]);
}

/// Under a window, positions enter a stage at the level of their own number of moves, and some levels have none.
#[test]
fn positions_still_enter_a_stage_after_an_empty_level() {
    let mut gaps = 0;
    for number in 1..=60 {
        let deal = Setup::new(&DealId::from(number).deal("spiderette".parse().unwrap()).unwrap()).unwrap();
        let evaluation = Evaluation::new(&deal, WeightSet::Short.weights());
        let mut beam = <Beam>::new(&deal, &evaluation);
        beam.history = Some(Vec::new());
        beam.attempt(&Tableau::new(&deal), &[], &BeamPlan::to_shorten(2, usize::MAX, 0), &mut 0).unwrap();
        let has_gap = |stage: &&Stage<'_>| {
            stage.each_level().skip_while(|level| !level.is_empty()).any(|level| !level.is_empty())
        };
        gaps += beam.history.iter().flatten().filter(has_gap).count();
    }
    assert!(gaps > 0);
}
