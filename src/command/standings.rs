//! `standings`: each document is entered in a season, and then its table is asked for.

use super::prelude::*;
use super::{Item, judge};
use crate::record::{Origin, Piece, Syntax};
use crate::report::standings::Standings;
use crate::report::{Diagnostic, Heading, Verdict, text};
use crate::rules::Code;
use crate::season::{Caution, Cut, GameRef, Listing, Order, Rows, Season};

request! {
    /// Make the season's table from a club's records, or from results in CSV
    #[command(after_help = "Examples:
  vazhushal standings archive/
  vazhushal standings archive/ --from 2026-01 --to 2026-06 --event League
  vazhushal standings archive/ --by rating
  vazhushal standings archive/ --format csv > table.csv")]
    pub struct StandingsCommand {
        /// Count only the games of this year, month or day: 2026, 2026-03 or 2026-03-14
        #[arg(long)]
        date: Option<String>,
        /// Count only the games from this date on
        #[arg(long, value_name = "DATE", alias = "since")]
        from: Option<String>,
        /// Count only the games up to and on this date
        #[arg(long, value_name = "DATE", alias = "until")]
        to: Option<String>,
        /// Count only the games of this event
        #[arg(long, value_name = "NAME")]
        event: Option<String>,
        /// What decides the order
        #[arg(long, value_enum, value_name = "FIGURE", aliases = ["order", "sort"])]
        by: Order = Order::Wins,
        /// Show this player's record against each of the others
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
    }
}

fn caution(warning: &Diagnostic) -> Option<Caution> {
    let is_of_result = [Code::NoShowdown, Code::HiddenDouble].map(Code::name).contains(&warning.code);
    is_of_result.then(|| Caution { game: warning.game, code: warning.code, message: warning.message.clone() })
}

/// The status is that of `check`, unless the document is of another season.
fn enter(call: &mut Call, input: Input, row: Option<usize>, request: &Request, season: &mut Season) {
    let Answer { value: checked, status, mut remarks } = judge(input, request, Thoroughness::Codes);
    let (report, case) = (&checked.report, checked.case.as_ref().ok());
    season.weight = season.weight.saturating_add(Season::weight_of(case));
    if call.out.reserve(season.weight).is_err() {
        return;
    }
    let written =
        GameRef { file: report.file.clone(), document: report.document, id: report.id.clone(), game: None, row };
    let is_of_season = match (report.verdict, case) {
        (Verdict::Legal, Some(case)) => {
            season.enter(&written, case, &report.warnings.iter().filter_map(caution).collect::<Vec<_>>());
            let strictly = report.warnings.first().filter(|_| status != Status::Fine);
            remarks.extend(strictly.map(|first| format!("{}: {}", text::label(report, false), first.message)));
            true
        }
        (Verdict::Illegal, _) => season.refuse(written, case, Listing::Illegal(text::first_error(report))),
        _ => season.refuse(written, case, Listing::Unreadable(text::first_error(report))),
    };
    call.accept(Answer { value: (), status: if is_of_season { status } else { Status::Fine }, remarks });
}

/// Enters each row of a spreadsheet as the record that it stands for.
fn enter_sheet(call: &mut Call, file: &str, text: &[u8], request: &Request, season: &mut Season) {
    let rows: Box<dyn Iterator<Item = _>> = match Rows::new(text) {
        Ok(rows) => Box::new(rows.map(|(number, record)| (Some(number), record))),
        Err(why) => Box::new(std::iter::once((None, Err(why)))),
    };
    for (row, record) in rows {
        if call.out.reserve(season.weight).is_err() {
            return;
        }
        let heading = Heading { file, document: row.unwrap_or(1) };
        match record {
            Ok(json) => {
                let piece =
                    Piece { bytes: json.as_bytes(), syntax: Syntax::Json, origin: Origin::START, problem: None };
                enter(call, Input { heading, piece: &piece }, row, request, season);
            }
            Err(why) => {
                let written = GameRef { file: file.into(), document: heading.document, id: None, game: None, row };
                season.weight += Season::weight_of(None);
                season.refuse(written, None, Listing::BadRow(why));
                call.raise(Status::Unreadable);
            }
        }
    }
}

impl Command for StandingsCommand {
    const READS: Reads = Reads::Archive;
    const CSV: bool = true;
    type Answer = Standings;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let period = |text: Option<String>| text.map(|text| text.parse().map_err(WrongCall)).transpose();
        let cut = Cut { date: self.date, from: period(self.from)?, to: period(self.to)?, event: self.event };
        let (request, mut season, mut documents) =
            (call.about.clone(), Season::new(cut, call.members).map_err(WrongCall)?, 0);
        call.each_item(|call, item| {
            match item {
                Item::Document(input) => enter(call, input, None, &request, &mut season),
                Item::Sheet { file, bytes } => enter_sheet(call, file, bytes, &request, &mut season),
            }
            documents += 1;
            call.out.progress(documents, "documents judged");
        })?;
        let standings = Standings::new(&season, self.by, self.player.as_deref()).map_err(WrongCall)?;
        season.mistyped_date().into_iter().for_each(|remark| call.remark(remark));
        if call.format == Format::Csv {
            // CSV holds only the table, so what was left out of it goes in remarks.
            standings.remarks().for_each(|remark| call.remark(remark));
            call.text(standings.to_csv());
        } else {
            call.report(&standings, |look| standings.to_text(look));
        }
        Ok(())
    }
}
