//! `serve`: every question on one pipe.

use super::Failure;
use super::args::Common;
use super::inputs::refuse_own_output;
use super::output::Output;
use crate::command::{Keys, Out};
use crate::serve::{Server, refusal};
use clap::Args;
use std::io::{self, BufRead, Read};
use std::panic::catch_unwind;

/// Answer a program's questions: a line of JSON in, a line of JSON out
#[derive(Args)]
#[command(after_help = r#"Examples:
  vazhushal serve < requests.jsonl

A request: {"id": 1, "command": "check", "document": {...}, "move": "w1, 8 9 10d, 3c", "as": "Meena"}
`vazhushal schema request` lists the commands and their keys."#)]
pub struct ServeArgs {}

impl ServeArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let asked = common.request();
        if common.names_rules() || asked.game.is_some() || asked.notation.is_some() || asked.strict {
            return Err(Failure::usage("serve keeps no state: put `rules`, `set` and the like in each request"));
        }
        refuse_own_output(&["-".into()])?;
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        while out.is_open().is_ok() {
            match read_request(&mut input, &mut line) {
                Ok(0) => break,
                Ok(_) if line.trim_ascii().is_empty() && line.len() <= Keys::MOST_BYTES => {}
                Ok(_) => {
                    // A panic in one request must not end everybody else's games.
                    let answer = catch_unwind(|| Server::FULL.answer(&line));
                    out.write(answer.unwrap_or_else(|_| refusal(&line, "the referee failed on this request")) + "\n");
                }
                Err(error) => return Err(Failure::usage(format!("cannot read standard input: {error}"))),
            }
        }
        Ok(())
    }
}

/// Reads one line. If it is too long, keeps just enough of it to show that.
fn read_request(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    line.clear();
    line.shrink_to(1 << 16);
    let read = input.take(Keys::MOST_BYTES as u64 + 1).read_until(b'\n', line)?;
    if read > Keys::MOST_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(read)
}
