//! A turn or a showdown entry as the move builder sets it out.

use super::reply;
use crate::cards::{Card, join};
use crate::case::Case;
use crate::command::Embedded;
use crate::command::prelude::*;
use crate::engine::{GameEnd, Meld, Seat, Show, State, Turn};
use crate::keeper::{Keeper, OwnedEntry, Step};
use crate::record::TurnText;
use crate::report::html::{TableData, table_data};
use crate::report::words::{Look, card_names};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const UNSEEN: &str = "XX";

#[derive(Default, Serialize, JsonSchema)]
pub struct Draft {
    /// How many cards are taken from the line.
    take: usize,
    /// False for a turn with neither a draw nor a take.
    draws: bool,
    drawn: Vec<String>,
    bury: Vec<String>,
    /// All the player's melds afterwards.
    melds: Vec<Vec<String>>,
    discard: Vec<String>,
    /// In a showdown, the cards still in hand.
    left: Vec<String>,
}

impl Draft {
    fn laying(state: &State, melds: &[Meld]) -> Draft {
        let names = |meld| card_names(state.meld_rules().written(meld).iter().map(|slot| slot.card));
        Draft { draws: true, melds: melds.iter().map(names).collect(), ..Draft::default() }
    }

    fn of_turn(state: &State, turn: &Turn) -> Draft {
        let buried = turn.bury.map_or(UNSEEN.into(), |card| card.to_string());
        Draft {
            take: state.taken_by(turn).len(),
            draws: turn.draw.is_some() || turn.take.is_some(),
            drawn: card_names(state.drawn_by(turn)),
            bury: turn.buries().then_some(buried).into_iter().collect(),
            discard: card_names(turn.discard),
            ..Draft::laying(state, &state.melds_after(&turn.lay))
        }
    }

    fn of_show(state: &State, show: &Show) -> Draft {
        let unseen = |count| std::iter::repeat_n(UNSEEN.into(), count as usize);
        let left =
            show.left.iter().flat_map(|left| card_names(left.cards.clone()).into_iter().chain(unseen(left.hidden)));
        Draft { left: left.collect(), ..Draft::laying(state, &state.melds_after_for(show.player, &show.lay)) }
    }
}

/// Words a turn for the end of a record, and sets it out. It does not judge it.
#[derive(Deserialize, JsonSchema)]
pub struct TurnCommand {
    r#move: Embedded,
    r#as: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Way {
    /// "North draws and discards 3C", and "draw and discard 3C".
    told: String,
    advised: String,
    draft: Draft,
    /// The card that its discard pushes out of a full line (T8).
    leaves: Option<String>,
    /// How the game ends, if the turn ends it.
    outcome: Option<String>,
}

impl Way {
    fn new(case: &Case, turn: &Turn) -> Option<Way> {
        let (state, names, look) = (case.judgement.state.as_ref()?, case.names(), Look::default());
        let (draft, mut after) = (Draft::of_turn(state, turn), state.clone());
        let is_played = after.play(turn).is_ok();
        let line: Vec<Card> =
            state.line()[..state.line().len() - draft.take].iter().copied().chain(turn.discard).collect();
        let end = GameEnd { result: after.result(), dealer: None, proved: false };
        Some(Way {
            told: format!("{} {}", names.of(state.next()), look.turn(state, turn, "s")),
            advised: look.advice(state, turn, true),
            draft,
            leaves: (is_played && after.line().len() < line.len()).then(|| line[0].to_string()),
            outcome: after.to_move().is_none().then(|| names.result(&end)),
        })
    }
}

impl Command for TurnCommand {
    const READS: Reads = Reads::Record;
    type Answer = Way;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let (request, text, mut way) = (call.seen_by(self.r#as), TurnText::new(&self.r#move.text), None);
        call.each(|_, input| {
            let case = Case::open(input.piece, &request).ok();
            way = case.and_then(|case| Way::new(&case, &text.turn(&case.document, 1).ok()?.value.0));
        })?;
        reply(call, &way.ok_or(WrongCall("that turn cannot be set out".into()))?)
    }
}

/// A recorded step that is to be corrected, and the table as it lay before it.
#[derive(Deserialize, JsonSchema)]
pub struct BeforeCommand {
    document: String,
    game: usize,
    step: Step,
}

#[derive(Serialize, JsonSchema)]
pub struct Before {
    table: TableData,
    seat: usize,
    draft: Draft,
    /// How each meld that has a pin is written, by its cards alone. Pins cannot be tapped, and must not be lost.
    pins: BTreeMap<String, String>,
}

impl Before {
    fn new(state: &State, entry: &OwnedEntry) -> Option<Before> {
        let (seat, lay, draft): (Seat, _, _) = match entry {
            OwnedEntry::Turn(turn) => (state.next(), &turn.lay, Draft::of_turn(state, turn)),
            OwnedEntry::Show(show) => (show.player, &show.lay, Draft::of_show(state, show)),
            OwnedEntry::Incident(_) => return None,
        };
        let (mut pins, melds) = (BTreeMap::new(), state.melds_after_for(seat, lay));
        for written in melds.iter().map(|meld| state.meld_rules().written(meld)) {
            if written.iter().any(|slot| slot.pin.is_some()) {
                pins.insert(join(written.iter().map(|slot| slot.card)), join(written));
            }
        }
        Some(Before { table: table_data(state), seat: seat.index(), draft, pins })
    }
}

impl Command for BeforeCommand {
    const READS: Reads = Reads::Nothing;
    /// Null if the record is not legal that far.
    type Answer = Option<Before>;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let keeper = Keeper::open(self.document, Request::default()).ok();
        let found = keeper.and_then(|keeper| keeper.before(Some(self.game), self.step));
        reply(call, &found.and_then(|(state, entry)| Before::new(&state, &entry)))
    }
}
