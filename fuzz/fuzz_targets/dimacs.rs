//! Formulas and assignments.

#![no_main]

use winnable::formats::dimacs::{read_assignment, read_formula, write_assignment};
use winnable_fuzz::check_error;

const VARIABLES: usize = 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(formula) = read_formula(bytes).inspect_err(check_error) {
        let mut text = format!("p cnf {} {}\n", formula.variables(), formula.clauses().len());
        for clause in formula.clauses() {
            text.extend(clause.iter().chain(&[0]).map(|literal| format!("{literal} ")));
        }
        assert_eq!(read_formula(text.as_bytes()), Ok(formula));
    }
    if let Ok(values) = read_assignment(bytes, VARIABLES).inspect_err(check_error) {
        assert_eq!(read_assignment(write_assignment(&values).as_bytes(), VARIABLES), Ok(values));
    }
});
