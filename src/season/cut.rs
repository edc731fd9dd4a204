//! Which games belong to a season: by their date, which is free text, and their event.

use crate::record::{Occasion, same_name};
use chrono::{Months, NaiveDate};

/// A year, a month or a day.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Period {
    first: NaiveDate,
    last: NaiveDate,
}

impl Period {
    /// Every period that a text may mean: 3/4/2026 is in April or in March. A time of day after it is passed over.
    fn readings(text: &str) -> Vec<Period> {
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let number = |word: &'_ str| {
            let digits = word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']);
            if digits.parse::<u8>().is_ok() { digits.to_owned() } else { word.to_owned() }
        };
        let text = words.take(8).map(number).collect::<Vec<_>>().join(" ");
        let read = |text: &str, format, months| {
            let (first, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
            let has_whole_year = first >= NaiveDate::from_yo_opt(1000, 1)?;
            let last = if months == 0 { first } else { first.checked_add_months(Months::new(months))?.pred_opt()? };
            (has_whole_year && (rest.is_empty() || (months == 0 && rest.starts_with([' ', 'T']))))
                .then_some(Period { first, last })
        };
        let days = ["%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%B %d %Y", "%A %d %B %Y", "%A %B %d %Y"];
        let months = ["%Y %m %d", "%m %Y %d", "%B %Y %d"];
        let mut found: Vec<Period> = days
            .iter()
            .filter(|format| format.contains(' ') || text.len() == 8 && !text.contains(' '))
            .filter_map(|format| read(&text, format, 0))
            .collect();
        found.extend(months.iter().filter_map(|format| read(&format!("{text} 1"), format, 1)));
        found.extend(read(&format!("{text} 1 1"), "%Y %m %d", 12));
        found.dedup();
        found
    }
}

impl std::str::FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Period, String> {
        match Period::readings(text)[..] {
            [period] => Ok(period),
            _ => Err(format!(
                "`{text:.60}` is not clearly a date: write the year first, as in 2026, 2026-03 or 2026-03-14"
            )),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cut {
    /// A period, or else the very words of the records.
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
    pub(super) fn is_backwards(&self) -> bool {
        self.from.zip(self.to).is_some_and(|(from, to)| from.first > to.last)
    }

    pub(super) fn side_of(&self, Occasion { date, event, .. }: &Occasion) -> Side {
        let is_alike = |wanted: &str, own: &Option<String>| own.as_ref().is_some_and(|own| same_name(own, wanted));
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
        match &date.as_deref().map(Period::readings).unwrap_or_default()[..] {
            [] => Side::Unknown,
            readings if readings.iter().all(|own| first <= own.first && own.last <= last) => Side::Inside,
            readings if readings.iter().all(|own| own.last < first || last < own.first) => Side::Outside,
            _ => Side::Unknown,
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
        let dates = ["3/4/2026", "2026", "14/3/26", "Pongal", "", "2026-02-30"];
        dates.iter().for_each(|date| assert_eq!(in_march(date), Side::Unknown, "{date}"));
    }
}
