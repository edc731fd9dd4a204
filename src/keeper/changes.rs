//! The lines that add to the record.

use super::questions::{Answers, seat};
use super::{Due, Keeper, Objection, Sheet, due};
use crate::case::{Case, Request, Unread};
use crate::engine::{Claim, Deal, GameRecord, Lay, Outcome, Play, Show, Stage, Start};
use crate::record::{Document, Editor, Key, NewStep, Node, TurnText, Unreadable, deal_node, document_node, json_line};
use crate::report::{Checked, Heading, Verdict, table_talk};
use crate::rules::Rules;

pub(super) const LAYOUT: &str =
    "That cannot be written into the file as it is laid out. `vazhushal fmt` gives a layout that can.";

/// What to say of a change.
pub(super) type Said = Result<String, Objection>;

/// Whether a hand can have the doubles of D6 at all.
pub(super) fn can_be_void(rules: &Rules) -> bool {
    rules.decks > 1 && rules.redeal_doubles > 0
}

impl Keeper {
    pub(super) fn sheet(&self) -> Result<Sheet, Objection> {
        Ok(self
            .sheet
            .as_ref()
            .ok_or(Objection::plain("There is no game yet."))?
            .with_turns_listed(&self.request)
            .with_notation_named(&self.request))
    }

    /// Keeps a changed sheet, whether or not it is legal, less any result that it has overtaken.
    pub(super) fn keep(&mut self, changed: Option<Sheet>) -> Said {
        let (mut sheet, mut say) = (changed.ok_or(Objection::plain(LAYOUT))?, "");
        while let Some(unclaimed) = sheet.without_stale_claim(&self.request) {
            (sheet, say) = (unclaimed, "The result that the file claimed no longer holds, and is taken out.\n");
        }
        self.sheet = Some(sheet);
        Ok(say.into())
    }

    /// Keeps a changed sheet if it is legal, or if it was not and now gets further.
    pub(super) fn keep_if_better(&mut self, changed: Option<Sheet>) -> Said {
        let reached = |keeper: &Keeper| {
            keeper
                .case()
                .ok()
                .filter(|case| !case.is_legal())
                .map(|case| (case.judgement.turns, case.judgement.games.len()))
        };
        let before = reached(self);
        let say = self.keep(changed)?;
        match (self.checked(), before, reached(self)) {
            (Some(checked), Some(before), Some(after)) if after > before => {
                Ok(say + "There is still this:\n" + &(self.voice.objections)(&checked, self.look))
            }
            (Some(checked), _, Some(_)) => Err(Objection::of(&checked, self)),
            _ => Ok(say),
        }
    }

    pub(super) fn unreadable(&self, text: &TurnText, unreadable: Unreadable) -> Objection {
        let unread = Box::new(Unread { source: text.source(), of_proposal: true, unreadable });
        Objection::of(&Checked::new(Heading { file: &self.file, document: 1 }, Err(unread), true), self)
    }

    /// A turn, or a showdown entry. `None` is one in which nothing is shown.
    pub(super) fn play(&mut self, said: Option<&str>, note: &str) -> Said {
        let due = due(&self.case()?);
        let say = match (due, said) {
            (Due::Show(player), _) => self.show(said, Show::new(player, Lay::default()), note)?,
            (Due::Mending, _) => {
                return Err(Objection::plain("The record must be mended first: `show` says what is wrong."));
            }
            (_, Some(said)) => self.turn(said, note)?,
            (_, None) => return Err(Objection::plain("Only in a showdown may a player pass.")),
        };
        Ok(table_talk::last_step(&self.case()?, self.look) + &say)
    }

    fn turn(&mut self, said: &str, note: &str) -> Said {
        let (sheet, asked) = (self.sheet()?, Request { proposal: Some(TurnText::new(said)), ..self.request.clone() });
        let judged = sheet.check(&self.file, &asked);
        let Some(case) = judged.understood().filter(|_| judged.report.verdict == Verdict::Legal) else {
            return Err(Objection::of(&judged, self));
        };
        let mut turn = case.document.play.games.last().and_then(|game| game.turns.last()).cloned().unwrap_or_default();
        // With its name, a turn that is missed or doubled later shows at once.
        turn.player = self.case()?.judgement.state.map(|state| state.next());
        let step = NewStep::turn(&case.document.players, &turn).with_note(note);
        let changed = sheet.change_game(
            &self.request,
            |editor, game| editor.insert_step(game, Key::Turns, usize::MAX, &step),
            |game| game.turns.push(turn),
        );
        Ok((self.voice.objections)(&judged, self.look) + &self.keep_if_better(changed)?)
    }

    fn show(&mut self, said: Option<&str>, mut show: Show, note: &str) -> Said {
        let document = self.case()?.document;
        if let Some(text) = said.map(TurnText::new) {
            show = text.show(&document, show.player).map_err(|unreadable| self.unreadable(&text, unreadable))?.value;
        }
        if document
            .play
            .games
            .last()
            .is_some_and(|game| game.showdown.iter().any(|earlier| earlier.player == show.player))
        {
            return Err(Objection::plain("That player has shown already: `undo` takes the last entry back."));
        }
        let step = NewStep::show(&document.players, &show).with_note(note);
        let edit = |editor: Editor, game: &Node| editor.insert_step(game, Key::Showdown, usize::MAX, &step);
        self.keep_if_better(self.sheet()?.change_game(&self.request, edit, |game| game.showdown.push(show)))
    }

    /// Claims something of the last game's result, if the referee has no objection.
    fn claim(&mut self, key: Key, value: &str, meant: impl FnOnce(&mut Claim)) -> Said {
        let edit = |editor: Editor, game: &Node| {
            Some(match game.get(Key::Result) {
                Some(result) => editor.put(result, key, &Node::text(value)),
                None => editor.put(game, Key::Result, &Node::map([(key.name(), Node::text(value))])),
            })
        };
        let claimed = self
            .sheet()?
            .change_game(&self.request, edit, |game| meant(&mut game.claim))
            .ok_or(Objection::plain(LAYOUT))?;
        let checked = claimed.check(&self.file, &self.request);
        let say = checked.understood().filter(|case| case.is_legal()).map(|case| table_talk::ending(case, self.look));
        let say = say.ok_or_else(|| Objection::of(&checked, self))?;
        drop(checked);
        self.sheet = Some(claimed);
        Ok(say)
    }

    pub(super) fn claim_winner(&mut self, name: &str) -> Said {
        let players = self.case()?.document.players;
        let winner = seat(&players, name)?;
        self.claim(Key::Winner, &players[winner.index()], |claim| claim.winner = Some(winner))
    }

    pub(super) fn redeal(&mut self) -> Said {
        let case = self.case()?;
        if case.document.play.games.last().is_some_and(|game| !game.turns.is_empty()) {
            return Err(Objection::plain("A deal is void only before its first turn: `undo` takes turns back."));
        } else if !can_be_void(&case.rules) {
            return Err(Objection::plain(
                "Under these rules no deal is void (rule D6). If the cards were dealt again, use `fix upcard`.",
            ));
        }
        drop(case);
        self.claim(Key::Outcome, Outcome::Redeal.name(), |claim| claim.outcome = Some(Outcome::Redeal))
    }

    /// Takes the answer to a question about the deal, and with the last begins the game.
    pub(super) fn answer(&mut self, said: &str) -> Said {
        let mut answers = self.dealing.clone().unwrap_or_default();
        answers.hear(said, self.request.house_rules(Default::default()), self.request.notation)?;
        let Some(deal) = answers.deal() else {
            self.dealing = Some(answers);
            return Ok(String::new());
        };
        let changed = if self.sheet.is_none() { self.first_game(answers, deal) } else { self.next_game(deal) };
        let say = self.keep_if_better(changed)?;
        Ok(table_talk::step(&self.case()?, Stage::Start, self.look) + &say)
    }

    fn first_game(&mut self, Answers { players, rules, .. }: Answers, deal: Deal) -> Option<Sheet> {
        // The flags were offered as the answer, and what was answered is now in the file.
        (self.request.rules, self.request.settings) = (None, Vec::new());
        let play = Play::single(players.as_ref()?.len(), GameRecord::starting(Start::Deal(deal)));
        let record = document_node(&Document::new(rules?, players?, play), None);
        Sheet::open(self.preamble.clone() + &if self.is_json { json_line(&record) + "\n" } else { record.to_yaml() })
            .ok()
    }

    fn next_game(&self, deal: Deal) -> Option<Sheet> {
        let (mut sheet, document) = (self.sheet().ok()?, self.case().ok()?.document);
        if !document.play.is_match() {
            sheet = sheet.change(
                &self.request,
                |editor, case| Some(editor.begin_match(&case.tree)),
                |play| play.match_claim = Some(Claim::default()),
            )?;
        }
        let dealer = Node::text(&document.players[deal.dealer?.index()]);
        let game =
            Node::map([(Key::Dealer.name(), dealer), (Key::Deal.name(), deal_node(&document.players, &deal, None))]);
        let edit = |editor: Editor, case: &Case| Some(editor.push(case.tree.get(Key::Games)?, &game));
        sheet.change(&self.request, edit, |play| play.games.push(GameRecord::starting(Start::Deal(deal))))
    }
}
