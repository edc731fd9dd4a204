//! The commands.

use super::deal::DealCommand;
use super::json::keys_of;
use super::meld::MeldCommand;
use super::*;

/// In the order of `--help`.
pub const COMMANDS: &[CommandSpec] = &[
    CommandSpec::new::<CheckCommand>("check"),
    CommandSpec::new::<ReplayCommand>("replay"),
    CommandSpec::new::<MendCommand>("mend"),
    CommandSpec::new::<ReviewCommand>("review"),
    CommandSpec::new::<MovesCommand>("moves"),
    CommandSpec::new::<HintCommand>("hint"),
    CommandSpec::new::<CompareCommand>("compare"),
    CommandSpec::new::<MeldCommand>("meld"),
    CommandSpec::new::<RulesCommand>("rules"),
    CommandSpec::new::<StandingsCommand>("standings"),
    CommandSpec::new::<FmtCommand>("fmt"),
    CommandSpec::new::<ExampleCommand>("example"),
    CommandSpec::new::<StateCommand>("state"),
    CommandSpec::new::<witness::WitnessCommand>("witness"),
    CommandSpec::new::<SimulateCommand>("simulate"),
    CommandSpec::new::<SchemaCommand>("schema"),
    CommandSpec::served::<ChooseCommand>("choose"),
    CommandSpec::served::<DealCommand>("deal"),
];

/// A command with its type erased, for a front end's table.
pub struct CommandSpec {
    pub name: &'static str,
    pub reads: Reads,
    pub position: bool,
    pub csv: bool,
    /// The keys of its own request.
    keys: fn() -> &'static [&'static str],
    pub run_keys: fn(&Keys, &mut Call) -> Result<(), WrongCall>,
    /// `None` if only `serve` has it.
    #[cfg(feature = "cli")]
    pub flags: Option<CommandFlags>,
    /// The schemas of its request and its answer. The site is built without the code that makes them.
    pub(super) schemas: [fn(&mut schemars::SchemaGenerator) -> schemars::Schema; 2],
}

#[cfg(feature = "cli")]
pub struct CommandFlags {
    pub declare: fn(clap::Command) -> clap::Command,
    pub run: fn(&clap::ArgMatches, &mut Call) -> Result<(), WrongCall>,
}

impl CommandSpec {
    /// A command that is not on the command line.
    pub const fn served<C: Command>(name: &'static str) -> CommandSpec {
        CommandSpec {
            name,
            reads: C::READS,
            position: C::POSITION,
            csv: C::CSV,
            keys: keys_of::<C>,
            run_keys: |keys, call| keys.read::<C>()?.run(call),
            #[cfg(feature = "cli")]
            flags: None,
            #[cfg(not(target_family = "wasm"))]
            schemas: [C::json_schema, schemars::SchemaGenerator::subschema_for::<C::Answer>],
            #[cfg(target_family = "wasm")]
            schemas: [|_| true.into(); 2],
        }
    }

    #[cfg(feature = "cli")]
    const fn new<C: Command + clap::Args>(name: &'static str) -> CommandSpec {
        let flags = CommandFlags {
            declare: C::augment_args,
            run: |flags, call| C::from_arg_matches(flags).unwrap_or_else(|error| error.exit()).run(call),
        };
        CommandSpec { flags: Some(flags), ..CommandSpec::served::<C>(name) }
    }

    #[cfg(not(feature = "cli"))]
    const fn new<C: Command>(name: &'static str) -> CommandSpec {
        CommandSpec::served::<C>(name)
    }

    /// Every key that a request for it may have.
    pub(super) fn all_keys(&self) -> Vec<&'static str> {
        let groups = [
            (self.reads >= Reads::Record, keys_of::<DocumentKeys>()),
            (true, (self.keys)()),
            (self.reads >= Reads::Record, keys_of::<RecordOptions>()),
            (self.reads >= Reads::Rules, keys_of::<RulesOptions>()),
            (self.position, keys_of::<PositionFlags>()),
            (true, keys_of::<FormatOption>()),
            (true, &["id", "command"]),
        ];
        groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, keys)| keys).copied().collect()
    }
}
