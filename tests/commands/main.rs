//! The commands: how input is read, what is written, and what the manual says of both.

#[path = "../common/mod.rs"]
mod common;

mod batch;
mod canonical;
mod files;
mod fuzz;
mod house_rules;
mod in_place;
mod layouts;
mod limits;
mod manual;
mod places;
mod properties;
mod record;
mod recovery;
mod replay;
mod saving;
mod serve;
mod serve_limits;
mod shorthand;
mod simulate;
mod site;
mod spellings;
mod standings;
#[cfg(unix)]
mod terminal;
