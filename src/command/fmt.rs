//! `fmt`: documents in canonical form.

use super::Printed;
use super::prelude::*;
use crate::analysis::examine;
use crate::case::{Case, Unread};
use crate::engine::Stage;
use crate::record::{Form, Node, Problem, Unreadable, check_written, document_node_in};
use crate::report::{Checked, Heading, Verdict, text};
use crate::rules::Code;

request! {
    /// Write records in canonical form, as YAML or JSON
    #[command(after_help = "Examples:
  vazhushal fmt game.yaml --short
  vazhushal fmt game.yaml --format json
  vazhushal fmt archive/ --check
  vazhushal fmt archive/ --write

id, note, meta and _ keys are kept. # comments are kept only by --write.")]
    pub struct FmtCommand {
        /// Write turns as short lines of text, without names
        #[arg(long)]
        pub short: bool,
        /// Tell only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
    }
}

fn canonical_node<'a>(case: &'a Case, short: bool) -> Node<'a> {
    // Keep names from the first fault on, since a name may be all that shows a turn to be out of order.
    let first_fault = case.judgement.faults.first().map(|fault| (fault.game.unwrap_or(usize::MAX), fault.stage));
    let named_from = first_fault.map(|(game, stage)| match stage {
        Stage::Players => (0, 0),
        Stage::Game | Stage::Start => (game, 0),
        Stage::Turn(index) | Stage::Incident { after: index, .. } => (game, index),
        Stage::Showdown(_) | Stage::Claim => (game, usize::MAX),
    });
    let form = if short { Form::Short { named_from } } else { Form::Mappings };
    document_node_in(form, &case.document, Some(case.node()))
}

/// The document in canonical form. If that would exceed the reader's limits, `checked` becomes a report that says so.
pub(super) fn canonical(checked: &mut Checked, heading: Heading, format: Format, short: bool) -> Option<String> {
    let case = checked.case.as_ref().ok()?;
    let node = canonical_node(case, short);
    let written = format.record(&node);
    let Err(unreadable) = check_written(&node, &written) else { return Some(written) };
    let message =
        format!("in canonical form this document could not be read again: {}", unreadable.problems[0].message);
    let problem = Problem::new(Code::Limit, message)
        .help("JSON is more compact, and a match can be written one --game at a time");
    let unread = Unread::of_document(case.source, Unreadable { problems: vec![problem], ..unreadable });
    *checked = Checked::new(heading, examine(Err(unread), checked.voice, Thoroughness::Codes));
    None
}

impl Command for FmtCommand {
    const READS: Reads = Reads::Archive;
    type Answer = OrReport<RecordSchema>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let request = call.seen_by(self.r#as);
        call.each(|call, input| {
            let mut checked = call.judge(input, &request);
            if !call.has_room_to_name(&checked, checked.case.as_ref().map_or(0, |case| case.document.play.turns())) {
                return;
            }
            let Some(written) = canonical(&mut checked, input.heading, call.format, self.short) else {
                call.raise(Status::Unreadable);
                return call.checked(Printed::Record, &checked);
            };
            call.out.print(Printed::Record, written);
            if checked.report.verdict != Verdict::Legal {
                // The output is the document, so the reason for the exit status goes in a remark.
                let (label, verdict) = (text::label(&checked.report, false), checked.report.verdict.name());
                call.remark(format!("{label} is {verdict}; `vazhushal check` says why"));
            }
        })
    }
}
