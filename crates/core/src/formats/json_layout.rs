//! A deal as one JSON object, for programs that lay the cards out themselves.

use serde::{Deserialize, Serialize};

use super::room::Room;
use super::{Deal, Format, ReadError, ReadOptions, Reading, Slot, text};

/// A deal's cards, as one JSON object. [`read_deal`](super::read_deal) reads such an object.
///
/// ```
/// # use winnable_core as winnable;
/// use winnable::formats::JsonLayout;
/// let deal: winnable::Deal = "game: spider\nrules: ranks=2 columns=1\n1: <AS> 2S".parse()?;
/// let json = serde_json::to_string(&JsonLayout::of(&deal))?;
/// assert!(json.contains(r#""columns":[{"face_down":1,"cards":["AS","2S"]}]"#));
/// assert_eq!(json.parse::<winnable::Deal>()?, deal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JsonLayout {
    format: u32,
    game: String,
    #[serde(default)]
    rules: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    foundations: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    discarded: Vec<String>,
    /// `None` is an unseen card.
    #[serde(default)]
    stock: Vec<Option<String>>,
    columns: Vec<JsonColumn>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonColumn {
    #[serde(default)]
    face_down: usize,
    cards: Vec<Option<String>>,
}

impl JsonLayout {
    pub fn of(deal: &Deal) -> JsonLayout {
        fn names(items: &[impl ToString]) -> Vec<String> {
            items.iter().map(ToString::to_string).collect()
        }
        let (position, card) = (deal.stand_in(), |slot| deal.card(slot).map(|card| card.to_string()));
        let columns = position.columns().iter().enumerate().map(|(column, cards)| JsonColumn {
            face_down: cards.face_down,
            cards: (0..cards.cards.len()).map(|depth| card(Slot::Column { column, depth })).collect(),
        });
        JsonLayout {
            format: 1,
            game: position.game().to_string(),
            rules: position.rules().to_string(),
            foundations: [names(position.foundations()), names(&position.unfinished_foundations())].concat(),
            discarded: if let Deal::Partial(partial) = deal { names(partial.discarded()) } else { Vec::new() },
            stock: (0..position.stock().len()).map(|index| card(Slot::Stock(index))).collect(),
            columns: columns.collect(),
        }
    }

    /// The same in deal text, whose reader knows what makes a deal.
    fn to_text(&self) -> Result<String, ReadError> {
        let word =
            |name: &String| match !name.trim().is_empty() && name.trim().chars().all(|c| c.is_ascii_alphanumeric()) {
                true => Ok(format!(" {}", name.trim())),
                false => Err(ReadError::about(name, "not a card; write one as \"7H\", and an unseen one as null")),
            };
        let word_or_empty = |name: &String| if name == "-" { Ok(" -".to_owned()) } else { word(name) };
        let row = |cards: &[Option<String>], face_down: usize| -> Result<String, ReadError> {
            let card = |(depth, card): (usize, &Option<String>)| match card {
                Some(name) if depth < face_down => Ok(format!(" <{}>", word(name)?.trim_start())),
                Some(name) => word(name),
                None => Ok(" ??".to_owned()),
            };
            cards.iter().enumerate().map(card).collect()
        };
        if let Some(text) =
            [&self.game, &self.rules].iter().find(|text| text.contains(|c: char| c == '#' || c.is_control()))
        {
            return Err(ReadError::about(text, "neither a game nor rules"));
        }
        let mut text = format!("format: {}\ngame: {}\nrules: {}\n", self.format, self.game, self.rules);
        for (label, names) in [("foundations", &self.foundations), ("discarded", &self.discarded)] {
            if !names.is_empty() {
                text += &format!("{label}:{}\n", names.iter().map(word_or_empty).collect::<Result<String, _>>()?);
            }
        }
        text += &format!("stock:{}\n", row(&self.stock, 0)?);
        for (number, JsonColumn { face_down, cards }) in (1..).zip(&self.columns) {
            if *face_down > cards.len() || cards[*face_down..].contains(&None) {
                return Err(ReadError::new(format!("face_down does not fit the cards of column {number}")));
            }
            text += &format!("{number}:{}\n", row(cards, *face_down)?);
        }
        Ok(text)
    }
}

pub(super) fn is_layout(text: &str) -> bool {
    super::imports::is_json(text) && text.contains("\"columns\"") && text.contains("\"cards\"")
}

pub(super) fn read(json: &str, options: &ReadOptions, mut room: Room) -> Result<Reading, ReadError> {
    room.take(json.matches([',', '{']).count(), Room::NODE / 2)?;
    let mut objects = serde_json::Deserializer::from_str(json).into_iter::<JsonLayout>();
    let layout = objects.next().expect("the text has a brace").map_err(|why| {
        let message = why.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ReadError::new(format!("this JSON is not the layout of a deal: {cause}")).at(why.line())
    })?;
    if objects.next().is_some() {
        return Err(ReadError::new("something follows the first object; a file holds one deal, so give one line"));
    }
    // The lines of that text are in no editor, so their numbers would not help.
    let read = text::read_draft(&layout.to_text()?, options, room);
    let (_, reading) = read.map_err(|error| ReadError { line: None, ..error })?;
    Ok(Reading { format: Format::Json, ..reading })
}
