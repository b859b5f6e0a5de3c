//! Plays the games that the network learns from.

use winnable_core::position::Position;
use winnable_core::random::Random;
use winnable_engines::players::hidden_slots;
use winnable_engines::spider::blind::network::features::FeatureRows;
use winnable_engines::spider::blind::network::{NAT, ValueNetwork, chance};
use winnable_engines::spider::blind::{BlindBeam, Close, LineEnd, Sight, Thought};
use winnable_engines::spider::packed::setup::Setup;

use super::record::{Example, GameRecord, NONE, ROWS_DRAWN, Turn};

const ROWS_GLANCED_AT: usize = 48;
/// So many times in a hundred, it takes a line that is nearly the best, so as to learn what it would never try.
const EXPLORATION: usize = 5;
const NEARLY: i32 = NAT / 2;
/// A game whose log-odds are further from even than this, and than those of its opening, soon stops.
const DECIDED: i32 = 5 * NAT / 2;

#[derive(Clone, Copy)]
pub struct Manner {
    pub thought: Thought,
    /// What a lost game earns for having turned every card up. A network that never wins learns from this.
    pub credit: f32,
    /// A fair game is played as well as can be and to its end, so it measures the player. Any other explores, goes on
    /// with whichever row leaves it most in doubt, and stops once it is decided: positions in doubt teach the most.
    pub is_fair: bool,
}

pub struct Episode {
    pub record: GameRecord,
    /// Of a fair game.
    pub is_won: Option<bool>,
    /// The chance that the network gave the opening.
    pub hope: f32,
    pub rated: u64,
}

/// What a search came to.
enum Searched {
    /// The game is over, and earns this much.
    End(f32),
    PlayedLine(Box<PlayedLine>),
}

struct PlayedLine {
    /// The best ending's example, and its value.
    best: u32,
    value: i32,
    /// The ending that is played, whether it is the best, and some positions on the way to it.
    close: Close,
    reached: Sight,
    is_best: bool,
    way: Vec<Sight>,
}

struct SelfPlay<'a> {
    deal: &'a Setup,
    beam: BlindBeam<'a>,
    manner: Manner,
    random: Random,
    unseen_at_first: usize,
    record: GameRecord,
}

/// Only the shape of the opening and its face-up cards are used: the others are drawn by lot.
pub fn play(opening: &Position, network: &ValueNetwork, manner: Manner, random: Random) -> Episode {
    let (deal, sight) = Sight::of(opening, &hidden_slots(opening)).expect("rules that the player knows");
    let (beam, record) = (BlindBeam::new(&deal, network, sight), GameRecord::default());
    SelfPlay { deal: &deal, beam, manner, random, unseen_at_first: sight.unseen(), record }.play(sight)
}

impl Searched {
    fn chance(&self) -> f32 {
        match self {
            Searched::End(earned) => *earned,
            Searched::PlayedLine(line) => chance(line.value),
        }
    }

    /// Enters it as one of the things that came of a turn.
    fn follows(&self, turn: &mut Turn, draw: usize) {
        match self {
            Searched::End(earned) => turn.constant += earned / turn.draws as f32,
            Searched::PlayedLine(line) => turn.next[draw] = line.best,
        }
    }
}

impl SelfPlay<'_> {
    fn play(mut self, opening: Sight) -> Episode {
        let mut found = self.search(&opening);
        let (hope, mut decided) = (found.chance(), None);
        while let Searched::PlayedLine(line) = &found {
            let PlayedLine { best, value, close, reached, is_best, ref way } = **line;
            let reached_index = if is_best { best } else { self.keep(&reached, close) };
            let mut turn = Turn { reached: reached_index, way: [NONE; 2], next: [NONE; _], draws: 1, constant: 0.0 };
            turn.way.iter_mut().zip(way).for_each(|(index, sight)| *index = self.keep(sight, close));
            found =
                if close == Close::Row { self.deal_row(reached, &mut turn) } else { self.turn_up(reached, &mut turn) };
            self.record.turns.push(turn);
            let is_decided = !(-DECIDED - NAT..*decided.get_or_insert(value.max(0) + DECIDED)).contains(&value);
            if !self.manner.is_fair && is_decided && self.random.below(3) == 0 {
                break;
            }
        }
        let is_won = self.manner.is_fair.then_some(found.chance() == 1.0);
        Episode { record: self.record, is_won, hope, rated: self.beam.rated }
    }

    fn keep(&mut self, sight: &Sight, close: Close) -> u32 {
        self.record
            .examples
            .push(Example { features: FeatureRows::of(sight, self.deal), is_before_row: close == Close::Row });
        self.record.examples.len() as u32 - 1
    }

    fn search(&mut self, sight: &Sight) -> Searched {
        // A win with every card in view is the solver's to find, so a narrow beam must not lose it.
        let width = if sight.unseen() == 0 { 4 } else { 1 } * self.manner.thought.width;
        let seen = 1.0 - sight.unseen() as f32 / self.unseen_at_first as f32;
        let best = match self.beam.search(sight, Thought { width, ..self.manner.thought }) {
            None => return Searched::End(self.manner.credit * seen.powi(4)),
            Some(LineEnd { close: Close::Win, .. }) => return Searched::End(1.0),
            Some(best) => best,
        };
        let is_best = self.manner.is_fair || self.random.below(100) >= EXPLORATION;
        let near = || self.beam.endings().iter().filter(|ending| ending.score > best.score - NEARLY);
        let played =
            if is_best { best } else { *near().nth(self.random.below(near().count())).expect("the best is near") };
        // The positions on the way teach the network to guide the beam. The longer the way, the more it has to teach.
        let mut way = self.beam.way(played);
        let kept = if way.len() > 3 { 2 } else { usize::from(self.random.below(4) < way.len()) };
        self.random.shuffle(&mut way);
        way.truncate(kept);
        let (example, reached) = (self.keep(&self.beam.reached(best), best.close), self.beam.reached(played));
        Searched::PlayedLine(Box::new(PlayedLine {
            best: example,
            value: best.value,
            close: played.close,
            reached,
            is_best,
            way,
        }))
    }

    /// The network's glance at each card that might have shown tells how lucky the real one was. That has a mean of
    /// exactly 0, however wrong the glances are, so taking it off steadies the target and leaves it unbiased.
    fn turn_up(&mut self, reached: Sight, turn: &mut Turn) -> Searched {
        let mut lots = reached.lots(&mut self.random);
        let drawn = lots.next().expect("an unseen card");
        let shown = |face| reached.shown(Close::TurnUp, self.deal, &mut std::iter::once(face).chain(lots.clone()));
        self.beam.glance(&reached);
        for (face, copies) in reached.faces() {
            let share = f32::from(copies) / reached.unseen() as f32;
            turn.constant -= (f32::from(face == drawn) - share) * chance(self.beam.glance_nearby(&shown(face)));
        }
        let found = self.search(&shown(drawn));
        found.follows(turn, 0);
        found
    }

    /// A row is worth far more luck than a card, so several are searched, and set against glances at many more.
    fn deal_row(&mut self, reached: Sight, turn: &mut Turn) -> Searched {
        let (mut doubt, mut chosen) = (0.0, Searched::End(0.0));
        let rows: Vec<Sight> = (0..ROWS_GLANCED_AT)
            .map(|_| reached.shown(Close::Row, self.deal, &mut reached.lots(&mut self.random)))
            .collect();
        for (draw, row) in rows.iter().enumerate() {
            let share = f32::from(draw < ROWS_DRAWN) / ROWS_DRAWN as f32 - 1.0 / ROWS_GLANCED_AT as f32;
            turn.constant -= share * chance(self.beam.glance(row));
        }
        turn.draws = ROWS_DRAWN as u32;
        for (draw, row) in rows[..ROWS_DRAWN].iter().enumerate() {
            let found = self.search(row);
            found.follows(turn, draw);
            let weight = if self.manner.is_fair { 1.0 } else { found.chance() * (1.0 - found.chance()) + 1e-4 };
            doubt += weight;
            if (self.random.below(1 << 20) as f32) < weight / doubt * (1 << 20) as f32 {
                chosen = found;
            }
        }
        chosen
    }
}
