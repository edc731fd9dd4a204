//! The commands of the command line, as requests.

use super::asked::{Asked, MOST_DOCUMENTS, MOST_SEARCHED};
use super::flags::*;
use super::{Command, Printed};
use crate::command::{
    self, ApplyRequest, CheckRequest, Cut, DealRequest, FmtRequest, Format, Framing, MeldRequest, Request,
    RulesRequest, Season, Simulation, Strength, Subject, Summary, Viewer, WrongCall,
};
use crate::record::{limits, names_in, new_name, seat_of};
use crate::simulate::Seed;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "check",
        keys: &[
            OF_RECORD,
            &[AS.about, AT.about, MOVE.about, PARTIAL.about, WITH_STATE.about, KEEP_GOING.about, SUMMARY.about],
            OF_RULES,
            OF_POSITION,
        ],
        answer: check,
    },
    Command { name: "state", keys: &[OF_RECORD, &[AS.about, AT.about, UNSEEN.about], OF_RULES], answer: state },
    Command {
        name: "moves",
        keys: &[OF_RECORD, &[AS.about, AT.about, BUDGET.about], OF_RULES, OF_POSITION],
        answer: moves,
    },
    Command {
        name: "replay",
        keys: &[OF_RECORD, &[AS.about, AT.about, FROM.about, REVIEW.about, HTML.about], OF_RULES],
        answer: replay,
    },
    Command { name: "compare", keys: &[OF_RECORD, &[AT.about, MOVE.about], OF_RULES, OF_POSITION], answer: compare },
    Command { name: "mend", keys: &[OF_RECORD, &[APPLY.about], OF_RULES], answer: mend },
    Command { name: "review", keys: &[OF_RECORD, &[BUDGET.about], OF_RULES], answer: review },
    Command { name: "fmt", keys: &[OF_RECORD, &[AS.about, SHORT.about], OF_RULES], answer: fmt },
    Command {
        name: "choose",
        keys: &[OF_RECORD, &[AS.about, AT.about, MOVE.about], OF_RULES, OF_POSITION],
        answer: choose,
    },
    Command {
        name: "standings",
        keys: &[OF_RECORD, &[DATE.about, SINCE.about, UNTIL.about, EVENT.about], OF_RULES],
        answer: standings,
    },
    Command { name: "meld", keys: &[&[CARDS.about, UNDER.about], OF_RULES], answer: meld },
    Command { name: "rules", keys: &[&[TOPIC.about, PLAYERS.about], OF_RULES], answer: rules },
    Command { name: "deal", keys: &[&[NAMES.about, DEALER.about, SEED.about], OF_RULES], answer: deal },
    Command {
        name: "simulate",
        keys: &[
            &[
                GAMES.about,
                PLAYERS.about,
                SEED.about,
                STRENGTH.about,
                MATCH.about,
                HIDE.about,
                REDEALS.about,
                TURNS.about,
            ],
            OF_RULES,
        ],
        answer: simulate,
    },
    Command { name: "example", keys: &[&[NAME.about]], answer: example },
    Command { name: "schema", keys: &[&[OF.about]], answer: schema },
];

fn check(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (about, with_state) = (asked.request()?, asked.is_on(&WITH_STATE)?);
    let most = if about.partial.is_some() { MOST_SEARCHED } else { MOST_DOCUMENTS };
    let request = CheckRequest { about, with_state, for_text: out.format == Format::Text };
    if !asked.is_on(&SUMMARY)? {
        return asked.each(most, out, |input, out| out.tell(command::check(input, &request)));
    }
    let mut totals = Summary::default();
    asked.each(most, out, |input, out| {
        let checked = out.accept(command::check(input, &request));
        totals.count_verdict(&checked.report);
        totals.count_details(&checked.report);
    })?;
    out.print(&totals);
    Ok(())
}

fn state(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (request, unseen) = (asked.request()?, asked.is_on(&UNSEEN)?);
    asked.each(MOST_DOCUMENTS, out, |input, out| match unseen {
        true => out.tell(command::unseen(input, &request)),
        false => out.tell(command::state(input, &request)),
    })
}

fn choose(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let asked_for = asked.request()?;
    let partial = asked_for.proposal.is_some().then_some(asked.budget()?);
    let request = Request { viewer: asked_for.viewer.clone().or(Some(Viewer::Due)), partial, ..asked_for };
    asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::choose(input, &request)))
}

fn standings(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let period = |flag| asked.get(flag)?.map(|text: String| text.parse().map_err(WrongCall)).transpose();
    let cut = Cut { date: asked.get(&DATE)?, from: period(&SINCE)?, to: period(&UNTIL)?, event: asked.get(&EVENT)? };
    let (request, mut season) = (asked.request()?, Season::new(cut).map_err(WrongCall)?);
    asked.each(MOST_DOCUMENTS, out, |input, out| out.accept(command::enter(input, &request, &mut season)))?;
    out.tell(command::standings(season, out.format));
    Ok(())
}

fn moves(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (request, budget) = (asked.request()?, asked.budget()?);
    asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::moves(input, &request, budget)))
}

fn replay(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (request, from) = (asked.request()?, asked.get(&FROM)?.unwrap_or(0));
    if let Some(at) = request.at.filter(|at| from > *at) {
        return Err(WrongCall(format!("`from` {from} is after `at` {at}")));
    } else if !asked.is_on(&HTML)? {
        return asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::replay(input, &request, from)));
    }
    asked.each(1, out, |input, out| {
        let reply = out.accept(command::page(input, &request));
        match &reply.body {
            Some(page) => out.value(&page.0),
            None => out.print(&reply.checked),
        }
    })
}

fn compare(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = asked.request()?;
    asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::compare(input, &request)))
}

fn mend(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let about = asked.request()?;
    let Some(slip) = asked.get(&APPLY)? else {
        return asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::mend(input, &about)));
    };
    let request = ApplyRequest { about, framing: Framing::Auto, slip: slip.into() };
    let mended = out.accept(command::apply_slip("-", &asked.documents(MOST_SEARCHED)?.text, &request));
    out.value(&mended);
    Ok(())
}

fn review(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = Request { review: Some(asked.budget()?), ..asked.request()? };
    asked.each(MOST_SEARCHED, out, |input, out| out.tell(command::review(input, &request)))
}

fn fmt(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let request = FmtRequest { about: asked.request()?, format: out.format, short: asked.is_on(&SHORT)? };
    asked.each(MOST_DOCUMENTS, out, |input, out| out.tell(command::fmt(input, &request)))
}

fn meld(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    out.tell(command::meld(&MeldRequest {
        rules: asked.house_rules()?,
        notation: asked.request()?.notation,
        cards: Vec::from(asked.need(&CARDS)?).join(" "),
        under: asked.get(&UNDER)?,
    })?);
    Ok(())
}

fn rules(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let (rules, players) = (asked.house_rules()?, asked.players()?.unwrap_or(2).into());
    out.print(&command::rules(&RulesRequest { rules, players, topic: asked.get(&TOPIC)?, markdown: false })?);
    Ok(())
}

fn deal(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    let seated = |mut names: Vec<String>, name: &String| {
        names.push(new_name(name, false, &names)?);
        Ok(names)
    };
    let players = match asked.need(&NAMES)? {
        Repeated::Once(names) => names_in(&names),
        Repeated::Often(names) if names.len() > limits::ENTRIES => {
            return Err(WrongCall("two to six play (rule D1)".into()));
        }
        Repeated::Often(names) => names.iter().try_fold(Vec::new(), seated),
    };
    let players = players.map_err(|problem| WrongCall::of(&problem))?;
    let seat = |name: String| {
        seat_of(&players, &name).ok_or_else(|| WrongCall(format!("the dealer `{name:.60}` is not among the players")))
    };
    let dealer = asked.get(&DEALER)?.map(seat).transpose()?;
    let seed = asked.get(&SEED)?.map_or_else(secret_seed, |number| Ok(Seed::Number(number)))?;
    out.print(&command::deal(DealRequest { rules: asked.house_rules()?, players, dealer, seed })?);
    Ok(())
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

fn simulate(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    const MOST_TURNS: usize = 1000;
    let simulation = Simulation {
        rules: asked.house_rules()?,
        players: asked.players()?.unwrap_or(2).into(),
        seed: asked.get(&SEED)?.unwrap_or(1),
        strength: asked.get(&STRENGTH)?.unwrap_or(Strength::Quick),
        matches: asked.is_on(&MATCH)?,
        hide: asked.is_on(&HIDE)?,
        keep_redeals: asked.is_on(&REDEALS)?,
        most_turns: asked.at_most(&TURNS, MOST_TURNS)?.unwrap_or(MOST_TURNS),
    };
    let most = if simulation.matches { 1 } else { MOST_SEARCHED as u64 };
    for number in 1..=asked.at_most(&GAMES, most)?.unwrap_or(1) {
        out.print(&command::simulate(&simulation, number)?);
    }
    Ok(())
}

fn example(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    out.print(&command::example(asked.get(&NAME)?.as_deref().unwrap_or("game"))?);
    Ok(())
}

fn schema(asked: &Asked, out: &mut Printed) -> Result<(), WrongCall> {
    out.print(&command::schema(asked.get(&OF)?.unwrap_or(Subject::Input)));
    Ok(())
}
