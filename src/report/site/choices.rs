//! What the player to move may take, and whether they can go out.

use super::draft::Draft;
use crate::case::Advice;
use crate::engine::Turn;
use crate::report::moves::obstacle;
use crate::report::words::Look;
use crate::solver::Depth;
use serde::Serialize;

#[derive(Serialize)]
pub struct Choices {
    /// One for each card of the line, from the top.
    takes: Vec<Take>,
    go_out: Option<Way>,
    /// The cards that would let the player go out if drawn, and whether that is every card left.
    outs: Vec<String>,
    any_card_will_do: bool,
    exact: bool,
}

#[derive(Serialize)]
struct Take {
    count: usize,
    deepest: String,
    #[serde(flatten)]
    standing: Standing,
}

#[derive(Serialize)]
#[serde(tag = "standing", rename_all = "lowercase")]
enum Standing {
    Open(Way),
    Refused { words: String, rule: Option<&'static str> },
    Undecided,
}

/// A legal turn.
#[derive(Serialize)]
struct Way {
    words: String,
    draft: Option<Draft>,
}

impl Choices {
    pub fn new(Advice { state, choices, .. }: &Advice) -> Choices {
        let way = |turn: &Turn, with_take| Way {
            words: Look::default().advice(state, turn, with_take),
            draft: Draft::new(state, turn),
        };
        let take = |(count, depth): (usize, &Depth)| {
            let deepest = state.top_of_line(count)[0].to_string();
            let standing = match depth {
                Depth::Open(turn) => Standing::Open(way(turn, false)),
                Depth::Refused(fault) => Standing::Refused {
                    words: obstacle(fault, state, &deepest),
                    rule: fault.code().rule().map(|rule| rule.number()),
                },
                Depth::Undecided => Standing::Undecided,
            };
            Take { count, deepest, standing }
        };
        let unseen = state.as_seen_by(state.next()).unseen().distinct().count();
        Choices {
            takes: (1..).zip(&choices.depths).map(take).collect(),
            go_out: choices.go_out.as_ref().map(|turn| way(turn, true)),
            outs: choices.outs.iter().map(ToString::to_string).collect(),
            any_card_will_do: choices.outs.len() == unseen && unseen > 1,
            exact: choices.exact,
        }
    }
}
