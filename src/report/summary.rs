//! Totals over many reports.

use super::words::{counted, say};
use super::{CheckReport, RulingKind, Verdict};
use crate::record::{escape_controls, name_key};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, Serialize, JsonSchema)]
pub struct Verdicts {
    legal: u64,
    illegal: u64,
    unreadable: u64,
}

/// The totals of `check --summary`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Summary {
    pub documents: u64,
    verdicts: Verdicts,
    /// Documents whose verdict rests on hidden cards.
    uncertain: u64,
    /// Turns played legally.
    turns: u64,
    /// By code.
    errors: BTreeMap<&'static str, u64>,
    /// By code.
    warnings: BTreeMap<&'static str, u64>,
    /// By kind.
    rulings: BTreeMap<RulingKind, u64>,
    /// Of the legal documents.
    outcomes: BTreeMap<&'static str, u64>,
    /// Legal games and matches won, alone or shared, by name.
    #[serde(serialize_with = "by_spelling")]
    #[schemars(with = "BTreeMap<String, u64>")]
    wins: Wins,
}

/// From each normalised name to its first spelling and its number of wins.
type Wins = BTreeMap<String, (String, u64)>;

fn by_spelling<S: Serializer>(wins: &Wins, to: S) -> Result<S::Ok, S::Error> {
    wins.values().map(|(name, count)| (name, count)).collect::<BTreeMap<_, _>>().serialize(to)
}

fn add_wins(totals: &mut Wins, wins: impl IntoIterator<Item = (String, u64)>) {
    wins.into_iter().for_each(|(name, count)| totals.entry(name_key(&name)).or_insert((name, 0)).1 += count);
}

fn add<K: Ord>(totals: &mut BTreeMap<K, u64>, counts: impl IntoIterator<Item = (K, u64)>) {
    counts.into_iter().for_each(|(key, count)| *totals.entry(key).or_default() += count);
}

impl Summary {
    /// Counts only the verdict, in constant memory.
    pub fn count_verdict(&mut self, report: &CheckReport) {
        self.documents += 1;
        self.uncertain += u64::from(report.certain == Some(false));
        match report.verdict {
            Verdict::Legal => self.verdicts.legal += 1,
            Verdict::Illegal => self.verdicts.illegal += 1,
            Verdict::Unreadable => self.verdicts.unreadable += 1,
        }
    }

    pub fn count_details(&mut self, report: &CheckReport) {
        self.turns += report.turns.unwrap_or(0) as u64;
        add(&mut self.errors, report.errors.iter().map(|error| (error.code, 1)));
        add(&mut self.warnings, report.warnings.iter().map(|warning| (warning.code, 1)));
        add(&mut self.rulings, report.rulings.iter().map(|ruling| (ruling.kind, 1)));
        if let Some((outcome, winners)) = report.result.as_ref().map(|result| result.outcome_and_winners()) {
            add(&mut self.outcomes, [(outcome, 1)]);
            add_wins(&mut self.wins, winners.iter().map(|name| (name.to_string(), 1)));
        }
    }

    pub fn absorb(&mut self, other: Summary) {
        self.documents += other.documents;
        self.verdicts.legal += other.verdicts.legal;
        self.verdicts.illegal += other.verdicts.illegal;
        self.verdicts.unreadable += other.verdicts.unreadable;
        self.uncertain += other.uncertain;
        self.turns += other.turns;
        add(&mut self.errors, other.errors);
        add(&mut self.warnings, other.warnings);
        add(&mut self.rulings, other.rulings);
        add(&mut self.outcomes, other.outcomes);
        add_wins(&mut self.wins, other.wins.into_values());
    }

    pub fn total_line(&self) -> String {
        let Verdicts { legal, illegal, unreadable } = self.verdicts;
        let doubt = if self.uncertain > 0 { format!(" ({} not certain)", self.uncertain) } else { String::new() };
        let documents = counted(self.documents, "document");
        format!("{documents}: {legal} legal, {illegal} illegal, {unreadable} unreadable{doubt}\n")
    }

    pub fn to_text(&self) -> String {
        let mut out = self.total_line();
        say!(out, "{}", counted(self.turns, "legal turn"));
        let coded = |totals: &BTreeMap<&'static str, u64>| totals.iter().map(|(key, count)| (*key, *count)).collect();
        let wins = self.wins.values().map(|(name, count)| (name.as_str(), *count)).collect();
        let tables: [(&str, Vec<(&str, u64)>); 5] = [
            ("Errors", coded(&self.errors)),
            ("Warnings", coded(&self.warnings)),
            ("Rulings", self.rulings.iter().map(|(kind, count)| (kind.name(), *count)).collect()),
            ("Outcomes", coded(&self.outcomes)),
            ("Wins", wins),
        ];
        for (title, mut rows) in tables.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            say!(out, "\n{title}");
            rows.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            for (key, count) in rows {
                say!(out, "{count:>9}  {}", escape_controls(key));
            }
        }
        out
    }
}
