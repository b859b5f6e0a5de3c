//! The solver's signature: the nodes that it expands on a fixed suite, the same on every machine.
//!
//! A refactoring leaves these numbers alone. A change that is meant to alter a search sets its game's number to the
//! one that the failing test prints.

use winnable::{Family, Game, Options, Rules, bench};

const CREEPY_CRAWLY: u64 = 373_718;
const SPIDER: u64 = 215_561;
const CALCULATION: u64 = 208_428;

/// The default search gets the most nodes, so that its later stages take part.
const SEARCHES: [(&str, u64); 4] =
    [("default", 30_000), ("strategy=dfs", 1000), ("strategy=best-first", 1000), ("strategy=ida", 1000)];

/// Deals 1 to `deals` of the family's games, and of its first game under each of `variants`.
fn nodes(family: Family, variants: &[(&str, &str)], deals: u64) -> u64 {
    let mut suite: Vec<_> =
        Game::ALL.iter().filter(|game| game.family() == family).map(|&game| Rules::new(game)).collect();
    let first = suite[0];
    suite.extend(variants.iter().map(|(key, value)| first.with(key, value).unwrap()));
    let spent = |rules, (search, limit): (&str, u64)| {
        let mut options = Options::default();
        (options.node_limit, options.time_limit) = (Some(limit), None);
        bench(rules, &(1..=deals).into(), &[search.parse().unwrap()], &options).unwrap().configs[0].nodes.total as u64
    };
    suite.into_iter().flat_map(|rules| SEARCHES.map(|search| spent(rules, search))).sum()
}

#[test]
fn creepy_crawly_is_searched_as_before() {
    assert_eq!(nodes(Family::Crawly, &[], 200), CREEPY_CRAWLY);
}

#[test]
fn spider_is_searched_as_before() {
    assert_eq!(
        nodes(Family::Spider, &[("suits", "1"), ("suits", "2"), ("discard", "cards"), ("runs-onto", "suit")], 4),
        SPIDER
    );
}

#[test]
fn calculation_is_searched_as_before() {
    assert_eq!(nodes(Family::Calculation, &[("piles", "3"), ("piles", "2")], 20), CALCULATION);
}
