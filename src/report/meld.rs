//! The report of `meld`.

use super::message::{no_meld, opener_name};
use super::words::{Look, say};
use crate::cards::{CardSet, Written, join};
use crate::engine::{Meld, MeldKind, MeldRules};
use crate::rules::Rules;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
struct StandsFor {
    card: String,
    stands_for: String,
}

/// The best melds among cards that are no meld together.
#[derive(Serialize, JsonSchema)]
struct Among {
    melds: Vec<String>,
    points: i32,
    left: String,
}

/// Whether some cards are a meld.
#[derive(Serialize, JsonSchema)]
pub struct MeldReport {
    cards: String,
    meld: bool,
    /// `sequence` or `set`.
    kind: Option<&'static str>,
    clean: bool,
    opener: bool,
    /// By the highest reading.
    points: Option<i32>,
    /// What each wild card stands for in that reading.
    wilds: Vec<StandsFor>,
    /// Why it is no meld.
    code: Option<&'static str>,
    rule: Option<&'static str>,
    message: String,
    /// Null for a meld, or if the search ran out of steps.
    best: Option<Among>,
}

impl MeldReport {
    /// `best` is for cards that are no meld.
    pub fn new(
        rules: &Rules,
        meld_rules: MeldRules,
        written: &Written,
        meld: &Meld,
        best: Option<&[CardSet]>,
    ) -> MeldReport {
        let (flaw, reading, clean) = (meld_rules.flaw(meld), meld_rules.reading(meld), meld.clean_kind());
        let kind = clean
            .or(reading.map(|reading| reading.kind))
            .map(|kind| if kind == MeldKind::Set { "set" } else { "sequence" });
        let spread =
            meld_rules.spread(meld).into_iter().filter(|(slot, _)| meld.is_valid() && meld_rules.wilds.has(slot.card));
        let message = flaw.map_or_else(
            || {
                let cleanness = if clean.is_some() { "a clean" } else { "a" };
                let opens = if meld.is_opener() {
                    "It is an opener".into()
                } else {
                    format!("It is no opener: that takes a {}", opener_name(rules))
                };
                let not_clean = if clean.is_some() { "" } else { ", not clean" };
                format!(
                    "{} is {cleanness} {}{not_clean}, worth {} points. {opens}",
                    join(written),
                    kind.unwrap_or_default(),
                    meld_rules.points(meld)
                )
            },
            |flaw| match meld_rules.meld(meld.cards).is_valid() {
                true => format!("{}; without the pin it is a meld", no_meld(written, flaw)),
                false => no_meld(written, flaw),
            },
        );
        let among = |table: &[CardSet]| {
            let melds = || table.iter().map(|cards| meld_rules.meld(*cards));
            Among {
                melds: melds().map(|meld| Look::default().scored(meld_rules, &meld)).collect(),
                points: melds().map(|meld| meld_rules.points(&meld)).sum(),
                left: meld.cards.minus(table.iter().copied().sum()).to_string(),
            }
        };
        MeldReport {
            cards: join(written),
            meld: meld.is_valid(),
            kind,
            clean: clean.is_some(),
            opener: meld.is_opener(),
            points: reading.map(|reading| reading.points),
            wilds: spread
                .map(|(slot, card)| StandsFor { card: slot.card.to_string(), stands_for: card.to_string() })
                .collect(),
            code: flaw.map(|flaw| flaw.code().name()),
            rule: flaw.and_then(|flaw| Some(flaw.code().rule()?.number())),
            message,
            best: best.map(among),
        }
    }

    pub fn to_text(&self) -> String {
        let mut out = String::new();
        say!(out, "{}{}.", self.message, self.rule.map_or(String::new(), |rule| format!(" (rule {rule})")));
        for wild in &self.wilds {
            let counted_as = if wild.card == wild.stands_for { "itself" } else { &wild.stands_for };
            say!(out, "{} is wild, and in the highest reading stands for {counted_as}.", wild.card);
        }
        match &self.best {
            Some(best) if best.melds.is_empty() => say!(out, "There is no meld among these cards."),
            Some(best) => {
                let left = if best.left.is_empty() { "nothing" } else { &best.left };
                say!(
                    out,
                    "The best melds among them are {}, worth {} points, leaving {left}.",
                    best.melds.join(" | "),
                    best.points
                );
            }
            None if !self.meld => say!(out, "The best melds among them are undecided: the search ran out of steps."),
            None => {}
        }
        out
    }
}
