//! Small seeded deals.

use winnable_core::random::Random;
use winnable_core::{Card, Game, Layout, Position, Rank, Rules, Suit};

/// How many decks a property test tries: `usual`, or `WINNABLE_DECKS` for a long run.
pub fn decks(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WINNABLE_DECKS").map_or(usual, |count| count.parse().expect("WINNABLE_DECKS is a number"))
}

pub fn rules(game: Game, settings: &[(&str, &dyn ToString)]) -> Rules {
    settings.iter().fold(Rules::new(game), |rules, (key, value)| rules.with(key, &value.to_string()).unwrap())
}

/// The same cards, with one rule changed.
pub fn under(key: &str, value: &str, position: &Position) -> Position {
    let mut layout = position.to_layout();
    layout.rules = layout.rules.with(key, value).unwrap();
    layout.validate().unwrap()
}

/// These whole suits, shuffled into `stock` cards and ragged columns with some cards face down.
pub fn scattered(rules: Rules, suits: &[Suit], stock: usize, random: &mut Random) -> Position {
    let suit_of = |&suit| (1..=rules.ranks()).map(move |rank| Card::new(Rank::of(rank), suit));
    let mut deck: Vec<Card> = suits.iter().flat_map(suit_of).collect();
    random.shuffle(&mut deck);
    let mut layout = Layout::new(rules);
    layout.stock = deck.split_off(deck.len().saturating_sub(stock));
    for card in deck {
        layout.columns[random.below(rules.columns())].cards.push(card);
    }
    let most_down = random.below(4);
    for column in &mut layout.columns {
        column.face_down = random.below(most_down + 1).min(column.cards.len());
    }
    layout.validate().unwrap()
}

pub fn crawly(random: &mut Random, most_ranks: usize) -> Position {
    let (ranks, columns) = (1 + random.below(most_ranks), 2 + random.below(most_ranks - 1));
    let rules = match random.below(4) {
        0 if columns < 13 => rules(Game::Scorpion, &[("ranks", &ranks), ("columns", &columns), ("discard", &"manual")]),
        _ => rules(Game::CreepyCrawly, &[("ranks", &ranks), ("columns", &columns)]),
    };
    scattered(rules, &Suit::ALL[random.below(4)..], random.below(columns + 1), random)
}

pub fn spider(random: &mut Random) -> Position {
    let (on_empty, discard) = (["no", "yes"][random.below(2)], ["auto", "manual"][random.below(2)]);
    let (ranks, columns) = (3 + random.below(3), 2 + random.below(2));
    let settings: [(&str, &dyn ToString); 4] =
        [("ranks", &ranks), ("columns", &columns), ("deal-on-empty", &on_empty), ("discard", &discard)];
    scattered(rules(Game::Spider, &settings), &[Suit::Spades, Suit::ALL[1 + random.below(2)]], random.below(6), random)
}

/// Some cards start on the piles.
pub fn calculation(random: &mut Random) -> Position {
    let (piles, laid) = (1 + random.below(3), random.below(7));
    let mut layout = Layout::new(rules(Game::Calculation, &[("ranks", &5), ("piles", &piles)]));
    for foundation in 0..2 + random.below(2) {
        let mut top = Rank::of(1 + random.below(4) as u32);
        layout.foundations.push(top);
        while let Some(next) = layout.rules.next_on_foundation(foundation, top) {
            layout.stock.push(Card::suitless(next));
            top = next;
        }
    }
    random.shuffle(&mut layout.stock);
    for card in layout.stock.split_off(layout.stock.len().saturating_sub(laid)) {
        layout.columns[random.below(piles)].cards.push(card);
    }
    layout.validate().unwrap()
}

/// Ranks, suits and columns.
const SHAPES: [(usize, usize, usize); 12] = [
    (3, 3, 3),
    (4, 3, 3),
    (5, 2, 3),
    (6, 2, 3),
    (2, 4, 3),
    (3, 4, 2),
    (4, 2, 4),
    (8, 1, 3),
    (4, 4, 3),
    (5, 3, 2),
    (5, 3, 3),
    (6, 2, 4),
];

/// Each mix of rules in turn. Suits are drawn with repeats, so there are twins, and the stock has any length.
pub fn spider_by_any_rules(seed: u64) -> Position {
    let (random, mix) = (&mut Random::new(seed), seed as usize);
    let (ranks, suits, columns) = SHAPES[random.below(SHAPES.len())];
    let settings: [(&str, &dyn ToString); 5] = [
        ("ranks", &ranks),
        ("columns", &columns),
        ("deal-on-empty", &["no", "yes"][mix % 2]),
        ("discard", &["auto", "manual", "cards"][mix / 2 % 3]),
        ("runs-onto", &["any", "suit"][mix / 6 % 2]),
    ];
    let kinds = 1 + random.below(4);
    let suits: Vec<_> = (0..suits).map(|_| Suit::ALL[random.below(kinds)]).collect();
    let stock = random.below(4).min(1) * random.below(ranks * suits.len() * 2 / 3 + 1);
    scattered(rules(Game::Spider, &settings), &suits, stock, random)
}
