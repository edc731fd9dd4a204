//! The report of `standings`.

use super::text::file_name;
use super::words::{Look, counted, say};
use crate::record::escape_controls;
use crate::rules::suggestion;
use crate::season::{Against, BadRow, Evidence, GameRef, Listing, Order, Row, Season, Table};
use schemars::JsonSchema;
use serde::Serialize;

/// Something to say about one record.
#[derive(Serialize, JsonSchema)]
struct Listed {
    #[serde(flatten)]
    written: GameRef,
    #[schemars(extend("enum" = ["illegal", "unreadable", "unfinished", "undated", "duplicate", "looks-alike", "winner-unknown", "no-showdown", "hidden-double", "abandoned", "not-a-member", "names-alike"]))]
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
    on_trust: Vec<GameRef>,
    /// The games with a foul that stands, a gap, a player who left or a penalty.
    with_rulings: Vec<GameRef>,
    not_counted: Vec<Listed>,
    warnings: Vec<Listed>,
    /// Only if one player is asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    head_to_head: Option<HeadToHead>,
}

/// One player's games against each of the others.
#[derive(Serialize, JsonSchema)]
struct HeadToHead {
    player: String,
    against: Vec<Against>,
}

/// "night.yaml #2 (final), game 3".
fn label(GameRef { file, document, id, game, row }: &GameRef) -> String {
    let number = match row {
        Some(row) => format!(", row {row}"),
        None if *document > 1 => format!(" #{document}"),
        None => String::new(),
    };
    let id = id.as_ref().map_or(String::new(), |id| format!(" ({id:.80})"));
    format!("{}{number}{id}{}", file_name(file), game.map_or(String::new(), |game| format!(", game {game}")))
}

fn bad_row(why: &BadRow) -> String {
    match why {
        BadRow::NoHeadings => "no row has the headings `players`, and `winner` or `scores`".into(),
        BadRow::NotUtf8 => "its text is not UTF-8: save the sheet as \"CSV UTF-8\"".into(),
        BadRow::OpenQuote => "a quotation mark is opened and not closed".into(),
        BadRow::TooManyCells => "it has more cells than there are headings: a cell with a comma needs quotes".into(),
        BadRow::NoPlayers => "it names no players".into(),
        BadRow::NoResult => "it has neither a winner nor scores".into(),
        BadRow::NotAScore(cell) => format!("`{cell:.60}` is not a score in whole points"),
        BadRow::ScoresFor { scores, players } => {
            format!("it has {} for {}", counted(*scores, "score"), counted(*players, "player"))
        }
    }
}

impl Listed {
    fn new(written: &GameRef, listing: &Listing) -> Listed {
        let (code, message) = match listing {
            Listing::Illegal(why) => ("illegal", format!("illegal: {why}")),
            Listing::Unreadable(why) => ("unreadable", format!("unreadable: {why}")),
            Listing::BadRow(why) => ("unreadable", format!("unreadable: {}", bad_row(why))),
            Listing::Abandoned => ("abandoned", "the game was abandoned".into()),
            Listing::Stranger(name) => ("not-a-member", format!("`{name:.60}` is not among the club's members")),
            Listing::NamesAlike([one, other]) => (
                "names-alike",
                format!(
                    "`{other:.60}` looks like `{one:.60}`, but is counted as another player; a club's list of members can join them"
                ),
            ),
            Listing::Unfinished => ("unfinished", "the game is unfinished".into()),
            Listing::Undated(None) => ("undated", "it has no date".into()),
            Listing::Undated(Some(date)) => (
                "undated",
                format!(
                    "its date, `{date:.60}`, is not clearly inside or outside the dates asked for: write the year first, as in 2026-03-14"
                ),
            ),
            Listing::Duplicate { of, contradicts } => {
                let but = if *contradicts { ", but with another winner" } else { "" };
                ("duplicate", format!("the same game as {}{but}; only that one is counted", label(of)))
            }
            Listing::LooksLike(other) => (
                "looks-alike",
                format!(
                    "perhaps the same game as {}; both are counted, unless they have the same `id`, `date`, `event` and `site`",
                    label(other)
                ),
            ),
            Listing::WinnerUnknown => {
                ("winner-unknown", "hidden cards leave the winner unknown, so nobody is given the win".into())
            }
            Listing::Caution(caution) => (caution.code, caution.message.clone()),
        };
        Listed { written: written.clone(), code, message }
    }

    fn line(&self) -> String {
        format!("{}: {}", label(&self.written), self.message)
    }
}

/// A column of figures: its key in CSV, its title in text, and each row's figure.
type FigureColumn<T> = (&'static str, &'static str, fn(&T) -> String);

const COLUMNS: [FigureColumn<Row>; 10] = [
    ("games", "Games", |row| row.games.to_string()),
    ("wins", "Wins", |row| row.wins.to_string()),
    ("shared", "Shared", |row| row.shared.to_string()),
    ("matches_won", "Matches", |row| row.matches_won.to_string()),
    ("points", "Points", |row| row.points.to_string()),
    ("on_trust", "On trust", |row| row.on_trust.to_string()),
    ("rank", "", |row| row.rank.to_string()),
    // A spreadsheet reads a whole percentage as a number, whatever its decimal separator.
    ("win_share", "Won", |row| format!("{:.0}%", row.win_share * 1e2)),
    ("rating", "Rating", |row| row.rating.to_string()),
    ("with_rulings", "Rulings", |row| row.with_rulings.to_string()),
];

const AGAINST: [FigureColumn<Against>; 4] = [
    ("games", "Games", |other| other.games.to_string()),
    ("wins", "Wins", |other| other.wins.to_string()),
    ("losses", "Losses", |other| other.losses.to_string()),
    ("shared", "Shared", |other| other.shared.to_string()),
];

/// A spreadsheet takes a cell that begins with one of these for a formula, even in quotes, but not after an apostrophe.
fn as_cell(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, escape_controls(name))
}

fn csv<T>(rows: &[T], name: fn(&T) -> &str, columns: &[FigureColumn<T>]) -> String {
    // Where the comma is the decimal separator, a spreadsheet splits cells at an unquoted semicolon.
    let has_semicolon = rows.iter().any(|row| name(row).contains(';'));
    let quoting = if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    // Without a byte-order mark, Excel reads UTF-8 as the local code page.
    let mut out = "\u{feff}".as_bytes().to_vec();
    let mut writer =
        csv::WriterBuilder::new().quote_style(quoting).terminator(csv::Terminator::CRLF).from_writer(&mut out);
    let headings = ["name"].into_iter().chain(columns.iter().map(|(key, ..)| *key)).map(String::from).collect();
    let cells = |row| {
        [as_cell(name(row))].into_iter().chain(columns.iter().map(|(.., figure)| figure(row))).collect::<Vec<_>>()
    };
    for cells in [headings].into_iter().chain(rows.iter().map(cells)) {
        writer.write_record(cells).expect("memory can be written to");
    }
    drop(writer);
    String::from_utf8(out).expect("every cell is text")
}

/// The name comes last, since terminals disagree on the width of Tamil text.
fn aligned<T>(rows: &[T], (title, name): (&str, fn(&T) -> &str), columns: &[FigureColumn<T>], look: Look) -> String {
    let width = |(_, title, figure): &FigureColumn<T>| {
        rows.iter().map(|row| figure(row).len()).fold(title.len().max(3), usize::max)
    };
    let widths: Vec<usize> = columns.iter().map(width).collect();
    let line = |cell: &dyn Fn(&FigureColumn<T>) -> String, name: &str| {
        let cells = columns.iter().zip(&widths).map(|(column, width)| format!("{:>width$}  ", cell(column)));
        cells.collect::<String>() + &escape_controls(name)
    };
    let lines = rows.iter().map(|row| line(&|(.., figure)| figure(row), name(row)) + "\n");
    look.bold(line(&|(_, title, _)| title.to_string(), title)) + "\n" + &lines.collect::<String>() + "\n"
}

impl Standings {
    /// It fails if `player` is in no game.
    pub fn new(season: &Season, order: Order, player: Option<&str>) -> Result<Standings, String> {
        let table = Table::new(season);
        let head_to_head = player.map(|name| match table.against(name) {
            Some((player, against)) => Ok(HeadToHead { player: player.into(), against }),
            None => Err(format!("`{name:.60}` is in no game that counts{}", suggestion(name, table.names()))),
        });
        let names = table.doubtful_names().into_iter().map(|(written, listing)| Listed::new(written, &listing));
        let is_warning = |listing: &Listing| matches!(listing, Listing::Duplicate { .. } | Listing::LooksLike(_));
        let listed = |warnings| {
            let chosen = season.listed.iter().filter(move |(_, listing)| is_warning(listing) == warnings);
            chosen.map(|(written, listing)| Listed::new(written, listing))
        };
        let unknown = season.resting_on(Evidence::None).map(|written| Listed::new(written, &Listing::WinnerUnknown));
        let cautions = season.cautions().map(|(written, listing)| Listed::new(written, &listing));
        Ok(Standings {
            players: table.rows(order),
            games: season.games(),
            outside: season.outside,
            on_trust: season.resting_on(Evidence::Trust).cloned().collect(),
            not_counted: listed(false).collect(),
            with_rulings: season.with_rulings().cloned().collect(),
            warnings: names.chain(listed(true)).chain(unknown).chain(cautions).collect(),
            head_to_head: head_to_head.transpose()?,
        })
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let not_counted = self.not_counted.iter().map(|listed| format!("not counted: {}", listed.line()));
        not_counted.chain(self.warnings.iter().map(Listed::line))
    }

    pub fn to_csv(&self) -> String {
        match &self.head_to_head {
            Some(asked) => csv(&asked.against, |other| &other.name, &AGAINST),
            None => csv(&self.players, |row| &row.name, &COLUMNS),
        }
    }

    pub fn to_text(&self, look: Look) -> String {
        let [games, wins, shared, matches, points, on_trust, rank, share, rating, rulings] = COLUMNS;
        let mut columns = vec![rank, games, wins, share, shared, matches, points, rating];
        columns.extend((!self.on_trust.is_empty()).then_some(on_trust));
        columns.extend((!self.with_rulings.is_empty()).then_some(rulings));
        let mut out = match &self.head_to_head {
            Some(HeadToHead { player, against }) => {
                let title = format!("{player} against");
                aligned(against, (&title, |other| &other.name), &AGAINST, look)
            }
            None if self.players.is_empty() => String::new(),
            None => aligned(&self.players, ("Player", |row| &row.name), &columns, look),
        };
        let games = counted(self.games, "game");
        match self.outside {
            0 => say!(out, "{games} counted."),
            outside => say!(out, "{games} counted, and {outside} of other dates or events left out."),
        }
        let sections = [
            ("Results taken on trust", self.on_trust.iter().map(label).collect::<Vec<_>>()),
            ("Games with rulings", self.with_rulings.iter().map(label).collect()),
            ("Not counted", self.not_counted.iter().map(Listed::line).collect()),
            ("Warnings", self.warnings.iter().map(Listed::line).collect()),
        ];
        for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            say!(out, "\n{}", look.bold(title));
            lines.iter().for_each(|line| say!(out, "  {}", escape_controls(line)));
        }
        out
    }
}
