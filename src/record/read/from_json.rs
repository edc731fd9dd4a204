//! Drives the reader over JSON.

use super::context::{Cx, Turning};
use super::field::{Field, Got, List, Mapping, read_scalar};
use crate::record::json::{self, Halt, Scanner};
use crate::record::key::Shape;
use crate::record::scalar::Scalar;
use crate::record::{Key, Problem, limits};

pub fn read<F: Field>(text: &str, cx: &mut Cx, field: F) -> Result<Got<F::Out>, Problem> {
    json::parse(text, |scanner| {
        let first = scanner.peek();
        any_value(scanner, first, cx, field)
    })
}

#[inline(always)]
fn any_value<F: Field>(scanner: &mut Scanner, first: u8, cx: &mut Cx, field: F) -> Result<Got<F::Out>, Halt> {
    match first {
        b'{' => {
            scanner.open_object()?;
            field.mapping(cx, Object(scanner)).map(Got::Value)
        }
        b'[' => field.list(cx, Array(scanner)).map(Got::Value),
        b'"' => string(scanner, cx, field),
        _ => Ok(match scanner.small_number() {
            Some(number) if F::AS_TYPED => read_scalar(cx, field, Scalar::Whole(number)),
            Some(number) => Got::Value(field.number(cx, number)),
            None => read_scalar(cx, field, scanner.scalar()?),
        }),
    }
}

#[inline(never)]
fn string<F: Field>(scanner: &mut Scanner, cx: &mut Cx, field: F) -> Result<Got<F::Out>, Halt> {
    Ok(Got::Value(field.text(cx, &scanner.string()?)))
}

/// Reads the value that `turning` leads to.
#[inline(always)]
fn value<F: Field>(scanner: &mut Scanner, cx: &mut Cx, turning: Turning, mut field: F) -> Result<Got<F::Out>, Halt> {
    let first = scanner.peek();
    // A plain value has no problem, so it needs no path.
    if let Some(value) = scanner.string_as(
        #[inline(always)]
        |bytes| field.plain(cx, bytes),
    ) {
        return Ok(Got::Value(Some(value)));
    }
    cx.enter(turning);
    let got = any_value(scanner, first, cx, field)?;
    cx.leave();
    Ok(got)
}

/// Has `skip` pass over something, with the levels of nesting that are left for it.
fn skip_within_limit(
    scanner: &mut Scanner,
    cx: &mut Cx,
    skip: impl FnOnce(&mut Scanner, usize) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let skipped = skip(scanner, limits::NESTING - cx.depth);
    if scanner.too_deep { Err(cx.give_up(Problem::too_deep())) } else { skipped }
}

struct Array<'s, 't>(&'s mut Scanner<'t>);

impl List for Array<'_, '_> {
    type Error = Halt;

    #[inline(always)]
    fn next<F: Field>(&mut self, cx: &mut Cx, index: usize, field: F) -> Result<Option<Got<F::Out>>, Halt> {
        let turning = Turning::Index(index as u32);
        match self.0.item_follows(index == 0).inspect_err(|_| cx.enter(turning))? {
            true => value(self.0, cx, turning, field).map(Some),
            false => Ok(None),
        }
    }

    fn skip(self, cx: &mut Cx) -> Result<(), Halt> {
        skip_within_limit(self.0, cx, |scanner, levels| scanner.skip(levels))
    }
}

struct Object<'s, 't>(&'s mut Scanner<'t>);

impl Mapping for Object<'_, '_> {
    type Error = Halt;

    #[inline(always)]
    fn key_of(&mut self, shape: &Shape) -> Option<Key> {
        if self.0.key_follows() { self.0.key_of(shape) } else { None }
    }

    #[inline(always)]
    fn plain_entry<F: Field>(&mut self, cx: &mut Cx, key: Key, mut field: F) -> Option<F::Out> {
        self.0.entry_as(
            key,
            #[inline(always)]
            |bytes| field.plain(cx, bytes),
        )
    }

    #[inline(always)]
    fn ends_at_once(&mut self) -> bool {
        self.0.close_object()
    }

    #[inline(always)]
    fn key<T>(&mut self, read: impl FnOnce(&str) -> T) -> Result<Option<T>, Halt> {
        Ok(if self.0.close_object() { None } else { Some(read(&self.0.key()?)) })
    }

    #[inline(always)]
    fn value<F: Field>(&mut self, cx: &mut Cx, turning: Turning, field: F) -> Result<Got<F::Out>, Halt> {
        let got = value(self.0, cx, turning, field)?;
        self.0.close_entry().map(|()| got)
    }

    #[inline(always)]
    fn skip_value(&mut self, cx: &mut Cx, turning: Turning) -> Result<(), Halt> {
        // Not a method, so that an `Object` can live in a register.
        #[inline(never)]
        fn skip_value(scanner: &mut Scanner, cx: &mut Cx, turning: Turning) -> Result<(), Halt> {
            cx.enter(turning);
            skip_within_limit(scanner, cx, |scanner, levels| scanner.skip(levels))?;
            cx.leave();
            scanner.close_entry()
        }
        skip_value(self.0, cx, turning)
    }

    fn skip(self, cx: &mut Cx) -> Result<(), Halt> {
        skip_within_limit(self.0, cx, |scanner, levels| scanner.skip_entries(levels - 1))
    }
}
