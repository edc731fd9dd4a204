//! The `vazhushal` command.

use anyhow::Context;
use std::io::Write;
use std::process::ExitCode;

/// A document's tree is many small allocations, which the system's allocator is slow to make.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = vazhushal::run().context("error").unwrap_or_else(|error| {
        // If standard error is closed too, the exit status is all that can be said.
        let _ = writeln!(std::io::stderr(), "{error:#}");
        2
    });
    ExitCode::from(status)
}
