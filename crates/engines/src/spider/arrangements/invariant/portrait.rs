//! What it means for a class to hold a position, in terms that belong to neither the engine nor the checker.

use winnable_core::{Event, Move, Place, Position};

/// A card's rank, and the bit that tells it from the others of that rank.
pub(super) type Name = (usize, u8);
type ByRank<T> = [T; 16];

/// Of a position, what is so. Of a class, an outline that is so and facts that may be.
#[derive(Clone, Debug, Default)]
pub(super) struct Portrait {
    pub rows_dealt: usize,
    pub suits_left: [u8; 4],
    pub columns: Vec<Stack>,
    pub open: Tips,
    pub landed_on: [Tips; 5],
    /// By the parent's rank and bit: the children.
    pub links: ByRank<[u8; 8]>,
    pub in_reach: ByRank<u8>,
    pub buried: [ByRank<u8>; 5],
}

/// The heads of one column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stack {
    /// Those of the start, not counting one on the floor.
    pub unmoved: usize,
    /// A bit for each row whose card is one.
    pub fallen: u8,
    /// Rank 0 in an empty column, and in one with `unmoved` heads.
    pub floor: Name,
}

/// The last cards of some chains: how many there are of each rank, and which.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tips {
    pub counts: ByRank<u8>,
    pub cards: ByRank<u8>,
}

fn includes(may: &[u8], is: &[u8]) -> bool {
    may.iter().zip(is).all(|(may, is)| is & !may == 0)
}

impl Tips {
    fn hold(&self, real: &Tips) -> bool {
        self.counts == real.counts && includes(&self.cards, &real.cards)
    }
}

impl Stack {
    fn holds(&self, real: &Stack) -> bool {
        (self.unmoved, self.fallen, self.floor.0) == (real.unmoved, real.fallen, real.floor.0)
            && includes(&[self.floor.1], &[real.floor.1])
    }
}

impl Portrait {
    /// Once the stock is out, the columns may be in any order.
    pub fn holds(&self, real: &Portrait, is_stock_out: bool) -> bool {
        (self.rows_dealt, self.suits_left) == (real.rows_dealt, real.suits_left)
            && self.open.hold(&real.open)
            && self.landed_on.iter().zip(&real.landed_on).all(|(may, is)| may.hold(is))
            && includes(self.links.as_flattened(), real.links.as_flattened())
            && includes(&self.in_reach, &real.in_reach)
            && includes(self.buried.as_flattened(), real.buried.as_flattened())
            && hold_columns(&self.columns, &real.columns, is_stock_out, 0)
    }
}

/// Whether each of the last columns of a position has one of the class's that is not yet `taken`.
fn hold_columns(class: &[Stack], real: &[Stack], may_swap: bool, taken: u16) -> bool {
    let [first, rest @ ..] = real else { return true };
    let is_loose = may_swap && (first.unmoved, first.fallen) == (0, 0);
    let free = |&at: &usize| taken >> at & 1 == 0;
    let fits = |&at: &usize| (is_loose || at == class.len() - real.len()) && class[at].holds(first);
    let is_first_of_its_kind = |&at: &usize| !is_loose || (0..at).filter(free).all(|other| class[other] != class[at]);
    let mut choices = (0..class.len()).filter(free).filter(fits).filter(is_first_of_its_kind);
    choices.any(|at| hold_columns(class, rest, may_swap, taken | 1 << at))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It heads a chain of the start, above the floor.
    Unmoved,
    Fallen {
        row: usize,
    },
    Floor,
    Child,
}

#[derive(Clone, Copy)]
struct Tracked {
    name: Name,
    card: winnable_core::Card,
    role: Role,
}

/// Follows real play, and remembers what a position alone does not show: which twin is which, and what has moved.
pub(super) struct Tracker {
    pub position: Position,
    columns: Vec<Vec<Tracked>>,
    stock: Vec<Name>,
    rows_dealt: usize,
    suits_left: [u8; 4],
}

impl Tracker {
    /// The names are those of the columns' cards, from the floor up, and then of the stock's.
    pub fn new(position: &Position, names: Vec<Name>) -> Tracker {
        let (mut names, mut columns) = (names.into_iter(), Vec::new());
        for column in position.columns() {
            let role = |depth: usize| match &column.cards[..=depth] {
                [_] => Role::Floor,
                [.., parent, card]
                    if depth > column.face_down && parent.rank().number() == card.rank().number() + 1 =>
                {
                    Role::Child
                }
                _ => Role::Unmoved,
            };
            let cards = column.cards.iter().enumerate().zip(&mut names);
            columns.push(cards.map(|((depth, &card), name)| Tracked { name, card, role: role(depth) }).collect());
        }
        Tracker { position: position.clone(), columns, stock: names.collect(), rows_dealt: 0, suits_left: [0; 4] }
    }

    /// Makes a move by the plain rules. Returns what is so after each part of it that is an abstract move of its own:
    /// the move itself, each dealt card that joins its suit, and each suit that leaves.
    pub fn play(&mut self, played: Move) -> Vec<Portrait> {
        let (row, mut leaving, mut parts) = (self.position.stock().to_vec(), Vec::new(), Vec::new());
        let observe = |event| {
            if let Event::SuitLeft { column, .. } = event {
                leaving.push(column);
            }
        };
        self.position.play_observed(played, observe).expect("the move is legal");
        match (played.from, played.to) {
            (Place::Column(from), Place::Column(to)) => {
                let depth = self.columns[from as usize].len() - played.count as usize;
                let (mut run, target) = (self.columns[from as usize].split_off(depth), &mut self.columns[to as usize]);
                run[0].role = if target.is_empty() { Role::Floor } else { Role::Child };
                target.extend(run);
                parts.push(self.portrait());
            }
            (Place::Column(from), _) => leaving = vec![from as usize],
            _ => self.deal(&row, &mut parts),
        }
        for column in leaving {
            let depth = self.columns[column].len() - self.position.rules().ranks() as usize;
            self.suits_left[self.columns[column].split_off(depth)[0].card.suit().unwrap() as usize] += 1;
            parts.push(self.portrait());
        }
        for (tracked, real) in self.columns.iter().zip(self.position.columns()) {
            assert!(tracked.iter().map(|it| &it.card).eq(&real.cards), "the tracker has lost its way");
        }
        parts
    }

    fn deal(&mut self, stock: &[winnable_core::Card], parts: &mut Vec<Portrait>) {
        let (row, dealt) = (self.rows_dealt, stock.len().min(self.columns.len()));
        for ((column, &card), name) in self.columns.iter_mut().zip(stock).zip(self.stock.drain(..dealt)) {
            column.push(Tracked {
                name,
                card,
                role: if column.is_empty() { Role::Floor } else { Role::Fallen { row } },
            });
        }
        self.rows_dealt += 1;
        parts.push(self.portrait());
        for column in 0..dealt {
            if let [.., parent, fallen] = &mut self.columns[column][..]
                && fallen.card.is_just_below(parent.card)
            {
                fallen.role = Role::Child;
                parts.push(self.portrait());
            }
        }
    }

    pub fn portrait(&self) -> Portrait {
        let mut real = Portrait { rows_dealt: self.rows_dealt, suits_left: self.suits_left, ..Portrait::default() };
        for column in &self.columns {
            let (mut stack, mut chains) =
                (Stack::default(), column.chunk_by(|_, it| it.role == Role::Child).peekable());
            while let Some(chain) = chains.next() {
                for [parent, child] in chain.array_windows() {
                    real.links[parent.name.0][parent.name.1.ilog2() as usize] |= child.name.1;
                }
                match chain[0].role {
                    Role::Unmoved => (stack.unmoved, stack.floor) = (stack.unmoved + 1, (0, 0)),
                    Role::Fallen { row } => stack.fallen |= 1 << row,
                    Role::Floor | Role::Child => stack.floor = chain[0].name,
                }
                let (cards, tips) = match chains.peek().map(|next| next[0].role) {
                    None => (&mut real.in_reach, &mut real.open),
                    Some(Role::Fallen { row }) => (&mut real.buried[row], &mut real.landed_on[row]),
                    Some(_) => continue,
                };
                chain.iter().for_each(|it| cards[it.name.0] |= it.name.1);
                let (rank, bit) = chain[chain.len() - 1].name;
                (tips.counts[rank], tips.cards[rank]) = (tips.counts[rank] + 1, tips.cards[rank] | bit);
            }
            real.columns.push(stack);
        }
        real
    }
}
