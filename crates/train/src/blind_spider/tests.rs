use winnable_core::DealId;
use winnable_engines::players::hidden_slots;
use winnable_engines::spider::blind::network::features::FeatureRows;
use winnable_engines::spider::blind::network::{Parameters, chance};
use winnable_engines::spider::blind::{BlindBeam, NETWORKS, Sight};

use super::checkpoint::SavedCourse;
use super::course::Course;
use super::gradient::{add_gradients, chances};
use super::learner::Learner;
use super::record::Example;

/// An opening, and the chance that the player's integers give it.
fn opening(number: u64) -> (Example, f32) {
    let position = DealId::from(number).deal("spider".parse().unwrap()).unwrap();
    let (deal, sight) = Sight::of(&position, &hidden_slots(&position)).unwrap();
    let value = BlindBeam::new(&deal, NETWORKS[0].network(), sight).glance(&sight);
    (Example { features: FeatureRows::of(&sight, &deal), is_before_row: false }, chance(value))
}

#[test]
fn the_trainer_and_the_player_run_the_same_network() {
    let weights = Parameters::read(NETWORKS[0].file).unwrap();
    assert_eq!(weights.file(), NETWORKS[0].file);
    for (example, in_integers) in (1..=20).map(opening) {
        let in_floats = chances(&weights, &[example], &[true])[0];
        assert!((in_floats - in_integers).abs() < 0.003, "{in_floats} and {in_integers}");
    }
}

#[test]
fn the_gradient_foretells_what_a_small_step_does_to_the_loss() {
    let (mut weights, mut gradient) =
        (Parameters::read(NETWORKS[0].file).unwrap(), bytemuck::zeroed_box::<Parameters<f32>>());
    let examples = [opening(1).0];
    let loss = |weights: &Parameters<f32>| -chances(weights, &examples, &[true])[0].ln();
    add_gradients(&weights, &[(&examples[0], 1.0)], &mut gradient);
    let (before, drop) = (loss(&weights), 0.002);
    let step = drop / gradient.all().iter().map(|slope| slope * slope).sum::<f32>();
    weights.all_mut().iter_mut().zip(gradient.all()).for_each(|(weight, slope)| *weight -= step * slope);
    assert!(((before - loss(&weights)) / drop - 1.0).abs() < 0.05, "{before} and {}", loss(&weights));
}

#[test]
fn a_run_that_was_stopped_goes_on_with_its_weights_and_its_games() {
    let folder = std::env::temp_dir().join(format!("winnable-train-{}", std::process::id()));
    let rules = vec!["spider ranks=4 columns=4 decks=1 suits=2".parse().unwrap()];
    let (checkpoint, mut course) = (SavedCourse(folder.clone()), Course { rules, games: 200, rate: 0.001, width: 1 });
    let mut learner = Learner::from_nothing();
    course.run(&mut learner, &checkpoint).unwrap();
    let mut resumed = checkpoint.learner().unwrap().unwrap();
    assert!(resumed.steps > 0 && bytemuck::bytes_of(&*resumed) == bytemuck::bytes_of(&*learner));
    course.games = 210;
    course.run(&mut resumed, &checkpoint).unwrap();
    assert_eq!((resumed.games, checkpoint.games().unwrap().len()), (210, 210));
    std::fs::remove_dir_all(folder).unwrap();
}
