//! The questions that only the page at the table asks.

use super::Command;

pub(super) const COMMANDS: &[Command] = &[];
