//! What is stored of a session. The moves and the advice are checked when it is read.

use serde::{Deserialize, Serialize};

use super::{Route, Session};
use crate::{Deal, Move, Played, Slot};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SessionRecord {
    deal: Deal,
    moves: Vec<Move>,
    #[serde(default)]
    can_undo: bool,
    #[serde(default)]
    named: Vec<Slot>,
    route: Option<Route>,
}

impl From<Session> for SessionRecord {
    fn from(session: Session) -> SessionRecord {
        let (deal, moves) = (session.game.start().clone(), session.moves());
        SessionRecord { deal, moves, can_undo: session.can_undo, named: session.named, route: session.route }
    }
}

impl TryFrom<SessionRecord> for Session {
    type Error = String;

    fn try_from(SessionRecord { deal, moves, can_undo, named, route }: SessionRecord) -> Result<Session, String> {
        let mut session = Session::new(Played::new(deal), can_undo);
        let start = session.game.start().clone();
        let route = route.filter(|route| session.replay(start.clone(), &route.moves) == route.moves.len());
        let legal = session.replay(start, &moves);
        match moves.get(legal) {
            Some(made) => Err(format!("move {} ({made}) cannot be made", legal + 1)),
            None => Ok(Session { named, route, ..session }),
        }
    }
}
