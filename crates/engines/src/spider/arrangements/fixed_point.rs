//! Grows the classes of the relaxation until they stop, and measures how far each is from a goal.

use std::collections::{BTreeMap, VecDeque};

use hashbrown::HashTable;

use super::chained_deal::ChainedDeal;
use super::class::Class;
use super::relaxed::Relaxed;
use crate::search::{Limit, Meter, prefetch};

/// Entries are kept in blocks of this many, which pass from finished layers to new ones.
const BLOCK: usize = 128;

struct Entry {
    class: Class,
    number: u32,
    is_queued: bool,
}

/// The classes of equal progress. No step leads back to a finished layer, so it can be forgotten.
#[derive(Default)]
struct Layer {
    blocks: Vec<Vec<Entry>>,
    /// Half of an outline's hash, and the place of its entry.
    index: HashTable<(u32, u32)>,
    queue: VecDeque<u32>,
}

impl Layer {
    #[inline]
    fn entry(&mut self, place: u32) -> &mut Entry {
        &mut self.blocks[place as usize / BLOCK][place as usize % BLOCK]
    }
}

#[inline]
fn whole(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

/// The class as it is kept, and the hash of its outline.
#[inline]
pub(super) fn canonical(class: &mut Class, deal: &ChainedDeal) -> (Class, u64) {
    class.sort_floors(deal);
    class.blur_floors(deal);
    (*class, class.outline.hash())
}

/// It can be left off and taken up again.
#[derive(Default)]
pub(super) struct FixedPoint {
    layers: BTreeMap<u32, Layer>,
    spare_blocks: Vec<Vec<Entry>>,
    blocks_made: usize,
    /// By the number of a class: the hash of its outline.
    hashes: Vec<u64>,
    /// From and to, nearly in the order of play.
    steps: Vec<[u32; 2]>,
    goals: Vec<u32>,
    /// Whether an outline as good as won has been reached. Until then goals are expanded like any other.
    may_win: bool,
    /// The classes one step from the one that is being expanded, each with the hash of its outline.
    children: Vec<(Class, u64)>,
}

impl FixedPoint {
    pub(super) fn new(deal: &ChainedDeal) -> FixedPoint {
        let mut fixed_point = FixedPoint::default();
        let (start, hash) = canonical(&mut Class::start(deal), deal);
        fixed_point.add(&start, hash);
        fixed_point
    }

    pub(super) fn is_reached(&self) -> bool {
        self.layers.is_empty()
    }

    pub(super) fn proves_loss(&self) -> bool {
        self.is_reached() && !self.may_win
    }

    pub(super) fn has_goal(&self) -> bool {
        !self.goals.is_empty()
    }

    pub(super) fn classes(&self) -> u64 {
        self.hashes.len() as u64
    }

    /// With room for each entry's place in an index and a queue, and for the lists to double.
    pub(super) fn bytes(&self) -> usize {
        self.blocks_made * BLOCK * (size_of::<Entry>() + 32) + 16 * (self.hashes.len() + self.steps.len())
    }

    /// Goes on to the fixed point, or to the first goal. A node is one class that is expanded, or reached from it.
    pub(super) fn grow(&mut self, deal: &ChainedDeal, memory: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let had_goal = self.has_goal();
        while had_goal || !self.has_goal() {
            if self.bytes() > memory || self.hashes.len() > u32::MAX as usize / 2 {
                return Err(Limit::Memory);
            }
            let Some(mut first) = self.layers.first_entry() else { return Ok(()) };
            let Some(&place) = first.get().queue.front() else {
                self.spare_blocks.append(&mut first.remove().blocks);
                continue;
            };
            meter.tick()?;
            let layer = first.get_mut();
            layer.queue.pop_front();
            let entry = layer.entry(place);
            entry.is_queued = false;
            let movable = entry.class.close(deal);
            let (class, from) = (entry.class, entry.number);
            if class.outline.is_goal(deal) {
                self.goals.push(from);
                self.may_win |= class.outline.is_as_good_as_won(deal);
                if self.may_win {
                    continue;
                }
            }
            let mut children = std::mem::take(&mut self.children);
            children.clear();
            Relaxed::new(&class, deal).steps(&movable, |_| true, &mut |next| children.push(canonical(next, deal)));
            debug_assert!(children.iter().all(|(child, _)| child.outline.progress() >= class.outline.progress()));
            // All are looked up before any is read, so that the waits for memory overlap.
            children.iter().for_each(|(child, hash)| self.fetch(child.outline.progress(), *hash as u32));
            for (child, hash) in &children {
                let to = self.add(child, *hash);
                self.steps.push([from, to]);
            }
            self.children = children;
            meter.charge(self.children.len() as u32)?;
        }
        Ok(())
    }

    #[inline]
    fn fetch(&self, progress: u32, half: u32) {
        let Some(layer) = self.layers.get(&progress) else { return };
        if let Some(&(_, place)) = layer.index.find(whole(half), |&(other, _)| other == half) {
            let class = &layer.blocks[place as usize / BLOCK][place as usize % BLOCK].class;
            bytemuck::must_cast_ref::<_, [u64; 50]>(class).iter().step_by(7).for_each(|word| prefetch(word));
        }
    }

    /// Returns the number of the class that now holds it.
    #[inline]
    fn add(&mut self, class: &Class, hash: u64) -> u32 {
        let (half, layer) = (hash as u32, self.layers.entry(class.outline.progress()).or_default());
        let is_same = |&(other, place): &(u32, u32)| {
            other == half && layer.blocks[place as usize / BLOCK][place as usize % BLOCK].class.outline == class.outline
        };
        if let Some(&(_, place)) = layer.index.find(whole(half), is_same) {
            let entry = layer.entry(place);
            let number = entry.number;
            if entry.class.facts.join(&class.facts) && !std::mem::replace(&mut entry.is_queued, true) {
                layer.queue.push_back(place);
            }
            return number;
        }
        let (place, number) = (layer.index.len(), self.hashes.len() as u32);
        if place.is_multiple_of(BLOCK) {
            self.blocks_made += usize::from(self.spare_blocks.is_empty());
            layer.blocks.push(self.spare_blocks.pop().unwrap_or_else(|| Vec::with_capacity(BLOCK)));
            layer.blocks[place / BLOCK].clear();
        }
        layer.blocks[place / BLOCK].push(Entry { class: *class, number, is_queued: true });
        layer.index.insert_unique(whole(half), (half, place as u32), |&(half, _)| whole(half));
        layer.queue.push_back(place as u32);
        self.hashes.push(hash);
        number
    }

    /// The outlines from which a goal has been reached so far.
    pub(super) fn distances(&self) -> Distances {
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
        Distances(table)
    }
}

/// By the hash of an outline, which is enough to guide a search for wins: its steps from a goal, in the low byte.
pub(super) struct Distances(HashTable<u64>);

impl Distances {
    #[inline]
    pub(super) fn of(&self, hash: u64) -> Option<u8> {
        self.0.find(hash, |&kept| kept >> 8 == hash >> 8).map(|&kept| kept as u8)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.allocation_size()
    }
}
