//! The scanner against `serde_json`.

use super::*;
use crate::record::key::shapes;
use rand::{RngExt, SeedableRng};

fn value(scanner: &mut Scanner) -> Result<Value, Halt> {
    Ok(match scanner.peek() {
        b'[' => {
            let mut items = Vec::new();
            while scanner.item_follows(items.is_empty())? {
                items.push(value(scanner)?);
            }
            items.into()
        }
        b'{' => {
            let mut entries = serde_json::Map::new();
            scanner.open_object()?;
            while !scanner.close_object() {
                let digit =
                    scanner.entry_as(Key::To, |bytes| bytes.split_first().filter(|(byte, _)| byte.is_ascii_digit()));
                if let Some(digit) = digit {
                    entries.insert("to".into(), char::from(*digit).to_string().into());
                    continue;
                }
                let key = scanner.key_of(&shapes::ADDITION).map_or_else(|| scanner.key(), |key| Ok(key.name().into()));
                entries.insert(key?.into(), value(scanner)?);
                scanner.close_entry()?;
            }
            entries.into()
        }
        b'"' => scanner.string()?.into(),
        _ => match scanner.small_number().map_or_else(|| scanner.scalar(), |number| Ok(Scalar::Whole(number)))? {
            Scalar::Null => Value::Null,
            Scalar::Flag(flag) => flag.into(),
            Scalar::Whole(number) => (number as f64).into(),
            Scalar::Text(number) => number.parse::<f64>().unwrap().into(),
        },
    })
}

/// The reader takes `3` and `3.0` alike.
fn with_floats(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(with_floats).collect(),
        Value::Object(entries) => entries.into_iter().map(|(key, value)| (key, with_floats(value))).collect(),
        other => other,
    }
}

fn scanned<T>(text: &str, read: impl FnOnce(&mut Scanner) -> Result<T, Halt>) -> Option<T> {
    let mut scanner = Scanner::new(text);
    read(&mut scanner).ok().filter(|_| scanner.end().is_ok())
}

#[test]
fn it_reads_and_refuses_what_serde_json_does() {
    let sample = r#"{"a": [1,-2, 3.5e1,0, true,null,{"é\n":"🃏\ud83c\udccf! long enough"}],"bb":{"to":"4","cards":-12,"c":null,"d":70},"e":{"to": "5", "f":{"to":"6"}},"":[[],{}], "z":"x","k":["9D","$Z"]}"#;
    let letters: Vec<char> = "{}[]\",:\\ \t\n\u{0}\u{1f}\u{7f} !#01-e.utné".chars().collect();
    let (mut random, mut accepted) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..30_000 {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..random.random_range(0..3) {
            let (at, letter) = (random.random_range(0..text.len()), letters[random.random_range(0..letters.len())]);
            match random.random_range(0..3) {
                0 => text[at] = letter,
                1 => text.insert(at, letter),
                _ => drop(text.remove(at)),
            }
        }
        let text: String = text.into_iter().collect();
        let read = scanned(&text, value);
        assert_eq!(read, serde_json::from_str(&text).ok().map(with_floats), "{text}");
        let skipped = serde_json::from_str::<IgnoredAny>(&text).ok().map(drop);
        for levels in [2, 9] {
            assert_eq!(scanned(&text, |scanner| scanner.skip(levels)), skipped, "{text}");
        }
        accepted += usize::from(read.is_some());
    }
    assert!((12_000..24_000).contains(&accepted), "{accepted}");
}
