//! The `vazhushal` command.

use anyhow::Context;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let status = vazhushal::run().context("error").unwrap_or_else(|error| {
        // If standard error is closed too, the exit status is all that can be said.
        let _ = writeln!(std::io::stderr(), "{error:#}");
        2
    });
    ExitCode::from(status)
}
