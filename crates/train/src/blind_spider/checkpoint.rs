//! Keeps a network's training on disk, so that a run that was stopped can go on.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use super::learner::Learner;
use super::record::GameRecord;

/// So many files of games are kept, each of which holds those between two lines of the learning curve.
const FILES_OF_GAMES: usize = 40;

/// A folder with the learner's state, its weights as the player reads them, and its latest games.
pub struct SavedCourse(pub PathBuf);

impl SavedCourse {
    pub fn learner(&self) -> io::Result<Option<Box<Learner>>> {
        let (path, mut learner) = (self.0.join("learner"), bytemuck::zeroed_box::<Learner>());
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path)?;
        if bytes.len() != size_of::<Learner>() {
            return Err(io::Error::other(format!("{} is of a network of another size", path.display())));
        }
        bytemuck::bytes_of_mut(&mut *learner).copy_from_slice(&bytes);
        Ok(Some(learner))
    }

    /// The oldest first.
    pub fn games(&self) -> io::Result<VecDeque<GameRecord>> {
        let mut games = VecDeque::new();
        for path in self.files_of_games()? {
            let mut input = BufReader::new(File::open(path)?);
            while !input.fill_buf()?.is_empty() {
                games.push_back(GameRecord::read(&mut input)?);
            }
        }
        Ok(games)
    }

    pub fn save<'a>(&self, learner: &Learner, mut new_games: impl Iterator<Item = &'a GameRecord>) -> io::Result<()> {
        self.replace(&format!("{:012}.games", learner.games), |out| new_games.try_for_each(|game| game.write(out)))?;
        self.replace("weights.bin", |out| out.write_all(&learner.mean.file()))?;
        self.replace("learner", |out| out.write_all(bytemuck::bytes_of(learner)))?;
        self.files_of_games()?.into_iter().rev().skip(FILES_OF_GAMES).try_for_each(fs::remove_file)
    }

    fn files_of_games(&self) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(&self.0)?;
        let mut paths = fs::read_dir(&self.0)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
        paths.sort();
        Ok(paths)
    }

    /// Writes a file whole, so that a run that is killed leaves the old one.
    fn replace(&self, name: &str, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
        let draft = self.0.join("draft");
        let mut out = BufWriter::new(File::create(&draft)?);
        write(&mut out)?;
        out.flush()?;
        fs::rename(draft, self.0.join(name))
    }
}
