//! A state together with its record.

use super::{CannotDeal, Refusal, Report, heading};
use crate::case::{Case, Request, Unread, Viewer};
use crate::engine::{Fault, GameRecord, Lay, Play, Seat, Show, Start, State, Turn};
use crate::record::{
    Document, Framing, Origin, Piece, Read, Source, Stop, Syntax, TurnText, document_node, json_line, new_name,
    read_document, split,
};
use crate::report::Checked;
use crate::report::moves::MovesReport;
use crate::rules::{HouseRules, Rules};
use crate::solver::{Depth, Solver};

/// A legal game or match, to be played on turn by turn.
///
/// ```
/// use vazhushal::Game;
///
/// let mut game = Game::read("
///     players: [North, South]
///     state: {next: North, hands: {North: 8D 10D 3C}, line: KS 9D}
/// ")?;
/// assert_eq!(game.moves().takes, [1]);
///
/// let refused = game.play("{take: 2, discard: 3C}").unwrap_err();
/// assert_eq!(refused.errors[0].code, "deepest-not-melded");
/// assert_eq!(game.next_player(), Some("North"));
///
/// game.play("{take: 1, meld: 8D 9D 10D, discard: 3C}")?;
/// assert_eq!(game.report().winners, ["North"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// What it was read from, for reports to point into.
    text: String,
    syntax: Syntax,
    origin: Origin,
    /// With all that has been played since.
    document: Document,
    state: Option<State>,
    /// Not the state's, if the record claims a redeal on hidden cards.
    next: Option<Seat>,
}

/// What the player to move can do, as the command `moves` tells it.
///
/// ```
/// let game = vazhushal::Game::read("{players: [A, B], state: {next: A, hands: {A: 8D 10D 3C}, line: 9D}}")?;
/// assert!(game.moves().can_go_out);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Moves {
    /// Each number of cards that may be taken from the line, ascending.
    pub takes: Vec<usize>,
    /// Whether some turn goes out.
    pub can_go_out: bool,
    /// False if hidden cards or the search budget left something undecided.
    pub exact: bool,
    json: String,
}

impl Moves {
    /// The whole answer, with a turn for each take, as `vazhushal moves --format json` gives it.
    pub fn to_json(&self) -> &str {
        &self.json
    }
}

fn report(case: Result<Case, Box<Unread>>) -> Report {
    Report::new(Checked::new(heading(1), case, true))
}

impl Game {
    /// Reads the first document of `input`, or gives the report that says why it is not legal.
    pub fn read(input: impl AsRef<[u8]>) -> Result<Game, Box<Report>> {
        let (request, mut first) = (Request::default(), None);
        let _ = split(input.as_ref(), Framing::Auto, &mut |piece: Piece| {
            first = Some(match Case::open(&piece, &request) {
                Ok(case) if case.is_legal() => Ok(Game::of(case)),
                refused => Err(Box::new(report(refused))),
            });
            Err(Stop)
        });
        first.expect("every input has a first piece")
    }

    fn of(case: Case) -> Game {
        let Source { text, syntax, origin } = case.source;
        let next = case.judgement.games.last().and_then(|end| end.result.next);
        Game { text: text.to_owned(), syntax, origin, document: case.document, state: case.judgement.state, next }
    }

    /// A new game for these players, clockwise, dealt as by [`State::deal`].
    pub fn deal(rules: Rules, players: &[&str], seed: u64) -> Result<Game, CannotDeal> {
        let (deal, state) = super::state::deal(&rules, players.len(), seed)?;
        let mut names = Vec::new();
        for name in players {
            names.push(new_name(name, false, &names).map_err(|problem| CannotDeal::Name(problem.message))?);
        }
        let play = Play::single(names.len(), GameRecord::starting(Start::Deal(deal)));
        let document = Document::new(HouseRules::describing(&rules, names.len()), names, play);
        let (text, next) = (document_node(&document, None).to_yaml(), state.to_move());
        Ok(Game { text, syntax: Syntax::Yaml, origin: Origin::START, document, state: Some(state), next })
    }

    /// Replays the whole game.
    fn case<'a>(&'a self, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        let source = Source { text: &self.text, syntax: self.syntax, origin: self.origin };
        let read = read_document(source, None).map_err(|unreadable| Unread::of_document(source, unreadable))?;
        Case::new(Read { value: self.document.clone(), ..read }, request)
    }

    /// Plays a turn such as `w1, 8 9 10d, 3c` or `{draw: QH, discard: 3C}`. If it is refused, the game is as it was.
    pub fn play(&mut self, turn: &str) -> Result<(), Box<Report>> {
        let turn = TurnText::new(turn);
        if turn.turn(&self.document, 1).is_ok_and(|read| self.play_turn(&read.value.0).is_ok()) {
            return Ok(());
        }
        Err(Box::new(report(self.case(&Request { proposal: Some(turn), ..Request::default() }))))
    }

    /// The same for a typed turn.
    pub fn play_turn(&mut self, turn: &Turn) -> Result<(), Refusal> {
        self.record(|state| state.play(turn))?.turns.push(turn.clone());
        Ok(())
    }

    /// Plays one player's part in the showdown.
    pub fn show(&mut self, show: &Show) -> Result<(), Refusal> {
        let mut table = Vec::new();
        let game = self.record(|state| {
            state.show(show)?;
            table = state.melds(show.player).iter().map(|meld| state.meld_rules().written(meld)).collect();
            Ok(())
        })?;
        match game.showdown.iter_mut().find(|earlier| earlier.player == show.player) {
            // A record has one entry for each player, so that one now lists their whole table.
            Some(earlier) => *earlier = Show::new(show.player, Lay::table(table)),
            None => game.showdown.push(show.clone()),
        }
        Ok(())
    }

    /// If the state takes a step, gives the game to write it in. What the record claimed no longer holds.
    fn record(&mut self, step: impl FnOnce(&mut State) -> Result<(), Refusal>) -> Result<&mut GameRecord, Refusal> {
        let Some(state) = &mut self.state else {
            let is_empty = self.document.play.games.is_empty();
            return Err(Refusal {
                faults: vec![if is_empty { Fault::DealerMissing } else { Fault::GameOver { went_out: None } }],
            });
        };
        step(state)?;
        self.next = state.to_move();
        self.document.play.drop_claims();
        Ok(self.document.play.games.last_mut().expect("the state is that of the last game"))
    }

    /// The state of the last game. It is `None` only for a match with no game, or a game that is only its result.
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    /// The game with only what this player has seen, as `--as` tells it. It is `None` if nobody has that name.
    ///
    /// ```
    /// use vazhushal::{Game, RuleSet};
    ///
    /// let game = Game::deal(RuleSet::Chennai.for_players(2), &["Meena", "Ravi"], 7)?;
    /// let view = game.seen_by("Meena").unwrap();
    /// assert!(view.to_yaml().contains("Ravi: 13"));
    /// assert_eq!(view.state().unwrap().stock_top(), None);
    /// # Ok::<(), vazhushal::CannotDeal>(())
    /// ```
    pub fn seen_by(&self, player: &str) -> Option<Game> {
        let request = Request { viewer: Some(Viewer::Named(player.into())), ..Request::default() };
        let view = Game::of(self.case(&request).ok()?);
        Some(Game { text: view.to_yaml(), ..view })
    }

    /// The players' names, by seat.
    pub fn players(&self) -> &[String] {
        &self.document.players
    }

    /// Whose turn it is, or `None` once the game has ended.
    pub fn next_player(&self) -> Option<&str> {
        Some(&self.document.players[self.next?.index()])
    }

    /// How the game stands.
    pub fn report(&self) -> Report {
        report(self.case(&Request::default()))
    }

    /// What the player to move can do, or after a stock-out the best that each can score.
    pub fn moves(&self) -> Moves {
        let answer = |case: Case| {
            let advice = case.advice(Solver::THOROUGH)?;
            let open = (1..).zip(&advice.choices.depths).filter(|(_, depth)| matches!(depth, Depth::Open(_)));
            Some(Moves {
                takes: open.map(|(count, _)| count).collect(),
                can_go_out: advice.choices.go_out.is_some(),
                exact: advice.choices.exact,
                json: json_line(&MovesReport::new(&case.document, &advice)),
            })
        };
        self.case(&Request::default()).ok().and_then(answer).unwrap_or_default()
    }

    /// The game so far as a YAML record, without the notes of the one it was read from.
    pub fn to_yaml(&self) -> String {
        document_node(&self.document, None).to_yaml()
    }
}
