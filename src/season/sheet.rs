//! Results kept in a spreadsheet and saved as CSV. Each row becomes the record of a game that nobody wrote down.

use super::date::Readings;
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
enum SheetColumn {
    /// Copied into the record under this key.
    Text(Key),
    Players,
    Winner,
    Scores,
    Other,
}

/// A column's kind, and the number or letter that tells columns of one kind apart: the 2 of "Score 2".
type SheetHeading = (SheetColumn, u32);

fn heading(cell: &str) -> SheetHeading {
    let cell = cell.to_lowercase().replace("(s)", "s");
    let words = cell.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
    // Anything else beside the word, as in "Winning score", may make it another column.
    let is = |wanted: &[&str], beside: &[&str]| {
        let is_known = |word: &&str| word.len() <= 1 || wanted.contains(word) || beside.contains(word);
        words.iter().any(|word| wanted.contains(word)) && words.iter().all(is_known)
    };
    let beside_date = ["game", "match", "played", "of", "play", "time", "dd", "mm", "yy", "yyyy"];
    let columns: [(SheetColumn, &[&str], &[&str]); 7] = [
        (SheetColumn::Scores, &["score", "point", "pt"], &["player", "final"]),
        (SheetColumn::Winner, &["winner", "won"], &["name", "by"]),
        (SheetColumn::Players, &["player", "p"], &["name"]),
        (SheetColumn::Text(Key::Date), &["date"], &beside_date),
        (SheetColumn::Text(Key::Event), &["event", "competition", "tournament"], &["name"]),
        (SheetColumn::Text(Key::Site), &["site", "venue"], &[]),
        (SheetColumn::Text(Key::Id), &["id"], &["game"]),
    ];
    let found = columns.into_iter().find(|(_, wanted, beside)| is(wanted, beside));
    let column = found.map_or(SheetColumn::Other, |(column, ..)| column);
    let letter = words.iter().find(|word| word.len() == 1 && **word != "p").map(|word| word.as_bytes()[0].into());
    (column, cell.replace(|letter: char| !letter.is_ascii_digit(), "").parse().ok().or(letter).unwrap_or(0))
}

/// The headings of a row, if it is the row of headings. One may be merged over the empty cells after it.
fn headings(row: &ByteRecord) -> Option<Vec<SheetHeading>> {
    let mut headings: Vec<SheetHeading> = Vec::new();
    for cell in row {
        headings.push(match headings.last() {
            Some(merged @ (SheetColumn::Players | SheetColumn::Scores, 0)) if cell.is_empty() => *merged,
            _ => heading(&String::from_utf8_lossy(cell)),
        });
    }
    let has = |wanted| headings.iter().any(|(column, _)| *column == wanted);
    (has(SheetColumn::Players) && (has(SheetColumn::Winner) || has(SheetColumn::Scores))).then_some(headings)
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
#[derive(Clone)]
pub struct Rows<'t> {
    rest: &'t [u8],
    number: usize,
    delimiter: u8,
    columns: Vec<SheetHeading>,
    /// Which of `Readings::by_order` the sheet's dates follow, if some show it and none shows the other.
    date_order: Option<usize>,
}

/// Whether a file that begins with `head` is a sheet of results, and not a record with such words in a comment.
pub fn is_sheet(head: &[u8]) -> bool {
    let has_key =
        || ["players:", "players\":"].iter().any(|key| String::from_utf8_lossy(head).to_lowercase().contains(key));
    Rows::below_headings(head).is_ok() && !has_key()
}

impl<'t> Rows<'t> {
    const MOST_TITLE_LINES: usize = 50;

    pub fn new(text: &'t [u8]) -> Result<Rows<'t>, BadRow> {
        let rows = Rows::below_headings(text)?;
        let (mut ahead, mut fits) = (rows.clone(), [true; 2]);
        while let Some(row) = ahead.next_row() {
            let date = row.as_ref().ok().and_then(|row| ahead.cells(row, SheetColumn::Text(Key::Date)).ok());
            let by_order = date.and_then(|cells| Some(Readings::of(cells.first()?).by_order));
            if let Some([day_first, month_first]) = by_order.filter(|both| *both != [None, None]) {
                fits = [fits[0] && day_first.is_some(), fits[1] && month_first.is_some()];
            }
        }
        Ok(Rows { date_order: (fits[0] != fits[1]).then_some(usize::from(fits[1])), ..rows })
    }

    fn below_headings(text: &'t [u8]) -> Result<Rows<'t>, BadRow> {
        let mut rest = text;
        for number in 1..=Rows::MOST_TITLE_LINES {
            let line = first_line(rest);
            for delimiter in [b',', b';', b'\t'].into_iter().filter(|delimiter| line.contains(delimiter)) {
                let (row, length) = first_row(rest, delimiter);
                if let Some(columns) = headings(&row) {
                    return Ok(Rows { rest: &rest[length..], number, delimiter, columns, date_order: None });
                }
            }
            rest = &rest[line.len()..];
        }
        Err(BadRow::NoHeadings)
    }

    /// A row's cells in the columns of one kind.
    fn cells<'r>(&self, row: &'r ByteRecord, wanted: SheetColumn) -> Result<Vec<&'r str>, BadRow> {
        let mut own: Vec<usize> = (0..self.columns.len()).filter(|at| self.columns[*at].0 == wanted).collect();
        own.sort_by_key(|at| self.columns[*at].1);
        let text = |at| str::from_utf8(row.get(at).unwrap_or_default()).map(str::trim).or(Err(BadRow::NotUtf8));
        own.into_iter().map(text).collect()
    }

    fn record(&self, row: &ByteRecord) -> Result<String, BadRow> {
        if row.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(BadRow::TooManyCells);
        }
        let cells = |wanted| self.cells(row, wanted);
        let (seats, points) = (cells(SheetColumn::Players)?, cells(SheetColumn::Scores)?);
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
            [all] if points.len() == 1 || filled(&seats).len() == 1 => scores_in(all)?,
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
        for cell in filled(&cells(SheetColumn::Winner)?) {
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
            let Some(text) = filled(&cells(SheetColumn::Text(key))?).first().copied() else { continue };
            let day = self.date_order.filter(|_| key == Key::Date).and_then(|order| Readings::of(text).by_order[order]);
            record.push((key.name(), day.map_or(Node::text(text), |day| Node::text(day.first))));
        }
        Ok(json_line(&Node::map(record)))
    }

    fn next_row(&mut self) -> Option<Result<ByteRecord, BadRow>> {
        while !self.rest.is_empty() {
            let (line, (row, length)) = (first_line(self.rest), first_row(self.rest, self.delimiter));
            let (typed, rest) = self.rest.split_at(length);
            self.number += 1;
            // A quote that is left open would take the rows below it into its cell.
            let is_row = |line: &[u8]| memchr::memchr_iter(self.delimiter, line).count() + 1 >= self.columns.len();
            let swallows_rows = |cell: &[u8]| cell.split(|byte| *byte == b'\n').skip(1).any(is_row);
            let has_odd_quotes = memchr::memchr_iter(b'"', typed).count() % 2 == 1;
            let is_overfull = row.len() > self.columns.len();
            if length > line.len() && (has_odd_quotes || is_overfull || row.iter().any(swallows_rows)) {
                self.rest = &self.rest[line.len()..];
                return Some(Err(BadRow::OpenQuote));
            }
            self.rest = rest;
            match headings(&row) {
                Some(columns) => self.columns = columns,
                None if row.iter().all(<[u8]>::is_empty) => {}
                None => return Some(Ok(row)),
            }
        }
        None
    }
}

impl Iterator for Rows<'_> {
    type Item = (usize, Result<String, BadRow>);

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next_row()?.and_then(|row| self.record(&row));
        Some((self.number, record))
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
    let number =
        bracketed.map_or(cell.replace(MINUS, "-"), |inner| format!("-{inner}")).replace(',', ".").parse::<f64>();
    let points = number.ok().filter(|points| points.fract() == 0.0 && points.abs() < 1e9);
    points.map(|points| points as i64).ok_or(BadRow::NotAScore(cell.into()))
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
            // A dash straight after a digit separates two scores.
            while let Some((at, dash)) = word.match_indices(MINUS).find(|(at, _)| *at > 0) {
                scores.push((None, score(&word[..at])?));
                word = &word[at + dash.len()..];
            }
            scores.push((None, score(word)?));
        }
    }
    Ok(scores)
}
