//! The grades of a review, and the chances through a game.

use super::hint::{action, percent, points, rounded};
use super::words::{Look, Names, counted, if_empty, joined, listed, say};
use crate::analysis::grade::{Decision, Grade, Grades};
use crate::analysis::hint::DecisionKind;
use crate::case::Case;
use crate::engine::{Phase, Seat, Turn};
use crate::record::{Node, turn_node};
use schemars::JsonSchema;
use serde::Serialize;

/// How one player decided, in all.
#[derive(Serialize, JsonSchema)]
struct PlayerGrades {
    player: String,
    /// Those in which there was a choice.
    decisions: usize,
    /// The inaccuracies, mistakes and blunders.
    faulted: usize,
    /// The sum of the chances that those gave up.
    given_up: f64,
    /// How many turns were not graded, because a card of theirs is hidden.
    hidden: usize,
}

/// One decision, judged on what its player had seen. Every figure is an estimate, from 0 to 1.
#[derive(Serialize, JsonSchema)]
struct DecisionReport {
    /// The game of a match, from 1.
    game: Option<usize>,
    turn: usize,
    player: String,
    step: DecisionKind,
    grade: Grade,
    /// The chance of winning after what was played.
    chance: f64,
    /// The same after the best that was found.
    best_chance: f64,
    given_up: f64,
    /// Half the width of the 95% interval of `given_up`.
    margin: f64,
    /// The turn that did better. A draw whose card was not yet seen has no discard.
    #[serde(rename = "move")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    better: Option<Node<'static>>,
    /// It is one of the player's three worst faults in the game.
    mattered: bool,
    /// The grade in words. The wording may change.
    message: String,
}

/// Each player's estimated chance of winning, for a spectator who sees the hands that the record shows.
#[derive(Serialize, JsonSchema)]
pub struct ChancesReport {
    game: Option<usize>,
    /// After this turn; 0 is the deal.
    turn: usize,
    /// By seat.
    chances: Vec<f64>,
}

/// The decisions of a game, graded by the chance of winning that each gave up.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Grades")]
pub struct GradesReport {
    /// How many deals each estimate rests on.
    samples: u32,
    players: Vec<PlayerGrades>,
    /// In the order of play.
    decisions: Vec<DecisionReport>,
    chances: Vec<ChancesReport>,
}

impl GradesReport {
    pub fn new(case: &Case, grades: &Grades) -> GradesReport {
        let names = &case.document.players;
        let player = |seat: Seat| PlayerGrades {
            player: names[seat.index()].clone(),
            decisions: decisions_of(grades, seat).count(),
            faulted: faults_of(grades, seat).count(),
            given_up: rounded(faults_of(grades, seat).fold(0., |sum, fault| sum + fault.given_up())),
            hidden: grades.hidden[seat.index()],
        };
        let decision = |one: &Decision| DecisionReport {
            game: case.game_number(Some(one.game)),
            turn: one.turn,
            player: names[one.player.index()].clone(),
            step: one.step,
            grade: one.grade,
            chance: rounded(one.compared.chance),
            best_chance: rounded(one.compared.chance + one.given_up()),
            given_up: rounded(one.given_up()),
            margin: rounded(one.compared.better.as_ref().map_or(0., |(_, lead)| lead.margin)),
            better: one.compared.better.as_ref().map(|(turn, _)| turn_node(names, turn, None)),
            mattered: one.mattered,
            message: sentence(one, Names(names), Look::default()),
        };
        let chances = grades.chances.iter().map(|moment| ChancesReport {
            game: case.game_number(Some(moment.game)),
            turn: moment.turn,
            chances: moment.by_seat.iter().copied().map(rounded).collect(),
        });
        GradesReport {
            samples: grades.samples,
            players: Seat::all(names.len()).map(player).collect(),
            decisions: grades.decisions.iter().map(decision).collect(),
            chances: chances.collect(),
        }
    }
}

fn decisions_of(grades: &Grades, seat: Seat) -> impl Iterator<Item = &Decision> {
    grades.decisions.iter().filter(move |decision| decision.player == seat)
}

fn faults_of(grades: &Grades, seat: Seat) -> impl Iterator<Item = &Decision> {
    decisions_of(grades, seat).filter(|decision| decision.grade.is_fault())
}

pub(super) fn sentence(decision: &Decision, names: Names, look: Look) -> String {
    let Decision { view, compared, .. } = decision;
    let told = |turn: &Turn| action(view, decision.step, turn, look);
    let chose = format!("{} chose to {}", names.of(decision.player), told(&decision.played));
    let Some((better, lead)) = &compared.better else { return format!("{chose}, and nothing looks better.") };
    let fault = match decision.grade {
        Grade::Best | Grade::Close => return format!("{chose}. To {} looks about as good.", told(better)),
        Grade::Inaccuracy => "an inaccuracy",
        Grade::Mistake => "a mistake",
        Grade::Blunder => "a blunder",
    };
    let (chance, mut after) = (percent(compared.chance), view.clone());
    let effect = if after.try_turn(better).faults.is_empty() && matches!(after.phase(), Phase::WentOut(_)) {
        "would have gone out".into()
    } else {
        let best = percent(compared.chance + lead.mean);
        format!("wins about {best} ({} ± {} points more)", points(lead.mean), points(lead.margin).max(1))
    };
    format!("{chose}, which looks like {fault}: it wins about {chance} of the time. To {} {effect}.", told(better))
}

/// What the replay says after a turn: its mistakes, and then each player's chances.
pub(super) fn after_turn(grades: &Grades, game: usize, turn: usize, names: Names) -> Vec<String> {
    let from = grades.decisions.partition_point(|one| (one.game, one.turn) < (game, turn));
    let here = grades.decisions[from..].iter().take_while(|one| (one.game, one.turn) == (game, turn));
    let faults = here.filter(|one| one.grade.is_fault()).map(|one| sentence(one, names, Look::default()));
    let chances = grades.chances_after(game, turn).map(|all| {
        let each = Seat::all(all.len()).map(|seat| format!("{} {}%", names.of(seat), points(all[seat.index()])));
        format!("Estimated chances: {}.", joined(each, ", "))
    });
    faults.chain(chances).collect()
}

/// The decisions that mattered, and each player's total.
pub fn text(grades: &Grades, players: &[String], look: Look) -> String {
    let (names, mut out) = (Names(players), String::new());
    let is_match = grades.chances.iter().any(|moment| moment.game > 0);
    say!(out, "{}", look.bold("Decisions"));
    let deals = counted(grades.samples, "sampled deal");
    say!(out, "Each is judged on what its player had seen. The chances are estimates, from {deals}.\n");
    for decision in grades.decisions.iter().filter(|decision| decision.mattered) {
        let game = if is_match { format!("Game {}. ", decision.game + 1) } else { String::new() };
        say!(out, "{} {}", look.bold(format!("{game}Turn {}.", decision.turn)), sentence(decision, names, look));
    }
    if grades.decisions.iter().any(|decision| decision.mattered) {
        say!(out);
    }
    let kinds = [
        (Grade::Blunder, "blunder", "blunders"),
        (Grade::Mistake, "mistake", "mistakes"),
        (Grade::Inaccuracy, "inaccuracy", "inaccuracies"),
    ];
    for seat in Seat::all(players.len()) {
        let tally = |(grade, one, many)| match faults_of(grades, seat).filter(|fault| fault.grade == grade).count() {
            0 => None,
            count => Some(format!("{count} {}", if count == 1 { one } else { many })),
        };
        let faults = if_empty(listed(kinds.into_iter().filter_map(tally), "and"), "no clear fault");
        let (decisions, hidden) = (decisions_of(grades, seat).count(), grades.hidden[seat.index()]);
        let graded = (decisions > 0).then(|| format!("{faults} in {}", counted(decisions, "decision")));
        let hidden = (hidden > 0).then(|| format!("{} not graded, because cards are hidden", counted(hidden, "turn")));
        let parts: Vec<String> = graded.into_iter().chain(hidden).collect();
        if !parts.is_empty() {
            say!(out, "{}: {}.", names.of(seat), parts.join("; "));
        }
    }
    out
}
