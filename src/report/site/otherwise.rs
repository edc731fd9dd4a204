//! Whose rules would say otherwise of a proposed turn.

use crate::case::{Case, Request};
use crate::engine::Fault;
use crate::record::Piece;
use crate::report::words::Names;
use crate::report::{Verdict, message};
use crate::rules::{HouseRules, RuleSet, Setting};
use crate::solver::{Finish, changes};
use serde::Serialize;

/// Other rules, and what they say. Each is asked afresh, since a turn that is only begun may end in another way there.
#[derive(Serialize)]
pub struct Otherwise {
    /// A rule set, or one option changed.
    rules: String,
    /// What that option decides.
    meaning: Option<&'static str>,
    /// Null if these rules cannot judge it.
    legal: Option<bool>,
    why: Option<String>,
}

impl Otherwise {
    fn under(piece: &Piece, request: &Request, house: HouseRules, changed: Option<Setting>) -> Option<Otherwise> {
        let request = Request { rules: Some(house), settings: changed.into_iter().collect(), ..request.clone() };
        let case = Case::open(piece, &request).ok()?;
        let why = case.judgement.faults.first().map(|fault| match fault.what {
            Fault::UnderCardMissing => "they need the under card, which is not set out".into(),
            _ => message::of_blocked_take(&case, fault)
                .unwrap_or_else(|| message::of_fault(fault, Names(&case.document.players), &case.rules).0),
        });
        Some(Otherwise {
            rules: changed.map_or(house.base.name().into(), |setting| setting.to_string()),
            meaning: changed.map(|setting| setting.option().meaning()),
            legal: is_legal(&case),
            why,
        })
    }

    /// The rule sets that do not agree with `case`, and then the single options that would turn its verdict round.
    pub fn all(piece: &Piece, request: &Request, case: &Case) -> Vec<Otherwise> {
        let (house, Some(own)) = (case.document.rules, is_legal(case)) else { return Vec::new() };
        let sets = RuleSet::ALL.into_iter().filter_map(|set| Otherwise::under(piece, request, set.into(), None));
        let mut play = case.document.play.clone();
        if let Some(begun) = &case.unfinished
            && let Finish::Thus(whole) = &begun.finish
        {
            play.games[begun.game].turns[begun.turn] = whole.clone();
        }
        let options = changes(&house, &play)
            .into_iter()
            .filter_map(|change| Otherwise::under(piece, request, house, Some(change.setting)))
            .filter(|other| other.legal.is_some());
        sets.chain(options).filter(|other| other.legal != Some(own)).collect()
    }
}

fn is_legal(case: &Case) -> Option<bool> {
    let is_open = case.unfinished.as_ref().is_some_and(|begun| !matches!(begun.finish, Finish::Thus(_)));
    let verdict = Verdict::of(&case.judgement);
    (verdict != Verdict::Unreadable && !is_open).then_some(verdict == Verdict::Legal)
}
