//! How far each foundation is built, and which ones want a rank.

use std::sync::Arc;

use winnable_core::cards::Rank;

/// Foundation `f`, counted from 0, goes up by `f + 1`. Its card at height `h` is `h (f + 1)` modulo the number of
/// ranks.
#[derive(Clone)]
pub(super) struct Foundations {
    ranks: u32,
    heights: Vec<u32>,
    /// Each step's inverse modulo `ranks`, which turns a rank back into a height.
    inverses: Arc<[u32]>,
    /// The next rank of each unfinished foundation, and its index; sorted.
    wants: Vec<(u32, u32)>,
}

impl Foundations {
    pub(super) fn new(ranks: u32, tops: &[Rank]) -> Foundations {
        let inverses = (1..=tops.len() as u32).map(|step| inverse(step, ranks)).collect();
        let mut new = Foundations { ranks, heights: Vec::new(), inverses, wants: Vec::new() };
        new.heights = (0..).zip(tops).map(|(foundation, top)| new.height_of(foundation, top.number())).collect();
        new.wants = new.all().filter_map(|foundation| Some((new.next(foundation)?, foundation))).collect();
        new.wants.sort_unstable();
        new
    }

    pub(super) fn ranks(&self) -> u32 {
        self.ranks
    }

    fn all(&self) -> std::ops::Range<u32> {
        0..self.heights.len() as u32
    }

    pub(super) fn height(&self, foundation: u32) -> u32 {
        self.heights[foundation as usize]
    }

    /// The height, from 1 to `ranks`, at which a foundation takes a rank.
    pub(super) fn height_of(&self, foundation: u32, rank: u32) -> u32 {
        self.product(rank, self.inverses[foundation as usize])
    }

    pub(super) fn next(&self, foundation: u32) -> Option<u32> {
        let height = self.height(foundation);
        (height < self.ranks).then(|| self.product(height + 1, foundation + 1))
    }

    /// The rank that a foundation takes after `rank`, which is not the king.
    pub(super) fn after(&self, foundation: u32, rank: u32) -> u32 {
        let sum = rank + foundation + 1;
        if sum > self.ranks { sum - self.ranks } else { sum }
    }

    /// The next rank of each unfinished foundation, and that foundation.
    pub(super) fn wants(&self) -> &[(u32, u32)] {
        &self.wants
    }

    /// The foundations that take this rank next.
    pub(super) fn wanting(&self, rank: u32) -> impl Iterator<Item = u32> {
        let from_rank = &self.wants[self.wants.partition_point(|want| want.0 < rank)..];
        from_rank.iter().take_while(move |want| want.0 == rank).map(|want| want.1)
    }

    pub(super) fn raise(&mut self, foundation: u32) {
        self.set_height(foundation, self.height(foundation) + 1);
    }

    pub(super) fn lower(&mut self, foundation: u32) {
        self.set_height(foundation, self.height(foundation) - 1);
    }

    fn set_height(&mut self, foundation: u32, height: u32) {
        if let Some(rank) = self.next(foundation) {
            self.wants.remove(self.wants.partition_point(|&want| want < (rank, foundation)));
        }
        self.heights[foundation as usize] = height;
        if let Some(rank) = self.next(foundation) {
            self.wants.insert(self.wants.partition_point(|&want| want < (rank, foundation)), (rank, foundation));
        }
    }

    /// The heights, as many to a word as fit whole.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        let bits = self.ranks.ilog2() + 1;
        let pack = move |heights: &[u32]| heights.iter().fold(0, |word, &height| word << bits | u64::from(height));
        self.heights.chunks((u64::BITS / bits) as usize).map(pack)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.heights) + size_of_val(&*self.wants)
    }

    /// Moves the heights to the end of `store`, and then the number of wants and those.
    pub(super) fn stow(&mut self, store: &mut Vec<u32>) {
        store.extend(std::mem::take(&mut self.heights));
        store.push(self.wants.len() as u32);
        store.extend(std::mem::take(&mut self.wants).into_iter().flat_map(<[u32; 2]>::from));
    }

    /// The foundations that were stowed at the start of these words.
    pub(super) fn unstowed(&self, words: &[u32]) -> Foundations {
        let (heights, rest) = words.split_at(self.inverses.len());
        let wants =
            rest[1..].as_chunks().0[..rest[0] as usize].iter().map(|&[rank, foundation]| (rank, foundation)).collect();
        Foundations { ranks: self.ranks, heights: heights.to_vec(), inverses: self.inverses.clone(), wants }
    }

    /// From 1 to `ranks`.
    fn product(&self, a: u32, b: u32) -> u32 {
        ((u64::from(a) * u64::from(b) - 1) % u64::from(self.ranks)) as u32 + 1
    }
}

/// By Fermat's little theorem.
fn inverse(number: u32, prime: u32) -> u32 {
    let times = |a: u32, b: u32| (u64::from(a) * u64::from(b) % u64::from(prime)) as u32;
    (0..u32::BITS).rev().fold(1, |power, bit| {
        let squared = times(power, power);
        if (prime - 2) >> bit & 1 == 1 { times(squared, number) } else { squared }
    })
}
