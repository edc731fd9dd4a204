//! Why a document cannot be read, in words that name the cause.

use super::keys::{MappingShape, SHAPES, USERS_OWN};
use super::{Key, Path, Place, limits};
use crate::cards::spelling::{self, Misspelling, Token};
use crate::rules::{Code, nearest, spells};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
    /// `None` if the problem is with the whole input. Boxed to keep the many `Result<_, Problem>` small.
    pub place: Option<Box<Place>>,
    /// The number of the turn that it is in, from 1. The path's index may differ, since it counts rulings too.
    pub turn: Option<usize>,
    pub remedy: Option<Remedy>,
}

/// A way past a problem that each front end offers in its own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// The line has a discard that nobody saw. A scorekeeper can go on from how the table lies.
    CatchUp,
    /// Say whether T is the ten or the ace.
    Notation,
}

/// Users' text for a message: quoted, and cut if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Problem {
        Problem { code, message: message.into(), help: None, place: None, turn: None, remedy: None }
    }

    /// An input that could not be read.
    pub fn io(error: &std::io::Error) -> Problem {
        let cause = error.to_string();
        Problem::new(Code::Io, cause.split(" (os error").next().unwrap_or_default().to_lowercase())
    }

    pub fn help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }

    pub fn at(self, place: Place) -> Problem {
        Problem { place: Some(Box::new(place)), ..self }
    }

    pub fn at_byte(self, at: usize) -> Problem {
        self.at(Place::of(Path::default(), at..at))
    }

    pub(super) fn syntax(at: usize, message: impl Into<String>) -> Problem {
        Problem::new(Code::Syntax, message).at_byte(at)
    }

    pub(super) fn too_large() -> Problem {
        Problem::new(Code::Limit, format!("this document is larger than {} MB", limits::BYTES >> 20))
            .help("write each game as a document of its own: a file may hold any number of them")
            .at_byte(0)
    }

    pub(super) fn too_deep() -> Problem {
        Problem::new(Code::Limit, format!("this is nested more than {} levels deep", limits::NESTING))
    }

    pub(super) fn too_many(what: &str, most: usize) -> Problem {
        Problem::new(Code::Limit, format!("more than {most} {what} are listed here"))
    }

    pub(super) fn wrong_kind(expected: &str, found: &str) -> Problem {
        Problem::new(Code::BadValue, format!("expected {expected}, but found {found}"))
    }

    pub(super) fn missing(key: Key, why: &str) -> Problem {
        Problem::new(Code::MissingKey, format!("`{}` is missing", key.name())).help(why)
    }

    pub fn not_one_of(typed: &str, what: &str, known: &[&str]) -> Problem {
        let meant = nearest(typed, known.iter().copied()).map(|meant| format!("did you mean `{meant}`?"));
        let help = meant.or_else(|| curly_quotes(typed)).unwrap_or(format!("choose from {}", known.join(", ")));
        Problem::new(Code::BadValue, format!("{} is not {what}", quoted(typed))).help(help)
    }

    pub(super) fn duplicate(key: &str) -> Problem {
        let help = match key {
            "meld" | "add" => "list them all under one key, in square brackets",
            "player" | "draw" | "take" | "discard" => "keep one of the two; each turn begins with a dash of its own",
            _ => "keep one of the two; between two documents, put a line `---`",
        };
        Problem::new(Code::DuplicateKey, format!("{} is given twice", quoted(key))).help(help)
    }

    pub(super) fn clash(key: Key, other: Key, why: &str) -> Problem {
        Problem::new(Code::BadValue, format!("`{}` cannot be given together with `{}`", key.name(), other.name()))
            .help(why)
    }

    pub(super) fn melds_without_hand(name: &str) -> Problem {
        Problem::new(Code::MissingKey, format!("the melds of {} are given, but not their hand", quoted(name)))
            .help("give their cards under `hands`, or how many they hold")
    }

    pub(super) fn no_such_meld_number(number: i64) -> Problem {
        Problem::new(Code::BadValue, format!("melds are numbered from 1, so there is no meld {number}"))
    }

    pub(super) fn unknown_key(typed: &str, shape: &MappingShape) -> Problem {
        let names: Vec<&str> = shape.keys.iter().filter(|key| **key != Key::Schema).map(|key| key.name()).collect();
        let barred = shape.barred.iter().flat_map(|barred| barred.keys).map(|key| key.name());
        let meant = nearest(typed, names.iter().copied().chain(barred).chain(USERS_OWN));
        let meant = meant.map(|meant| format!("did you mean `{meant}`?"));
        let misplaced = SHAPES.iter().find(|other| other.key(typed).is_some()).map(|other| {
            let is_top = other.keys.contains(&Key::Players);
            let place = if is_top { "at the top of a document".into() } else { format!("in {}", other.what) };
            format!("{} belongs {place}: check the indentation and the braces", quoted(typed))
        });
        let cut_off =
            (typed.trim().matches(' ').count() > 1).then(|| "text that has a comma needs quotes round it".into());
        let help = punctuation_in_key(typed).or(cut_off).unwrap_or_else(|| match (misplaced, meant) {
            (Some(misplaced), Some(meant)) => format!("{meant} {misplaced}"),
            (None, Some(meant)) if shape.keys.contains(&Key::Players) => {
                format!("{meant} A key of your own begins with _")
            }
            (Some(help), None) | (None, Some(help)) => help,
            (None, None) => {
                format!("the keys here are {}; your own are note, meta and any that begin with _", names.join(", "))
            }
        });
        Problem::new(Code::UnknownKey, format!("{} is not a key of {}", quoted(typed), shape.what)).help(help)
    }

    pub fn unknown_player(typed: &str, players: &[String]) -> Problem {
        let meant = || {
            nearest(typed, players.iter().map(String::as_str)).map(|meant| format!("did you mean {}?", quoted(meant)))
        };
        let names: Vec<String> = players.iter().take(8).map(|name| quoted(name)).collect();
        let listed = || format!("the players are {}", names.join(", "));
        Problem::new(Code::UnknownPlayer, format!("{} is not one of the players", quoted(typed)))
            .help(curly_quotes(typed).or_else(meant).unwrap_or_else(listed))
    }

    /// Like `unknown_player`, with help for punctuation that made YAML read something else as a name.
    pub(super) fn unknown_player_in_file(typed: &str, players: &[String]) -> Problem {
        let problem = Problem::unknown_player(typed, players);
        Problem { help: punctuation_in_key(typed).or(problem.help), ..problem }
    }

    /// Why a word is not accepted as a card.
    pub(super) fn of_card(word: &str, token: Result<Token, Misspelling>) -> Problem {
        let misplaced = |why: &str| Problem::new(Code::BadCard, format!("{} {why}", quoted(word)));
        match token {
            Err(misspelling) => Problem::misspelt(word, misspelling),
            Ok(Token { card: None, .. }) => misplaced("is a hidden card, but this card lies face up")
                .help("only hands, the stock and `draw` may hide a card"),
            Ok(_) => misplaced("is a pin, which means something only in a meld").help("write the card alone"),
        }
    }

    pub(super) fn unseen_discard() -> Problem {
        let problem = Problem::new(Code::BadCard, "a discard lies face up, so it cannot be hidden").help(
            "if nobody saw it, leave the turn out and say how the table lies next, as in `now Ravi, line AC 7S 4C`",
        );
        Problem { remedy: Some(Remedy::CatchUp), ..problem }
    }

    fn misspelt(word: &str, misspelling: Misspelling) -> Problem {
        let shown = quoted(word);
        let ambiguous = |message: String, help: &str| Problem::new(Code::Ambiguous, message).help(help);
        match misspelling {
            Misspelling::NotACard => {
                let meant = || spelling::suggest(word).map(|meant| format!("did you mean `{meant}`?"));
                let general =
                    "a card is a rank (2 to 10, J, Q, K, A) and then a suit (S, H, D, C), as in 10H; a joker is JK";
                let divider =
                    ["|", "/"].contains(&word).then(|| "only melds are parted so, as in `8D 9D 10D | 6H 6S 6C`".into());
                Problem::new(Code::BadCard, format!("{shown} is not a card"))
                    .help(curly_quotes(word).or(divider).or_else(meant).unwrap_or(general.into()))
            }
            Misspelling::Range => ambiguous(
                format!("{shown} may be two cards, or the whole range between them"),
                "write out every card, with spaces in place of the hyphen",
            ),
            Misspelling::LoneD => ambiguous(
                format!("the D of {shown} may be diamonds, or the sheet's queen"),
                "write JD for the jack of diamonds, or Q for the queen",
            ),
            Misspelling::WhoseSuit => ambiguous(
                format!("a rank of {shown} may have the suit before it, or the one after it"),
                "write the suit beside each rank",
            ),
            Misspelling::Article => ambiguous(
                format!("the `a` of {shown} may be an ace, or just the word"),
                "write each card as its rank and suit, as in AH or 2H",
            ),
            Misspelling::LoneT => {
                let message = format!("the T of {shown} is the ten to some and the ace to others");
                Problem { remedy: Some(Remedy::Notation), ..ambiguous(message, "write 10 or A") }
            }
        }
    }
}

pub(super) const CURLY_QUOTES: [char; 7] = ['“', '”', '‘', '’', '„', '«', '»'];

/// A space that YAML and JSON do not treat as white space, such as the no-break space.
pub(super) fn is_hard_space(letter: char) -> bool {
    letter.is_whitespace() && !letter.is_ascii()
}

pub(super) const HARD_SPACE_HELP: &str =
    "it has a no-break space, as text copied from a web page often does: type an ordinary space in its place";

pub(super) fn hard_space(at: usize) -> Problem {
    Problem::syntax(at, "this is a no-break space, which is taken for a letter")
        .help("type an ordinary space in its place; text copied from a web page often has them")
}

fn curly_quotes(typed: &str) -> Option<String> {
    let curly = typed.starts_with(CURLY_QUOTES) || typed.ends_with(CURLY_QUOTES);
    curly.then(|| "curly quotes are read as part of the text: use straight quotes, or none".into())
}

/// Help for punctuation that made YAML read something else as a key.
fn punctuation_in_key(typed: &str) -> Option<String> {
    let comma = || {
        let cards = spelling::cards(typed).is_some_and(|cards| !cards.is_empty()) || spells(typed, "XX");
        cards.then(|| {
            "inside braces a comma ends the value: put spaces between cards, or square brackets round them".into()
        })
    };
    curly_quotes(typed).or_else(|| missing_space(typed)).or_else(comma)
}

pub(super) fn missing_space(typed: &str) -> Option<String> {
    let (key, value) = typed.split_once(':')?;
    let value = value.split(' ').next().unwrap_or(value);
    Some(format!("a colon needs a space after it: {}", quoted(&format!("{key}: {value}"))))
}
