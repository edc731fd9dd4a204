//! The report of `standings`.

use super::text::file_name;
use super::words::{Look, counted, say};
use crate::record::escape_controls;
use crate::season::{Evidence, Matter, Row, Season, Whence};
use schemars::JsonSchema;
use serde::Serialize;

/// Something to say about one record.
#[derive(Serialize, JsonSchema)]
struct Listed {
    #[serde(flatten)]
    whence: Whence,
    #[schemars(extend("enum" = ["illegal", "unreadable", "unfinished", "undated", "duplicate", "looks-alike", "winner-unknown", "no-showdown", "hidden-double"]))]
    code: &'static str,
    message: String,
}

/// The season's table.
#[derive(Serialize, JsonSchema)]
pub struct Standings {
    /// Best first.
    players: Vec<Row>,
    /// How many games are counted.
    games: usize,
    /// How many games the cut by date or event leaves out.
    outside: u64,
    /// The games counted whose results are taken on trust.
    on_trust: Vec<Whence>,
    not_counted: Vec<Listed>,
    warnings: Vec<Listed>,
}

/// "night.yaml #2 (final), game 3".
fn label(Whence { file, document, id, game }: &Whence) -> String {
    let number = if *document > 1 { format!(" #{document}") } else { String::new() };
    let id = id.as_ref().map_or(String::new(), |id| format!(" ({id:.80})"));
    format!("{}{number}{id}{}", file_name(file), game.map_or(String::new(), |game| format!(", game {game}")))
}

impl Listed {
    fn new(whence: &Whence, matter: &Matter) -> Listed {
        let (code, message) = match matter {
            Matter::Illegal(why) => ("illegal", format!("illegal: {why}")),
            Matter::Unreadable(why) => ("unreadable", format!("unreadable: {why}")),
            Matter::Unfinished => ("unfinished", "the game is unfinished".into()),
            Matter::Undated(None) => ("undated", "it has no date".into()),
            Matter::Undated(Some(date)) => (
                "undated",
                format!(
                    "its date, `{date:.60}`, may be on either side of the cut: write the year first, as in 2026-03-14"
                ),
            ),
            Matter::Duplicate { of, contradicts } => {
                let but = if *contradicts { ", but with another winner" } else { "" };
                ("duplicate", format!("the same game as {}{but}; only that one is counted", label(of)))
            }
            Matter::LooksLike(other) => (
                "looks-alike",
                format!(
                    "perhaps the same game as {}; both are counted, unless they have the same `id`, `date`, `event` and `site`",
                    label(other)
                ),
            ),
            Matter::WinnerUnknown => {
                ("winner-unknown", "hidden cards leave the winner unknown, so nobody is given the win".into())
            }
            Matter::Caution(caution) => (caution.code, caution.message.clone()),
        };
        Listed { whence: whence.clone(), code, message }
    }

    fn line(&self) -> String {
        format!("{}: {}", label(&self.whence), self.message)
    }
}

const COLUMNS: [(&str, &str); 6] = [
    ("games", "Games"),
    ("wins", "Wins"),
    ("shared", "Shared"),
    ("matches_won", "Matches"),
    ("points", "Points"),
    ("on_trust", "On trust"),
];

fn figures(row: &Row) -> [String; COLUMNS.len()] {
    let Row { name: _, games, wins, shared, matches_won, points, on_trust } = row;
    [
        games.to_string(),
        wins.to_string(),
        shared.to_string(),
        matches_won.to_string(),
        points.to_string(),
        on_trust.to_string(),
    ]
}

/// A spreadsheet takes a cell that begins with one of these for a formula, even in quotes, but not after an apostrophe.
fn as_cell(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, escape_controls(name))
}

impl Standings {
    pub fn new(season: &Season) -> Standings {
        let is_warning = |matter: &Matter| matches!(matter, Matter::Duplicate { .. } | Matter::LooksLike(_));
        let listed = |warnings| {
            let chosen = season.matters.iter().filter(move |(_, matter)| is_warning(matter) == warnings);
            chosen.map(|(whence, matter)| Listed::new(whence, matter))
        };
        let unknown = season.resting_on(Evidence::None).map(|whence| Listed::new(whence, &Matter::WinnerUnknown));
        let cautions = season.cautions().map(|(whence, matter)| Listed::new(whence, &matter));
        Standings {
            players: season.table(),
            games: season.games(),
            outside: season.outside,
            on_trust: season.resting_on(Evidence::Trust).cloned().collect(),
            not_counted: listed(false).collect(),
            warnings: listed(true).chain(unknown).chain(cautions).collect(),
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let not_counted = self.not_counted.iter().map(|listed| format!("not counted: {}", listed.line()));
        not_counted.chain(self.warnings.iter().map(Listed::line))
    }

    pub fn to_csv(&self) -> String {
        // Where the comma is the decimal sign, a spreadsheet parts cells at a bare semicolon.
        let has_semicolon = self.players.iter().any(|row| row.name.contains(';'));
        let quoting = if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
        // Without the mark, Excel takes UTF-8 for the local code page.
        let mut out = "\u{feff}".as_bytes().to_vec();
        let mut writer =
            csv::WriterBuilder::new().quote_style(quoting).terminator(csv::Terminator::CRLF).from_writer(&mut out);
        let header = ("name".to_owned(), COLUMNS.map(|(key, _)| key.to_owned()));
        for (name, figures) in
            [header].into_iter().chain(self.players.iter().map(|row| (as_cell(&row.name), figures(row))))
        {
            writer.write_record([name].into_iter().chain(figures)).expect("memory can be written to");
        }
        drop(writer);
        String::from_utf8(out).expect("every cell is text")
    }

    pub fn to_text(&self, look: Look) -> String {
        let mut out = if self.players.is_empty() { String::new() } else { self.table(look) + "\n" };
        let outside = if self.outside > 0 {
            format!(", and {} of other dates or events left out", self.outside)
        } else {
            String::new()
        };
        say!(out, "{} counted{outside}.", counted(self.games, "game"));
        let sections = [
            ("Results taken on trust", self.on_trust.iter().map(label).collect::<Vec<_>>()),
            ("Not counted", self.not_counted.iter().map(Listed::line).collect()),
            ("Warnings", self.warnings.iter().map(Listed::line).collect()),
        ];
        for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            say!(out, "\n{}", look.bold(title));
            lines.iter().for_each(|line| say!(out, "  {}", escape_controls(line)));
        }
        out
    }

    /// The name comes last, since no terminal is sure how wide a Tamil one is.
    fn table(&self, look: Look) -> String {
        let shown = COLUMNS.len() - usize::from(self.on_trust.is_empty());
        let line = |place: &str, figures: [String; COLUMNS.len()], name: &str| {
            let cells = figures
                .iter()
                .zip(COLUMNS)
                .take(shown)
                .map(|(figure, (_, title))| format!("  {figure:>0$}", title.len().max(5)));
            format!("{place:>3}{}  {}", cells.collect::<String>(), escape_controls(name))
        };
        let mut out = look.bold(line("", COLUMNS.map(|(_, title)| title.into()), "Player")) + "\n";
        let mut place = 0;
        for (at, row) in self.players.iter().enumerate() {
            // Those who are level in everything share a place.
            if at == 0 || self.players[at - 1].merit() != row.merit() {
                place = at + 1;
            }
            say!(out, "{}", line(&place.to_string(), figures(row), &row.name));
        }
        out
    }
}
