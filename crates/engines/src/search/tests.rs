//! The searches on a game of their own, whose every position is known.

use std::sync::Mutex;

use web_time::Instant;

use super::*;

/// Walks on `floors` tori of `side` by `side` squares. A move to a neighbour can be taken back; one down the stairs,
/// which are on the diagonal, cannot.
#[derive(Clone)]
struct Tower<'a> {
    side: u32,
    floors: u32,
    exit: Option<[u32; 3]>,
    at: [u32; 3],
    expanded: &'a Mutex<Vec<[u32; 3]>>,
}

const DOWN: u8 = 4;

impl State for Tower<'_> {
    type Step = u8;
    type Undo = [u32; 3];
    type Key = [u64; 3];

    fn key(&self) -> [u64; 3] {
        self.at.map(u64::from)
    }

    fn is_won(&self) -> bool {
        self.exit == Some(self.at)
    }

    fn steps(&mut self, steps: &mut Vec<u8>) {
        self.expanded.lock().unwrap().push(self.at);
        let [x, y, floor] = self.at;
        steps.extend((x == y && floor + 1 < self.floors).then_some(DOWN).into_iter().chain(0..DOWN));
    }

    fn play(&mut self, step: u8) -> [u32; 3] {
        let (before, axis) = (self.at, usize::from(step / 2));
        self.at[axis] = match step {
            DOWN => self.at[axis] + 1,
            _ => (self.at[axis] + if step.is_multiple_of(2) { 1 } else { self.side - 1 }) % self.side,
        };
        before
    }

    fn undo(&mut self, _: u8, before: [u32; 3]) {
        self.at = before;
    }

    fn may_return_after(&self, step: u8) -> bool {
        step != DOWN
    }

    fn lower_bound(&self) -> u32 {
        self.floors - 1 - self.at[2]
    }

    fn score(&self) -> i32 {
        -(self.at[0] as i32)
    }

    fn stage(&self) -> usize {
        self.at[2] as usize
    }
}

type Search = for<'a, 'b, 'c> fn(&'a Tower<'b>, Budget<'c>) -> Outcome<u8>;

const DFS: Search = |tower, budget| dfs(tower, budget);
const IDA: Search = |tower, budget| ida(tower, Bound::default(), budget);
const ASTAR: Search = |tower, budget| astar(tower, Bound::default(), 1.0, budget);
const BEST_FIRST: Search = |tower, budget| best_first(tower, budget);

/// The outcome, the number of nodes counted, and the positions expanded.
fn run(
    search: Search,
    [side, floors]: [u32; 2],
    exit: Option<[u32; 3]>,
    threads: usize,
    limit: impl FnOnce(&mut Budget<'_>),
) -> (Outcome<u8>, u64, Vec<[u32; 3]>) {
    let expanded = Mutex::default();
    let tower = Tower { side, floors, exit, at: [0; 3], expanded: &expanded };
    let (counters, monitor, spare_threads) =
        (&Counters::default(), &Monitor::default(), &SpareThreads::new(threads - 1));
    let mut budget = Budget {
        counters,
        has_table: true,
        node_limit: u64::MAX,
        deadline: None,
        memory: 1 << 28,
        monitor,
        spare_threads,
    };
    limit(&mut budget);
    let outcome = search(&tower, budget);
    if let Outcome::Won(line) = &outcome {
        assert!(after(&tower, line).is_won());
    }
    let unlimited = Budget { node_limit: u64::MAX, deadline: None, memory: usize::MAX, ..budget };
    assert_eq!(borrowable(Budget { monitor: &Monitor::default(), ..unlimited }), threads - 1);
    (outcome, budget.nodes_spent(), expanded.into_inner().unwrap())
}

fn borrowable(budget: Budget<'_>) -> usize {
    std::iter::from_fn(|| budget.borrow_thread()).collect::<Vec<_>>().len()
}

fn distinct(mut positions: Vec<[u32; 3]>) -> usize {
    positions.sort_unstable();
    positions.dedup();
    positions.len()
}

#[test]
fn a_loss_expands_every_position_once_on_any_number_of_threads() {
    for (search, threads) in [DFS, BEST_FIRST].into_iter().flat_map(|search| [(search, 1), (search, 2), (search, 5)]) {
        let (outcome, nodes, expanded) = run(search, [60, 20], None, threads, |_| ());
        assert_eq!((outcome, nodes, distinct(expanded)), (Outcome::Lost, 72_000, 72_000));
    }
}

#[test]
fn a_table_that_evicts_neither_loops_nor_skips_a_position() {
    for threads in [1, 3] {
        let (outcome, nodes, expanded) = run(DFS, [16, 3], None, threads, |budget| budget.memory = 4 << 10);
        assert_eq!((outcome, distinct(expanded)), (Outcome::Lost, 768));
        assert!(nodes > 768, "nothing was evicted");
    }
}

#[test]
fn best_first_search_stops_where_it_would_have_to_evict() {
    let (outcome, ..) = run(BEST_FIRST, [16, 3], None, 1, |budget| budget.memory = 4 << 10);
    assert_eq!(outcome, Outcome::Stopped(Limit::Memory));
}

#[test]
fn a_path_too_long_for_the_memory_is_no_loss() {
    let (outcome, ..) = run(DFS, [1_000, 1], None, 1, |budget| budget.memory = 1 << 20);
    assert_eq!(outcome, Outcome::Stopped(Limit::Memory));
}

#[test]
fn every_search_finds_a_far_win_and_ida_the_shortest() {
    for threads in [1, 2] {
        for search in [DFS, BEST_FIRST] {
            assert!(matches!(run(search, [60, 20], Some([7, 55, 19]), threads, |_| ()).0, Outcome::Won(_)));
        }
        for search in [IDA, ASTAR, IN_SLICES] {
            let (outcome, ..) = run(search, [30, 6], Some([7, 25, 5]), threads, |_| ());
            assert!(matches!(outcome, Outcome::Won(line) if line.len() == 7 + 5 + 5));
        }
    }
}

/// IDA* that is left off every few nodes.
const IN_SLICES: Search = |tower, budget| {
    let memory = MemoryBudget::new(budget.memory);
    let mut ida = Ida::new(tower, Bound::default(), &memory, budget).unwrap();
    let mut outcomes = (0..).map(|turn| (ida.advance(budget.slice([1, 7, 2_500][turn % 3])), ida.fewest()));
    outcomes.find(|(outcome, fewest)| matches!(outcome, Outcome::Won(_)) || *fewest == u32::MAX).unwrap().0
};

#[test]
fn ida_that_is_left_off_misses_no_position() {
    for threads in [1, 3] {
        let (outcome, _, expanded) = run(IN_SLICES, [24, 8], None, threads, |_| ());
        assert_eq!((outcome, distinct(expanded)), (Outcome::Lost, 24 * 24 * 8));
    }
}

#[test]
fn an_iteration_expands_each_position_once() {
    let last_iteration: Search = |tower, budget| {
        let memory = MemoryBudget::new(budget.memory);
        let mut ida = Ida::new(tower, Bound::None, &memory, budget).unwrap();
        while ida.fewest() < 12 {
            tower.expanded.lock().unwrap().clear();
            ida.advance(budget);
        }
        Outcome::Lost
    };
    // The squares within 11 moves, to most of which very many orders of moves lead.
    let (_, _, expanded) = run(last_iteration, [60, 1], None, 1, |_| ());
    assert_eq!((expanded.len(), distinct(expanded)), (265, 265));
}

#[test]
fn without_a_table_the_searches_repeat_themselves_and_still_end() {
    let (outcome, nodes, expanded) = run(DFS, [4, 3], None, 1, |budget| budget.has_table = false);
    assert_eq!((outcome, distinct(expanded), nodes > 48), (Outcome::Lost, 48, true));
    for search in [IDA, ASTAR] {
        let (outcome, ..) = run(search, [8, 2], Some([2, 1, 1]), 1, |budget| budget.has_table = false);
        assert!(matches!(outcome, Outcome::Won(line) if line.len() == 4));
    }
}

#[test]
fn ida_ends_on_a_lost_game_with_cycles() {
    assert_eq!(run(IDA, [12, 3], None, 1, |_| ()).0, Outcome::Lost);
}

#[test]
fn each_limit_stops_each_search_and_is_named() {
    for search in [DFS, IDA, ASTAR, BEST_FIRST] {
        let stopped = |limit: fn(&mut Budget<'_>)| run(search, [60, 20], None, 1, limit);
        let (outcome, nodes, _) = stopped(|budget| budget.node_limit = 1_234);
        assert_eq!((outcome, nodes), (Outcome::Stopped(Limit::Nodes), 1_234));
        assert_eq!(stopped(|budget| budget.deadline = Some(Instant::now())).0, Outcome::Stopped(Limit::Time));
        assert_eq!(stopped(|budget| budget.monitor.interrupt()).0, Outcome::Stopped(Limit::Interrupted));
    }
}

#[test]
fn threads_are_lent_only_as_far_as_the_limits_allow() {
    let (counters, monitor, spare_threads) = (&Counters::default(), &Monitor::default(), &SpareThreads::new(1_023));
    let budget =
        Budget { counters, has_table: true, node_limit: 1, deadline: None, memory: 2 << 30, monitor, spare_threads };
    assert_eq!(borrowable(budget), std::thread::available_parallelism().unwrap().get().clamp(32, 1_023));
    assert_eq!(borrowable(Budget { memory: 8 << 20, ..budget }), 8);
    assert_eq!(borrowable(Budget { node_limit: 0, ..budget }), 0);
    assert_eq!(borrowable(Budget { deadline: Some(Instant::now()), ..budget }), 0);
    monitor.interrupt();
    assert_eq!(borrowable(budget), 0);
}

#[test]
fn an_iteration_cannot_be_taken_up_again_once_any_thread_has_run_out_of_memory() {
    let after = |limits: [Limit; 2]| {
        let mut untried = Ok(Vec::new());
        limits.into_iter().for_each(|limit| super::dfs::leave(&mut untried, limit, || [limit]));
        untried
    };
    assert_eq!(after([Limit::Nodes, Limit::Interrupted]), Ok(vec![Limit::Nodes, Limit::Interrupted]));
    assert_eq!(
        [[Limit::Nodes, Limit::Memory], [Limit::Memory, Limit::Nodes]].map(after),
        [const { Err(Limit::Memory) }; 2]
    );
}
