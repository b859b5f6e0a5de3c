//! Small feedback vertex sets of a directed graph, by Levy and Low's contractions and then branch and bound.

/// A graph of up to 64 vertices, a bit each.
#[derive(Clone)]
pub(crate) struct FeedbackGraph {
    vertices: u64,
    /// By vertex. They may still have the bits of vertices that are gone.
    successors: [u64; FeedbackGraph::VERTICES],
    predecessors: [u64; FeedbackGraph::VERTICES],
}

/// After so many branches, a set is taken to exist.
const MOST_BRANCHES: u32 = 500;

#[inline(always)]
fn each(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl FeedbackGraph {
    pub(crate) const VERTICES: usize = 64;

    /// From the successors of each vertex.
    #[inline(always)]
    pub(crate) fn new(successors: impl Iterator<Item = u64>) -> FeedbackGraph {
        let mut graph = FeedbackGraph { vertices: 0, successors: [0; _], predecessors: [0; _] };
        for (vertex, (kept, given)) in graph.successors.iter_mut().zip(successors).enumerate() {
            (*kept, graph.vertices) = (given, graph.vertices | u64::from(given != 0) << vertex);
        }
        graph
    }

    /// The size of a set of at most `most` vertices that meets every cycle. `None` only if there is no such set.
    #[inline(always)]
    pub(crate) fn feedback_set(&mut self, most: u32) -> Option<u32> {
        // Sources and sinks go first, since that needs no predecessors.
        loop {
            let (before, mut reached) = (self.vertices, 0);
            for vertex in each(before) {
                let successors = self.successors[vertex] & self.vertices;
                (self.vertices, reached) = (self.vertices ^ u64::from(successors == 0) << vertex, reached | successors);
            }
            self.vertices &= reached;
            if self.vertices == before {
                break;
            }
        }
        for vertex in each(self.vertices) {
            each(self.successors[vertex] & self.vertices).for_each(|next| self.predecessors[next] |= 1 << vertex);
        }
        self.search(self.vertices, most, &mut { MOST_BRANCHES })
    }

    /// Only the `changed` vertices may allow a contraction.
    fn search(&mut self, mut changed: u64, most: u32, branches: &mut u32) -> Option<u32> {
        let mut taken = 0;
        while let Some(vertex) = each(changed & self.vertices).next() {
            let [after, before] = self.neighbours(vertex);
            changed ^= 1 << vertex;
            if after >> vertex & 1 == 1 {
                taken += 1;
                if taken > most {
                    return None;
                }
                self.vertices ^= 1 << vertex;
            } else if after & after.wrapping_sub(1) == 0 || before & before.wrapping_sub(1) == 0 {
                // Its one neighbour on that side is on all of its cycles.
                self.bypass(vertex);
            } else {
                continue;
            }
            changed |= after | before;
        }
        let paths = |&vertex: &usize| self.neighbours(vertex).map(u64::count_ones).iter().product::<u32>();
        let Some(vertex) = each(self.vertices).max_by_key(paths) else { return Some(taken) };
        // Each vertex has two successors, so a cycle outlasts any one of them.
        if taken + 2 > most {
            return None;
        }
        let Some(fewer) = branches.checked_sub(1) else { return Some(most) };
        *branches = fewer;
        let ([after, before], mut without) = (self.neighbours(vertex), self.clone());
        without.vertices ^= 1 << vertex;
        if let Some(rest) = without.search(after | before, most - taken - 1, branches) {
            return Some(taken + 1 + rest);
        }
        self.bypass(vertex);
        Some(taken + self.search(after | before, most - taken, branches)?)
    }

    #[inline(always)]
    fn neighbours(&self, vertex: usize) -> [u64; 2] {
        [self.successors[vertex] & self.vertices, self.predecessors[vertex] & self.vertices]
    }

    /// Keeps the vertex out of the set, and its cycles in the graph.
    #[inline(always)]
    fn bypass(&mut self, vertex: usize) {
        let [after, before] = self.neighbours(vertex);
        each(before).for_each(|previous| self.successors[previous] |= after);
        each(after).for_each(|next| self.predecessors[next] |= before);
        self.vertices ^= 1 << vertex;
    }
}

#[test]
fn the_least_set_is_that_of_brute_force() {
    let (mut random, mut largest) = (winnable_core::random::Random::new(1), 0);
    for _ in 0..600 {
        let (count, edges) = (1 + random.below(9), random.below(5));
        let mut others = |vertex: usize| {
            (0..edges).fold(0_u64, |set, _| set | 1 << random.below(count)) & !((vertex as u64 % 8) << vertex)
        };
        let successors: Vec<u64> = (0..count).map(&mut others).collect();
        let is_acyclic = |kept: u64| {
            let without_sinks = |kept| each(kept).filter(|&at| successors[at] & kept != 0).map(|at| 1 << at).sum();
            (0..count).fold(kept, |kept, _| without_sinks(kept)) == 0
        };
        let least = count as u32 - (0..1 << count).filter(|&kept| is_acyclic(kept)).map(u64::count_ones).max().unwrap();
        let found = |most| FeedbackGraph::new(successors.iter().copied()).feedback_set(most);
        assert_eq!((found(least), least.checked_sub(1).and_then(found)), (Some(least), None), "{successors:?}");
        largest = largest.max(least);
    }
    assert!(largest >= 4, "{largest}");
}
