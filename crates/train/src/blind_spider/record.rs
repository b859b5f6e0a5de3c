//! A game as it is kept to be learnt from.
//!
//! Playing costs far more than learning, so each game is learnt from many times. It keeps what was played and not the
//! values of the day, and its targets, those of TD(λ), are worked out afresh each time.

use std::io::{self, Read, Write};

use bytemuck::{Pod, Zeroable};
use winnable_engines::spider::blind::network::Parameters;
use winnable_engines::spider::blind::network::features::FeatureRows;

use super::gradient::chances;

const LAMBDA: f32 = 0.4;
pub const ROWS_DRAWN: usize = 4;
/// In place of an example's index.
pub const NONE: u32 = u32::MAX;

pub struct Example {
    pub features: FeatureRows,
    /// Whether a row is the next thing to show, so that both of the network's outputs have the same target.
    pub is_before_row: bool,
}

/// An example, and the chance that the network should give it.
pub type Sample<'a> = (&'a Example, f32);

/// One line that was played, and the showing of its cards. Positions are indices of examples.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Turn {
    pub reached: u32,
    pub way: [u32; 2],
    /// The best ending after each draw of the cards, unless that ended the game.
    pub next: [u32; ROWS_DRAWN],
    pub draws: u32,
    /// What the draws that ended the game add to the mean, less the luck of the draw.
    pub constant: f32,
}

#[derive(Default)]
pub struct GameRecord {
    pub examples: Vec<Example>,
    pub turns: Vec<Turn>,
}

fn present(indices: &[u32]) -> impl Iterator<Item = usize> {
    indices.iter().filter(|&&index| index != NONE).map(|&index| index as usize)
}

impl GameRecord {
    /// Its samples, with the targets that these weights lead to, and the sum of the squared errors of its turns.
    pub fn samples(&self, weights: &Parameters<f32>) -> (Vec<Sample<'_>>, f32) {
        let mut is_ending = vec![true; self.examples.len()];
        self.turns.iter().flat_map(|turn| present(&turn.way)).for_each(|index| is_ending[index] = false);
        let chances = chances(weights, &self.examples, &is_ending);
        let (mut samples, mut surprise, mut errors) = (Vec::new(), 0.0, 0.0);
        for turn in self.turns.iter().rev() {
            let after =
                turn.constant + present(&turn.next).map(|index| chances[index]).sum::<f32>() / turn.draws as f32;
            let (before, target) = (chances[turn.reached as usize], after + LAMBDA * surprise);
            // What a search will find is known without the luck of the cards after it.
            samples.extend(present(&turn.way).map(|index| (&self.examples[index], before)));
            samples.push((&self.examples[turn.reached as usize], target));
            (surprise, errors) = (target - before, errors + (target - before).powi(2));
        }
        (samples, errors)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write_list(out, &self.turns)?;
        write_list(out, &self.examples.iter().map(|example| u8::from(example.is_before_row)).collect::<Vec<_>>())?;
        self.examples.iter().try_for_each(|example| write_list(out, &example.features.0))
    }

    pub fn read(input: &mut impl Read) -> io::Result<GameRecord> {
        let (turns, flags) = (read_list(input)?, read_list::<u8>(input)?);
        let example = |flag| Ok(Example { features: FeatureRows(read_list(input)?.into()), is_before_row: flag == 1 });
        Ok(GameRecord { turns, examples: flags.into_iter().map(example).collect::<io::Result<_>>()? })
    }
}

fn write_list<T: Pod>(out: &mut impl Write, list: &[T]) -> io::Result<()> {
    out.write_all(&(list.len() as u16).to_le_bytes())?;
    out.write_all(bytemuck::cast_slice(list))
}

fn read_list<T: Pod>(input: &mut impl Read) -> io::Result<Vec<T>> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    let mut list = vec![T::zeroed(); u16::from_le_bytes(length).into()];
    input.read_exact(bytemuck::cast_slice_mut(&mut list))?;
    Ok(list)
}
