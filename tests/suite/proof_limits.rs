//! No proof, however it was made, takes `verify` past its limits or makes it repeat a false count.

use std::fs;
use std::time::Duration;

use winnable::proof::{FileError, Proof, ProofFile, Unchecked, prove, verify};
use winnable::{DealId, Game, Limit, Options, Position, Rules, solve};
use winnable_check::Evidence;
use winnable_check::piles::Lemma;

use crate::run::{Ran, Scratch, run};

const MANY: usize = 300_000;

/// A stored proof, such as `1/positions`, with its deal and the path of that.
fn stored(name: &str) -> (Evidence, Position, String) {
    let path = format!("{}/tests/version-{}", env!("CARGO_MANIFEST_DIR"), name.replace('/', "/proofs/"));
    let file = ProofFile::from_bytes(&fs::read(format!("{path}.proof")).unwrap()).unwrap();
    (file.proof.0, fs::read_to_string(format!("{path}.txt")).unwrap().parse().unwrap(), path + ".txt")
}

fn verify_altered(name: &str, flags: &str, alter: impl FnOnce(&mut Evidence)) -> Ran {
    let ((mut evidence, position, deal), scratch) = (stored(name), Scratch::new());
    alter(&mut evidence);
    let proof = scratch.write("proof", ProofFile::new(&position, Proof(evidence)).to_bytes());
    run(&format!("verify {deal} {proof} {flags}"))
}

#[test]
fn the_count_is_the_one_that_the_check_found() {
    for name in ["1/positions", "2/any-arrangement", "2/exhaustion"] {
        let raised = verify_altered(name, "", |evidence| match evidence {
            Evidence::ClosedSet(set) => set.keys = set.keys.repeat(3),
            Evidence::AnyArrangement { states } | Evidence::Exhaustion { states } => *states += 1_000_000,
            other => panic!("{other:?}"),
        });
        assert_eq!(raised.exits(0).stdout, verify_altered(name, "", |_| ()).stdout);
    }
}

#[test]
fn every_list_of_a_proof_is_paid_for_before_it_is_read() {
    let [(Evidence::ClosedSet(set), position, _), (Evidence::Nogoods(nogoods), ..), (Evidence::Win(moves), ..)] =
        ["1/positions", "1/dead-ends", "1/win"].map(stored)
    else {
        panic!("the stored proofs are of these kinds")
    };
    let (mut sets, mut long) = (vec![set; 5], nogoods[0].clone());
    sets[0].columns = vec![Vec::new(); MANY];
    sets[1].columns = vec![vec![0; MANY]];
    sets[2].keys = vec![0; MANY];
    sets[3].lemmas = (0..MANY / 10).map(|number| (number, Lemma::Blocked(Vec::new()))).collect();
    sets[4].lemmas = [(0, Lemma::Blocked(vec![0; MANY]))].into();
    long.witnesses = vec![None; MANY];
    let others = [Evidence::Nogoods(vec![long]), Evidence::Win(vec![moves[0].clone(); MANY / 3])];
    for evidence in sets.into_iter().map(Evidence::ClosedSet).chain(others) {
        let file = ProofFile::new(&position, Proof(evidence));
        let bytes = file.to_bytes();
        assert!(bytes.len() < 2 * MANY);
        assert_eq!(ProofFile::from_bytes_within(&bytes, 4 * MANY).err(), Some(FileError::OutOfMemory));
        assert!(ProofFile::from_bytes_within(&bytes, 32 * MANY) == Ok(file));
    }
}

#[test]
fn a_proof_that_would_not_fit_is_refused_and_one_whose_check_would_not_is_stopped() {
    let pad = |columns: usize| {
        move |evidence: &mut Evidence| match evidence {
            Evidence::ClosedSet(set) => set.columns.extend(vec![vec![0]; columns]),
            other => panic!("{other:?}"),
        }
    };
    verify_altered("1/positions", "--memory 16MiB", pad(MANY))
        .refuses("too large for the memory limit; raise --memory");
    verify_altered("1/positions", "--memory 16MiB", pad(MANY / 2)).exits(1).prints("memory limit was reached; raise");
}

#[test]
fn every_kind_of_check_stops_at_each_limit() {
    let (won, options) = (DealId::from(2).deal(Rules::new(Game::CreepyCrawly)).unwrap(), Options::default());
    let win = prove(&won, &solve(&won, &options).unwrap(), &options, u64::MAX).unwrap();
    let losses = ["1/positions", "1/dead-ends", "1/lessons-two-piles", "2/any-arrangement"].map(stored);
    for (mut evidence, position, name) in losses.into_iter().chain([(win.0, won, "a win".to_owned())]) {
        // A short check ends before its first look at the clock.
        if let Evidence::Nogoods(nogoods) = &mut evidence {
            nogoods.extend(vec![nogoods.last().unwrap().clone(); 100]);
        }
        let file = ProofFile::new(&position, Proof(evidence));
        for (options, limit) in [
            (Options { memory: 100, ..Options::default() }, Limit::Memory),
            (Options { time_limit: Some(Duration::ZERO), ..Options::default() }, Limit::Time),
        ] {
            assert_eq!(verify(&file, &position, &options), Err(Unchecked::Stopped(limit)), "{name}");
        }
    }
}
