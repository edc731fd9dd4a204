//! `replay`: the game told turn by turn, or as a web page.

use super::Printed;
use super::prelude::*;
use crate::report::story::{self, EventReport};
use crate::report::{Checked, html};

request! {
    /// Tell a game turn by turn, up to its result or fault
    #[command(after_help = "Examples:
  vazhushal replay game.yaml
  vazhushal replay game.yaml --from 3 --at 5
  vazhushal replay game.yaml --html game.html")]
    pub struct Replay {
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
        /// Give the web page, as a string
        #[arg(skip)]
        html: bool,
    }
}

impl Replay {
    pub fn request(&self, call: &Call) -> Result<Request, WrongCall> {
        let budget = call.budget(None)?;
        match self.from.zip(self.at) {
            Some((from, at)) if from > at => Err(WrongCall(format!("--from {from} is after --at {at}"))),
            _ => Ok(Request { at: self.at, review: self.review.then_some(budget), ..call.seen_by(self.r#as.clone()) }),
        }
    }

    /// The web page, if there is a game to show.
    pub fn page(checked: &Checked) -> Option<String> {
        html::page(checked.understood()?, &checked.report)
    }
}

impl Command for Replay {
    const READS: Reads = Reads::Record;
    type Answer = OrReport<EventReport<'static>>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, from) = (self.request(call)?, self.from.unwrap_or(0));
        if self.html {
            call.at_most_documents(1)?;
            return call.each_case(&request, |call, _, checked| Replay::page(checked).map(|page| call.text(page)));
        }
        call.each_case(&request, |call, case, checked| {
            checked.understood()?;
            if call.format == Format::Text {
                call.out.print(Printed::Report, story::text(case, checked, from, call.look));
            } else {
                let events = story::event_reports(case, &checked.report, from);
                call.out.print(
                    Printed::Report,
                    events.iter().map(|event| call.format.report(event, String::new)).collect(),
                );
            }
            if let Some(turns) = checked.report.turns.filter(|turns| from > turns + 1) {
                call.remark(format!("--from {from} is past the last legal turn, {turns}, so only the end is told"));
            }
            Some(())
        })
    }
}
