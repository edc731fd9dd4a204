//! What the reader carries along: where it is, the names and spellings it has met, and the problems it has found.

use crate::cards::spelling::Speller;
use crate::engine::Seat;
use crate::record::names::Names;
use crate::record::{Key, Path, Problem, Step, limits};
use serde::de::Error;

/// A step of the reader's way down: a smaller [`Step`].
#[derive(Clone, Copy)]
pub enum Turning {
    Key(Key),
    Index(u32),
    Entry(u32),
}

pub struct Cx {
    pub json: bool,
    pub speller: Speller,
    pub names: Names,
    pub problems: Vec<Problem>,
    /// YAML values that are empty, which may be text that was taken for a comment.
    pub empties: Vec<Path>,
    /// Reading was ended on purpose, and `problems` says why.
    pub gave_up: bool,
    /// The format's own values go no deeper than this.
    way: [Turning; 16],
    pub depth: usize,
    /// Turns read so far, in all games.
    pub turns: usize,
}

impl Cx {
    pub fn new(json: bool, speller: Speller, names: Names) -> Cx {
        Cx {
            json,
            speller,
            names,
            problems: Vec::new(),
            empties: Vec::new(),
            gave_up: false,
            way: [Turning::Index(0); 16],
            depth: 0,
            turns: 0,
        }
    }

    pub fn path(&self) -> Path {
        let step = |turning: &Turning| match *turning {
            Turning::Key(key) => Step::Key(key),
            Turning::Index(index) => Step::Index(index as usize),
            Turning::Entry(index) => Step::Entry(index as usize),
        };
        self.way[..self.depth].iter().map(step).collect()
    }

    #[inline(always)]
    pub fn enter(&mut self, turning: Turning) {
        self.way[self.depth % 16] = turning;
        self.depth += 1;
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Notes a problem with the value being read.
    #[cold]
    pub fn note<T>(&mut self, problem: impl FnOnce() -> Problem) -> Option<T> {
        if self.problems.len() < limits::PROBLEMS {
            let path = self.path();
            self.problems.push(Problem { path, ..problem() });
        }
        None
    }

    /// Notes a problem with a part of the value being read.
    #[cold]
    pub fn note_at(&mut self, turning: Turning, problem: impl FnOnce() -> Problem) {
        self.enter(turning);
        self.note::<()>(problem);
        self.leave();
    }

    #[cold]
    pub fn give_up<E: Error>(&mut self, problem: Problem) -> E {
        self.problems.truncate(limits::PROBLEMS - 1);
        self.note::<()>(|| problem);
        self.gave_up = true;
        E::custom("gave up")
    }

    /// The seat of a name. Before `players` is read, names are only numbered as they come.
    #[inline(always)]
    pub fn seat(&mut self, name: &str) -> Option<Seat> {
        self.names.find_exactly(name).or_else(|| self.seat_spelt_otherwise(name))
    }

    #[inline(never)]
    fn seat_spelt_otherwise(&mut self, name: &str) -> Option<Seat> {
        match self.names.find(name) {
            None if self.names.settled => {
                let problem = (self.problems.len() < limits::PROBLEMS)
                    .then(|| Problem::unknown_player(name, &self.names.list))?;
                self.note(|| problem)
            }
            None => self.names.add(name).or_else(|| self.note(|| Problem::too_many("names", limits::ENTRIES))),
            found => found,
        }
    }
}
