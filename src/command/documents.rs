//! The commands that are asked about a document.

use super::{Answer, Format, Render, Status};
use crate::case::{Advice, Case, Request, Unread};
use crate::engine::{Deal, GameRecord, Outcome, Play, Stage, Start};
use crate::record::{
    Document, Form, Key, Piece, Problem, Source, Unreadable, document_node, document_node_in, read_document,
};
use crate::report::compare::Comparison;
use crate::report::moves::{self, MovesReport};
use crate::report::unseen::UnseenReport;
use crate::report::{Checked, Heading, Look, Summary, Verdict, html, story, text};
use crate::rules::Code;

/// One document as it was cut from its input.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub heading: Heading<'a>,
    pub piece: &'a Piece<'a>,
}

/// A command's own answer about a document, or else the report that says why it has none.
pub struct Reply<'a, T> {
    pub checked: Checked<'a>,
    pub body: Option<T>,
}

pub trait Body {
    fn render(&self, case: &Case, checked: &Checked, format: Format, look: Look) -> String;
}

impl Render for Checked<'_> {
    fn render(&self, format: Format, look: Look) -> String {
        format.report(&self.report, || text::report(self, false, look))
    }
}

impl Render for Summary {
    fn render(&self, format: Format, _: Look) -> String {
        format.report(self, || self.to_text())
    }
}

impl<T: Body> Render for Reply<'_, T> {
    fn render(&self, format: Format, look: Look) -> String {
        match (&self.body, &self.checked.case) {
            (Some(body), Ok(case)) => body.render(case, &self.checked, format, look),
            _ => self.checked.render(format, look),
        }
    }
}

#[derive(Clone, Default)]
pub struct CheckRequest {
    pub about: Request,
    pub with_state: bool,
    /// A person will read the report, so more work may go into it.
    pub for_text: bool,
}

pub fn check<'a>(input: Input<'a>, request: &'a CheckRequest) -> Answer<Checked<'a>> {
    let mut answer = judge(input, &request.about, request.for_text);
    if request.with_state {
        answer.value.add_state();
    }
    answer
}

pub(super) fn judge<'a>(input: Input<'a>, request: &'a Request, for_text: bool) -> Answer<Checked<'a>> {
    let checked = Checked::new(input.heading, Case::open(input.piece, request), for_text);
    let status = match checked.report.verdict {
        Verdict::Legal if request.strict && !checked.report.warnings.is_empty() => Status::Illegal,
        verdict => verdict.into(),
    };
    let too_far = request.at.zip(checked.case.as_ref().ok().and_then(|case| case.turns_short_of_at));
    let remark = |(at, turns)| {
        format!(
            "--at {at} is past the end of {}, so its last turn, {turns}, is taken",
            text::label(&checked.report, false)
        )
    };
    let cut_short = request.keep_going && request.viewer.is_some() && status != Status::Fine;
    let cut_short = cut_short.then(|| "a player's view ends at the first fault, whatever --keep-going says".into());
    Answer { remarks: too_far.map(remark).into_iter().chain(cut_short).collect(), value: checked, status }
}

/// Judges a document, and if it could be read asks `body` about it. The status is that of `check`.
pub(super) fn reply<'a, T>(
    input: Input<'a>,
    request: &'a Request,
    body: impl FnOnce(&Case, &Checked) -> Option<T>,
) -> Answer<Reply<'a, T>> {
    let Answer { value: checked, status, mut remarks } = judge(input, request, true);
    if request.strict
        && let Some(warning) = checked.report.warnings.first()
    {
        remarks.push(format!("--strict counts this warning: {}", warning.message));
    }
    let body = checked.case.as_ref().ok().and_then(|case| body(case, &checked));
    Answer { value: Reply { checked, body }, status, remarks }
}

/// A game told from one of its turns on.
pub struct Story {
    pub from: usize,
}

impl Body for Story {
    fn render(&self, case: &Case, checked: &Checked, format: Format, look: Look) -> String {
        if format == Format::Text {
            return story::text(case, checked, self.from, look);
        }
        story::event_reports(case, &checked.report, self.from)
            .iter()
            .map(|event| format.report(event, String::new))
            .collect()
    }
}

pub fn replay<'a>(input: Input<'a>, request: &'a Request, from: usize) -> Answer<Reply<'a, Story>> {
    let mut answer =
        reply(input, request, |_, checked| (checked.report.verdict != Verdict::Unreadable).then_some(Story { from }));
    if let Some(turns) = answer.value.checked.report.turns.filter(|turns| from > turns + 1) {
        answer.remarks.push(format!("--from {from} is past the last legal turn, {turns}, so only the end is told"));
    }
    answer
}

/// Text that is the same in any format.
pub struct Verbatim(pub String);

impl Body for Verbatim {
    fn render(&self, _: &Case, _: &Checked, _: Format, _: Look) -> String {
        self.0.clone()
    }
}

/// The replay as a web page.
pub fn page<'a>(input: Input<'a>, request: &'a Request) -> Answer<Reply<'a, Verbatim>> {
    reply(input, request, |case, checked| match checked.report.verdict {
        Verdict::Legal | Verdict::Illegal => html::page(case, &checked.report).map(Verbatim),
        Verdict::Unreadable => None,
    })
}

impl Body for Document {
    fn render(&self, _: &Case, _: &Checked, format: Format, _: Look) -> String {
        format.record(&document_node(self, None))
    }
}

/// The state after the last turn, as a document of its own.
pub fn state<'a>(input: Input<'a>, request: &'a Request) -> Answer<Reply<'a, Document>> {
    reply(input, request, |case, _| {
        let (end, game) = (case.judgement.games.last()?, case.document.play.games.last()?);
        let game = match &game.start {
            _ if !case.is_legal() => return None,
            Start::Unrecorded { .. } => game.clone(),
            // No state can say that a deal is void, so the deal stands for itself.
            Start::Deal(deal) if end.result.outcome == Outcome::Redeal => {
                GameRecord { start: Start::Deal(Deal { dealer: end.dealer, ..deal.clone() }), ..game.clone() }
            }
            Start::Deal(_) | Start::Position(_) => {
                GameRecord::starting(Start::Position(Box::new(case.state_after_turns()?.position())))
            }
        };
        let Document { id, occasion, rules, players, .. } = &case.document;
        Some(Document {
            id: id.clone(),
            occasion: occasion.clone(),
            ..Document::new(*rules, players.clone(), Play::single(players.len(), game))
        })
    })
}

impl Body for UnseenReport {
    fn render(&self, _: &Case, _: &Checked, format: Format, look: Look) -> String {
        format.report(self, || self.to_text(look))
    }
}

/// The cards whose place is not known, to the viewer if there is one.
pub fn unseen<'a>(input: Input<'a>, request: &'a Request) -> Answer<Reply<'a, UnseenReport>> {
    reply(input, request, |case, _| {
        Some(UnseenReport::new(case, case.judgement.state.as_ref().filter(|_| case.is_legal())?))
    })
}

impl Body for Advice {
    fn render(&self, case: &Case, _: &Checked, format: Format, look: Look) -> String {
        format.report(&MovesReport::new(&case.document, self), || moves::text(case, self, look))
    }
}

pub fn moves<'a>(input: Input<'a>, request: &'a Request, budget: u64) -> Answer<Reply<'a, Advice>> {
    let mut answer = reply(input, request, |case, _| case.advice(budget));
    if let Checked { case: Ok(case), report } = &answer.value.checked
        && report.errors.first().is_some_and(|error| error.turn.is_some())
    {
        answer.remarks.push(format!("`--at {}` asks about the position before that turn", case.judgement.turns));
    }
    answer
}

impl Body for Comparison {
    fn render(&self, _: &Case, _: &Checked, format: Format, look: Look) -> String {
        format.report(self, || self.to_text(look))
    }
}

/// Whatever the verdicts, a comparison is a good answer.
pub fn compare<'a>(input: Input<'a>, request: &'a Request) -> Answer<Reply<'a, Comparison>> {
    let Answer { value: checked, status, remarks } = judge(input, request, true);
    let body = checked.case.as_ref().ok().map(|case| Comparison::new(input.heading, case));
    Answer { status: if body.is_some() { Status::Fine } else { status }, value: Reply { checked, body }, remarks }
}

pub struct FmtRequest {
    pub about: Request,
    pub format: Format,
    /// Turns as lines in the short form.
    pub short: bool,
}

/// The document in canonical form, unless that is past the limits of what can be read.
pub fn fmt<'a>(input: Input<'a>, request: &'a FmtRequest) -> Answer<Reply<'a, Verbatim>> {
    let mut answer = reply(input, &request.about, |case, _| {
        // From the first fault on, a name may be all that shows a turn to be out of order.
        let first_fault = case.judgement.faults.first().map(|fault| (fault.game.unwrap_or(usize::MAX), fault.stage));
        let named_from = first_fault.map(|(game, stage)| match stage {
            Stage::Players => (0, 0),
            Stage::Game | Stage::Start => (game, 0),
            Stage::Turn(index) | Stage::Incident { after: index, .. } => (game, index),
            Stage::Showdown(_) | Stage::Claim => (game, usize::MAX),
        });
        let form = if request.short { Form::Short { named_from } } else { Form::Mappings };
        let typed = match case.picked {
            Some(game) => case.tree.get(Key::Games).and_then(|games| games.items().get(game)),
            None => Some(&case.tree),
        };
        Some(Verbatim(request.format.record(&document_node_in(form, &case.document, typed))))
    });
    let Reply { checked: Checked { case: Ok(case), report }, body: Some(Verbatim(written)) } = &answer.value else {
        return answer;
    };
    if let Err(unreadable) = read_document(Source::inline(written), None) {
        let message =
            format!("in canonical form this document could not be read again: {}", unreadable.problems[0].message);
        let problem = Problem::new(Code::Limit, message)
            .help("JSON is more compact, and a match can be written one --game at a time");
        let unread = Unread::of_document(case.source, Unreadable { problems: vec![problem], ..unreadable });
        answer.value = Reply { checked: Checked::new(input.heading, Err(unread), true), body: None };
        answer.status = Status::Unreadable;
    } else if report.verdict != Verdict::Legal {
        // The output is the document, so the reason for the exit status goes beside it.
        answer.remarks.push(format!(
            "{} is {}; `vazhushal check` says why",
            text::label(report, false),
            report.verdict.name()
        ));
    }
    answer
}
