//! Results kept in a spreadsheet and saved as CSV. Each row becomes the record of a game that nobody wrote down.

use super::names::loose_key;
use crate::engine::Outcome;
use crate::record::{Key, Node, json_line};
use csv::ByteRecord;

/// Why a row is not read.
#[derive(Clone, Debug, PartialEq)]
pub enum BadRow {
    /// Of the whole sheet.
    NoHeadings,
    NotUtf8,
    OpenQuote,
    TooManyCells,
    NoPlayers,
    NoResult,
    NotAScore(String),
    ScoresFor {
        scores: usize,
        players: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// Copied into the record under this key.
    Text(Key),
    Players,
    Winner,
    Scores,
    Other,
}

impl Column {
    fn headed(heading: &str) -> Column {
        let heading = heading.to_lowercase();
        let words: Vec<&str> =
            heading.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.strip_suffix('s').unwrap_or(word)));
        // What may stand beside the word, as in "Player B" or "Name of event".
        let is = |wanted: &[&str]| {
            has(wanted)
                && words.iter().all(|word| {
                    word.len() <= 2
                        || ["name", "names", "game"].contains(word)
                        || wanted.contains(&word.strip_suffix('s').unwrap_or(word))
                })
        };
        match () {
            () if words.len() > 4 => Column::Other,
            () if has(&["score", "point", "pt"]) && !has(&["winner", "winning", "total", "penalty"]) => Column::Scores,
            () if is(&["winner", "won"]) => Column::Winner,
            () if is(&["player", "p"]) && !has(&["of", "no"]) => Column::Players,
            () if has(&["date"]) => Column::Text(Key::Date),
            () if is(&["event", "competition", "tournament"]) => Column::Text(Key::Event),
            () if is(&["site", "venue"]) => Column::Text(Key::Site),
            () if words == ["id"] => Column::Text(Key::Id),
            () => Column::Other,
        }
    }

    /// The columns of a row, if it is the row of headings. A heading may be merged over the empty cells after it.
    fn all(row: &ByteRecord) -> Option<Vec<Column>> {
        let mut columns: Vec<Column> = Vec::new();
        for cell in row {
            columns.push(match columns.last() {
                Some(merged @ (Column::Players | Column::Scores)) if cell.is_empty() => *merged,
                _ => Column::headed(&String::from_utf8_lossy(cell)),
            });
        }
        let has = |column| columns.contains(&column);
        (has(Column::Players) && (has(Column::Winner) || has(Column::Scores))).then_some(columns)
    }
}

/// The first row of `text`, and its length in bytes with its line end.
fn first_row(text: &[u8], delimiter: u8) -> (ByteRecord, usize) {
    let (mut builder, mut row) = (csv::ReaderBuilder::new(), ByteRecord::new());
    let mut reader = builder.has_headers(false).delimiter(delimiter).buffer_capacity(256).from_reader(text);
    let length = if text.starts_with(b"\r") || text.starts_with(b"\n") {
        1
    } else {
        reader.read_byte_record(&mut row).map_or(text.len(), |_| (reader.position().byte() as usize).max(1))
    };
    row.trim();
    (row, length + usize::from(text[length - 1..].starts_with(b"\r\n")))
}

fn first_line(text: &[u8]) -> &[u8] {
    let end = memchr::memchr2(b'\r', b'\n', text).map_or(text.len(), |end| end + 1);
    &text[..end + usize::from(text[end.saturating_sub(1)..].starts_with(b"\r\n"))]
}

/// A sheet's rows below its headings, each with its number as a spreadsheet shows it and its record as JSON.
pub struct Rows<'t> {
    rest: &'t [u8],
    number: usize,
    delimiter: u8,
    columns: Vec<Column>,
}

/// Whether a text that begins so is a sheet of results. A record's lines have a colon or a brace before any heading.
pub fn is_sheet(head: &[u8]) -> bool {
    let is_record = |line: &[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        line.trim_start_matches(['\u{feff}', ' ']).starts_with(['{', '[', '#']) || line.contains("players:")
    };
    Rows::new(head).is_ok_and(|rows| !head[..head.len() - rows.rest.len()].split(|byte| *byte == b'\n').any(is_record))
}

impl<'t> Rows<'t> {
    const MOST_TITLE_LINES: usize = 50;

    pub fn new(text: &'t [u8]) -> Result<Rows<'t>, BadRow> {
        let mut rest = text;
        for number in 1..=Rows::MOST_TITLE_LINES {
            let line = first_line(rest);
            for delimiter in [b',', b';', b'\t'].into_iter().filter(|delimiter| line.contains(delimiter)) {
                let (row, length) = first_row(rest, delimiter);
                if let Some(columns) = Column::all(&row) {
                    return Ok(Rows { rest: &rest[length..], number, delimiter, columns });
                }
            }
            rest = &rest[line.len()..];
        }
        Err(BadRow::NoHeadings)
    }

    fn record(&self, row: &ByteRecord) -> Result<String, BadRow> {
        if row.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(BadRow::TooManyCells);
        }
        let cells = |wanted: Column| {
            let own = row
                .iter()
                .chain(std::iter::repeat(&b""[..]))
                .zip(&self.columns)
                .filter(|(_, column)| **column == wanted);
            own.map(|(cell, _)| str::from_utf8(cell).map(str::trim).or(Err(BadRow::NotUtf8)))
                .collect::<Result<Vec<_>, _>>()
        };
        let (seats, points) = (cells(Column::Players)?, cells(Column::Scores)?);
        let players: Vec<&str> = match filled(&seats)[..] {
            [] => return Err(BadRow::NoPlayers),
            [all] => names_in(all),
            _ => filled(&seats),
        };
        let player = |name: &str| {
            let exactly = players.iter().find(|own| **own == name);
            exactly.or_else(|| players.iter().find(|own| loose_key(own) == loose_key(name))).copied()
        };
        let scores = match filled(&points)[..] {
            [] => Vec::new(),
            [all] if points.len() == 1 => scores_in(all)?,
            _ => {
                // Each column of scores goes with a column of players, if there are as many of both.
                let owner = |at: usize| {
                    if seats.len() == points.len() && !seats[at].is_empty() { player(seats[at]) } else { None }
                };
                let scored = points.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
                scored.map(|(at, cell)| Ok((owner(at), score(cell)?))).collect::<Result<_, _>>()?
            }
        };
        let named = scores.iter().filter(|(name, _)| name.is_some()).count();
        if named < scores.len() && (named > 0 || scores.len() != players.len()) {
            return Err(BadRow::ScoresFor { scores: scores.len(), players: players.len() });
        }

        let (mut result, mut winners) = (Vec::new(), Vec::new());
        for cell in filled(&cells(Column::Winner)?) {
            match (player(cell), cell.to_lowercase().as_str()) {
                (Some(name), _) => winners.push(name),
                (None, "abandoned") => result.push((Key::Outcome.name(), Node::text(Outcome::Abandoned.name()))),
                (None, "tie" | "draw" | "shared") if !scores.is_empty() => {}
                (None, _) => winners.extend(names_in(cell).into_iter().map(|name| player(name).unwrap_or(name))),
            }
        }
        result.extend((!winners.is_empty()).then(|| (Key::Winners.name(), Node::list(winners.iter().map(Node::text)))));
        let scorer = |at: usize| scores[at].0.map_or_else(|| players[at], |name| player(name).unwrap_or(name));
        let scored = scores.iter().enumerate().map(|(at, (_, points))| (scorer(at), Node::bare(points)));
        result.extend((!scores.is_empty()).then(|| (Key::Scores.name(), Node::map(scored))));
        if result.is_empty() {
            return Err(BadRow::NoResult);
        }
        let mut record = vec![
            (Key::Players.name(), Node::list(players.iter().map(Node::text))),
            (Key::Result.name(), Node::map(result)),
        ];
        for key in [Key::Id, Key::Date, Key::Event, Key::Site] {
            record.extend(filled(&cells(Column::Text(key))?).first().map(|text| (key.name(), Node::text(text))));
        }
        Ok(json_line(&Node::map(record)))
    }
}

impl Iterator for Rows<'_> {
    type Item = (usize, Result<String, BadRow>);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let (line, (row, length)) = (first_line(self.rest), first_row(self.rest, self.delimiter));
            let (typed, rest) = self.rest.split_at(length);
            self.number += 1;
            // A quote that is left open would take the rows below it into its cell.
            let swallows_rows = |cell: &[u8]| {
                cell.split(|byte| *byte == b'\n')
                    .skip(1)
                    .any(|line| memchr::memchr_iter(self.delimiter, line).count() + 1 >= self.columns.len())
            };
            let has_odd_quotes = memchr::memchr_iter(b'"', typed).count() % 2 == 1;
            if length > line.len()
                && (has_odd_quotes || row.len() > self.columns.len() || row.iter().any(swallows_rows))
            {
                self.rest = &self.rest[line.len()..];
                return Some((self.number, Err(BadRow::OpenQuote)));
            }
            self.rest = rest;
            match Column::all(&row) {
                Some(columns) => self.columns = columns,
                None if row.iter().all(<[u8]>::is_empty) => {}
                None => return Some((self.number, self.record(&row))),
            }
        }
        None
    }
}

fn filled<'c>(cells: &[&'c str]) -> Vec<&'c str> {
    cells.iter().copied().filter(|cell| !cell.is_empty()).collect()
}

fn names_in(cell: &str) -> Vec<&str> {
    let mut names = vec![cell];
    for gap in [",", ";", "/", "&", "|", "\n", " and ", " v ", " vs ", " vs. ", " Vs ", " VS "] {
        names = names.into_iter().flat_map(|name| name.split(gap)).collect();
    }
    names.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
}

const MINUS: [char; 3] = ['-', '−', '–'];

/// A whole number, which a spreadsheet may have given decimals or an accountant's brackets.
fn score(cell: &str) -> Result<i64, BadRow> {
    let bracketed = cell.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    let (sign, digits) =
        bracketed.or(cell.strip_prefix(MINUS)).map_or((1, cell.trim_start_matches('+')), |digits| (-1, digits));
    let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| digits.strip_suffix(zeros)).unwrap_or(digits);
    digits.parse::<u32>().map(|points| sign * i64::from(points)).map_err(|_| BadRow::NotAScore(cell.into()))
}

/// The scores in one cell, each with any name before it: "31, -12", "31-12" or "Meena 31; Ravi: -12".
fn scores_in(cell: &str) -> Result<Vec<(Option<&str>, i64)>, BadRow> {
    let mut scores = Vec::new();
    for part in filled(&cell.split([',', ';', '/', '|', '\n']).map(str::trim).collect::<Vec<_>>()) {
        if part.contains(char::is_alphabetic) {
            let (name, points) = part.rsplit_once([' ', ':', '=']).ok_or(BadRow::NotAScore(part.into()))?;
            scores.push((Some(name.trim_end_matches([' ', ':', '='])), score(points)?));
            continue;
        }
        for mut word in part.split([' ', ':']).filter(|word| !word.trim_matches(MINUS).is_empty()) {
            // A dash straight after a digit parts two scores.
            while let Some((at, dash)) = word.match_indices(MINUS).find(|(at, _)| *at > 0) {
                scores.push((None, score(&word[..at])?));
                word = &word[at + dash.len()..];
            }
            scores.push((None, score(word)?));
        }
    }
    Ok(scores)
}
