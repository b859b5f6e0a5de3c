//! A beam search over compound moves, for the best ways to the next card that shows.

use std::cmp::Reverse;

use ahash::RandomState;
use hashbrown::HashMap;

use super::compound::{Compound, compounds};
use super::network::features::layers;
use super::network::{Appraisal, Evaluator, NAT, ValueNetwork, chance};
use super::sight::{Close, Sight};
use super::thought::Thought;
use crate::spider::packed::column::Column;
use crate::spider::packed::setup::{Setup, UNSEEN, rank};
use crate::spider::packed::step::Step;
use crate::spider::packed::tableau::Tableau;

/// The value of a win.
const WON: i32 = 30 * NAT;
/// The beam ranks by value less these for each run and stack. The network rates a position as if the tidying that it allows were
/// done, so its value alone would give no reason to do it.
const PER_RUN: i32 = NAT / 5;
const PER_STACK: i32 = NAT / 12;
/// And less this for each better position that has dug as far, or the beam would fill with ways to tidy one of them.
const PER_TWIN: i32 = NAT / 4;
/// A position is searched for ways to deal if a row there is at most so much worse than turning up a card.
const ROW_MARGIN: i32 = 3 * NAT / 10;
/// A smaller gain does not count as progress.
const PROGRESS: i32 = NAT / 100;
/// Where the result has less variance than this, the beam narrows in proportion, down to a share of its width.
const FULL_DOUBT: f32 = 0.22;
const LEAST_CARE: f32 = 0.06;
/// A game of fewer suits is short in any case, and seldom lost, so there the full price would cause many of its losses.
const PRICE_BY_SUITS: [f32; 4] = [0.0625, 0.25, 1.0, 1.0];
const PATIENCE_FOR_A_WIN: usize = 12;
const MOST_MOVES: u16 = 1_000;

/// Where a line ends. It belongs to the latest search.
#[derive(Clone, Copy, Debug)]
pub struct LineEnd {
    node: u32,
    pub close: Close,
    /// The log-odds of a win.
    pub value: i32,
    /// The value, less the price of the moves and any reluctance.
    pub score: i32,
}

impl LineEnd {
    pub(super) fn revalued(self, value: i32) -> LineEnd {
        LineEnd { value, score: self.score + value - self.value, ..self }
    }
}

#[derive(Clone, Copy, Default)]
struct Visited {
    parent: u32,
    compound: Compound,
    /// The plain moves from the root.
    moves: u16,
    rating: Appraisal,
    spaces: u8,
    is_bared: bool,
    /// Its place in `boards`, once it has been expanded.
    board: Option<u32>,
    /// The last pass in which it was expanded, and the last level for which it was queued.
    pass: u8,
    level: u32,
}

/// Searches positions of one deal, one after another.
pub struct BlindBeam<'a> {
    deal: &'a Setup,
    evaluator: Evaluator<'a>,
    root: Sight,
    /// Whether it goes by tidiness alone, as it does with every card in view, of which the network knows nothing.
    is_unaided: bool,
    /// A pass stops after so many levels without progress.
    patience: usize,
    /// Of a move, in log-odds.
    price: i32,
    nodes: Vec<Visited>,
    boards: Vec<Tableau>,
    indices: HashMap<u64, u32, RandomState>,
    endings: Vec<LineEnd>,
    level: u32,
    /// How many positions it has rated, in all its searches.
    pub rated: u64,
}

/// The same for positions that differ only in the order of their columns. A collision would only cost a line.
fn fingerprint(board: &Tableau, deal: &Setup) -> u64 {
    board.columns[..deal.columns].iter().fold(0, |sum: u64, column| {
        let mixed = u64::from(column.0).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        sum.wrapping_add((mixed ^ mixed >> 32).wrapping_mul(0xBF58_476D_1CE4_E5B9))
    })
}

impl<'a> BlindBeam<'a> {
    pub fn new(deal: &'a Setup, network: &'a ValueNetwork, root: Sight) -> BlindBeam<'a> {
        BlindBeam {
            deal,
            evaluator: Evaluator::new(deal, network),
            root,
            is_unaided: false,
            patience: 0,
            price: 0,
            nodes: Vec::new(),
            boards: Vec::new(),
            indices: HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
            endings: Vec::new(),
            level: 0,
            rated: 0,
        }
    }

    /// The best ending, unless it finds none.
    pub fn search(&mut self, root: &Sight, mut thought: Thought) -> Option<LineEnd> {
        if !thought.network {
            thought.reluctance = 9 * WON;
        }
        self.explore(root, thought);
        if self.endings.is_empty() && self.nodes.len() > thought.width {
            self.explore(root, Thought { width: 8 * thought.width, ..thought });
        }
        let can_turn_up = self.endings.iter().any(|ending| ending.close == Close::TurnUp);
        for ending in &mut self.endings {
            let reluctance = if can_turn_up && ending.close == Close::Row { thought.reluctance } else { 0 };
            ending.score = ending.value - self.price * i32::from(self.nodes[ending.node as usize].moves) - reluctance;
        }
        self.endings.iter().copied().min_by_key(|ending| Reverse(ending.score))
    }

    /// All that the latest search found.
    pub fn endings(&self) -> &[LineEnd] {
        &self.endings
    }

    /// The position at an ending, before its cards show.
    pub fn reached(&self, ending: LineEnd) -> Sight {
        Sight { board: self.board(ending.node), ..self.root }
    }

    /// The positions before it on its line, from the root on.
    pub fn way(&self, ending: LineEnd) -> Vec<Sight> {
        let parents = self.ancestry(ending.node).into_iter().map(|node| self.nodes[node as usize].parent);
        parents.map(|node| Sight { board: self.board(node), ..self.root }).collect()
    }

    /// The plain moves to an ending.
    pub(super) fn steps(&self, ending: LineEnd) -> Vec<Step> {
        let mut steps = Vec::new();
        for node in self.ancestry(ending.node) {
            let Visited { parent, compound, .. } = self.nodes[node as usize];
            compound.play(&self.board(parent), self.deal, |step| steps.push(step));
        }
        steps
    }

    /// The network's value of a position, with no search.
    pub fn glance(&mut self, sight: &Sight) -> i32 {
        self.evaluator.begin(sight);
        self.rated += 1;
        self.evaluator.rate(&sight.board, true).value
    }

    /// The same, but quicker and rougher: for a position near that of the last glance, whose unseen cards it goes by.
    pub fn glance_nearby(&mut self, sight: &Sight) -> i32 {
        self.rated += 1;
        self.evaluator.rate(&sight.board, false).value
    }

    /// The nodes from the root, which is left out, to this one.
    fn ancestry(&self, node: u32) -> Vec<u32> {
        let up = std::iter::successors(Some(node), |&node| Some(self.nodes[node as usize].parent));
        let mut nodes: Vec<u32> = up.take_while(|&node| node != 0).collect();
        nodes.reverse();
        nodes
    }

    fn board(&self, node: u32) -> Tableau {
        match self.nodes[node as usize] {
            Visited { board: Some(index), .. } => self.boards[index as usize],
            Visited { parent, compound, .. } => {
                compound.play(&self.board(parent), self.deal, drop).expect("played before")
            }
        }
    }

    fn explore(&mut self, root: &Sight, mut thought: Thought) {
        let has_rows = root.rows(self.deal) > 0;
        let is_open = root.unseen() == 0 && !has_rows;
        (self.root, self.is_unaided, self.level) = (*root, is_open || !thought.network, 0);
        self.nodes.clear();
        self.boards.clear();
        self.indices.clear();
        self.endings.clear();
        self.evaluator.begin(root);
        self.indices.insert(fingerprint(&root.board, self.deal), 0);
        self.boards.push(root.board);
        self.keep(Visited { board: Some(0), ..Visited::default() }, &root.board, true);
        let value = self.nodes[0].rating.value;
        // Moves count only in a game that is won, and log-odds are worth less the surer that is.
        let price = thought.price * PRICE_BY_SUITS[usize::from(root.suits) - 1];
        self.price = (price / (1.0 - chance(value)).max(0.01) * NAT as f32) as i32;
        if is_open {
            self.price = NAT / 160;
        } else if thought.network {
            // A game that is all but won or lost needs less care.
            let doubt = (chance(value) * (1.0 - chance(value)) / FULL_DOUBT).clamp(LEAST_CARE, 1.0);
            thought.width = ((thought.width as f32 * doubt) as usize).max(thought.width.min(4));
        }
        self.patience = if is_open { PATIENCE_FOR_A_WIN } else { thought.patience() };
        self.pass(vec![0], Close::TurnUp, thought);
        if has_rows {
            let turn_ups = self.endings.iter().filter(|ending| ending.close == Close::TurnUp);
            let bar = turn_ups.map(|ending| ending.value - ROW_MARGIN + thought.reluctance).max().unwrap_or(-WON);
            let seeds = (0..).zip(&self.nodes).filter(|(_, node)| !node.is_bared && node.rating.after_row > bar);
            self.pass(seeds.map(|(index, _)| index).collect(), Close::Row, thought);
        }
    }

    /// One beam, which is guided toward endings of one kind and keeps all that it meets.
    fn pass(&mut self, mut level: Vec<u32>, aim: Close, thought: Thought) {
        let (pass, price) = (aim as u8 + 1, self.price);
        let guide = |&Visited { rating, spaces, moves, .. }: &Visited| {
            let promise = match aim {
                Close::Row => rating.after_row - NAT * i32::from(spaces),
                _ => rating.value - PER_RUN * i32::from(rating.runs) - PER_STACK * i32::from(rating.stacks),
            };
            promise - price * i32::from(moves)
        };
        let (mut ranked, mut offers) = (Vec::new(), Vec::new());
        let (mut best_guide, mut best_ending, mut endings_seen, mut stale) = (-9 * WON, -9 * WON, 0, 0);
        loop {
            ranked.clear();
            ranked.extend(level.drain(..).map(|index| (Reverse(guide(&self.nodes[index as usize])), index)));
            if ranked.len() > thought.width && !self.is_unaided {
                ranked.sort_unstable();
                let mut alike = [0; 256];
                for (Reverse(guide), index) in &mut ranked {
                    let alike = &mut alike[usize::from(self.nodes[*index as usize].rating.dig)];
                    (*guide, *alike) = (*guide - *alike, *alike + PER_TWIN);
                }
            }
            ranked.sort_unstable();
            ranked.truncate(thought.width);
            let Some(&(Reverse(guide), _)) = ranked.first() else { return };
            ranked.iter().for_each(|&(_, index)| self.nodes[index as usize].pass = pass);
            self.level += 1;
            for &(_, index) in &ranked {
                self.expand(index, aim, thought, &mut offers, &mut level);
            }
            let ending = self.endings[endings_seen..].iter().map(|ending| ending.score).max().unwrap_or(best_ending);
            let has_progressed = guide > best_guide + PROGRESS || ending > best_ending + PROGRESS;
            (best_guide, best_ending, endings_seen) =
                (best_guide.max(guide), best_ending.max(ending), self.endings.len());
            stale = if has_progressed { 0 } else { stale + 1 };
            if stale >= self.patience || best_ending > WON / 2 && self.is_won() {
                return;
            }
        }
    }

    fn is_won(&self) -> bool {
        self.endings.iter().any(|ending| ending.close == Close::Win)
    }

    fn expand(&mut self, parent: u32, aim: Close, thought: Thought, offers: &mut Vec<Compound>, next: &mut Vec<u32>) {
        let (board, node) = (self.board(parent), &mut self.nodes[parent as usize]);
        let (before, pass, mut is_anchored) =
            (node.moves, node.pass, self.is_unaided || self.level == 1 && parent == 0);
        if node.board.is_none() {
            node.board = Some(self.boards.len() as u32);
            self.boards.push(board);
        }
        compounds(&board, self.deal, aim == Close::Row, offers);
        for compound in offers.drain(..) {
            let mut moves = before;
            let Some(child) = compound.play(&board, self.deal, |_| moves += 1) else { continue };
            if moves > MOST_MOVES || !thought.compounds && moves > before + 1 {
                continue;
            }
            let index = *self.indices.entry(fingerprint(&child, self.deal)).or_insert(self.nodes.len() as u32);
            if index as usize == self.nodes.len() {
                if !std::mem::replace(&mut is_anchored, true) {
                    self.evaluator.rate(&board, true);
                }
                self.keep(Visited { parent, compound, moves, ..Visited::default() }, &child, false);
            }
            let node = &mut self.nodes[index as usize];
            // The shorter way may leave the columns in another order, which would spoil the moves of any children.
            if moves < node.moves && node.board.is_none() {
                (node.parent, node.compound, node.moves) = (parent, compound, moves);
            }
            if !node.is_bared && node.pass != pass && std::mem::replace(&mut node.level, self.level) != self.level {
                next.push(index);
            }
        }
    }

    fn keep(&mut self, mut node: Visited, board: &Tableau, anchors: bool) {
        let (deal, columns) = (self.deal, &board.columns[..self.deal.columns]);
        let has_rows = self.root.rows(deal) > 0;
        node.spaces = columns.iter().filter(|&&column| column == Column::EMPTY).count() as u8;
        node.is_bared = columns.iter().any(|column| column.open() == UNSEEN);
        node.rating = if has_rows && !deal.deal_on_empty && usize::from(board.cards) < columns.len() {
            // Too few cards are left to fill the columns, so no row can ever be dealt.
            Appraisal { value: -WON, after_row: -WON, ..Appraisal::default() }
        } else if self.is_unaided {
            let value = tidiness(columns, deal);
            Appraisal { value, after_row: value, ..Appraisal::default() }
        } else {
            self.evaluator.rate(board, anchors)
        };
        self.rated += 1;
        let ending = match node.spaces {
            _ if node.is_bared => Some((Close::TurnUp, node.rating.value)),
            _ if board.cards == 0 && !has_rows => Some((Close::Win, WON)),
            spaces => (has_rows && (spaces == 0 || deal.deal_on_empty)).then_some((Close::Row, node.rating.after_row)),
        };
        if let Some((close, value)) = ending {
            let score = value - self.price * i32::from(node.moves);
            self.endings.push(LineEnd { node: self.nodes.len() as u32, close, value, score });
        }
        self.nodes.push(node);
    }
}

/// Counts against a position its runs and, more, those that lie on the wrong rank; and for it, its empty columns.
fn tidiness(columns: &[Column], deal: &Setup) -> i32 {
    let of_column = |&column: &Column| {
        let (mut cost, mut needed) = (if column == Column::EMPTY { -3 } else { 0 }, None);
        for run in layers(column, deal) {
            cost += if needed.is_none_or(|needed| needed == rank(run.open())) { 2 } else { 6 };
            needed = Some(rank(run.head()) + 1);
        }
        cost
    };
    -columns.iter().map(of_column).sum::<i32>() * (NAT / 32)
}
