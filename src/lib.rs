mod cards;
mod engine;
mod record;
mod rules;
mod solver;
