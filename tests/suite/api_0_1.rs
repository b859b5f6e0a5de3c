//! A program written against the documented API of release 0.1.0. It must build and pass as it stands: never edit it.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use winnable::*;

type Outcome = Result<(), Box<dyn Error>>;

#[test]
fn cards_and_moves() -> Outcome {
    const TEN: Option<Rank> = Rank::new(10);
    let card = Card::new(TEN.unwrap(), Suit::ALL[2]);
    assert_eq!((card.rank().number(), card.suit().map(Suit::letter)), (10, Some('H')));
    assert_eq!(format!("{card} {} {}", Card::suitless(card.rank()), Suit::Clubs), "TH T C");
    assert_eq!(Rank::new(Rank::MAX + 1), None);
    let is_red = |suit| match suit {
        Suit::Hearts | Suit::Diamonds => true,
        Suit::Clubs | Suit::Spades => false,
    };
    assert!(is_red(Suit::Hearts));

    let shift = Move { from: "c3".parse()?, to: Place::Column(5), count: 2 };
    assert_eq!(serde_json::to_string(&shift)?, r#"{"from":"c3","to":"c6","count":2}"#);
    assert_eq!(serde_json::from_str::<Move>(r#"{"from":"stock","to":"tableau"}"#)?, Move::DEAL);
    let places = BTreeSet::from([Place::Stock, Place::Tableau, Place::Foundation(0), Place::Discard]);
    assert_eq!(places.iter().map(Place::to_string).collect::<Vec<_>>(), ["stock", "tableau", "f1", "foundation"]);
    let _: NoSuchPlace = "c0".parse::<Place>().unwrap_err();
    Ok(())
}

#[test]
fn games_rules_and_deal_numbers() -> Outcome {
    use Game::*;
    let games = [CreepyCrawly, Spider, Calculation, Spiderette, WillOTheWisp, SimpleSimon, MrsMop, Scorpion];
    assert!(Game::ALL.starts_with(&games));
    assert_eq!(("mrs-mop".parse::<Game>()?, MrsMop.name(), MrsMop.title()), (MrsMop, "mrs-mop", "Mrs Mop"));
    assert!(Calculation.rule_keys().contains(&"piles"));

    const USUAL: Rules = Rules::new(Spider);
    let rules = USUAL.with("suits", "2")?;
    assert_eq!((rules.game(), rules.ranks(), rules.columns()), (Spider, 13, 10));
    assert_eq!((rules.to_string(), rules.value("discard")), ("suits=2".to_owned(), Some("auto".to_owned())));
    let _: RuleError = rules.with("piles", "3").unwrap_err();

    let id: DealId = "pysol:42".parse()?;
    assert_eq!((id.number(), id.with_number(43).to_string()), (42, "pysol:43".to_owned()));
    assert!(id.rules_note(&rules).is_some());
    assert_eq!(DealId::from(42).deal(rules)?.stock().len(), 50);
    let _: DealIdError = id.deal(Rules::new(CreepyCrawly)).unwrap_err();
    Ok(())
}

#[test]
fn positions_and_the_plain_rules() -> Outcome {
    let mut position: Position = "game: spider\nrules: ranks=3 columns=2\n1: <AS> 2S\n2: 3S".parse()?;
    let mut layout = Layout::new(*position.rules());
    let spade = |rank| Card::new(Rank::new(rank).unwrap(), Suit::Spades);
    layout.columns[0] = Column { cards: vec![spade(1), spade(2)], face_down: 1 };
    assert!(
        matches!(layout.clone().validate(), Err(InvalidLayout::WrongCards { missing, .. }) if missing == [spade(3)])
    );
    layout.columns[1].cards.push(spade(3));
    assert!(layout.stock.is_empty() && layout.foundations.is_empty() && layout.rules.game() == position.game());
    assert_eq!(position.to_layout(), layout);
    assert_eq!(HashSet::from([layout.validate()?, position.to_string().parse()?]).len(), 1);
    assert_eq!((position.columns()[0].top(), position.columns()[0].face_up()), (Some(spade(2)), &[spade(2)][..]));
    assert!(position.foundations().is_empty() && position.cards_left() < Position::MAX_CARDS);

    let shift = position.legal_moves()[0];
    assert!(matches!(position.check_win(&[shift]), Err(NotAWin::Unfinished { cards_left: 3 })));
    assert!(matches!(position.check_win(&[Move::DEAL]), Err(NotAWin::Illegal { number: 1, .. })));
    let _: IllegalMove = position.play(Move::DEAL).unwrap_err();
    let mut events = Vec::new();
    position.play_observed(shift, |event| events.push(event))?;
    position.play_observed(shift, |event| events.push(event))?;
    assert_eq!(events, [Event::TurnedUp { column: 0, card: spade(1) }, Event::SuitLeft { column: 1, king: spade(3) }]);
    assert!(position.is_won());

    let ReadError { line, word, cause, .. } = "game: spider\n1: 7X".parse::<Position>().unwrap_err();
    assert!(line == Some(2) && word.is_some() && !cause.is_empty());
    Ok(())
}

struct FewestLeft;

impl Heuristic for FewestLeft {
    fn score(&self, position: &Position) -> i32 {
        position.cards_left() as i32
    }
}

#[test]
fn solving() -> Outcome {
    let position = DealId::from(2).deal(Rules::new(Game::CreepyCrawly))?;
    let mut options = Options::default();
    (options.threads, options.seed, options.memory) = (1, 7, 64 << 20);
    (options.time_limit, options.length) = (Some(Duration::from_secs(60)), Length::Shortest);
    let Solution { verdict, moves, shortest, nodes, elapsed, .. } = solve(&position, &options)?;
    assert!(verdict.name() == "winnable" && shortest && nodes > 0 && elapsed < Duration::from_secs(60));
    position.check_win(&moves)?;

    let Cut { name: cut, about, keeps_shortest, .. } = cuts(Game::CreepyCrawly)[1];
    assert!(cut == "deadlock" && keeps_shortest && !about.is_empty());
    let scott: NamedHeuristic = heuristics(Game::CreepyCrawly).into_iter().find(|it| it.name == "scott").unwrap();
    let Weight { name, default, .. } = scott.weights[0];
    (options.strategy, options.length) = ("dfs".parse()?, Length::Any);
    (options.heuristic, options.weights) = (Guide::Named("scott".to_owned()), vec![(name.to_owned(), default)]);
    options.no_prune = vec!["stubborn".to_owned(), "equal-spaces".to_owned(), "learning".to_owned()];
    options.check(Game::CreepyCrawly)?;
    assert!(matches!(options.check(Game::Calculation), Err(SolveError::Usage(_))));

    (options.heuristic, options.weights) = (Guide::Custom(Arc::new(FewestLeft)), Vec::new());
    options.node_limit = Some(1);
    let limit = |options: &Options| match solve(&position, options).unwrap().verdict {
        Verdict::Unknown(limit) => Some(limit),
        Verdict::Winnable | Verdict::Unwinnable => None,
    };
    assert_eq!(limit(&options), Some(Limit::Nodes));
    options.monitor = Monitor::default();
    options.monitor.interrupt();
    assert!(options.monitor.is_interrupted() && options.monitor.nodes() == 0);
    assert_eq!(limit(&options), Some(Limit::Interrupted));
    assert!(Strategy::ALL.starts_with(&[Strategy::Auto, Strategy::Dfs, Strategy::Ida, Strategy::BestFirst]));
    Ok(())
}

#[test]
fn comparing_heuristics() -> Outcome {
    let deals: Deals = "4..9, 1".parse()?;
    assert_eq!((deals.to_string().as_str(), deals.count()), ("1,4..9", 7));
    assert_eq!(Deals::from(1..=3).iter().last(), Some(DealId::from(3)));
    assert!(matches!("9..1".parse::<Deals>(), Err(BatchError::Input(_))));

    let config: Config = "strategy=dfs,heuristic=scott,deal=10,no-prune=deadlock".parse()?;
    let Config { name, strategy, heuristic, weights, no_prune, seed, .. } = &config;
    assert!(!name.is_empty() && *strategy == Some(Strategy::Dfs) && heuristic.is_some() && seed.is_none());
    assert_eq!((weights.len(), no_prune.len()), (1, 1));
    let mut options = Options::default();
    (options.node_limit, options.time_limit, options.threads) = (Some(500), None, 1);
    let configs = ["default".parse()?, config, Config::custom("stock", |at: &Position| at.stock().len() as i32)];
    let comparison: Comparison = bench(Rules::new(Game::CreepyCrawly), &deals, &configs, &options)?;

    let Comparison { game, rules, deals, time_limit, node_limit, configs, .. } = &comparison;
    assert_eq!(
        (*game, rules.is_some(), *deals, *time_limit, *node_limit),
        (Game::CreepyCrawly, true, 7, None, Some(500))
    );
    let Standing { name, decided, winnable, unwinnable, unknown, win_length, nodes, seconds, .. } = &configs[0];
    assert!(name == "default" && *decided == winnable + unwinnable && *unknown == 0 && win_length.is_some());
    let Measure { median, mean, total, par2, ratio: Ratio { estimate, interval, .. }, .. } = nodes;
    assert!(median <= total && mean <= total && par2.is_some() && *estimate == 1.0 && seconds.total > 0.0);
    let _: &Option<[f64; 2]> = interval;
    for text in [comparison.to_string(), comparison.to_csv(), comparison.to_markdown(), comparison.to_svg()] {
        assert!(text.contains("stock"));
    }
    assert_eq!(serde_json::to_value(&comparison)?["game"], "creepy-crawly");
    Ok(())
}

#[test]
fn reductions() -> Outcome {
    let formula = Formula::new(2, vec![vec![1, 2], vec![-1]])?;
    assert_eq!((formula.variables(), formula.clauses().len(), formula.first_false_clause(&[true])), (2, 2, Some(1)));
    let reduction = Reduction::new(Game::Calculation, formula.clone())?;
    let win = reduction.winning_moves(&[false, true])?;
    reduction.position().check_win(&win)?;
    assert_eq!((reduction.assignment(&win)?, reduction.formula()), (vec![false, true], &formula));
    assert_eq!(reduction.winning_moves(&[true]), Err(ReduceError::NotSatisfied { clause: 2 }));
    assert_eq!(Formula::new(Formula::MAX_VARIABLES + 1, Vec::new()), Err(ReduceError::TooManyVariables));
    Ok(())
}
