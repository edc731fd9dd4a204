//! `completions` and `man`: the command line described to shells and to people.

use super::args::Common;
use super::output::Output;
use super::{Failure, command_line};
use clap::{Args, Command};
use clap_complete::Shell;
use std::io::{self, Write};

pub fn show_usage(name: &str) {
    let mut whole = command_line();
    whole.build();
    if let Some(command) = whole.find_subcommand_mut(name) {
        let _ = writeln!(io::stderr(), "{}", command.render_help());
    }
}

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal completions bash > vazhushal.bash
  vazhushal completions fish > vazhushal.fish")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, _: &Common, out: &mut Output) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command_line(), "vazhushal", &mut script);
        out.write(script);
        Ok(())
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "Examples:
  vazhushal man > vazhushal.1")]
pub struct ManArgs {}

/// One page, with a section for each command.
fn page() -> io::Result<Vec<u8>> {
    let (root, mut page) = (command_line(), Vec::new());
    let examples = |command: &Command, page: &mut Vec<u8>| {
        let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        writeln!(page, ".PP\n.nf\n{}\n.fi", text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
    };
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    examples(&root, &mut page)?;
    man.render_options_section(&mut page)?;
    for command in root.get_subcommands() {
        let (man, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(page, ".SH \"VAZHUSHAL {}\"\n{about}", command.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ").into_bytes());
        examples(command, &mut page)?;
    }
    Ok(page)
}

impl ManArgs {
    pub fn run(self, _: &Common, out: &mut Output) -> Result<(), Failure> {
        out.write(page().map_err(|error| Failure::Write("the man page".into(), error))?);
        Ok(())
    }
}
