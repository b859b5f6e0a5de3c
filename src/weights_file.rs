//! A heuristic's weights as text that can be edited.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use winnable_core::text::{decode, printable};

use crate::{Game, Guide, Options, SolveError, heuristics, weights};

/// All the weights of one heuristic. It displays as the text that [`WeightsFile::read`] takes.
///
/// ```
/// use winnable::{Game, Options, WeightsFile};
/// let text = WeightsFile::of(Game::Calculation, &Options::default())?.to_string().replace("clash = 30", "clash = 9");
/// let mut options = Options::default();
/// WeightsFile::read(text.as_bytes())?.apply_to(&mut options);
/// assert_eq!(options.weights, [("clash".to_owned(), 9)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightsFile {
    heuristic: &'static str,
    /// Each name's defaults, and its values.
    groups: IndexMap<String, [Vec<i32>; 2]>,
}

/// Why a text is no file of weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct WeightsError {
    pub line: Option<usize>,
    pub cause: String,
}

impl WeightsFile {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 4 << 20;

    /// The weights that these options search with.
    pub fn of(game: Game, options: &Options) -> Result<WeightsFile, SolveError> {
        options.check(game)?;
        let all = heuristics(game);
        let named = all.iter().find(|one| matches!(&options.heuristic, Guide::Named(name) if name == one.name));
        let groups =
            weights(game, &options.heuristic)?.into_iter().map(|(name, values)| (name, [values.clone(), values]));
        let mut file = WeightsFile { heuristic: named.unwrap_or(&all[0]).name, groups: groups.collect() };
        for (name, value) in &options.weights {
            let (group, index) = name.rsplit_once('.').unwrap_or((name, "0"));
            let place = file.groups.get_mut(&group.to_ascii_lowercase()).zip(index.parse::<usize>().ok());
            place.into_iter().for_each(|([_, values], index)| values[index] = *value);
        }
        Ok(file)
    }

    /// A name that the text leaves out keeps its defaults.
    pub fn read(bytes: &[u8]) -> Result<WeightsFile, WeightsError> {
        let error = |line, cause: String| WeightsError { line, cause: printable(&cause, 200) };
        if bytes.len() > WeightsFile::MAX_BYTES {
            return Err(error(
                None,
                format!("a file of weights may take at most {} MiB", WeightsFile::MAX_BYTES >> 20),
            ));
        }
        let text = decode(bytes).map_err(|why| error(None, why.to_string()))?.to_ascii_lowercase();
        let mut settings = BTreeMap::new();
        let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
            let (name, value) =
                line.split_once('=').ok_or_else(|| error(Some(number), "write NAME = VALUE".to_owned()))?;
            if settings.insert(name.trim(), (number, value.trim())).is_some() {
                return Err(error(Some(number), format!("{} is set twice", name.trim())));
            }
        }
        if let Some((line, format)) = settings.remove("format").filter(|&(_, format)| format != "1") {
            return Err(error(Some(line), format!("this version reads format 1, not {format}")));
        }
        let (line, name) =
            settings.remove("heuristic").ok_or_else(|| error(None, "no line says heuristic = NAME".to_owned()))?;
        let options = Options { heuristic: Guide::Named(name.to_owned()), ..Options::default() };
        let file = Game::ALL.iter().find_map(|&game| WeightsFile::of(game, &options).ok());
        let mut file = file.ok_or_else(|| error(Some(line), format!("no heuristic is called {name}")))?;
        for (name, (line, text)) in settings {
            let refusal = |cause: String| error(Some(line), format!("{name} {cause}"));
            let [_, values] =
                file.groups.get_mut(name).ok_or_else(|| refusal(format!("is no weight of {}", file.heuristic)))?;
            let number = |word: &str| word.parse().map_err(|_| refusal(format!("takes whole numbers, not {word}")));
            let given: Vec<i32> = text.split_whitespace().map(number).collect::<Result<_, _>>()?;
            if given.len() != values.len() {
                return Err(refusal(format!("has {} values, where it takes {}", given.len(), values.len())));
            }
            *values = given;
        }
        Ok(file)
    }

    pub fn heuristic(&self) -> Guide {
        Guide::Named(self.heuristic.to_owned())
    }

    /// The weights that differ from their defaults, as [`Options::weights`] names them.
    pub fn changes(&self) -> Vec<(String, i32)> {
        let changes = self.groups.iter().flat_map(|(name, [defaults, values])| {
            let name = move |index| if values.len() == 1 { name.clone() } else { format!("{name}.{index}") };
            (0..values.len())
                .filter(|&index| values[index] != defaults[index])
                .map(move |index| (name(index), values[index]))
        });
        changes.collect()
    }

    pub fn apply_to(&self, options: &mut Options) {
        (options.heuristic, options.weights) = (self.heuristic(), self.changes());
    }
}

impl fmt::Display for WeightsFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format = 1\nheuristic = {}", self.heuristic)?;
        self.groups.iter().try_for_each(|(name, [_, values])| {
            writeln!(f, "{name} = {}", values.iter().map(i32::to_string).collect::<Vec<_>>().join(" "))
        })
    }
}
