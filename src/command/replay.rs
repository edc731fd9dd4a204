//! `replay`: the game told turn by turn, or as a web page.

use super::prelude::*;
use super::{Printed, ReviewCommand, Shared};
use crate::analysis;
use crate::case::{Case, Voice};
use crate::report::story::{EventReport, Story};
use crate::report::{Checked, html};

request! {
    /// Tell a game turn by turn, up to its result or fault
    #[command(after_help = "Examples:
  vazhushal replay game.yaml
  vazhushal replay game.yaml --from 3 --at 5
  vazhushal replay game.yaml --html game.html")]
    pub struct ReplayCommand {
        /// Begin telling at turn N
        #[arg(long, value_name = "N")]
        from: Option<usize>,
        /// Stop after N turns
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// Tell only what this player has seen
        #[arg(long, value_name = "NAME")]
        r#as: Option<String>,
        /// Say at each turn what the player missed, as `review` does
        #[arg(long)]
        review: bool,
        /// The same with grades, and each player's estimated chances after each turn
        #[arg(long)]
        grade: bool,
        /// How many deals each estimate rests on [default: 2000; less in serve]
        #[arg(long, value_name = "N", requires = "grade")]
        samples: Option<u32>,
        /// The same seed gives the same estimates
        #[arg(long, value_name = "N", requires = "grade")]
        seed: u64 = 1,
        /// Give the web page, as a string
        #[arg(skip)]
        html: bool,
    }
}

impl ReplayCommand {
    pub fn request(&self, call: &Call, for_page: bool) -> Result<Request, WrongCall> {
        // Whoever reads a page has no command line.
        let voice = if for_page && call.about.voice == Voice::Files { Voice::Pasted } else { call.about.voice };
        match self.from.zip(self.at) {
            Some((from, at)) if from > at => Err(WrongCall(format!("--from {from} is after --at {at}"))),
            _ => Ok(Request { at: self.at, voice, ..call.seen_by(self.r#as.clone()) }),
        }
    }

    fn review(&self, call: &mut Call, case: &Case, checked: &Checked) -> Option<analysis::Review> {
        (self.review || self.grade)
            .then(|| ReviewCommand::whole(self.grade, self.samples, self.seed).of(call, case, checked))?
    }

    /// The web page, if there is a game to show.
    pub fn page(&self, call: &mut Call, checked: &Checked) -> Option<String> {
        let case = checked.understood()?;
        let data = html::replay_data(checked, self.review(call, case, checked).as_ref())?;
        html::page_of(&serde_json::to_string(&data).ok()?)
    }
}

impl Command for ReplayCommand {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<EventReport<'static>>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, from) = (self.request(call, self.html)?, self.from.unwrap_or(0));
        call.at_most_documents(if self.html { 1 } else { Shared::MOST_SEARCHED })?;
        call.each_case(&request, Printed::Report, |call, case, checked| {
            checked.understood()?;
            if self.html {
                return self.page(call, checked).map(|page| call.text(page));
            }
            let (review, format) = (self.review(call, case, checked), call.format);
            let story = Story { case, checked, review: review.as_ref(), from };
            match format {
                Format::Text => call.stream(story.text(call.look)),
                _ => call.stream(story.reports().map(|event| format.report(&event, String::new))),
            }
            if let Some(turns) = checked.report.turns.filter(|turns| from > turns + 1) {
                call.remark(format!("--from {from} is past the last legal turn, {turns}, so only the end is told"));
            }
            Some(())
        })
    }
}
