//! `deal`: a new game, for a host to begin with.

use super::json::Repeated;
use super::prelude::*;
use crate::engine::{Fault, GameRecord, Play, Start, State};
use crate::record::{Document, document_node, limits, names_in, new_name, seat_of};
use crate::rules::{HouseRules, Rules};
use crate::simulate::{Seed, deal_from_seed};

/// Shuffle and deal, until the deal needs no redeal
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct DealCommand {
    /// The players' names, clockwise
    players: Repeated,
    /// Who deals; by lot if left out
    dealer: Option<String>,
    /// The same seed gives the same cards
    seed: Option<u64>,
}

/// The rules for this number of players, or an error if that many cannot play.
pub(super) fn seat(house: &HouseRules, players: usize) -> Result<Rules, WrongCall> {
    let rules = house.resolve(players);
    match State::seating_fault(&rules, players) {
        None => Ok(rules),
        Some(Fault::PlayerCount(_)) => Err(WrongCall(format!("two to six play (rule D1), not {players}"))),
        Some(_) => Err(WrongCall(format!("the pack is too small for {players} players (rule D1): use --set decks=2"))),
    }
}

#[cfg(feature = "cli")]
fn secret_seed() -> Result<Seed, WrongCall> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| WrongCall(format!("the system gives no randomness: {error}")))?;
    Ok(Seed::Secret(bytes))
}

#[cfg(not(feature = "cli"))]
fn secret_seed() -> Result<Seed, WrongCall> {
    Err(WrongCall("`seed` is missing, and this build asks the system for nothing".into()))
}

impl Command for DealCommand {
    const READS: Reads = Reads::Rules;
    type Answer = RecordSchema;

    fn run(self, call: &mut Call) -> Result<(), WrongCall> {
        let seated = |mut names: Vec<String>, name: &String| {
            names.push(new_name(name, false, &names)?);
            Ok(names)
        };
        let players = match self.players {
            Repeated::Once(names) => names_in(&names),
            Repeated::Often(names) if names.len() > limits::ENTRIES => {
                return Err(WrongCall("two to six play (rule D1)".into()));
            }
            Repeated::Often(names) => names.iter().try_fold(Vec::new(), seated),
        };
        let players = players.map_err(|problem| WrongCall::of(&problem))?;
        let stranger = |name: &str| WrongCall(format!("the dealer `{name:.60}` is not among the players"));
        let dealer = self.dealer.map(|name| seat_of(&players, &name).ok_or_else(|| stranger(&name))).transpose()?;
        let seed = self.seed.map_or_else(secret_seed, |number| Ok(Seed::Number(number)))?;
        let (house, count) = (call.house_rules(), players.len());
        let (deal, _) = deal_from_seed(&seat(&house, count)?, count, dealer, seed);
        // The record has no `id`, since one that gave away the seed would reveal every card.
        let document = Document::new(house, players, Play::single(count, GameRecord::starting(Start::Deal(deal))));
        call.record(&document_node(&document, None));
        Ok(())
    }
}
