//! What the program says of itself.

use winnable::{Game, cuts};

use crate::run::run;

#[test]
fn games_lists_every_game_with_its_rules() {
    let (list, json) = (run("games").exits(0).stdout, run("games --json").exits(0).json());
    for (index, game) in Game::ALL.iter().enumerate() {
        assert!(list.lines().any(|line| line == game.name()));
        assert_eq!(json["games"][index]["game"], game.name());
        let page = run(&format!("games {game}")).exits(0).stdout;
        assert!(game.rule_keys().iter().all(|key| page.contains(&format!("{key}="))), "{page}");
        assert!(cuts(*game).iter().all(|cut| page.contains(cut.name)), "{page}");
    }
    assert_eq!(json["games"][1]["rules"]["deal-on-empty"], "no");
}

#[test]
fn completions_know_the_flags_and_the_games() {
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}")).exits(0).prints("time-limit").prints("simple-simon");
    }
}

#[test]
fn the_man_page_has_a_section_for_each_command() {
    let page = run("man").exits(0).prints(".TH winnable 1").prints(r"\-\-time\-limit").stdout;
    let help = run("--help").exits(0).stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for name in commands.map_while(|line| line.split_whitespace().next()).take_while(|name| *name != "help") {
        assert!(page.contains(&format!(".SH \"WINNABLE {}\"", name.to_uppercase())), "{name}");
    }
}
