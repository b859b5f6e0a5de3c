//! The classes of the relaxation that may still grow, one for each outline.

use std::collections::{BTreeMap, VecDeque};

use hashbrown::HashTable;

use super::chained_deal::ChainedDeal;
use super::class::Class;
use super::graph::Graph;
use crate::search::prefetch;

/// Entries are kept in blocks of this many, which pass from finished layers to new ones.
const BLOCK: usize = 128;

struct Entry {
    class: Class,
    /// In the graph.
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
    #[inline(always)]
    fn entry(&self, place: u32) -> &Entry {
        &self.blocks[place as usize / BLOCK][place as usize % BLOCK]
    }

    #[inline(always)]
    fn entry_mut(&mut self, place: u32) -> &mut Entry {
        &mut self.blocks[place as usize / BLOCK][place as usize % BLOCK]
    }
}

#[inline]
fn whole(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

/// A class as it is kept, and where.
pub(super) struct Keyed {
    pub(super) class: Class,
    hash: u64,
    progress: u32,
}

impl Keyed {
    #[inline(always)]
    pub(super) fn new(class: &mut Class, deal: &ChainedDeal) -> Keyed {
        class.sort_floors(deal);
        class.blur_floors(deal);
        Keyed { hash: class.outline.hash(), progress: class.outline.progress(), class: *class }
    }
}

#[derive(Default)]
pub(super) struct Layers {
    by_progress: BTreeMap<u32, Layer>,
    spare_blocks: Vec<Vec<Entry>>,
    blocks_made: usize,
}

impl Layers {
    pub(super) fn is_empty(&self) -> bool {
        self.by_progress.is_empty()
    }

    /// How many classes of the first layer wait to be expanded. `None` if no layer is left.
    pub(super) fn queued(&self) -> Option<usize> {
        self.by_progress.first_key_value().map(|(_, layer)| layer.queue.len())
    }

    /// The next of those, with its number. It is queued again whenever its facts grow.
    #[inline(always)]
    pub(super) fn dequeue(&mut self) -> Option<(u32, &mut Class)> {
        let layer = self.by_progress.first_entry()?.into_mut();
        let place = layer.queue.pop_front()?;
        let entry = layer.entry_mut(place);
        entry.is_queued = false;
        Some((entry.number, &mut entry.class))
    }

    pub(super) fn forget_first(&mut self) {
        self.spare_blocks.extend(self.by_progress.pop_first().into_iter().flat_map(|(_, layer)| layer.blocks));
    }

    /// With room for each entry's place in an index and a queue.
    pub(super) fn bytes(&self) -> usize {
        self.blocks_made * BLOCK * (size_of::<Entry>() + 32)
    }

    /// Starts to load the entry that [`Layers::join`] will read.
    #[inline(always)]
    pub(super) fn fetch(&self, keyed: &Keyed) {
        let (Some(layer), half) = (self.by_progress.get(&keyed.progress), keyed.hash as u32) else { return };
        if let Some(&(_, place)) = layer.index.find(whole(half), |&(other, _)| other == half) {
            let words = bytemuck::must_cast_ref::<_, [u64; 50]>(&layer.entry(place).class);
            words.iter().step_by(7).for_each(|word| prefetch(word));
        }
    }

    /// Returns the number of the class that now holds it.
    #[inline(always)]
    pub(super) fn join(&mut self, Keyed { class, hash, progress }: &Keyed, graph: &mut Graph) -> u32 {
        let (half, layer) = (*hash as u32, self.by_progress.entry(*progress).or_default());
        let is_same = |&(other, place): &(u32, u32)| other == half && layer.entry(place).class.outline == class.outline;
        if let Some(&(_, place)) = layer.index.find(whole(half), is_same) {
            let entry = layer.entry_mut(place);
            let number = entry.number;
            if entry.class.facts.join(&class.facts) && !std::mem::replace(&mut entry.is_queued, true) {
                layer.queue.push_back(place);
            }
            return number;
        }
        let (place, number) = (layer.index.len(), graph.add(*hash));
        if place.is_multiple_of(BLOCK) {
            self.blocks_made += usize::from(self.spare_blocks.is_empty());
            layer.blocks.push(self.spare_blocks.pop().unwrap_or_else(|| Vec::with_capacity(BLOCK)));
            layer.blocks[place / BLOCK].clear();
        }
        layer.blocks[place / BLOCK].push(Entry { class: *class, number, is_queued: true });
        layer.queue.push_back(place as u32);
        layer.index.insert_unique(whole(half), (half, place as u32), |&(half, _)| whole(half));
        number
    }
}
