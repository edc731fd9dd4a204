//! The report of `hint`.

use super::words::{Look, Names, counted, say};
use crate::analysis::hint::{DecisionKind, Fact, Hint};
use crate::engine::{Lay, Seat, State, Turn};
use crate::player::{Estimate, Weighed};
use crate::record::{Node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

/// How many ways to discard the text lists, unless more are too close to the first to tell apart.
const FEW: usize = 5;

/// One way to play.
#[derive(Serialize, JsonSchema)]
struct ChoiceReport {
    /// A legal turn. A draw whose card is not yet seen has no discard.
    #[serde(rename = "move")]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    turn: Node<'static>,
    /// The same in words.
    text: String,
    /// The estimated chance of winning, from 0 to 1.
    chance: f64,
    /// Half the width of its 95% interval.
    margin: f64,
    /// The samples cannot tell it from the first choice. It is true of the first itself.
    close: bool,
    /// It wins at once, so its chance is no estimate.
    goes_out: bool,
    /// Facts about it. The wording may change.
    reasons: Vec<String>,
}

/// The choices of the player to move, judged on what they have seen.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Hint")]
pub struct HintReport {
    id: Option<String>,
    /// Null, like `step`, if there is no hint.
    player: Option<String>,
    step: Option<DecisionKind>,
    /// How many deals each choice was played out on.
    samples: u32,
    /// The best first.
    choices: Vec<ChoiceReport>,
    /// The advice in a sentence, or why there is none. The wording may change.
    message: String,
}

/// Why there is no hint.
#[derive(Clone, Copy)]
pub enum NoHint {
    GameOver,
    AnotherToMove(Seat),
    HiddenCards(Seat),
    UnseenDraw,
}

impl NoHint {
    pub fn message(self, players: &[String]) -> String {
        let name = |seat| Names(players).of(seat);
        match self {
            NoHint::GameOver => "There is no turn to play: the game has ended.".into(),
            NoHint::AnotherToMove(seat) => format!("It is {}'s turn.", name(seat)),
            NoHint::HiddenCards(seat) => {
                format!("{} is to move, and a hint needs their whole hand, which is not known.", name(seat))
            }
            NoHint::UnseenDraw => "A hint needs the card that was drawn, as in \"draw 7H\".".into(),
        }
    }
}

impl HintReport {
    pub fn new(id: Option<String>, players: &[String], hint: Result<&Hint, NoHint>) -> HintReport {
        let none = |message| HintReport { id, player: None, step: None, samples: 0, choices: Vec::new(), message };
        let (hint, look) = match hint {
            Ok(hint) => (hint, Look::default()),
            Err(why) => return none(why.message(players)),
        };
        let choice = |(choice, facts): &(Weighed, Vec<Fact>)| ChoiceReport {
            turn: turn_node(players, &choice.turn, None),
            text: action(&hint.view, hint.step, &choice.turn, look),
            chance: rounded(choice.chance.mean),
            margin: rounded(choice.chance.margin),
            close: choice.close,
            goes_out: choice.goes_out,
            reasons: facts.iter().map(|fact| reason(*fact, Names(players), look)).collect(),
        };
        HintReport {
            player: Some(players[hint.player.index()].clone()),
            step: Some(hint.step),
            samples: hint.samples,
            choices: hint.choices.iter().map(choice).collect(),
            ..none(advice(hint, look))
        }
    }
}

/// A share, to three places.
pub(super) fn rounded(share: f32) -> f64 {
    (f64::from(share) * 1000.).round() / 1000.
}

/// A share as a whole percentage.
pub(super) fn points(share: f32) -> u32 {
    (share * 100.).round() as u32
}

/// An estimated chance, which is never shown as 0% or 100%.
pub(super) fn percent(chance: f32) -> String {
    format!("{}%", points(chance).clamp(1, 99))
}

fn with_margin(Estimate { mean, margin }: Estimate) -> String {
    format!("{:>3} ± {}", percent(mean), points(margin).max(1))
}

/// The part of a choice that is still to be played, in words.
pub(super) fn action(view: &State, step: DecisionKind, turn: &Turn, look: Look) -> String {
    let rest = Turn { lay: turn.lay.clone(), discard: turn.discard, ..Turn::default() };
    look.turn(view, if step == DecisionKind::Discard { &rest } else { turn }, "")
}

fn reason(fact: Fact, names: Names, look: Look) -> String {
    match fact {
        Fact::Outs(count) => format!("keeps {}", counted(count, "out")),
        Fact::Unmatched(count) => format!("{} in no meld", counted(count, "card")),
        Fact::NoOpener => "no opener yet".into(),
        Fact::HeldBack(count) => format!("{} could be melded later", counted(count, "card")),
        Fact::Wild(card) => format!("{} is wild", look.card(card)),
        Fact::Lone(card) => format!("{} pairs with nothing", look.card(card)),
        Fact::Feeds { player, card } => {
            format!("{} picked up {}, which pairs with it", names.of(player), look.card(card))
        }
    }
}

fn advice(hint: &Hint, look: Look) -> String {
    let Some((first, _)) = hint.choices.first() else { return String::new() };
    let action = action(&hint.view, hint.step, &first.turn, look);
    let close = hint.choices.iter().filter(|(choice, _)| choice.close).count();
    match (hint.choices.len(), close) {
        _ if first.goes_out => format!("Go out and win: {action}."),
        (1, _) => format!("There is only one choice: {action}."),
        (_, 1) => format!("It looks best to {action}."),
        _ => format!("{close} choices are too close to tell apart. One is to {action}."),
    }
}

pub fn text(hint: &Hint, players: &[String], look: Look) -> String {
    let (names, view, mut out) = (Names(players), &hint.view, String::new());
    // After the draw or take, every choice begins with the same one.
    let begun = hint.choices.first().filter(|_| hint.step == DecisionKind::Discard);
    let begun = begun.map(|(choice, _)| Turn { lay: Lay::default(), discard: None, ..choice.turn.clone() });
    let doing = begun.as_ref().map_or("to move".into(), |begun| look.turn(view, begun, "s"));
    let begun = begun.unwrap_or_default();
    let (line, hand) = (&view.line()[..view.line().len() - view.taken_by(&begun).len()], view.held_during(&begun));
    say!(out, "{}", look.bold(format!("{} {doing}", names.of(hint.player))));
    say!(out, "  hand:  {}", look.cards(hand.iter()));
    say!(out, "  melds: {}", look.melds(view.meld_rules(), view.melds(hint.player)));
    say!(out, "  line:  {}", look.line(line));
    look.wilds(view).inspect(|wilds| say!(out, "  wild:  {wilds}"));
    say!(out);
    say!(out, "The chance of winning, estimated from {}:", counted(hint.samples, "sampled deal"));
    let is_listed = |at: usize| at < FEW || hint.step == DecisionKind::PickUp || hint.choices[at].0.close;
    for (at, (choice, facts)) in hint.choices.iter().enumerate().filter(|(at, _)| is_listed(*at)) {
        let chance = if choice.goes_out { "wins".into() } else { with_margin(choice.chance) };
        let close = (at > 0 && choice.close && !choice.goes_out).then(|| "too close to the first to tell".into());
        let reasons: Vec<String> = facts.iter().map(|fact| reason(*fact, names, look)).chain(close).collect();
        say!(out, "  {chance:9} {}", action(&hint.view, hint.step, &choice.turn, look));
        if !reasons.is_empty() {
            say!(out, "  {:9}   {}", "", reasons.join("; "));
        }
    }
    say!(out, "\n{}", look.bold(advice(hint, look)));
    out
}
