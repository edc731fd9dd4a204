//! Verdicts: the rules of the game, through the real binary.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/pen.rs"]
mod pen;

mod advice;
mod cases;
mod crowded;
mod disputes;
mod game;
mod instead;
mod library;
mod mend;
mod player;
mod properties;
mod results;
mod review;
mod snapshots;
mod solver;
mod table;
mod table_games;
mod views;
mod witness;
mod words;
