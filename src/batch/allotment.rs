//! How the threads and the memory are shared out between deals.

use winnable_engines::solve::Options;

/// Enough for a search's table and queues, so that the node limit is normally what stops it.
const BYTES_PER_NODE: u64 = 256;
const LEAST_REPEATABLE_MEMORY: u64 = 16 << 20;
/// Those two suit a deal of up to so many cards. A larger deal gets them once for each so many.
const USUAL_CARDS: usize = 104;
/// Less than this is not worth a worker: the thread does more good helping another. A large deal needs the second
/// amount for each card, or its search would have no room for its copies of the position.
const LEAST_MEMORY: usize = 4 << 20;
const LEAST_MEMORY_PER_CARD: usize = 128;
/// A larger deal takes this much for each further card and column: to be read, held, and copied for a replay.
const BYTES_PER_CARD: usize = 32;
const BYTES_PER_COLUMN: usize = 224;
const USUAL_COLUMNS: usize = 13;
/// What a worker takes beside its search's memory. So many workers count as part of the program itself.
const BYTES_PER_WORKER: usize = 1 << 20;
const FREE_WORKERS: usize = 8;
/// What checking a proof takes beside the search that makes it. The premises of Calculation are the most. A blind
/// player takes no more beside its solver.
pub(super) const CHECKING_MEMORY: usize = 12 << 20;

/// The most cards, and the most columns, of any deal in a batch.
#[derive(Clone, Copy)]
pub(super) struct DealSize {
    pub(super) cards: usize,
    pub(super) columns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    /// How many deals are solved side by side.
    pub(super) workers: usize,
    /// Bytes for each of them.
    pub(super) memory: usize,
    /// Only a count of nodes limits a search. Each deal then gets one thread, and memory that does not depend on the
    /// number of threads, so that it ends alike on any machine.
    pub(super) is_repeatable: bool,
}

impl Allotment {
    pub(super) fn new(options: &Options, deals: u128, largest: DealSize, checks_proofs: bool) -> Allotment {
        let set_aside = BYTES_PER_CARD * largest.cards.saturating_sub(USUAL_CARDS)
            + BYTES_PER_COLUMN * largest.columns.saturating_sub(USUAL_COLUMNS)
            + if checks_proofs { CHECKING_MEMORY } else { 0 };
        let threads = deals.min(options.threads as u128) as usize;
        let share = |workers: usize| {
            options.memory.saturating_sub(workers.saturating_sub(FREE_WORKERS) * BYTES_PER_WORKER) / workers
        };
        let workers =
            |each: usize| (2..=threads).take_while(|&workers| share(workers) >= each + set_aside).last().unwrap_or(1);
        // A lone worker gets a small table even where the deal leaves no room for one.
        let for_search = |workers: usize| {
            share(workers).saturating_sub(set_aside).max(if workers == 1 { options.memory / 4 } else { 0 })
        };
        match options.node_limit.filter(|_| options.time_limit.is_none()) {
            Some(nodes) => {
                let wanted = nodes.saturating_mul(BYTES_PER_NODE).max(LEAST_REPEATABLE_MEMORY);
                let wanted = wanted.saturating_mul(largest.cards.div_ceil(USUAL_CARDS).max(1) as u64);
                let memory = wanted.min(for_search(1).min(options.memory / 2) as u64).max(1) as usize;
                Allotment { workers: workers(memory), memory, is_repeatable: true }
            }
            None => {
                let workers = workers(LEAST_MEMORY.max(LEAST_MEMORY_PER_CARD * largest.cards));
                Allotment { workers, memory: for_search(workers), is_repeatable: false }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(cards: usize) -> DealSize {
        DealSize { cards, columns: 10 }
    }

    #[test]
    fn the_workers_and_their_deals_fit_in_the_memory_together() {
        let options = Options { threads: 1024, memory: 256 << 20, ..Options::default() };
        for largest in [of(52), of(200_000), DealSize { cards: 52, columns: 100_000 }] {
            let Allotment { workers, memory, .. } = Allotment::new(&options, 5000, largest, false);
            let for_deal = BYTES_PER_CARD * largest.cards + BYTES_PER_COLUMN * largest.columns;
            assert!(workers > 1 && memory >= LEAST_MEMORY.max(LEAST_MEMORY_PER_CARD * largest.cards));
            assert!(workers * (memory + for_deal + BYTES_PER_WORKER) <= (256 + 9) << 20);
        }
    }

    #[test]
    fn under_a_node_limit_alone_the_threads_do_not_change_a_deals_memory() {
        for nodes in [10, 1 << 20, u64::MAX] {
            let plans = [1, 2, 64].map(|threads| {
                Allotment::new(
                    &Options { threads, node_limit: Some(nodes), time_limit: None, ..Options::default() },
                    999,
                    of(52),
                    false,
                )
            });
            assert!(plans.iter().all(
                |allotment| allotment.memory == plans[0].memory && allotment.workers * allotment.memory <= 2 << 30
            ));
            assert_eq!(plans[1].workers, 2);
        }
    }

    #[test]
    fn a_large_deal_gets_more_memory_for_the_same_nodes() {
        let options = Options { node_limit: Some(1000), time_limit: None, ..Options::default() };
        let memory = [0, 104, 1040, 1 << 24].map(|cards| Allotment::new(&options, 9, of(cards), false).memory >> 20);
        assert_eq!(memory, [16, 16, 160, 1024]);
    }

    #[test]
    fn the_checking_of_proofs_fits_in_the_memory_too() {
        let allotment =
            Allotment::new(&Options { threads: 64, memory: 100 << 20, ..Options::default() }, 64, of(48), true);
        assert!(allotment.workers > 1 && allotment.workers * (allotment.memory + CHECKING_MEMORY) <= 100 << 20);
    }

    #[test]
    fn a_lone_deal_gets_all_the_memory() {
        let options = Options { threads: 8, ..Options::default() };
        assert_eq!(
            Allotment::new(&options, 1, of(52), false),
            Allotment { workers: 1, memory: options.memory, is_repeatable: false }
        );
        assert_eq!(Allotment::new(&options, 100, of(52), false).memory, options.memory / 8);
    }
}
