//! DIMACS: formulas as SAT solvers read them, and assignments as they print them.

use super::{ReadError, encoding};
use crate::reductions::Formula;

const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

/// Reads a formula. Clauses may share or span lines, the last may lack its `0`, and a line with `%` ends the file.
pub fn read_formula(bytes: &[u8]) -> Result<Formula, ReadError> {
    let text = encoding::decode(bytes)?;
    let mut lines = content(encoding::unfenced(&text));
    let (header_line, header) = lines.next().ok_or_else(|| ReadError::new(format!("there is no {HEADER} line")))?;
    let (variables, promised) = read_header(&header).map_err(|error| error.at(header_line))?;
    let (mut clauses, mut clause) = (Vec::new(), Vec::new());
    for (line, words) in lines {
        for word in words {
            if clauses.len() == promised {
                let cause = format!("the formula goes on past the {promised} clauses that line {header_line} gives");
                return Err(ReadError::about(word, cause).at(line));
            }
            match read_literal(word, variables).map_err(|error| error.at(line))? {
                0 => clauses.push(std::mem::take(&mut clause)),
                literal => clause.push(literal),
            }
        }
    }
    clauses.extend((!clause.is_empty()).then_some(clause));
    if clauses.len() < promised {
        let cause = format!("this gives {promised} clauses, but the file has {}; each ends in 0", clauses.len());
        return Err(ReadError::new(cause).at(header_line));
    }
    Formula::new(variables, clauses).map_err(|error| ReadError::new(error).at(header_line))
}

/// Reads a list of true literals, bare or as a SAT solver prints it. A variable that is left out is false.
pub fn read_assignment(bytes: &[u8], variables: usize) -> Result<Vec<bool>, ReadError> {
    let text = encoding::decode(bytes)?;
    let (mut values, mut started, mut ended) = (vec![None; variables], false, false);
    for (line, words) in content(encoding::unfenced(&text)) {
        for word in words {
            let refuse = |cause: &str| Err(ReadError::about(word, cause).at(line));
            match word.to_ascii_lowercase().as_str() {
                "s" | "v" | "sat" | "satisfiable" => continue,
                "unsat" | "unsatisfiable" | "unknown" | "indet" => return refuse("the solver found no assignment"),
                _ if ended => return refuse("this comes after the closing 0; list the true literals, as in 1 -2 3 0"),
                _ => started = true,
            }
            match read_literal(word, variables).map_err(|error| error.at(line))? {
                0 => ended = true,
                literal => {
                    if values[literal.unsigned_abs() as usize - 1].replace(literal > 0) == Some(literal < 0) {
                        return refuse("this variable already has the other value");
                    }
                }
            }
        }
    }
    if !started {
        return Err(ReadError::new("there is no assignment; list the true literals, as in 1 -2 3 0"));
    }
    Ok(values.into_iter().map(|value| value == Some(true)).collect())
}

/// An assignment as a SAT solver prints it.
pub fn write_assignment(assignment: &[bool]) -> String {
    let literal = |(variable, &value): (i32, &bool)| format!(" {}", if value { variable } else { -variable });
    format!("s SATISFIABLE\nv{} 0\n", (1..).zip(assignment).map(literal).collect::<String>())
}

/// The number and the words of each line that has any outside a comment.
fn content(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let lines = (1..).zip(text.lines().map(str::trim_start)).take_while(|(_, line)| !line.starts_with('%'));
    lines.filter(|(_, line)| !line.starts_with(['c', 'C'])).filter_map(|(number, line)| {
        let words = line.split_whitespace().take_while(|word| *word != "c" && !word.starts_with('#'));
        Some((number, words.collect::<Vec<_>>())).filter(|(_, words)| !words.is_empty())
    })
}

fn read_header(words: &[&str]) -> Result<(usize, usize), ReadError> {
    let count = |word: &str| word.parse::<usize>().map_err(|_| ReadError::about(word, "this is not a count"));
    match *words {
        [p, cnf, variables, clauses] if p.eq_ignore_ascii_case("p") && cnf.eq_ignore_ascii_case("cnf") => {
            Ok((count(variables)?, count(clauses)?))
        }
        _ => Err(ReadError::about(&words.join(" "), format!("a formula in DIMACS starts with {HEADER}"))),
    }
}

/// 0 ends a list.
fn read_literal(word: &str, variables: usize) -> Result<i32, ReadError> {
    let literal: i32 = word.parse().map_err(|_| ReadError::about(word, "this is not a literal, such as 3 or -3"))?;
    if literal.unsigned_abs() as usize > variables {
        return Err(ReadError::about(word, format!("the formula's header gives only {variables} variables")));
    }
    Ok(literal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_reads_the_same_however_it_is_laid_out() {
        let clean = Formula::new(4, vec![vec![1, -2, 3], vec![-1]]).unwrap();
        for text in [
            "p cnf 4 2\n1 -2 3 0\n-1 0\n",
            "c made by hand\nc\np  cnf  4  2 \n 1 -2\ncomment\n3 0 -1",
            "\u{FEFF}p cnf 4 2\r\n+1\t\u{2212}2 3 0 c the first\r\n\r\n-1 0\r\n%\r\n0\r\n",
        ] {
            assert_eq!(read_formula(text.as_bytes()).as_ref(), Ok(&clean), "{text}");
        }
        assert_eq!(read_formula(b"p cnf 0 1\n0\n").unwrap().clauses(), [Vec::<i32>::new()]);
    }

    #[test]
    fn a_bad_formula_is_refused_with_its_line_and_cause() {
        for (text, line, cause) in [
            ("c nothing\n", None, "there is no `p cnf"),
            ("1 2 0\n", Some(1), "starts with `p cnf"),
            ("p wcnf 2 1\n", Some(1), "starts with `p cnf"),
            ("p cnf -2 1\n", Some(1), "not a count"),
            ("p cnf 99999999999 0\n", Some(1), "at most"),
            ("c\np cnf 2 2\n1 2\n-1 0\n", Some(2), "the file has 1"),
            ("p cnf 2 1\n1 0\n2 0\n", Some(3), "goes on past"),
            ("p cnf 2 1\n1 x 0\n", Some(2), "not a literal"),
            ("p cnf 2 1\n1 -2147483648 0\n", Some(2), "only 2 variables"),
        ] {
            let error = read_formula(text.as_bytes()).unwrap_err();
            assert!(error.line == line && error.cause.to_string().contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn assignments_are_read_as_solvers_print_them() {
        let values = [true, false, true];
        for text in ["1 3", "SAT\n1 -2 3 0\n", "c time\ns SATISFIABLE\nv 1 -2\nv 3\nv 0\n", &write_assignment(&values)]
        {
            assert_eq!(read_assignment(text.as_bytes(), 3).unwrap(), values, "{text}");
        }
        for text in ["", "s UNSATISFIABLE", "1 -1 0", "1 0 1", "4 0"] {
            assert!(read_assignment(text.as_bytes(), 3).is_err(), "{text}");
        }
    }
}
