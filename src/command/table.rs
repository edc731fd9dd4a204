//! The commands.

use super::deal::Deal;
use super::json::keys_of;
use super::meld::Meld;
use super::*;

/// In the order of `--help`.
pub const COMMANDS: &[Entry] = &[
    Entry::new::<Check>("check"),
    Entry::new::<Replay>("replay"),
    Entry::new::<Mend>("mend"),
    Entry::new::<Review>("review"),
    Entry::new::<Moves>("moves"),
    Entry::new::<Hint>("hint"),
    Entry::new::<Compare>("compare"),
    Entry::new::<Meld>("meld"),
    Entry::new::<RulesCommand>("rules"),
    Entry::new::<StandingsCommand>("standings"),
    Entry::new::<Fmt>("fmt"),
    Entry::new::<Example>("example"),
    Entry::new::<StateCommand>("state"),
    Entry::new::<witness::Witness>("witness"),
    Entry::new::<Simulate>("simulate"),
    Entry::new::<SchemaCommand>("schema"),
    Entry::served::<Choose>("choose"),
    Entry::served::<Deal>("deal"),
];

/// A command with its type erased, for a front end's table.
pub struct Entry {
    pub name: &'static str,
    pub reads: Reads,
    pub position: bool,
    pub csv: bool,
    /// The keys of its own request.
    keys: fn() -> &'static [&'static str],
    pub run_keys: fn(&Keys, &mut Call) -> Result<(), WrongCall>,
    /// `None` if only `serve` has it.
    #[cfg(feature = "cli")]
    pub flags: Option<Flags>,
    /// Of its request, and of its answer. The site is built without the code that makes them.
    pub(super) schemas: [fn(&mut schemars::SchemaGenerator) -> schemars::Schema; 2],
}

#[cfg(feature = "cli")]
pub struct Flags {
    pub declare: fn(clap::Command) -> clap::Command,
    pub run: fn(&clap::ArgMatches, &mut Call) -> Result<(), WrongCall>,
}

impl Entry {
    /// A command that is not on the command line.
    pub const fn served<C: Command>(name: &'static str) -> Entry {
        Entry {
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
    const fn new<C: Command + clap::Args>(name: &'static str) -> Entry {
        let flags = Flags {
            declare: C::augment_args,
            run: |flags, call| C::from_arg_matches(flags).unwrap_or_else(|error| error.exit()).run(call),
        };
        Entry { flags: Some(flags), ..Entry::served::<C>(name) }
    }

    #[cfg(not(feature = "cli"))]
    const fn new<C: Command>(name: &'static str) -> Entry {
        Entry::served::<C>(name)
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
