//! Dates as people and spreadsheets write them. A text that is not surely a date has no reading.

use chrono::{Datelike, Days, Month, Months, NaiveDate, Weekday};

/// A year, a month or a day.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Period {
    pub(super) first: NaiveDate,
    pub(super) last: NaiveDate,
}

impl From<NaiveDate> for Period {
    fn from(day: NaiveDate) -> Period {
        Period { first: day, last: day }
    }
}

impl std::str::FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Period, String> {
        match Readings::of(text).likely[..] {
            [period] => Ok(period),
            _ => Err(format!(
                "`{text:.60}` is not clearly a date: write the year first, as in 2026, 2026-03 or 2026-03-14"
            )),
        }
    }
}

/// What a text may mean: 3/4/2026 is in April or in March.
#[derive(Default)]
pub(super) struct Readings {
    pub likely: Vec<Period>,
    /// A date such as 14-03-26 read year first. Too rare to count a game by, but it stops one being silently dropped.
    pub unlikely: Option<Period>,
    /// Of a day that is all numbers and ends with its year: what it is with the day first, and with the month first.
    pub by_order: [Option<Period>; 2],
}

/// A run of digits or of letters, with the punctuation before it and all the text after it.
#[derive(Clone, Copy)]
struct DatePart<'t> {
    gap: &'t str,
    text: &'t str,
    rest: &'t str,
}

fn words(mut rest: &str) -> impl Iterator<Item = DatePart<'_>> {
    let each = std::iter::from_fn(move || {
        let (gap, from) = rest.split_at(rest.find(char::is_alphanumeric)?);
        let is_number = from.starts_with(char::is_numeric);
        let end = from.find(|letter: char| !letter.is_alphanumeric() || letter.is_numeric() != is_number);
        let text = &from[..end.unwrap_or(from.len())];
        rest = &from[text.len()..];
        Some(DatePart { gap, text, rest })
    });
    each.filter(|word| !["st", "nd", "rd", "th", "of", "the"].contains(&word.text))
}

fn year(text: &str) -> Option<i32> {
    match (text.len(), text.parse().ok()?) {
        (4, year @ 1900..2200) => Some(year),
        (2, year @ ..69) => Some(2000 + year),
        (2, year) => Some(1900 + year),
        _ => None,
    }
}

fn short_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.len() <= 2)
}

fn named_month(text: &str) -> Option<u32> {
    Some(if text == "sept" { "sep" } else { text }.parse::<Month>().ok()?.number_from_month())
}

fn day(in_year: &str, month: &str, day: &str) -> Option<Period> {
    let month = short_number(month).or(named_month(month))?;
    NaiveDate::from_ymd_opt(year(in_year)?, month, short_number(day)?).map(Period::from)
}

fn months(in_year: &str, from: &str, count: u32) -> Option<Period> {
    let first = day(in_year, from, "1").filter(|_| in_year.len() == 4)?.first;
    Some(Period { first, last: first.checked_add_months(Months::new(count))?.pred_opt()? })
}

/// A spreadsheet's count of days, for the years 2000 to 2099.
fn serial(text: &str) -> Option<Period> {
    let days = text.parse().ok().filter(|days| (36_526..73_051).contains(days))?;
    NaiveDate::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(days)).map(Period::from)
}

fn is_time(piece: &str) -> bool {
    let piece = piece.trim_start_matches(['t', '+', '(']);
    let (hour, rest) = piece.split_at(piece.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(piece.len()));
    let has_minutes = rest.strip_prefix('.').is_some_and(|rest| rest.len() >= 2 && !rest.contains('.'));
    short_number(hour).is_some() && (has_minutes || [":", "am", "pm"].iter().any(|mark| rest.starts_with(mark)))
}

/// Whether the text after a date can be ignored, like a time or "round 2". The end of a range cannot.
fn is_aside(rest: &str) -> bool {
    let pieces: Vec<&str> = rest.split([' ', ',']).filter(|piece| !piece.is_empty()).collect();
    let is_label =
        |word: &str| word.ends_with(char::is_alphabetic) && !["to", "till", "until", "and", "or"].contains(&word);
    let is_harmless = |(at, piece): (usize, &&str)| match piece.contains(char::is_numeric) {
        false => named_month(piece.trim_matches(|letter: char| !letter.is_alphabetic())).is_none(),
        true if is_time(piece) || (at > 0 && is_time(pieces[at - 1]) && piece.starts_with(['+', '-'])) => true,
        true => {
            short_number(piece.trim_end_matches(')')).is_some()
                && (at > 0 && is_label(pieces[at - 1]) || matches!(pieces.get(at + 1), Some(&("am" | "pm"))))
        }
    };
    (rest.starts_with([' ', ',']) || is_time(rest) || pieces.concat().len() == usize::from(rest == "."))
        && pieces.iter().enumerate().all(is_harmless)
}

impl Readings {
    pub fn of(text: &str) -> Readings {
        let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        let mut words: Vec<DatePart> = words(&text).take(4).collect();
        let weekday = words.first().and_then(|word| word.text.get(..3)?.parse::<Weekday>().ok());
        words.drain(..usize::from(weekday.is_some()));
        words.truncate(3);
        // In 2026.??.03 the last number is not the month.
        let mut readings = match words[..] {
            _ if words.iter().any(|word| word.gap.contains('?')) => return Readings::default(),
            [one] if one.text.len() == 8 && one.text.is_ascii() => {
                Readings::sure([day(&one.text[..4], &one.text[4..6], &one.text[6..])])
            }
            [one] => Readings::sure([months(one.text, "1", 12), serial(one.text)]),
            [days, time] if time.gap.len() == 1 && days.text.len() == 5 && ".,".contains(time.gap) => {
                Readings::sure([serial(days.text)])
            }
            [one, other] => Readings::sure([months(one.text, other.text, 1), months(other.text, one.text, 1)]),
            [first, second, third] if is_aside(third.rest) => Readings::of_day(first, second, third),
            _ => Readings::default(),
        };
        readings.likely.retain(|period| weekday.is_none_or(|weekday| period.first.weekday() == weekday));
        readings.likely.dedup();
        readings
    }

    fn sure(periods: impl IntoIterator<Item = Option<Period>>) -> Readings {
        Readings { likely: periods.into_iter().flatten().collect(), ..Readings::default() }
    }

    fn of_day(first: DatePart, second: DatePart, third: DatePart) -> Readings {
        let year_first = day(first.text, second.text, third.text);
        if first.text.len() == 4 {
            return Readings::sure([year_first]);
        }
        // Two digits may as well be an hour or the end of a range, as in "March 14-15".
        let next = third.rest.split([' ', ',', '.']).find(|piece| !piece.is_empty());
        let is_hour = next.is_some_and(|piece| piece.ends_with("m") && !is_time(piece));
        let is_year = (second.gap == third.gap || third.gap == ", ") && !is_hour;
        if third.text.len() == 2 && !is_year {
            return Readings::default();
        }
        let by_order = [day(third.text, second.text, first.text), day(third.text, first.text, second.text)];
        let mut readings = Readings::sure(by_order);
        if short_number(first.text).and(short_number(second.text)).is_none() {
            return readings;
        }
        readings.by_order = by_order;
        if third.text.len() == 2 && third.gap == "-" {
            match readings.likely.iter().all(|period| period.first.year() < 2020) {
                true if year_first.is_some() => return Readings::sure(by_order.into_iter().chain([year_first])),
                _ => readings.unlikely = year_first,
            }
        }
        readings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_read_as_people_and_spreadsheets_write_it() {
        let texts = "2026-03-14|2026.3.14|2026/03/14|20260314|2026-03-14T19:30:00Z|2026-03-14 19:30 +0530|14/3/2026|\
                     3/14/2026|14 March 2026|14th of March 2026|March 14, 2026|Sat 14 Mar 2026|Saturday, March 14th, 2026|\
                     14/03/26|3/14/26|14.03.26|14-03-26|14-Mar-26|14 Mar 26|Mar 14, 26|14/03/26 19:30|3/14/26 7:30 PM|\
                     46095|46095.8125|14. 3. 2026.|14 March 2026, 7 pm|2026-03-14 (round 2)|2026-03-14 19.30|14Mar2026";
        let day = Period::from(NaiveDate::from_ymd_opt(2026, 3, 14).unwrap());
        texts.split('|').for_each(|text| assert_eq!(text.parse(), Ok(day), "{text}"));
        assert_eq!("14 Sept 2026".parse::<Period>(), "2026-09-14".parse());
    }

    #[test]
    fn no_text_is_read_as_another_date() {
        let texts = "20266-03-14|20226-03-14|2026-073|2026-03-144|2026-03-31 to 2026-04-02|2026-03-31/2026-04-02|20266|\
                     31 March 2026 to 2 April|2026-03-14 to 15|2026-03-14-15|14-15 March 2026|March 14-15|Mar-26|14-Mar|\
                     14 March 10 pm|14 March 19:30|2026.??.03|26-03-14|3/4/26|260314|Sun 14 March 2026|2026-02-30|\
                     0026-03-14|14/03/226|２０２６|Pongal|";
        texts.split('|').for_each(|text| assert!(text.parse::<Period>().is_err(), "{text}"));
    }
}
