//! A value that is no list or mapping, as either syntax gives it.

use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Scalar<'t> {
    Null,
    Flag(bool),
    Whole(i64),
    /// Also a number that is not whole or is very large, so that a message can quote it.
    Text(Cow<'t, str>),
}

impl Scalar<'_> {
    pub fn of_integer(number: impl TryInto<i64> + ToString + Copy) -> Self {
        number.try_into().map_or_else(|_| Scalar::Text(number.to_string().into()), Scalar::Whole)
    }

    pub fn of_float(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            Scalar::Whole(number as i64)
        } else {
            Scalar::Text(format!("{number:?}").into())
        }
    }
}
