//! The saved games of KPat and of Windows Spider, written here as those programs write them.

use winnable::{Card, Move, Position, Suit};

use super::{assert_reads_as, assert_refused, numbered, reading, utf16};

const RANKS: [&str; 13] =
    ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"];

/// Each card, the most buried first, and whether it is face up.
type Pile = Vec<(Card, bool)>;

fn names(card: Card) -> (&'static str, String) {
    (RANKS[card.rank().number() as usize - 1], format!("{:?}", card.suit().unwrap()))
}

fn columns(position: &Position) -> impl Iterator<Item = Pile> {
    position
        .columns()
        .iter()
        .map(|column| (0..).zip(&column.cards).map(|(at, &card)| (card, at >= column.face_down)).collect())
}

fn face_down_pile(in_dealing_order: &[Card]) -> Pile {
    in_dealing_order.iter().rev().map(|&card| (card, false)).collect()
}

/// KPat's Spider has five piles of stock, and then its columns.
fn kpat_piles(position: &Position) -> impl Iterator<Item = Pile> {
    position.stock().chunks(10).map(face_down_pile).chain(columns(position))
}

/// A `<move>` of one card.
fn kpat_move(pile: &str, depth: usize, id: usize, (card, face_up): (Card, bool)) -> String {
    let ((rank, suit), turn) = (names(card), if face_up { "face-up" } else { "face-down" });
    let card = format!(r#"<card id="{id:07}" suit="{suit}" rank="{rank}" turn="{turn}"/>"#).to_lowercase();
    format!("<move pile=\"{pile}\" position=\"{depth}\">{card}</move>\n")
}

/// The moves that lay out a deal. A card's id is 100 times its pile's index, plus its depth.
fn kpat_opening(position: &Position, name: fn(usize) -> String) -> String {
    let moves = |(index, pile): (usize, Pile)| {
        (0..).zip(pile).map(move |(depth, card)| kpat_move(&name(index), depth, index * 100 + depth, card))
    };
    kpat_piles(position).enumerate().flat_map(moves).collect()
}

fn spider_pile(index: usize) -> String {
    if index < 5 { format!("redeals{index}") } else { format!("stack{}", index - 5) }
}

fn kpat_save(game: &str, states: &[String], current: usize) -> String {
    let state = |(index, moves)| {
        format!("<state{}>\n{moves}</state>\n", if index == current { r#" current="true""# } else { "" })
    };
    let states: String = states.iter().enumerate().map(state).collect();
    format!("<?xml version=\"1.0\"?>\n<kpat-game game-type=\"{game}\" deal-number=\"24\">\n{states}</kpat-game>\n")
}

fn windows_save(position: &Position) -> Vec<u8> {
    let card = |(card, face_up): (Card, bool)| {
        let (rank, suit) = names(card);
        format!("<Card><Name>{rank}Of{suit}1</Name><FaceUp>{face_up}</FaceUp></Card>")
    };
    let mut stacks: Vec<(String, Pile)> = (1..).map(|number| format!("Stack{number}")).zip(columns(position)).collect();
    stacks.extend([("Deck".to_owned(), face_down_pile(position.stock())), ("Complete".to_owned(), Pile::new())]);
    let stack = |(name, pile): (String, Pile)| {
        format!(
            "<CardStack><Name>{name}</Name><Cards>{}</Cards></CardStack>",
            pile.into_iter().map(card).collect::<String>()
        )
    };
    let stacks: String = stacks.into_iter().rev().map(stack).collect();
    let xml =
        format!("\u{FEFF}<Root><GameState><GameSeed>77</GameSeed></GameState><CardTable>{stacks}</CardTable></Root>");
    let (picture, xml) = (b"\x89PNG", utf16(&xml, u16::to_le_bytes));
    let header = [1, 24, 0, 0, picture.len() as u32].map(u32::to_le_bytes);
    [b"RGMH", header.as_flattened(), picture, &(xml.len() as u32).to_le_bytes(), &xml].concat()
}

#[test]
fn a_kpat_save_is_read_at_its_current_move() {
    let start = numbered("spider suits=2 deal-on-empty=yes", "kpat:24");
    let dealing = |column: usize| {
        let depth = start.columns()[column].cards.len();
        kpat_move(&spider_pile(column + 5), depth, 9 - column, (start.stock()[column], true))
    };
    let states = [kpat_opening(&start, spider_pile), (0..10).map(dealing).collect()];
    let mut dealt = start.clone();
    dealt.play(Move::DEAL).unwrap();
    assert_reads_as(kpat_save("spider", &states, 0), "", &start);
    assert_reads_as(kpat_save("spider", &states, 1), "", &dealt);

    let read = reading(kpat_save("spider", &states, 1), "");
    assert_eq!(read.title.as_deref(), Some("KPat deal 24"));
    assert!(read.notes.is_empty() && !read.format.is_ours());
}

#[test]
fn a_suit_on_a_kpat_foundation_has_left() {
    let start = numbered("simple-simon discard=manual", "kpat:24");
    let opening = kpat_opening(&start, |index| format!("store{index}"));
    assert_reads_as(kpat_save("simplesimon", &[opening], 0), "", &start);

    let suits = "game: simple-simon\nrules: columns=4 discard=manual\nKC..AC\nKS..AS\nKH..AH\nKD..AD";
    let piles =
        kpat_opening(&suits.parse().unwrap(), |index| ["target0", "target1", "target3", "store9"][index].to_owned());
    let text = reading(kpat_save("simplesimon", &[piles], 0), "discard=manual").deal.to_string();
    assert!(text.ends_with("\n8:\n9:\n10: KD QD JD TD 9D 8D 7D 6D 5D 4D 3D 2D AD\n"), "{text}");
}

#[test]
fn a_legacy_kpat_save_lists_its_piles() {
    let position = numbered("spider deal-on-empty=yes", "kpat:24");
    let card = |(card, face_up): (Card, bool)| {
        let suit =
            [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades].iter().position(|&s| card.suit() == Some(s));
        format!(r#"<card suit="{}" value="{}" faceup="{}"/>"#, suit.unwrap(), card.rank().number(), u8::from(face_up))
    };
    let pile = |(index, pile): (u8, Pile)| {
        format!(r#"<pile index="{index}">{}</pile>"#, pile.into_iter().map(card).collect::<String>())
    };
    let piles: String = (1..).zip(kpat_piles(&position)).map(pile).collect();
    assert_reads_as(format!(r#"<!DOCTYPE kpat><dealer id="17" number="24">{piles}</dealer>"#), "", &position);
}

#[test]
fn a_damaged_kpat_save_or_one_of_another_game_is_refused() {
    let save = kpat_save("spider", &[kpat_opening(&numbered("spider", "kpat:24"), spider_pile)], 0);
    assert_refused(save.replace("spider", "klondike"), "", "line 2: \"klondike\": of KPat's games, only");
    assert_refused(save.replace("stack9", "stack10"), "", "\"stack10\"");
    assert_refused(save.replacen("position=\"3\"", "position=\"2\"", 1), "", "has two cards in one place");
    assert_refused(save.replacen("id=\"0000001\"", "id=\"0\"", 1), "", "the save has 103 cards");
    assert_refused(save.replacen("rank=\"ace\"", "rank=\"two\"", 1), "", "the cards do not add up");
    assert_refused(&save[..save.len() / 2], "", "the XML is damaged");
}

#[test]
fn xml_is_held_to_limits() {
    assert_refused(format!("<kpat-game>{}", "<state>".repeat(100_000)), "", "nested more than 32 deep");
    assert_refused(format!("<kpat-game {}/>", "a=\"\" ".repeat(100_000)), "", "a tag as long as this");
    assert_refused("<!DOCTYPE a [<!ENTITY b \"c\">]><kpat-game>&b;</kpat-game>", "", "declares entities");
    assert_refused(format!("<kpat-game>{}</kpat-game>", " ".repeat(8 << 20)), "", "at most 8 MiB");
    assert_refused("<?xml version=\"1.0\"?><svg/>", "", "a saved game of neither KPat nor Windows Spider");
}

#[test]
fn a_windows_save_is_read_whatever_the_order_of_its_stacks() {
    for words in ["spider", "spider suits=2", "spider suits=1"] {
        let mut position = numbered(words, "1");
        assert_reads_as(windows_save(&position), "", &position);
        position.play(Move::DEAL).unwrap();
        assert_reads_as(windows_save(&position), "", &position);
        assert_eq!(reading(windows_save(&position), "").title.as_deref(), Some("Windows Spider game 77"));
    }
}

#[test]
fn a_windows_save_that_is_cut_short_or_of_another_game_is_refused() {
    let mut save = windows_save(&numbered("spider", "1"));
    for length in [4, 23, 30, save.len() - 1] {
        assert_refused(&save[..length], "", "cut short or damaged");
    }
    save[20..24].fill(0xFF);
    assert_refused(save, "", "cut short or damaged");
    assert_refused(windows_save(&numbered("spiderette", "1")), "", "this saved game is not of Spider");
}
