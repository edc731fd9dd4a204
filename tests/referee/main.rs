//! Verdicts: the rules of the game, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod crowded;
mod disputes;
mod library;
mod properties;
mod snapshots;
mod solver;
mod words;
