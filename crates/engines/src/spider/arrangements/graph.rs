//! The steps that the relaxation has taken, and how far each outline is from a goal.

use hashbrown::HashTable;

#[derive(Default)]
pub(super) struct Graph {
    /// By the number of a class: the hash of its outline.
    hashes: Vec<u64>,
    /// From and to, nearly in the order of play.
    pub(super) steps: Vec<[u32; 2]>,
    pub(super) goals: Vec<u32>,
}

impl Graph {
    /// Returns the new class's number.
    #[inline]
    pub(super) fn add(&mut self, hash: u64) -> u32 {
        self.hashes.push(hash);
        self.hashes.len() as u32 - 1
    }

    pub(super) fn classes(&self) -> usize {
        self.hashes.len()
    }

    /// With room for the lists to double.
    pub(super) fn bytes(&self) -> usize {
        16 * (self.hashes.len() + self.steps.len())
    }

    /// The outlines from which a goal has been reached so far.
    pub(super) fn distances(&self, is_complete: bool) -> Distances {
        let mut steps_left = vec![u8::MAX; self.hashes.len()];
        self.goals.iter().for_each(|&goal| steps_left[goal as usize] = 0);
        // Only steps within a layer are out of order, so a few passes settle nearly all.
        for _ in 0..4 {
            for &[from, to] in self.steps.iter().rev() {
                steps_left[from as usize] = steps_left[from as usize].min(steps_left[to as usize].saturating_add(1));
            }
        }
        let mut table = HashTable::with_capacity(steps_left.iter().filter(|&&steps| steps < u8::MAX).count());
        for (&hash, &steps) in self.hashes.iter().zip(&steps_left).filter(|&(_, &steps)| steps < u8::MAX) {
            table.insert_unique(hash, hash & !255 | u64::from(steps), |&kept| kept);
        }
        Distances { table, is_complete }
    }
}

pub(super) struct Distances {
    /// By the hash of an outline, which is enough to guide a search for wins: its steps from a goal, in the low byte.
    table: HashTable<u64>,
    /// Whether the relaxation had reached its fixed point.
    pub(super) is_complete: bool,
}

impl Distances {
    #[inline]
    pub(super) fn of(&self, hash: u64) -> Option<u8> {
        self.table.find(hash, |&kept| kept >> 8 == hash >> 8).map(|&kept| kept as u8)
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.allocation_size()
    }
}
