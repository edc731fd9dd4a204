//! The report of `rules`, from the catalogue.

use super::Pairs;
use super::message::opener_name;
use super::verdict::OptionValue;
use super::words::{Look, counted, listed, rules_text, say};
use crate::rules::{
    Code, DrawStyle, Example, FirstTurn, GoingOut, HouseRules, INTERPRETATIONS, JokerUpcard, Opt, Rule, Rules, Section,
    Setting, TakeStyle, Wild, how_to_play,
};
use schemars::JsonSchema;
use serde::Serialize;

/// A rule as it reads under these options, in words that need no knowledge of files, or `None` if it does not apply.
pub fn in_force(rule: Rule, rules: &Rules) -> Option<String> {
    let opener = opener_name(rules);
    Some(match rule {
        Rule::D1 => format!("Two to six play, seated clockwise. The pack is {} of 52 cards and {}.", counted(rules.decks, "deck"), counted(rules.jokers, "printed joker")),
        Rule::D5 => match rules.wild {
            Wild::Printed => "Only printed jokers are wild. The under card stays face down, and is the last card drawn.",
            Wild::OppositeColour => "The under card is shown and never drawn. Printed jokers are wild, and so are the cards of its rank in the other colour: 8S makes 8H and 8D wild.",
            Wild::SameRank => "The under card is shown and never drawn. Printed jokers are wild, and so are all the cards of its rank.",
        }
        .into(),
        Rule::D6 if rules.redeal_doubles == 0 => return None,
        Rule::D6 => format!("A double is two copies of one suited card. If any player is dealt {} or more, the same dealer deals again.", counted(rules.redeal_doubles, "double")),
        Rule::D7 if rules.joker_upcard != JokerUpcard::Redraw => return None,
        Rule::M5 => format!("A meld is clean when every card can stand for itself. An opener is a {opener}, with no card standing for another. A player who has any meld has an opener among them, at the end of every turn."),
        Rule::T1 => format!("{} begins, and play goes clockwise. Nothing is played after the end.", if rules.first_turn == FirstTurn::Dealer { "The dealer" } else { "The player on the dealer's left" }),
        Rule::T2 if rules.take == TakeStyle::None => "The player draws the top card of the stock. The line is never taken.".into(),
        Rule::T2 => "The player either draws the top card of the stock or takes one or more cards from the top of the line, never both.".into(),
        Rule::T3 if rules.draw == DrawStyle::Plain => return None,
        Rule::T3 => "Before drawing, the player buries a card from their hand as the new last card to be drawn.".into(),
        Rule::T5 | Rule::T6 | Rule::T7 if rules.take == TakeStyle::None => return None,
        Rule::T6 => format!("A player who has no meld yet may take only if the deepest card goes into a {opener}, or if they lay three cards of one from their own hand, in another meld than the deepest card's."),
        Rule::T7 if rules.joker_upcard == JokerUpcard::Meld => return None,
        Rule::T7 => {
            let restart = if rules.joker_upcard == JokerUpcard::Restart { " If nobody was dealt an opener, the first player may take it on the first turn with no meld at all." } else { "" };
            format!("If the upcard is wild and still the oldest card of the line, a player who has a meld, or lays an opener from their hand, may take the whole line and need not meld that card.{restart}")
        }
        Rule::T8 if rules.line_limit == 0 => "The player ends by discarding one card onto the line.".into(),
        Rule::T8 => format!("The player ends by discarding one card onto the line. Once the line is longer than {}, its oldest card becomes the last card to be drawn.", counted(rules.line_limit, "card")),
        Rule::E1 if rules.going_out == GoingOut::Discard => "The first player left with no cards goes out and wins. The last card must be discarded.".into(),
        Rule::E1 => "The first player left with no cards goes out and wins. A player may also meld every card they hold, and for that needs no draw, take or discard.".into(),
        Rule::E3 => format!("At a stock-out a player scores their melds less their hand. A, K, Q and J count 10, the others their number. A meld counts by its highest reading (7D 8D JK is 24). In the hand a printed joker counts {}, any other card its own value. The highest score wins; equal highest scores share the win.", rules.joker_in_hand),
        Rule::E5 => format!("In a match the first dealer is chosen by lot, so may be anyone. The deal then passes left, except after a redeal. A game is finished before the next begins. The first player to win {} takes the match, and no game follows. A shared win counts for nobody.", counted(rules.wins, "game")),
        Rule::D7 => "A printed joker turned up when nobody was dealt an opener goes back into the stock, and another card is turned.".into(),
        _ => rule.text().into(),
    })
}

/// What one option's value means at the table, as a clause.
pub fn setting_clause(setting: Setting) -> String {
    let (rules, number) = (HouseRules::default().with(setting).resolve(2), setting.number());
    match setting.option() {
        Opt::Decks => format!("the pack has {}", counted(number, "deck")),
        Opt::Jokers => format!("the pack has {}", counted(number, "printed joker")),
        Opt::RedealDoubles if number == 0 => "doubles never void a deal".into(),
        Opt::RedealDoubles => format!("a hand with {} voids the deal", counted(number, "double")),
        Opt::Wild => match rules.wild {
            Wild::Printed => "only printed jokers are wild".into(),
            Wild::SameRank => "the under card's rank is wild in all suits".into(),
            Wild::OppositeColour => "the under card's rank is wild in the other colour".into(),
        },
        Opt::FirstTurn if rules.first_turn == FirstTurn::Dealer => "the dealer begins".into(),
        Opt::FirstTurn => "the player on the dealer's left begins".into(),
        Opt::Opener => format!("the opener is a {}", opener_name(&rules)),
        Opt::Draw if rules.draw == DrawStyle::Plain => "no card is buried".into(),
        Opt::Draw => "a card is buried before each draw".into(),
        Opt::Take if rules.take == TakeStyle::Line => "the line may be taken".into(),
        Opt::Take => "the line is never taken".into(),
        Opt::GoingOut if rules.going_out == GoingOut::Any => "a player may go out by melding every card".into(),
        Opt::GoingOut => "the last card must be discarded".into(),
        Opt::JokerUpcard => match rules.joker_upcard {
            JokerUpcard::Free => "a wild upcard may be taken and kept",
            JokerUpcard::Meld => "a wild upcard must be melded like any other card",
            JokerUpcard::Redraw => "a joker turned up goes back when nobody was dealt an opener",
            JokerUpcard::Restart => "the first player may keep a wild upcard when nobody was dealt an opener",
        }
        .into(),
        Opt::LineLimit if number == 0 => "the line has no limit".into(),
        Opt::LineLimit => format!("the line holds {} at most", counted(number, "card")),
        Opt::JokerInHand => format!("a printed joker left in hand costs {}", counted(number, "point")),
        Opt::Wins => format!("a match is won with {}", counted(number, "game")),
    }
}

/// "chennai rules, where the line holds 10 cards at most", for a reader who knows no option's name.
pub fn rules_in_words(rules: &HouseRules, players: usize) -> String {
    let changes = listed(rules.changes(players).map(setting_clause), "and");
    format!("{} rules{}{changes}", rules.base.name(), if changes.is_empty() { "" } else { ", where " })
}

fn wrapped(text: &str, first: &str) -> String {
    let indent = " ".repeat(first.len());
    let options = textwrap::Options::new(100).initial_indent(first).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub(super) fn codes(rule: Rule) -> Vec<&'static str> {
    Code::ALL.iter().filter(|code| code.rule() == Some(rule)).map(|code| code.name()).collect()
}

#[derive(Serialize, JsonSchema)]
struct InForce {
    rule: &'static str,
    title: &'static str,
    text: String,
    codes: Vec<&'static str>,
    chapter: &'static str,
    /// Words that players use for what it covers.
    keywords: &'static [&'static str],
    /// Whether it is about written records, and not about play.
    about_records: bool,
}

impl InForce {
    fn new(rule: Rule, text: String) -> InForce {
        InForce {
            rule: rule.number(),
            title: rule.title(),
            text,
            codes: codes(rule),
            chapter: rule.chapter(),
            keywords: rule.keywords(),
            about_records: rule.is_about_records(),
        }
    }
}

/// The rules in force.
#[derive(Serialize, JsonSchema)]
pub struct RulesReport {
    rules: &'static str,
    players: usize,
    options: Pairs<OptionValue>,
    how_to_play: Vec<Section>,
    in_force: Vec<InForce>,
    #[serde(skip)]
    house: HouseRules,
}

impl RulesReport {
    pub fn new(house: HouseRules, players: usize) -> RulesReport {
        let rules = house.resolve(players);
        let entry = |&rule: &Rule| Some(InForce::new(rule, in_force(rule, &rules)?));
        RulesReport {
            rules: house.base.name(),
            players,
            options: Pairs::of_settings(rules.settings()),
            how_to_play: how_to_play(&rules),
            in_force: Rule::ALL.iter().filter_map(entry).collect(),
            house,
        }
    }

    /// How these rules differ from their rule set, or an empty string.
    fn house_rules(&self, look: Look) -> String {
        let (rules, usual) = (self.house.resolve(self.players), self.house.base.for_players(self.players));
        let change = |setting: Setting| {
            let (option, rule) = (setting.option(), setting.option().rule());
            let text = in_force(rule, &rules).unwrap_or_else(|| format!("{}: this rule does not apply.", rule.title()));
            let values = format!("({setting}, where it is usually {})", usual.get(option).value_text());
            wrapped(&format!("{text} {values}"), &format!("  {}  ", rule.number()))
        };
        let changes: String = self.house.changes(self.players).map(change).collect();
        if changes.is_empty() { changes } else { format!("\n{}\n{changes}", look.bold("House rules")) }
    }

    pub fn to_text(&self, look: Look) -> String {
        let (rules, named) = (self.house.resolve(self.players), rules_text(&self.house, self.players));
        let mut out = look.bold(format!("Vazhushal for {} players: the {named}", self.players)) + "\n";
        out += &format!("{}\n{}", self.house_rules(look), super::table_talk::how_to_play(&rules, look));
        let mut chapter = "";
        for entry in &self.in_force {
            if std::mem::replace(&mut chapter, entry.chapter) != entry.chapter {
                say!(out, "\n{}", look.bold(chapter));
            }
            out += &wrapped(&entry.text, &format!("  {}  ", entry.rule));
        }
        say!(out, "\n{}", look.bold("Options"));
        for option in Opt::ALL {
            say!(out, "  {:28}{}", rules.get(option).to_string(), option.meaning());
        }
        out + "\n`vazhushal rules T6` explains one rule, with examples.\n"
    }
}

#[derive(Serialize, JsonSchema)]
struct ExampleReport {
    /// Null for a legal example.
    code: Option<&'static str>,
    caption: &'static str,
    document: &'static str,
}

/// One rule or code explained.
#[derive(Default, Serialize, JsonSchema)]
pub struct Explanation {
    rule: Option<&'static str>,
    title: &'static str,
    text: &'static str,
    /// How the rule reads under the rules asked for.
    in_force: Option<String>,
    codes: Vec<&'static str>,
    rulings: Vec<String>,
    examples: Vec<ExampleReport>,
    /// What the options that bear on it come to.
    #[serde(skip)]
    settings: String,
}

impl Explanation {
    /// For a rule's number, an interpretation's number or a code.
    pub fn of(topic: &str, rules: &Rules) -> Option<Explanation> {
        let code = Code::named(topic);
        let interpreted =
            || INTERPRETATIONS.iter().find(|point| crate::rules::spells(topic, point.number)).map(|point| point.rule);
        let Some(rule) =
            Rule::named(topic).or(code.and_then(Code::rule)).or_else(interpreted).or(Opt::named(topic).map(Opt::rule))
        else {
            let (title, text) = (code?.name(), code?.meaning());
            return Some(Explanation { title, text, codes: vec![title], ..Explanation::default() });
        };
        let wanted = |example: &Example| code.is_none() || example.code.is_none() || example.code == code;
        let bears_on_it = |setting: &Setting| {
            let option = setting.option();
            option.rule() == rule || (rule, option) == (Rule::T6, Opt::Opener)
        };
        let shown = |example: Example| ExampleReport {
            code: example.code.map(Code::name),
            caption: example.caption,
            document: example.document,
        };
        let rulings = INTERPRETATIONS.iter().filter(|point| point.rule == rule).map(|point| {
            format!("Interpretation {}. {} {} {}", point.number, point.question, point.answer, point.reason)
        });
        Some(Explanation {
            rule: Some(rule.number()),
            title: rule.title(),
            text: rule.text(),
            in_force: in_force(rule, rules),
            codes: codes(rule),
            rulings: rulings.collect(),
            examples: rule.examples().filter(wanted).map(shown).collect(),
            settings: listed(rules.settings().filter(bears_on_it).map(setting_clause), "and"),
        })
    }

    pub fn to_text(&self, rules_name: &str, look: Look) -> String {
        let Some(number) = self.rule else { return format!("{}: {}.\n", look.bold(self.title), self.text) };
        let mut out = look.bold(format!("Rule {number}: {}", self.title)) + "\n\n" + &wrapped(self.text, "");
        match &self.in_force {
            Some(_) if self.settings.is_empty() => {}
            Some(_) => {
                out += &format!("\n{}", wrapped(&format!("Under the {rules_name} rules, {}.", self.settings), ""))
            }
            None => say!(out, "\nUnder the {rules_name} rules it does not apply."),
        }
        self.rulings.iter().for_each(|point| out += &("\n".to_owned() + &wrapped(point, "")));
        for example in &self.examples {
            let verdict = example.code.map_or("Legal".into(), |code| format!("Illegal [{code}]"));
            say!(out, "\n{}: {}", look.bold(verdict), example.caption);
            example.document.lines().for_each(|line| say!(out, "    {line}"));
        }
        out
    }
}

/// The rules in force that speak of a word.
#[derive(Serialize, JsonSchema)]
pub struct Mentions {
    word: String,
    rules: Vec<InForce>,
}

/// Players' words for what the rules call something else.
const ALSO_CALLED: [(&str, &str); 8] = [
    ("points", "scor"),
    ("wipe", "take"),
    ("swap", "rearrang"),
    ("pure", "clean"),
    ("run", "sequence"),
    ("pile", "line"),
    ("throw", "discard"),
    ("deck", "pack"),
];

impl Mentions {
    /// The one rule whose title is just this word, or else those that have it anywhere.
    pub fn of(word: &str, rules: &Rules) -> Mentions {
        let typed = word.trim().to_lowercase();
        let stem = ["ing", "ed", "es", "e", "s"].iter().find_map(|ending| typed.strip_suffix(ending));
        let own_word = ALSO_CALLED.iter().find(|(also, _)| typed.starts_with(also)).map(|(_, own)| *own);
        let stem = own_word.or(stem.filter(|stem| stem.len() >= 3)).unwrap_or(&typed);
        let has_it = |text: &str| {
            stem.len() >= 3 && format!(" {}", text.to_lowercase().replace(['`', '('], "")).contains(&format!(" {stem}"))
        };
        let titled = Rule::ALL.iter().find(|rule| !rule.title().contains(' ') && has_it(rule.title()));
        let mentions = |rule: &Rule| has_it(rule.title()) || has_it(rule.text()) || rule.keywords().contains(&&*typed);
        let found = Rule::ALL.iter().filter(|rule| titled.map_or(mentions(rule), |titled| titled == *rule));
        let entry = |&rule: &Rule| {
            InForce::new(rule, in_force(rule, rules).unwrap_or("It does not apply under these rules.".into()))
        };
        Mentions { word: typed.clone(), rules: found.map(entry).collect() }
    }

    pub fn numbers(&self) -> Vec<&'static str> {
        self.rules.iter().map(|entry| entry.rule).collect()
    }

    pub fn to_text(&self, look: Look) -> String {
        let each = self.rules.iter().map(|entry| {
            format!("{}\n{}", look.bold(format!("{} {}", entry.rule, entry.title)), wrapped(&entry.text, "    "))
        });
        each.collect::<String>() + "\n`vazhushal rules` with a rule's number explains it, with examples.\n"
    }
}
