//! `fmt`: documents in canonical form.

use super::Failure;
use super::args::Common;
use super::inputs::Inputs;
use super::output::{Output, remark};
use crate::record::{Node, document_node};
use crate::report::{Verdict, text};
use clap::Args;
use std::path::PathBuf;

/// Write documents in canonical form, as YAML or JSON, keeping id, note, meta and _ keys but not # comments
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal fmt game.yaml
  vazhushal fmt game.yaml --format json")]
pub struct Fmt {
    /// Files of records, which are left as they are; - or none is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Fmt {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        out.among_records = true;
        Inputs::new(self.paths, None, "fmt")?.each_case(common, &common.request(), true, out, |heard, out| {
            let tree = Node::from_source(&heard.case.source)
                .inspect_err(|problem| {
                    remark(&format!(
                        "the notes of {} are left out: {}",
                        text::label(heard.report, false),
                        problem.message
                    ));
                    out.raise(2);
                })
                .ok();
            let typed = match heard.case.picked {
                Some(game) => tree.as_ref().and_then(|tree| tree.get("games")?.item(game)),
                None => tree.as_ref(),
            };
            out.record(&document_node(&heard.case.document, typed));
            if heard.report.verdict != Verdict::Legal {
                // The output is the document, so the reason for the exit status goes beside it.
                let (label, verdict) = (text::label(heard.report, false), heard.report.verdict.name());
                remark(&format!("{label} is {verdict}; `vazhushal check` says why"));
            }
        });
        Ok(())
    }
}
