//! Numbered deals of every size, the JSON layout, and the aliases of games.

use winnable::{DealId, Game, Position, Rules};

use crate::examples::files_under;
use crate::run::{run, run_with_input};

fn deal(rules: &str, number: u64) -> Position {
    DealId::from(number).deal(rules.parse().unwrap()).unwrap()
}

/// Each column's height and face-down cards, and then the stock.
fn shape(rules: &str) -> String {
    let position = deal(rules, 1);
    let columns = position.columns().iter().map(|column| format!("{}/{} ", column.cards.len(), column.face_down));
    format!("{}+{}", columns.collect::<String>(), position.stock().len())
}

#[test]
fn a_layout_keeps_the_games_proportions_unless_the_rules_give_their_own() {
    assert_eq!(shape("creepy-crawly ranks=5 columns=4"), "5/1 4/1 5/1 4/1 +2");
    assert_eq!(shape("creepy-crawly columns=2"), "25/1 25/1 +2");
    assert_eq!(shape("scorpion ranks=7 columns=5"), "6/3 5/3 5/3 5/0 5/0 +2");
    assert_eq!(shape("spider ranks=6 columns=5"), "6/5 5/4 5/4 4/3 4/3 +24");
    assert_eq!(shape("spiderette decks=2"), "2/1 4/3 6/5 8/7 10/9 12/11 14/13 +48");
    assert_eq!(shape("simple-simon ranks=3 columns=3"), "6/0 4/0 2/0 +0");
    assert_eq!(shape("spider decks=1 columns=3 height=4 face-down=2"), "4/2 4/2 4/2 +40");
    assert_eq!(shape("spider columns=2 height=2 face-down=9 face-up=all"), "2/0 2/0 +100");
    assert_eq!(shape("calculation ranks=3 piles=1"), "0/0 +4");
}

#[test]
fn a_deal_of_another_size_never_changes() {
    for (rules, cards) in [
        ("creepy-crawly ranks=3 columns=3", "stock: 3H\n1: <AD> 3S AH 3C\n2: <2H> 2S AC 2C\n3: <3D> 2D AS\n"),
        (
            "spider suits=2 ranks=2 columns=3",
            "stock: 2H AH 2S AS AS 2H AH 2H\n1: <2H> <AH> AS\n2: <2S> <AS> AH\n3: <2S> 2S\n",
        ),
        ("calculation ranks=5 piles=1", "foundations: A 2 3 4\nstock: 5 3 5 A 3 A 2 5 2 4 4 5 4 3 2 A\n1:\n"),
    ] {
        assert!(deal(rules, 42).to_string().ends_with(cards), "{}", deal(rules, 42));
    }
}

#[test]
fn every_size_gives_a_valid_position_that_reads_back() {
    for (&game, ranks, columns) in
        Game::ALL.iter().flat_map(|game| [(1, 1), (2, 12), (5, 3), (13, 2)].map(|it| (game, it.0, it.1)))
    {
        let usual = Rules::new(game);
        let Ok(rules) = format!("{game} ranks={ranks} {}s={columns}", usual.column_noun()).parse() else {
            assert_eq!((game, ranks), (Game::Calculation, 1));
            continue;
        };
        for position in (0..20).map(|number| DealId::from(number).deal(rules).unwrap()) {
            assert_eq!(position.to_layout().validate().as_ref(), Ok(&position));
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}

#[test]
fn a_layout_that_spells_out_the_games_own_has_the_same_cards() {
    for (spelled, usual) in [("creepy-crawly height=6", "creepy-crawly"), ("spider face-down=9", "spider")] {
        let (spelled, usual) = (deal(spelled, 7), deal(usual, 7));
        assert_eq!((spelled.columns(), spelled.stock()), (usual.columns(), usual.stock()));
    }
}

#[test]
fn a_size_that_cannot_be_dealt_is_refused() {
    run("deal --game spider --rule height=11 --deal 1").refuses("lays out 110 cards, but the deck has only 104");
    run("deal --game spider --rule ranks=5 --deal pysol:1").refuses("only a full-size deal");
    run("deal --game spider --rule decks=1000000 --deals 1").refuses("the most is 16777216");
    run("solve --game spider --rule ranks=1000000 --deal 1 --memory 64MiB").refuses("--memory");
}

#[test]
fn every_example_reads_back_from_its_json_layout() {
    let deals = files_under("deals".as_ref()).into_iter().filter(|path| path.extension().is_some_and(|it| it == "txt"));
    let mut texts: Vec<_> = deals.map(|path| run(&format!("deal {}", path.display())).stdout).collect();
    texts.push(run("deal --game spider --rule discard=cards --deal 1 --played 'deal'").exits(0).stdout);
    texts.retain(|text| !text.is_empty());
    assert!(texts.len() > 20 && texts.iter().any(|text| text.contains("??")));
    for text in texts {
        let json = run_with_input("deal - --to json", &text).exits(0).json();
        for json in [json.to_string(), format!("\u{feff}{json:#}").replace('\n', "\r\n")] {
            assert_eq!(run_with_input("deal -", json).exits(0).stdout, text);
        }
    }
}

#[test]
fn a_range_gives_an_object_a_line_and_a_doubtful_object_is_refused() {
    let lines = run("deal --game spiderette --rule ranks=3,columns=2 --deals 4..6 --to json").exits(0).stdout;
    let first = lines.lines().next().unwrap();
    assert!(lines.lines().count() == 3 && first.contains(r#""deal":"4""#));
    assert_eq!(first.parse(), Ok(deal("spiderette ranks=3 columns=2", 4)));
    for (json, cause) in [
        (lines.clone(), "one deal"),
        (first.replace(r#""format":1"#, r#""format":2"#), "format 1"),
        (first.replace(r#""AS""#, r#""AS\n2S""#), "not a card"),
        (first.replace(r#""face_down":"#, r#""face_down":9"#), "column 1"),
        (first.replace("face_down", "facedown"), "facedown"),
        (first.replace("AS", "2S"), "missing: AS"),
    ] {
        run_with_input("deal -", json).refuses(cause);
    }
    run_with_input("deal - --game spider", first).refuses("--game says spider");
}

#[test]
fn an_alias_leads_to_its_rules_in_a_flag_and_in_a_file() {
    let relaxed = run("deal --game spider --rule deal-on-empty=yes --deal 1").stdout;
    let cards = &relaxed[relaxed.find("stock:").unwrap()..];
    assert_eq!(run("deal --game 'Relaxed Spider' --deal 1").stdout, relaxed);
    for (flags, head) in [("", "game: Relaxed Spider\n"), ("", "Relaxed Spider\n"), ("--game relaxed-spider", "")] {
        assert_eq!(run_with_input(&format!("deal - {flags}"), format!("{head}{cards}")).stdout, relaxed);
    }
    assert_eq!(run_with_input("deal - --game spider", format!("Relaxed Spider\n{cards}")).stdout, relaxed);
    for (name, rules) in [
        ("hopscotch", "calculation"),
        ("scorpion solitaire", "scorpion"),
        ("Scorpion (4 suits)", "scorpion"),
        ("spiderette 2 suits", "spiderette suits=2"),
        ("One-suit Will o' the Wisp Solitaire", "will-o-the-wisp suits=1"),
        ("relaxed spider, two suits", "spider deal-on-empty=yes suits=2"),
        ("SimpleSimonSolitaire", "simple-simon"),
    ] {
        let (game, settings) = Game::named(name).unwrap();
        assert_eq!(Rules::new(game).with_all(&settings), rules.parse(), "{name}");
    }
    assert!(
        ["scorpion 2 suits", "spider 2", "spider 7 suits", "solitaire"].iter().all(|name| Game::named(name).is_err())
    );
    run("deal --game two-suit-spider --rule suits=1 --deal 1").refuses("suits to both 2 and 1");
    run("deal --game relaxed --deal 1").refuses("possible values");
    assert!(Game::ALIASES.iter().all(|(alias, meaning)| alias.parse() == Ok(meaning.parse::<Rules>().unwrap())));
}
