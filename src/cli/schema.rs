//! `schema site`, from which the site's TypeScript types are generated. The commands know nothing of the site.

use super::Failure;
use super::args::Common;
use super::output::Output;
use crate::command::{Command, SchemaCommand};

#[derive(clap::Args)]
#[group(skip)]
pub struct SchemaArgs {
    #[command(flatten)]
    asked: SchemaCommand,
}

impl SchemaArgs {
    pub fn run(self, common: &Common, out: &mut Output) -> Result<(), Failure> {
        let call = &mut common.call(out);
        if !self.asked.is_of_site() {
            return Ok(self.asked.run(call)?);
        }
        let schema = crate::site::schema();
        call.own_report(&schema, |_| format!("{schema:#}\n"));
        Ok(())
    }
}
