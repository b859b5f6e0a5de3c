//! How the threads and the memory are shared out between deals.

use winnable_engines::solve::Options;

/// Enough for a search's table and queues, so that the node limit is normally what stops it.
const BYTES_PER_NODE: u64 = 256;
const LEAST_REPEATABLE_MEMORY: u64 = 16 << 20;
/// Those two suit a deal of up to so many cards. A larger deal gets them once for each so many.
const USUAL_CARDS: usize = 104;
/// Less than this is not worth a worker: the thread does more good helping another.
const LEAST_MEMORY: usize = 4 << 20;
/// A larger deal, and the copy that replays its win, take this much for each further card.
const BYTES_PER_CARD: usize = 16;
/// What checking a proof takes beside the search that makes it. The premises of Calculation are the most. A blind
/// player takes no more beside its solver.
const CHECKING_MEMORY: usize = 12 << 20;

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
    /// `most_cards` matters only if some deal is larger than usual.
    pub(super) fn new(options: &Options, deals: u128, most_cards: usize, does_more_than_search: bool) -> Allotment {
        let for_deal = BYTES_PER_CARD * most_cards.saturating_sub(USUAL_CARDS);
        let set_aside = for_deal + if does_more_than_search { CHECKING_MEMORY } else { 0 };
        let threads = deals.min(options.threads as u128) as usize;
        let workers = |each: usize| threads.min(options.memory / (each + set_aside)).max(1);
        match options.node_limit.filter(|_| options.time_limit.is_none()) {
            Some(nodes) => {
                let wanted = nodes.saturating_mul(BYTES_PER_NODE).max(LEAST_REPEATABLE_MEMORY);
                let wanted = wanted.saturating_mul(most_cards.div_ceil(USUAL_CARDS).max(1) as u64);
                let memory = wanted.min(options.memory as u64 / 2).max(1) as usize;
                Allotment { workers: workers(memory), memory, is_repeatable: true }
            }
            None => {
                let workers = workers(LEAST_MEMORY);
                let share = options.memory / workers;
                Allotment { workers, memory: share.saturating_sub(set_aside).max(share / 4), is_repeatable: false }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn under_a_node_limit_alone_the_threads_do_not_change_a_deals_memory() {
        for nodes in [10, 1 << 20, u64::MAX] {
            let plans = [1, 2, 64].map(|threads| {
                Allotment::new(
                    &Options { threads, node_limit: Some(nodes), time_limit: None, ..Options::default() },
                    999,
                    52,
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
        let memory = [0, 104, 1040, 1 << 24].map(|cards| Allotment::new(&options, 9, cards, false).memory >> 20);
        assert_eq!(memory, [16, 16, 160, 1024]);
    }

    #[test]
    fn the_checking_of_proofs_fits_in_the_memory_too() {
        let allotment = Allotment::new(&Options { threads: 64, memory: 100 << 20, ..Options::default() }, 64, 48, true);
        assert!(allotment.workers > 1 && allotment.workers * (allotment.memory + CHECKING_MEMORY) <= 100 << 20);
    }

    #[test]
    fn a_lone_deal_gets_all_the_memory() {
        let options = Options { threads: 8, ..Options::default() };
        assert_eq!(
            Allotment::new(&options, 1, 52, false),
            Allotment { workers: 1, memory: options.memory, is_repeatable: false }
        );
        assert_eq!(Allotment::new(&options, 100, 52, false).memory, options.memory / 8);
    }
}
