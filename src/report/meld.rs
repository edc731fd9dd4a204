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

/// One way to read a meld.
#[derive(Serialize, JsonSchema)]
struct ReadingReport {
    kind: &'static str,
    clean: bool,
    /// With what each wild card stands for.
    cards: String,
    points: i32,
}

fn kind_name(kind: MeldKind) -> &'static str {
    match kind {
        MeldKind::Sequence => "sequence",
        MeldKind::Set => "set",
    }
}

/// The clean reading if there is one, and the highest if that is another.
fn readings(rules: MeldRules, meld: &Meld) -> Vec<ReadingReport> {
    let clean = if meld.clean_kind().is_some() { Some(rules.as_shown(meld).unwrap_or(*meld)) } else { None };
    let highest = Some(*meld).filter(|meld| clean.is_none_or(|clean| rules.points(&clean) < rules.points(meld)));
    let report = |(meld, clean): (Meld, bool)| {
        let (reading, cards) = (rules.reading(&meld)?, Look::default().scored(rules, &meld));
        Some(ReadingReport { kind: kind_name(reading.kind), clean, cards, points: reading.points })
    };
    clean.map(|meld| (meld, true)).into_iter().chain(highest.map(|meld| (meld, false))).filter_map(report).collect()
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
    /// The clean reading, and the highest if that is another.
    readings: Vec<ReadingReport>,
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
        let kind = clean.or(reading.map(|reading| reading.kind)).map(kind_name);
        let (cards, readings) = (join(written), readings(meld_rules, meld));
        let spread =
            meld_rules.spread(meld).into_iter().filter(|(slot, _)| meld.is_valid() && meld_rules.wilds.has(slot.card));
        let opens = match meld.is_opener() {
            true => "It is an opener".into(),
            false => format!("It is no opener: that takes a {}", opener_name(rules)),
        };
        let message = match (flaw, &readings[..]) {
            (Some(flaw), _) if meld_rules.meld(meld.cards).is_valid() => {
                format!("{}; without the pin it is a meld", no_meld(written, flaw))
            }
            (Some(flaw), _) => no_meld(written, flaw),
            (None, [clean, highest]) => format!(
                "{cards} can be read in two ways.\n\
                 With each card as itself it is a clean {}, which comes to {} points. {opens}.\n\
                 At a stock-out it scores by its highest reading, the {} {}, which is worth {} points",
                clean.kind, clean.points, highest.kind, highest.cards, highest.points
            ),
            (None, _) => {
                let kind = kind.unwrap_or_default();
                let what = if clean.is_some() { format!("clean {kind}") } else { format!("{kind}, not clean") };
                format!("{cards} is a {what}, worth {} points. {opens}", meld_rules.points(meld))
            }
        };
        let among = |table: &[CardSet]| {
            let melds = || table.iter().map(|cards| meld_rules.meld(*cards));
            Among {
                melds: melds().map(|meld| Look::default().scored(meld_rules, &meld)).collect(),
                points: melds().map(|meld| meld_rules.points(&meld)).sum(),
                left: meld.cards.minus(table.iter().copied().sum()).to_string(),
            }
        };
        MeldReport {
            cards,
            meld: meld.is_valid(),
            kind,
            clean: clean.is_some(),
            opener: meld.is_opener(),
            points: reading.map(|reading| reading.points),
            wilds: spread
                .map(|(slot, card)| StandsFor { card: slot.card.to_string(), stands_for: card.to_string() })
                .collect(),
            readings,
            code: flaw.map(|flaw| flaw.code().name()),
            rule: flaw.and_then(|flaw| Some(flaw.code().rule()?.number())),
            message,
            best: best.map(among),
        }
    }

    pub fn to_text(&self) -> String {
        let mut out = String::new();
        say!(out, "{}{}.", self.message, self.rule.map_or(String::new(), |rule| format!(" (rule {rule})")));
        for wild in if self.readings.len() > 1 { &[][..] } else { &self.wilds } {
            let counted_as = if wild.card == wild.stands_for { "itself" } else { &wild.stands_for };
            say!(out, "{} is wild, and in the highest reading stands for {counted_as}.", wild.card);
        }
        match &self.best {
            Some(best) if best.melds.is_empty() => say!(out, "There is no meld among these cards."),
            Some(Among { melds, points, left }) => {
                let (melds, left) = (melds.join(" | "), if left.is_empty() { "nothing" } else { left });
                say!(out, "The best melds among them are {melds}, worth {points} points, leaving {left}.");
            }
            None if !self.meld => say!(out, "The best melds among them are undecided: the search ran out of steps."),
            None => {}
        }
        out
    }
}
