//! Full deals that fit a record or a view with hidden cards (H1 to H3). Values only: nothing here prints.
//!
//! The engine lets a hidden card be whatever the current turn needs. This asks whether one choice serves all turns.
//!
//! `trace` notes the cards that enter and leave each hand. `burials` names those buried unseen, and `ledger` then
//! follows all the others with no search. What is left is to `share` out the cards never seen, so that each hand's
//! `history` keeps the rules of the deal and the scores meet a `goal`. `fit` puts those together for one stretch of play,
//! `game` has the engine replay the full deal or finds where none fits, and `proof` does so for a document.

mod blame;
mod bounds;
mod burials;
mod ending;
mod filling;
mod fit;
mod game;
mod goal;
mod history;
mod ledger;
mod proof;
mod ranges;
mod sample;
mod search;
mod series;
mod share;
mod trace;
mod walk;

pub use proof::{judge, judge_counting, score_ranges, witness};
pub use ranges::{ScoreRange, ScoreRanges};
pub use sample::Sampler;

/// One value for each of up to six seats. Unused seats have the default.
type BySeat<T> = [T; 6];
