//! `review`: what the players of a legal game missed.

use super::documents::reply;
use super::{Answer, Body, Format, Input, Look, Reply};
use crate::case::{Case, Request};
use crate::report::Checked;
use crate::report::review::{self, ReviewReport};

/// The case's own review.
pub struct Reviewed;

impl Body for Reviewed {
    fn render(&self, case: &Case, checked: &Checked, format: Format, look: Look) -> String {
        let report = ReviewReport::new(case, &checked.report, &case.review);
        format.report(&report, || review::text(case, &checked.report, &case.review, look))
    }
}

/// `request` must ask for a review.
pub fn review<'a>(input: Input<'a>, request: &'a Request) -> Answer<Reply<'a, Reviewed>> {
    reply(input, request, |case, _| case.is_legal().then_some(Reviewed))
}
