//! The acts that are not about a game's steps: its deal and result, and the record's rules, names and occasion.

use super::file::game_node;
use super::outlook::{can_be_void, next_deal};
use super::{Done, Rejection, Work, under_own_rules};
use crate::cards::Card;
use crate::engine::{Claim, Deal, GameRecord, Outcome, Seat, Stage, Start};
use crate::record::{Document, Editor, Key, Node, Read, deal_node, new_name, rules_node};
use crate::rules::{Code, HouseRules, Wild};

/// A deal as the whole table sees it.
pub(super) fn onlookers_deal(dealer: Option<Seat>, upcard: Card, under: Option<Card>) -> Deal {
    Deal { dealer, hands: Vec::new(), under, upcard, stock: Vec::new(), stands: false }
}

impl Work<'_> {
    fn name(&self, seat: Seat) -> Node<'static> {
        Node::text(&self.players()[seat.index()])
    }

    /// Claims this of the game's result, in place of whatever was claimed.
    fn claim(&mut self, key: Key, value: Node, claim: Claim) -> Result<(), Rejection> {
        if self.record().claim != Claim::default() {
            self.file = self.file.without_claim(Some(self.game))?;
        }
        let edit = |editor: Editor, game: &Node| {
            Some(match game.get(Key::Result) {
                Some(result) => editor.put(result, key, &value),
                None => editor.put(game, Key::Result, &Node::map([(key.name(), value.clone())])),
            })
        };
        self.file = self.file.change_game(self.game, edit, |game| game.claim = claim)?;
        self.done.push(Done::Claimed { game: self.game });
        Ok(())
    }

    fn outcome(&self) -> Result<Outcome, Rejection> {
        let end = self.case.judgement.games.get(self.game).filter(|_| self.case.is_legal());
        Ok(end.ok_or(Rejection::NeedsMending)?.result.outcome)
    }

    pub(super) fn name_winners(&mut self, seats: &[usize]) -> Result<(), Rejection> {
        let mut winners = seats.iter().map(|seat| self.seat(*seat)).collect::<Result<Vec<_>, _>>()?;
        winners.sort();
        winners.dedup();
        match (self.outcome()?, &winners[..]) {
            (Outcome::Unfinished, _) => Err(Rejection::GameUnfinished),
            (Outcome::Abandoned, _) => Err(Rejection::Abandoned),
            (_, []) => Err(Rejection::NoSuchSeat),
            (_, &[winner]) => {
                self.claim(Key::Winner, self.name(winner), Claim { winner: Some(winner), ..Claim::default() })
            }
            _ => {
                let names = Node::list(winners.iter().map(|seat| self.name(*seat)));
                self.claim(Key::Winners, names, Claim { winners: Some(winners), ..Claim::default() })
            }
        }
    }

    /// Declares that the deal is void, or that the game is abandoned.
    pub(super) fn declare(&mut self, outcome: Outcome) -> Result<(), Rejection> {
        let claim = Claim { outcome: Some(outcome), ..Claim::default() };
        match outcome {
            Outcome::Redeal if !self.record().turns.is_empty() => Err(Rejection::TooLateToRedeal),
            Outcome::Redeal if !can_be_void(&self.case.rules) => Err(Rejection::NoVoidDeals),
            Outcome::Abandoned if self.outcome()? != Outcome::Unfinished => Err(Rejection::GameOver),
            _ => self.claim(Key::Outcome, Node::text(outcome.name()), claim),
        }
    }

    /// Begins the next game. A single game becomes the first of a match.
    pub(super) fn deal(&mut self, deal: Deal) -> Result<(), Rejection> {
        self.due()?;
        let dealer = next_deal(self.case)?.or(deal.dealer).ok_or(Rejection::NeedsDealer)?;
        let (deal, game) = (Deal { dealer: Some(dealer), ..deal }, self.case.document.play.games.len());
        if deal.under.is_none() && self.case.rules.wild != Wild::Printed {
            return Err(Rejection::NeedsUnder { game: game + 1 });
        }
        if !self.case.document.play.is_match() {
            self.file = self.file.change(
                |editor, old| Some(editor.begin_match(&old.tree)),
                |document| document.play.match_claim = Some(Claim::default()),
            )?;
        }
        let cards = deal_node(self.players(), &deal, None);
        let node = Node::map([(Key::Dealer.name(), self.name(dealer)), (Key::Deal.name(), cards)]);
        self.file = self.file.change(
            |editor, old| Some(editor.push(old.tree.get(Key::Games)?, &node)),
            |document| document.play.games.push(GameRecord::starting(Start::Deal(deal))),
        )?;
        self.done.push(Done::Wrote { game, stage: Stage::Start });
        Ok(())
    }

    /// Sets one key of a game's deal. `meant` makes the same change to the parsed value, as a check.
    fn change_deal(
        &mut self,
        game: usize,
        key: Key,
        value: Node,
        meant: impl FnOnce(&mut Deal),
    ) -> Result<(), Rejection> {
        let Start::Deal(mut deal) = self.file.read()?.value.play.games.swap_remove(game).start else {
            return Err(Rejection::NoDeal);
        };
        meant(&mut deal);
        let edit = |editor: Editor, game: &Node| {
            Some(editor.put(if key == Key::Dealer { game } else { game.get(Key::Deal)? }, key, &value))
        };
        self.file = self.file.change_game(game, edit, |game| game.start = Start::Deal(deal))?;
        Ok(())
    }

    pub(super) fn let_deal_stand(&mut self, game: usize) -> Result<(), Rejection> {
        self.done.push(Done::Stands(None));
        self.change_deal(game, Key::DealStands, Node::bare(true), |deal| deal.stands = true)
    }

    /// The upcard or the under card.
    pub(super) fn correct_card(&mut self, key: Key, card: Card) -> Result<(), Rejection> {
        self.done.push(Done::DealCorrected);
        self.change_deal(self.game, key, Node::text(card), |deal| match key {
            Key::Upcard => deal.upcard = card,
            _ => deal.under = Some(card),
        })
    }

    pub(super) fn correct_dealer(&mut self, seat: Seat) -> Result<(), Rejection> {
        self.done.push(Done::DealCorrected);
        self.change_deal(self.game, Key::Dealer, self.name(seat), |deal| deal.dealer = Some(seat))?;
        self.reseat(0..0)
    }

    pub(super) fn change_rules(&mut self, rules: HouseRules) -> Result<(), Rejection> {
        self.file = self.file.change(
            |editor, old| Some(editor.put(&old.tree, Key::Rules, &rules_node(&rules, old.tree.get(Key::Rules))?)),
            |document| document.rules = rules,
        )?;
        self.request = under_own_rules(self.request.clone());
        // A full stock ends with the under card, so the referee is asked whether one is missing.
        if let Some(fault) = self.judge()?.faults.first().filter(|fault| fault.what.code() == Code::MissingKey) {
            return Err(Rejection::NeedsUnder { game: fault.game.unwrap_or_default() + 1 });
        }
        self.done.push(Done::RulesChanged);
        Ok(())
    }

    pub(super) fn rename(&mut self, seat: Seat, name: &str) -> Result<(), Rejection> {
        let mut others = self.players().to_vec();
        let from = others.remove(seat.index());
        let to = new_name(name, true, &others)?;
        self.file = self.file.change(
            |editor, old| editor.rename(&old.tree, seat, &to),
            |document| document.players[seat.index()] = to.clone(),
        )?;
        self.done.push(Done::Renamed { from, to });
        Ok(())
    }

    /// The date, the event or the site: that of one game if it is named, and otherwise of the whole record.
    pub(super) fn note_down(&mut self, key: Key, text: &str) -> Result<(), Rejection> {
        let game = self.is_game_named.then_some(self.game);
        let edit = |editor: Editor, old: &Read<Document>| {
            let owner = game.map_or(Some(&old.tree), |game| game_node(&old.tree, game))?;
            match text.trim() {
                "" => editor.remove_key(owner, key).or(Some(old.source.text.into())),
                text => Some(editor.put(owner, key, &Node::text(text))),
            }
        };
        self.file = self.file.change(edit, |_| {})?;
        self.done.push(Done::Noted(key, text.trim().into()));
        Ok(())
    }
}
