//! Which games belong to a season: by their date, which is free text, and their event.

use super::date::{Period, Readings};
use super::names::loose_key;
use crate::record::Occasion;
use chrono::NaiveDate;

#[derive(Clone, Debug, Default)]
pub struct Cut {
    /// A period. Text that is not a date matches records that have the same text.
    pub date: Option<String>,
    pub from: Option<Period>,
    pub to: Option<Period>,
    pub event: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Inside,
    Outside,
    /// The date is missing or unclear.
    Unknown,
}

impl Cut {
    pub(super) fn side_of(&self, Occasion { date, event, .. }: &Occasion) -> Side {
        let is_alike =
            |wanted: &str, own: &Option<String>| own.as_ref().is_some_and(|own| loose_key(own) == loose_key(wanted));
        let within = self.date.as_ref().filter(|wanted| !is_alike(wanted, date)).map(|wanted| wanted.parse::<Period>());
        let within = match within.transpose() {
            _ if self.event.as_ref().is_some_and(|wanted| !is_alike(wanted, event)) => return Side::Outside,
            Err(_) => return Side::Outside,
            Ok(within) => within,
        };
        let first = [self.from, within].into_iter().flatten().map(|period| period.first).max();
        let last = [self.to, within].into_iter().flatten().map(|period| period.last).min();
        if first.is_none() && last.is_none() {
            return Side::Inside;
        }
        let (first, last) = (first.unwrap_or(NaiveDate::MIN), last.unwrap_or(NaiveDate::MAX));
        let Readings { likely, unlikely, .. } = date.as_deref().map(Readings::of).unwrap_or_default();
        if likely.is_empty() {
            Side::Unknown
        } else if likely.iter().all(|own| first <= own.first && own.last <= last) {
            Side::Inside
        } else if likely.iter().chain(&unlikely).all(|own| own.last < first || last < own.first) {
            Side::Outside
        } else {
            Side::Unknown
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_march(date: &str) -> Side {
        let cut = Cut { date: Some("2026-03".into()), ..Cut::default() };
        cut.side_of(&Occasion { date: Some(date.into()), ..Occasion::default() })
    }

    #[test]
    fn dates_are_read_as_people_write_them() {
        let dates = "2026-03-14|2026.3.4|2026/03/31|20260314|2026-03-14T19:30:00Z|2026-03-14 19:30|14/3/2026|3/14/2026|3.3.2026|\
                     14 March 2026|1st Mar 2026|March 14, 2026|Sat 14 March 2026|march 2026|03/2026|2026.03.??";
        dates.split('|').for_each(|date| assert_eq!(in_march(date), Side::Inside, "{date}"));
        let dates = ["2026-04-01", "2026-02-28", "2025", "5/6/2026", "April 2026", "2026-11", "2026-12-3"];
        dates.iter().for_each(|date| assert_eq!(in_march(date), Side::Outside, "{date}"));
    }

    #[test]
    fn a_date_that_may_lie_on_either_side_is_never_guessed() {
        let dates = ["3/4/2026", "2026", "26-03-21", "Pongal", "", "2026-02-30"];
        dates.iter().for_each(|date| assert_eq!(in_march(date), Side::Unknown, "{date}"));
    }
}
