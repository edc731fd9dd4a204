//! `standings`: each document is entered in a season, and then its table is asked for.

use super::documents::judge;
use super::{Answer, Format, Input, Look, Render, Status};
use crate::case::Request;
use crate::report::standings::Standings;
use crate::report::{Diagnostic, Verdict, text};
use crate::rules::Code;
use crate::season::{Caution, Matter, Season, Whence};

fn caution(warning: &Diagnostic) -> Option<Caution> {
    let is_of_result = [Code::NoShowdown, Code::HiddenDouble].map(Code::name).contains(&warning.code);
    is_of_result.then(|| Caution { game: warning.game, code: warning.code, message: warning.message.clone() })
}

/// The status is that of `check`, unless the document is of another season.
pub fn enter(input: Input, request: &Request, season: &mut Season) -> Answer<()> {
    let Answer { value: checked, status, mut remarks } = judge(input, request, false);
    let (report, case) = (&checked.report, checked.case.as_ref().ok());
    let whence = Whence { file: report.file.clone(), document: report.document, id: report.id.clone(), game: None };
    let is_of_season = match (report.verdict, case) {
        (Verdict::Legal, Some(case)) => {
            season.enter(&whence, case, &report.warnings.iter().filter_map(caution).collect::<Vec<_>>());
            let strictly = report.warnings.first().filter(|_| status != Status::Fine);
            remarks.extend(strictly.map(|first| format!("{}: {}", text::label(report, false), first.message)));
            true
        }
        (Verdict::Illegal, _) => season.refuse(whence, case, Matter::Illegal(text::first_error(report))),
        _ => season.refuse(whence, case, Matter::Unreadable(text::first_error(report))),
    };
    Answer { value: (), status: if is_of_season { status } else { Status::Fine }, remarks }
}

impl Render for Standings {
    fn render(&self, format: Format, look: Look) -> String {
        if format == Format::Csv { self.to_csv() } else { format.report(self, || self.to_text(look)) }
    }
}

/// CSV is the table alone, so what was left out is said beside it.
pub fn standings(season: Season, format: Format) -> Answer<Standings> {
    let standings = Standings::new(&season);
    let beside = standings.remarks().filter(|_| format == Format::Csv);
    let remarks = season.mistyped_date().into_iter().chain(beside).collect();
    Answer { remarks, ..standings.into() }
}
