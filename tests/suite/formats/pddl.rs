//! The planning competition's problems.

use super::{assert_reads_as, assert_refused};

const PROBLEM: &str = include_str!("../../data/problem.pddl");

#[test]
fn a_problem_is_read_however_it_is_laid_out() {
    let deal = "game: spider\nrules: suits=2 discard=manual ranks=3 columns=2\nstock: AH AS\n1: 3S 2H\n2: 3H 2S";
    for text in [PROBLEM.to_owned(), PROBLEM.to_uppercase(), PROBLEM.replace(" card-", "\r\n\tcard-")] {
        assert_reads_as(text, "", &deal.parse().unwrap());
    }
}

#[test]
fn a_problem_that_is_not_spider_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("(:domain spider)", "(:domain freecell)", "no problem of the domain spider"),
        ("discard))))", "discard)", "cut short"),
        ("(IS-ACE card-d0-s0-v0)", "(IS-ACE card-d0-s0-v1)", "line 20"),
        ("(CAN-BE-PLACED-ON card-d0-s0-v0 card-d0-s1-v1)", "", "8 such facts, not 7"),
        ("(on card-d0-s1-v2 discard)", "", "all 6 cards"),
        ("(on card-d0-s1-v2 pile-1)", "(on card-d0-s1-v2 pile-0)", "two cards lie on this"),
        ("(TO-DEAL card-d0-s0-v0 pile-1 deal-0 deal-0)", "", "no card for pile-1"),
    ] {
        assert_refused(PROBLEM.replace(old, new), "", cause);
    }
}
