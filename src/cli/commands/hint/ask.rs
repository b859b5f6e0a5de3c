//! `winnable hint --ask`: the dialogue with a player who can undo.

use winnable::session::Session;
use winnable::{Options, Played};

use super::Args;
use crate::cli::args::NamedDeal;
use crate::cli::dialogue::{Dialogue, Notebook, Voice};
use crate::cli::exit::{Exit, Failure};
use crate::cli::show::board;
use crate::cli::system::terminal::Safe;

pub fn run(args: &Args, source: &NamedDeal, played: Played, options: &Options) -> Result<Exit, Failure> {
    let mut session = Session::new(played, true);
    let mut notebook = match &args.source.file {
        Some(file) if session.unseen() > 0 || args.resume || args.save.is_some() => {
            Some(Notebook::choose(source, file, &args.source.game, args.save.as_deref())?)
        }
        _ => None,
    };
    if let Some(notebook) = &mut notebook {
        if args.resume {
            notebook.resume(&mut session)?;
        }
        if args.source.file.as_ref() != Some(&notebook.path) {
            // A folder that cannot be written to shows now, and not after the first answer.
            notebook.save(&session)?;
        }
    }
    let voice = Voice { is_json: args.json };
    voice.say(None, |out| {
        board::write_with_heading(out, source, session.game().reached(), &[])?;
        notebook.iter().try_for_each(|notebook| {
            writeln!(out, "Each answer is saved in {}. Type help at any question.\n", Safe(notebook.path.display()))
        })
    })?;
    let is_limited = args.search.time_limit.is_some() || args.search.node_limit.is_some();
    let mut dialogue = Dialogue { voice: &voice, options, notebook, is_limited, is_resumed: args.resume };
    dialogue.run(session, false).map(|_| Exit::Done)
}
