//! Spider and Calculation past the sizes of the packed engines, through the command.

use crate::run::{Scratch, run, run_with_input};

fn words(cards: impl Iterator<Item = String>) -> String {
    cards.collect::<Vec<_>>().join(" ")
}

/// Column `n` holds `column(n)`.
fn spider(rules: &str, columns: usize, column: impl Fn(usize) -> String) -> String {
    let rows: String = (1..=columns).map(|number| format!("{number}: {}\n", column(number))).collect();
    format!("game: spider\nrules: columns={columns} {rules}\n{rows}")
}

#[test]
fn a_long_deal_is_printed_solved_in_little_memory_and_verified() {
    let ranks = 20_011;
    let layers = (2..=ranks).flat_map(|height| (1..=3).map(move |step| ((height * step - 1) % ranks + 1).to_string()));
    let calculation = format!("game: calculation\nrules: ranks={ranks}\nfoundations: 1 2 3\nstock: {}", words(layers));
    let upside_down = words((1..=ranks).map(|rank| format!("{rank}S")));
    let spider = spider(&format!("ranks={ranks}"), 2, |at| if at == 1 { upside_down.clone() } else { String::new() });
    for text in [calculation, spider] {
        let scratch = Scratch::new();
        let deal = scratch.write("deal.txt", run_with_input("deal -", text).exits(0).stdout);
        let win = run(&format!("solve '{deal}' --json --memory 24MiB")).exits(0).stdout;
        run_with_input(&format!("verify '{deal}' -"), win).exits(0);
    }
}

#[test]
fn a_position_with_a_billion_moves_is_searched_without_listing_them() {
    let deal = spider("ranks=2", 64_000, |at| format!("{}S", 1 + at % 2));
    run_with_input("solve - --node-limit 5 --memory 64MiB", &deal).exits(3).prints("node limit");
    run_with_input("solve - --no-prune all", &deal).refuses("too large");
}

#[test]
fn only_a_deal_past_the_packed_sizes_is_called_too_large() {
    let solve = |rules| run(&format!("solve --game spider --deal 1 --rule {rules} --node-limit 9 --json")).exits(3);
    solve("decks=5,columns=20").prints("too large for the strong search");
    assert_eq!(solve("decks=4,columns=20").json()["reason"], "the node limit was reached; raise --node-limit");
}

#[test]
fn a_deal_past_the_limits_is_refused() {
    let refused = |text: &str, cause: &str| drop(run_with_input("solve -", text).refuses(cause));
    refused("game: spider\nrules: ranks=16777217\n1: AS", "from 1 to 16777216");
    refused("game: spider\nrules: columns=1048577\n1: AS", "from 1 to 1048576");
    refused("game: calculation\nrules: ranks=9999991\nfoundations: 1 2\nstock: 2", "more than 16777216 cards");
}

#[test]
fn ripe_card_is_another_name_for_sure_play_in_both_engines() {
    for (ranks, stock) in [(13, "10 12 13 11"), (17, "10 11 12 13 15 16 14 17")] {
        let deal = format!("game: calculation\nrules: ranks={ranks} piles=1\nfoundations: 9\nstock: {stock}");
        let nodes =
            |flag: &str| run_with_input(&format!("solve - --strategy dfs {flag} --json"), &deal).json()["nodes"].take();
        assert_eq!(nodes("--no-prune ripe-card"), nodes("--no-prune sure-play"));
        assert_ne!(nodes("--no-prune ripe-card"), nodes(""), "{deal}");
    }
}
