//! The report of `mend`.

use super::diagnostic::{locate, when};
use super::verdict::OptionValue;
use super::words::{Look, Names, counted, listed, say};
use super::{CheckReport, Diagnostic, Verdict, text};
use crate::analysis::{Alternative, Suspect, Suspects};
use crate::cards::join;
use crate::case::Case;
use crate::engine::{Claim, Finding, Part, Seat, Stage};
use crate::mend::{Reach, Slip, SlipKind, SlipValue, UnreadableWord};
use crate::record::{Key, Node, Source, Value, escape_controls, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

/// The most candidates that a slip lists in JSON. The next constant is the limit for a sentence.
const MOST_CANDIDATES: usize = 60;
const MOST_NAMED: usize = 4;

/// One place where the record may have been written wrongly.
#[derive(Serialize, JsonSchema)]
pub struct SlipReport {
    /// The game of a match, from 1.
    game: Option<usize>,
    /// From 1; for a missing turn, the number that it would have. Null outside the turns.
    turn: Option<usize>,
    player: Option<String>,
    kind: SlipKind,
    /// The way to the value, or to where it would stand.
    path: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// What is written: a card, cards, a number, a name or a turn. Null if nothing is.
    #[schemars(with = "serde_json::Value")]
    was: Node<'static>,
    /// What could stand there, the likeliest first. `--apply` writes the first, unless `--candidate` names another.
    #[schemars(with = "Vec<serde_json::Value>")]
    now: Vec<Node<'static>>,
    /// Whether the whole record is legal with any one of them.
    legal: bool,
    /// The slip in words. The wording may change.
    message: String,
}

impl SlipReport {
    fn new(suspect: &Suspect) -> SlipReport {
        match suspect {
            Suspect::InPlay(case, slip) => SlipReport::of_slip(case, slip),
            Suspect::Word(source, word) => SlipReport::of_word(source, word),
        }
    }

    fn of_slip(case: &Case, slip: &Slip) -> SlipReport {
        let names = &case.document.players;
        let (game, stage, part) = (slip.in_game(), slip.site.stage, slip.site.part);
        let finding = Finding { part, ..Finding::at((), game, stage).by(slip.player) };
        let Diagnostic { game, turn, player, path, line, column, .. } = locate(case, &finding);
        let now = slip.repairs.iter().take(MOST_CANDIDATES).map(|repair| value(names, &repair.now));
        SlipReport {
            game,
            turn,
            player,
            kind: slip.site.kind,
            path,
            line,
            column,
            was: value(names, &slip.was),
            now: now.collect(),
            legal: slip.reach == Reach::End,
            message: sentence(case, slip),
        }
    }

    fn of_word(source: &Source, word: &UnreadableWord) -> SlipReport {
        let (path, (line, column)) = (&word.place.path, source.locate(word.place.span.start));
        let typed: String = word.typed.chars().take(60).collect();
        SlipReport {
            game: path.number_under(Key::Games),
            turn: word.turn,
            player: None,
            kind: SlipKind::Unreadable,
            path: Some(path.to_string()),
            line: Some(line),
            column: Some(column),
            was: Node::text(&word.typed),
            now: word.guesses.iter().map(Node::text).collect(),
            legal: word.is_legal,
            message: format!("`{typed}` was meant for {}", some_of(word.guesses.clone())),
        }
    }

    fn to_text(&self) -> String {
        let place = match (when(self.game, self.turn), self.line) {
            (Some(when), Some(line)) => format!("At {when} (line {line}), "),
            (Some(when), None) => format!("At {when}, "),
            (None, Some(line)) => format!("At line {line}, "),
            (None, None) => String::new(),
        };
        escape_controls(&format!("{place}{}.", self.message)).into_owned()
    }
}

fn value(names: &[String], reading: &SlipValue) -> Node<'static> {
    match reading {
        SlipValue::Nothing => Value::Null.into(),
        SlipValue::Number(number) => Node::bare(number),
        SlipValue::Turn(turn) => turn_node(names, turn, None),
        SlipValue::Turns(turns) => Node::list(turns.iter().map(|turn| turn_node(names, turn, None))),
        SlipValue::Name(seat) => Node::text(&names[seat.index()]),
        SlipValue::Result(claim) => Node::list(winners(claim).map(|seat| Node::text(&names[seat.index()]))),
        SlipValue::Card(card) => Node::text(card),
        SlipValue::Cards(cards) => Node::text(join(cards)),
        SlipValue::Outcome(outcome) => Node::text(outcome.name()),
        SlipValue::Draw => Node::text("stock"),
    }
}

fn winners(claim: &Claim) -> impl Iterator<Item = Seat> {
    claim.winners.clone().unwrap_or(claim.winner.into_iter().collect()).into_iter()
}

/// "A, B or C", or the first few and a hint of the rest.
fn some_of(mut choices: Vec<String>) -> String {
    if choices.len() > MOST_NAMED {
        choices.truncate(MOST_NAMED - 1);
        choices.push("one of several others".into());
    }
    listed(choices, "or")
}

fn in_words(names: Names, reading: &SlipValue) -> String {
    match reading {
        SlipValue::Nothing => "nothing".into(),
        SlipValue::Card(card) => card.to_string(),
        SlipValue::Cards(cards) => join(cards),
        SlipValue::Number(number) => number.to_string(),
        SlipValue::Name(seat) => names.of(*seat).into_owned(),
        SlipValue::Outcome(outcome) => outcome.name().into(),
        SlipValue::Draw => "a draw from the stock".into(),
        SlipValue::Turn(turn) => turn.discard.map_or("no discard".into(), |card| card.to_string()),
        SlipValue::Turns(turns) => join(turns.iter().filter_map(|turn| turn.discard)),
        SlipValue::Result(claim) => format!("a win for {}", names.all(winners(claim).collect())),
    }
}

/// What a part of the record is called, as "North's discard".
pub(super) fn part_name(whose: &str, stage: Stage, part: Part) -> String {
    let name = match part {
        Part::Discard => "discard",
        Part::Bury => "buried card",
        Part::Draw => "draw",
        Part::Take => "take",
        Part::Hand(_) | Part::Hands => "hand",
        Part::Lay | Part::Meld(_) | Part::Melds(_) | Part::MeldOf(..) => "meld",
        Part::Addition(_) | Part::Target(_) => "addition",
        Part::Swap(_) => "swap",
        Part::Left => return format!("{whose} cards left over"),
        Part::Score(_) => "score",
        Part::Under => return "the under card".into(),
        Part::Upcard => return "the upcard".into(),
        Part::Stock => return "the stock".into(),
        Part::Line => return "the line".into(),
        Part::Dealer => return "the dealer".into(),
        Part::Player => return "the player".into(),
        Part::Next if matches!(stage, Stage::Incident { .. }) => return "the next player".into(),
        Part::Outcome => return "the outcome".into(),
        Part::Winner | Part::Winners => return "the winner".into(),
        Part::Whole | Part::Next | Part::Wins(_) | Part::Results | Part::ResultOf(_) => return "the result".into(),
    };
    format!("{whose} {name}{}", if matches!(stage, Stage::Showdown(_)) { " in the showdown" } else { "" })
}

/// What really happened, if this is the slip.
pub(super) fn sentence(case: &Case, slip: &Slip) -> String {
    let names = case.names();
    let who = names.or_someone(slip.player);
    let mut place = part_name(&format!("{who}'s"), slip.site.stage, slip.site.part);
    if let (Part::Meld(index), Stage::Turn(at)) = (slip.site.part, slip.site.stage)
        && let Some(meld) = case.document.play.games[slip.game].turns[at].lay.melds.get(index)
    {
        place = format!("{place} {}", join(meld));
    }
    let was = in_words(names, &slip.was);
    let now = some_of(slip.repairs.iter().map(|repair| in_words(names, &repair.now)).collect());
    let when = if matches!(slip.site.stage, Stage::Showdown(_)) { " in the showdown" } else { "" };
    let is_one_card = matches!(slip.site.part, Part::Discard | Part::Bury | Part::Draw | Part::Under | Part::Upcard);
    match slip.site.kind {
        SlipKind::Misread | SlipKind::Unreadable if is_one_card => format!("{place} was not {was} but {now}"),
        SlipKind::Misread | SlipKind::Unreadable => format!("the {was} in {place} was really {now}"),
        SlipKind::Miscounted => match (&slip.was, &slip.repairs[0].now) {
            (SlipValue::Number(was), SlipValue::Draw) => {
                format!("{who} did not take {}, but drew from the stock", counted(*was, "card"))
            }
            (SlipValue::Number(was), _) => format!("{who} did not take {}, but {now}", counted(*was, "card")),
            (SlipValue::Draw, SlipValue::Draw) => format!("{who} only drew from the stock"),
            (SlipValue::Draw, _) => format!("{who} did not draw, but took {now} from the line"),
            _ => format!("{who} took {now} from the line, which is not written"),
        },
        SlipKind::Missing => match &slip.repairs[0].now {
            SlipValue::Turns(turns) if slip.repairs.len() > MOST_NAMED => {
                format!("{} turns are missing, from {who}'s on, whose discards the record does not show", turns.len())
            }
            first @ SlipValue::Turns(turns) => {
                let discards = in_words(names, first);
                format!("{} turns are missing, from {who}'s on; the discards may have been {discards}", turns.len())
            }
            _ => format!("a turn of {who}'s is missing{}", missing_turn(slip, &now)),
        },
        SlipKind::Doubled => "the turn before is written a second time".into(),
        SlipKind::Swapped => "this turn and the next are written in the wrong order".into(),
        SlipKind::WrongResult if matches!(slip.was, SlipValue::Result(_)) => {
            format!("the result was not {was} but {now}")
        }
        SlipKind::WrongName | SlipKind::WrongResult => format!("{place} was not {was} but {now}"),
        SlipKind::WrongMeld => format!("{place} went to their meld {now}"),
        SlipKind::CardLeftOut if slip.repairs[0].now == SlipValue::Draw => format!("{who}'s draw is not written"),
        SlipKind::CardLeftOut if is_one_card => format!("{place} is not written: it was {now}"),
        SlipKind::CardLeftOut => format!("a card is left out of {place}: {now}"),
        SlipKind::MeldLeftOut => format!("{who} laid a meld{when} that is not written: {now}"),
        SlipKind::AdditionLeftOut => format!("{who} made an addition{when} that is not written: {now}"),
    }
}

fn missing_turn(slip: &Slip, discards: &str) -> String {
    let SlipValue::Turn(turn) = &slip.repairs[0].now else { return String::new() };
    if turn.lay.is_nothing() && turn.take.is_none() {
        return format!(", in which they drew and discarded {discards}");
    }
    let added = turn.lay.additions.iter().map(|addition| &addition.cards);
    let laid = turn.lay.melds.iter().chain(added).map(join);
    let took = if turn.take.is_some() { "took from the line and " } else { "" };
    format!(", in which they perhaps {took}melded {}", listed(laid, "and"))
}

/// Other rules under which the whole record is legal as it is written.
#[derive(Serialize, JsonSchema)]
struct HouseRule {
    /// A rule set, or null for a single option.
    rules: Option<&'static str>,
    option: Option<&'static str>,
    value: Option<OptionValue>,
    #[serde(skip)]
    words: String,
}

impl HouseRule {
    fn new(rules: Alternative) -> HouseRule {
        match rules {
            Alternative::Option(setting) => {
                let (option, value) = (Some(setting.option().name()), Some(setting.into()));
                HouseRule { rules: None, option, value, words: format!("with `{setting}`") }
            }
            Alternative::Set(set) => {
                let words = format!("under the {} rules", set.name());
                HouseRule { rules: Some(set.name()), option: None, value: None, words }
            }
        }
    }
}

/// The slips of the pen that would explain a record's faults.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Mend")]
pub struct MendReport {
    file: String,
    document: usize,
    id: Option<String>,
    /// Of the record as it is written.
    verdict: Verdict,
    /// One for each place, the likeliest first. Each is an alternative to the others.
    slips: Vec<SlipReport>,
    /// If the first of `slips` leaves the record illegal, the slips to mend after it, in order. Each is numbered and
    /// placed as in the record mended so far.
    then: Vec<SlipReport>,
    house_rules: Vec<HouseRule>,
    /// False if the search ran out of steps.
    exact: bool,
    /// As `check` gives them.
    errors: Vec<Diagnostic>,
    #[serde(skip)]
    label: String,
}

impl MendReport {
    pub fn new(report: &CheckReport, first: &Suspects, house_rules: Vec<Alternative>) -> MendReport {
        MendReport {
            file: report.file.clone(),
            document: report.document,
            id: report.id.clone(),
            verdict: report.verdict,
            slips: first.ranked.iter().map(SlipReport::new).collect(),
            then: Vec::new(),
            house_rules: house_rules.into_iter().map(HouseRule::new).collect(),
            exact: !first.cut_short,
            errors: report.errors.clone(),
            label: text::label(report, false),
        }
    }

    pub fn add_further(&mut self, round: &Suspects) {
        self.then.extend(round.ranked.first().map(SlipReport::new));
        self.exact &= !round.cut_short;
    }

    pub fn to_text(&self, look: Look) -> String {
        let mut out = String::new();
        let Some(error) = self.errors.first() else { return format!("{}: legal, with nothing to mend.\n", self.label) };
        say!(out, "{}: {}", self.label, look.bold(self.verdict.name()));
        say!(out, "  {}\n", escape_controls(&(error.when() + &error.message)));
        match self.slips.first() {
            None if self.exact => say!(out, "No slip in the writing was found that explains this."),
            None => say!(out, "No slip in the writing was found before the search ran out of steps."),
            Some(best) => out += &self.list(best.legal, look),
        }
        if !self.house_rules.is_empty() {
            let ways = listed(self.house_rules.iter().map(|rule| &rule.words[..]), "or");
            say!(out, "\nA house rule explains the record with no slip: it is legal {ways}.");
        }
        if !self.slips.is_empty() {
            say!(
                out,
                "\nThese are guesses: the play itself may have broken the rules, which only the players can say."
            );
            say!(out, "`--apply 1` prints the record with the first mended, and `--write` with it saves that.");
        }
        out
    }

    fn list(&self, is_enough: bool, look: Look) -> String {
        let mut out = String::new();
        let effect =
            if is_enough { "makes the whole record legal" } else { "takes the record further, but not to its end" };
        match self.slips.len() {
            1 => say!(out, "If that is a slip in the writing, mending this {effect}:"),
            _ => say!(out, "If that is a slip in the writing, mending any one of these {effect} (likeliest first):"),
        }
        for (number, slip) in (1..).zip(&self.slips) {
            say!(out, "  {} {}", look.bold(format!("{number}.")), slip.to_text());
        }
        if let Some(last) = self.then.last() {
            let end = if last.legal {
                "the record is legal with"
            } else {
                "it gets further still, though not to its end, with"
            };
            let these = if self.then.len() == 1 { "this" } else { "all of these" };
            say!(out, "\nOnce the first is mended, {end} {these}:");
            self.then.iter().for_each(|slip| say!(out, "  -  {}", slip.to_text()));
        }
        if !self.exact {
            say!(out, "\nThe search ran out of steps, so there may be others.");
        }
        out
    }
}
