//! The game session, as a library user has it.

use winnable::session::{Next, NotRenamed, Session};
use winnable::{Card, Deal, DealId, Move, Options, Played, Position, Slot};

fn options() -> Options {
    Options { threads: 1, time_limit: None, ..Options::default() }
}

fn numbered(rules: &str, number: u64) -> Position {
    DealId::from(number).deal(rules.parse().unwrap()).unwrap()
}

fn card(name: &str) -> Card {
    name.parse().unwrap()
}

fn as_seen(deal: &Position) -> Deal {
    let line = |line: &str| {
        let hide = |word: &str| word.starts_with('<') || line.starts_with("stock:") && word != "stock:";
        line.split(' ').map(|word| if hide(word) { "??" } else { word }).collect::<Vec<_>>().join(" ")
    };
    deal.to_string().lines().map(line).collect::<Vec<_>>().join("\n").parse().unwrap()
}

/// Takes one step at a time, with the session stored and read back after each, as the web page does.
fn step_through(mut session: Session, truth: &Position) -> (Session, Next) {
    let (truth, mut undone) = (Deal::from(truth.clone()), None);
    loop {
        match session.advise(&options()).unwrap() {
            Next::Name(slots) => session.name(&[truth.card(slots[0]).unwrap()]).unwrap(),
            Next::Follow(directions) if directions.undo > 0 => {
                undone = session.moves().last().copied();
                session.undo(1);
            }
            Next::Follow(directions) => {
                assert_ne!(undone.take(), Some(directions.moves[0]), "it was undone for nothing");
                session.play(directions.moves[0]).unwrap();
            }
            end => return (session, end),
        }
        session = serde_json::from_str(&serde_json::to_string(&session).unwrap()).unwrap();
    }
}

#[test]
fn with_undo_single_steps_win_the_deal_that_blind_hints_lose() {
    let truth = numbered("spiderette", 4);
    let (session, end) = step_through(Session::new(Played::new(as_seen(&truth)), true), &truth);
    assert_eq!((end, session.unseen()), (Next::Won, 0));
    truth.check_win(&session.moves()).unwrap();
}

#[test]
fn without_undo_the_cards_that_are_remembered_are_used() {
    let truth = numbered("spiderette", 4);
    assert_eq!(step_through(Session::new(Played::new(truth.clone()), false), &truth).1, Next::Won);
}

#[test]
fn a_lost_game_is_undone_no_further_than_it_must_be() {
    let opening: Deal = include_str!("../data/stuck-opening.txt").parse().unwrap();
    let game = Played::read(opening, include_bytes!("../data/stuck-moves.txt")).unwrap();
    let Next::Follow(directions) = Session::new(game.clone(), true).advise(&options()).unwrap() else { panic!() };
    assert!((1..=19).contains(&directions.undo), "{directions:?}");
    assert_ne!(directions.moves[0], game.moves()[game.moves().len() - directions.undo]);
}

#[test]
fn a_lost_board_goes_on_from_the_opening_with_the_cards_that_have_not_moved() {
    let (truth, board) = (numbered("spider suits=2", 3), include_str!("../data/ask-stalls.txt"));
    let session = Session::new(Played::new(board.parse::<Deal>().unwrap()), true);
    let again = session.restarted(as_seen(&truth));
    assert!(session.lacks_earlier_moves() && !again.lacks_earlier_moves());
    let (start, truth) = (again.game().start(), Deal::from(truth));
    for slot in [Slot::Stock(40), Slot::Stock(49), Slot::Column { column: 0, depth: 3 }] {
        assert_eq!(start.card(slot), truth.card(slot), "{slot}");
    }
    assert_eq!(start.card(Slot::Stock(39)), None);
}

#[test]
fn the_opening_before_a_board_has_its_long_columns_where_the_board_shows_them() {
    for name in ["3", "pysol:3"] {
        let opening = name.parse::<DealId>().unwrap().deal("spider".parse().unwrap()).unwrap();
        let mut board = opening.clone();
        board.play(Move::DEAL).unwrap();
        let heights = |position: &Position| position.columns().iter().map(|it| it.cards.len()).collect::<Vec<_>>();
        assert_eq!(heights(winnable::formats::NewGame::before(&board).unwrap().shape()), heights(&opening), "{name}");
    }
}

const TWO_HIDDEN: &str = "game: spider\nrules: suits=2 ranks=3 columns=4 decks=1\ndiscarded: S H\n\
                          1: ?? AS\n2: ?? ?? AH\n3: 3S\n4:";
const FIRST: Slot = Slot::Column { column: 0, depth: 0 };

fn after_naming(name: &str) -> Session {
    let mut session = Session::new(Played::new(TWO_HIDDEN.parse::<Deal>().unwrap()), true);
    session.play(Move::shift(0, 3, 1)).unwrap();
    assert!(session.play(Move::shift(3, 0, 1)).is_err() && session.name(&[card("2S"), card("2H")]).is_err());
    session.name(&[card(name)]).unwrap();
    session.play(Move::shift(0, 2, 1)).unwrap();
    session
}

#[test]
fn a_card_is_renamed_wherever_it_has_gone_and_the_moves_stay() {
    let mut session = after_naming("2S");
    assert_eq!(session.copies(card("2S")), [(FIRST, Some(Slot::Column { column: 2, depth: 1 }))]);
    let renamed = session.rename(FIRST, card("2H")).unwrap();
    assert_eq!((renamed.exchanged, renamed.dropped), (None, 0));
    assert_eq!(session.game(), after_naming("2H").game());
}

#[test]
fn a_move_that_the_right_name_forbids_is_dropped() {
    let mut session = after_naming("2S");
    assert_eq!(session.rename(FIRST, card("3H")).unwrap().dropped, 1);
    assert_eq!(session.moves(), [Move::shift(0, 3, 1)]);
}

#[test]
fn a_name_that_is_in_use_is_exchanged_and_one_from_no_card_is_refused() {
    let (mut session, other) = (after_naming("2S"), Slot::Column { column: 1, depth: 2 });
    assert_eq!(session.rename(Slot::Column { column: 0, depth: 1 }, card("AH")).unwrap().exchanged, Some(other));
    assert_eq!(session.game().start().card(other), Some(card("AS")));
    assert_eq!(session.rename(FIRST, card("2C")), Err(NotRenamed::Impossible(card("2C"))));
    assert_eq!(session.rename(Slot::Stock(7), card("2S")), Err(NotRenamed::Unnamed(Slot::Stock(7))));
}

#[test]
fn stored_moves_are_checked_and_stored_advice_that_is_illegal_is_dropped() {
    let mut stored = serde_json::to_value(after_naming("2S")).unwrap();
    stored["route"] = serde_json::json!({"moves": [Move::DEAL]});
    assert_eq!(serde_json::from_value::<Session>(stored.clone()).unwrap().directions(), None);
    stored["moves"][1] = serde_json::json!(Move::DEAL);
    assert!(serde_json::from_value::<Session>(stored).is_err());
}

#[test]
fn another_programs_opening_is_not_taken_for_a_half_played_board() {
    let opening = "pysol:1".parse::<DealId>().unwrap().deal("spider".parse().unwrap()).unwrap();
    assert!(!Session::new(Played::new(opening), true).lacks_earlier_moves());
}
