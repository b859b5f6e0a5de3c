//! How the threads and the memory are shared out between deals.

use crate::solve::Options;

/// Enough for a search's table and queues, so that the node limit is normally what stops it.
const BYTES_PER_NODE: u64 = 256;
const LEAST_REPEATABLE_MEMORY: u64 = 16 << 20;
/// Less than this is not worth a worker: the thread does more good helping another.
const LEAST_MEMORY: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How many deals are solved side by side.
    pub workers: usize,
    /// Bytes for each of them.
    pub memory: usize,
    /// Each deal gets one thread, and memory that does not depend on the number of threads.
    pub is_repeatable: bool,
}

/// Whether nothing but a count of nodes limits a search, so that on one thread it ends alike on any machine.
fn is_repeatable(options: &Options) -> bool {
    options.node_limit.is_some() && options.time_limit.is_none()
}

impl Plan {
    pub fn new(options: &Options, deals: u128) -> Plan {
        let threads = deals.min(options.threads as u128) as usize;
        let workers = |each: usize| threads.min(options.memory / each).max(1);
        match options.node_limit.filter(|_| is_repeatable(options)) {
            Some(nodes) => {
                let wanted = nodes.saturating_mul(BYTES_PER_NODE).max(LEAST_REPEATABLE_MEMORY);
                let memory = wanted.min(options.memory as u64 / 2).max(1) as usize;
                Plan { workers: workers(memory), memory, is_repeatable: true }
            }
            None => {
                let workers = workers(LEAST_MEMORY);
                Plan { workers, memory: options.memory / workers, is_repeatable: false }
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
                Plan::new(&Options { threads, node_limit: Some(nodes), time_limit: None, ..Options::default() }, 999)
            });
            assert!(plans.iter().all(|plan| plan.memory == plans[0].memory && plan.workers * plan.memory <= 2 << 30));
            assert_eq!(plans[1].workers, 2);
        }
    }

    #[test]
    fn a_lone_deal_gets_all_the_memory() {
        let options = Options { threads: 8, ..Options::default() };
        assert_eq!(Plan::new(&options, 1), Plan { workers: 1, memory: options.memory, is_repeatable: false });
        assert_eq!(Plan::new(&options, 100).memory, options.memory / 8);
    }
}
