//! What is wrong with a file, with the flags that would help.

use winnable::ReadError;
use winnable::formats::{BadMove, MovesError, ReadRemedy, Unreadable};

pub fn error(error: &ReadError) -> String {
    let cause = match &*error.cause {
        Unreadable::OtherGame { stated, asked } => format!("the file is a deal of {stated}, but --game says {asked}"),
        Unreadable::OtherRule { key, stated, asked } => {
            format!("the file has {key}={stated}, but --rule says {key}={asked}")
        }
        cause => cause.to_string(),
    };
    error.worded(cause, error.remedy.as_ref().map(remedy))
}

fn remedy(remedy: &ReadRemedy) -> String {
    let either = |flags: Vec<String>| flags.join(" or ");
    match remedy {
        ReadRemedy::NameGame(games) if games.len() > 2 => {
            format!("pass --game with one of {}", games.iter().map(|game| game.name()).collect::<Vec<_>>().join(", "))
        }
        ReadRemedy::NameGame(games) => {
            format!("pass {}", either(games.iter().map(|it| format!("--game {it}")).collect()))
        }
        ReadRemedy::SetRule { when, key, values } => {
            format!("if {when}, pass {}", either(values.iter().map(|value| format!("--rule {key}={value}")).collect()))
        }
        ReadRemedy::MoreMemory => "raise --memory".to_owned(),
        other => other.to_string(),
    }
}

pub fn moves_error(error: &MovesError) -> String {
    match error.cause {
        BadMove::NotAResult => "this is not a result, such as `winnable solve --json` prints".to_owned(),
        _ => error.to_string(),
    }
}
