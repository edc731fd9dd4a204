//! A state together with its record.

use super::{CannotDeal, Refusal, Report};
use crate::case::{Case, Request, Unread, Viewer, Voice};
use crate::engine::{
    Claim, Entry, Fault, GameRecord, Happening, Incident, Leaving, Outcome, Play, Seat, Show, Start, State, Tolerance,
    Turn,
};
use crate::record::{
    Document, Framing, Origin, Piece, Read, Source, Stop, Syntax, TurnOrIncident, TurnText, document_node, json_line,
    new_name, read_document, seat_of, split,
};
use crate::report::moves::MovesReport;
use crate::rules::{HouseRules, Rules};
use crate::solver::{Depth, Solver, StepPool};
use crate::witness::{self, ScoreRange};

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
    /// The source text, for reports to point into. Cleared once more is played.
    text: Option<(String, Syntax, Origin)>,
    document: Document,
    state: Option<State>,
    /// Who is to move. It differs from the state's if the record claims a redeal on hidden cards.
    next: Option<Seat>,
    /// Whether any card has been hidden, so that the state alone cannot say what is legal (H1).
    hides_cards: bool,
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

impl Game {
    /// Reads the first document of `input`, or gives the report that says why it is not legal.
    pub fn read(input: impl AsRef<[u8]>) -> Result<Game, Box<Report>> {
        let (request, mut first) = (Request::default(), None);
        let _ = split(input.as_ref(), Framing::Auto, &mut |piece: Piece| {
            first = Some(match Case::open(&piece, &request) {
                Ok(case) if case.is_legal() => Ok(Game::of(case)),
                refused => Err(Box::new(Report::new(1, refused, Voice::Files))),
            });
            Err(Stop)
        });
        first.expect("every input has a first piece")
    }

    fn of(case: Case) -> Game {
        let Source { text, syntax, origin } = case.source;
        let next = case.judgement.games.last().and_then(|end| end.result.next);
        let (text, hides_cards) = (Some((text.to_owned(), syntax, origin)), !case.judgement.doubts.is_empty());
        Game { text, document: case.document, state: case.judgement.state, next, hides_cards }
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
        Ok(Game { text: None, document, next: state.to_move(), state: Some(state), hides_cards: false })
    }

    fn rules(&self) -> Rules {
        self.document.rules.resolve(self.players().len())
    }

    /// Replays the whole game.
    fn case<'a>(&'a self, request: &'a Request) -> Result<Case<'a>, Box<Unread<'a>>> {
        let value = self.document.clone();
        let Some((text, syntax, origin)) = &self.text else {
            return Case::new(Read { source: Source::inline(""), tree: document_node(&value, None), value }, request);
        };
        let source = Source { text, syntax: *syntax, origin: *origin };
        let read = read_document(source, None).map_err(|unreadable| Unread::of_document(source, unreadable))?;
        Case::new(Read { value, ..read }, request)
    }

    fn report_on(&self, request: &Request) -> Report {
        Report::new(1, self.case(request), if self.text.is_some() { Voice::Files } else { Voice::Library })
    }

    /// Plays anything that may stand among a record's turns: `w1, 8 9 10d, 3c`, `{draw: QH, discard: 3C}`, a foul that
    /// `stands`, or a ruling such as `Ravi resigns` or `now Ravi, line AC 7S`. If it is refused, the game is as it was.
    pub fn play(&mut self, entry: &str) -> Result<(), Box<Report>> {
        let text = TurnText::new(entry);
        match text.entry(&self.document, 1, None).map(|read| read.value.0) {
            Ok(TurnOrIncident::Turn(turn)) if self.play_turn(&turn).is_ok() => Ok(()),
            Ok(TurnOrIncident::Incident(happening)) => self.enter(Entry::Incident(&happening)).map_err(|_| {
                let mut refused = Game { text: None, ..self.clone() };
                refused.write(Entry::Incident(&happening));
                Box::new(refused.report())
            }),
            _ => Err(Box::new(self.report_on(&Request { proposal: Some(text), ..Request::default() }))),
        }
    }

    /// Plays a typed turn. If it is refused, the game is as it was.
    pub fn play_turn(&mut self, turn: &Turn) -> Result<(), Refusal> {
        self.enter(Entry::Turn(turn))
    }

    /// Plays one player's part in the showdown.
    pub fn show(&mut self, show: &Show) -> Result<(), Refusal> {
        self.enter(Entry::Show(show))
    }

    /// A player resigns or forfeits.
    ///
    /// ```
    /// use vazhushal::{Game, Leaving, Outcome, RuleSet};
    ///
    /// let mut game = Game::deal(RuleSet::Erase.for_players(2), &["Meena", "Ravi"], 7)?;
    /// game.leave(game.seat("Ravi").unwrap(), Leaving::Resigns)?;
    /// assert_eq!(game.report().outcome(), Some(Outcome::Resigned));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leave(&mut self, player: Seat, how: Leaving) -> Result<(), Refusal> {
        self.enter(Entry::Incident(&Happening::Leaves { player, how }))
    }

    /// Takes points off a player's score.
    pub fn penalise(&mut self, player: Seat, points: u16) -> Result<(), Refusal> {
        /// The most that a record holds in one penalty.
        const MOST: u16 = 10_000;
        (0..points).step_by(MOST.into()).try_for_each(|given| {
            self.enter(Entry::Incident(&Happening::Penalty { player, points: (points - given).min(MOST).into() }))
        })
    }

    /// Closes an unfinished game, which then counts for nobody. Playing on opens it again.
    pub fn abandon(&mut self) -> Result<(), Refusal> {
        let actual = self.state_in_play()?.result().outcome;
        let Some(game) = self.document.play.games.last_mut().filter(|_| actual == Outcome::Unfinished) else {
            return Err(Refusal { faults: vec![Fault::WrongOutcome { claimed: Outcome::Abandoned, actual }] });
        };
        game.claim = Claim { outcome: Some(Outcome::Abandoned), ..Claim::default() };
        (self.text, self.next) = (None, None);
        Ok(())
    }

    fn state_in_play(&self) -> Result<&State, Refusal> {
        let is_empty = self.document.play.games.is_empty();
        let fault = || if is_empty { Fault::DealerMissing } else { Fault::GameOver { went_out: None } };
        self.state.as_ref().ok_or_else(|| Refusal { faults: vec![fault()] })
    }

    fn enter(&mut self, entry: Entry) -> Result<(), Refusal> {
        let refuse = |faults: Vec<Fault>| if faults.is_empty() { Ok(()) } else { Err(Refusal { faults }) };
        let mut state = self.state_in_play()?.clone();
        let notes = state.try_entry(entry);
        refuse(notes.faults.into_iter().map(|(_, fault)| fault).collect())?;
        let hides_cards =
            self.hides_cards || notes.doubt.is_some() || state.seats().any(|seat| !state.hand(seat).is_shown());
        // Rulings are written before the showdown, so the record must be judged again if that has begun.
        let has_shows = self.document.play.games.last().is_some_and(|game| !game.showdown.is_empty());
        let before = (hides_cards || has_shows).then(|| self.clone());
        (self.text, self.next, self.hides_cards) = (None, state.to_move(), hides_cards);
        self.state = Some(state);
        self.write(entry);
        let Some(before) = before else { return Ok(()) };
        let faults = witness::judge(&self.rules(), &self.document.play, Tolerance::Strict, &StepPool::default()).faults;
        refuse(faults.into_iter().map(|found| found.what).collect()).inspect_err(|_| *self = before)
    }

    /// Adds an entry to the record, whose claimed result then no longer holds.
    fn write(&mut self, entry: Entry) {
        self.document.play.drop_claims();
        let Some(game) = self.document.play.games.last_mut() else { return };
        match entry {
            Entry::Turn(turn) => game.turns.push(turn.clone()),
            Entry::Incident(what) => game.incidents.push(Incident { after: game.turns.len(), what: what.clone() }),
            Entry::Show(show) => {
                match game.showdown.iter_mut().find(|it| it.player == show.player).zip(self.state.as_ref()) {
                    // A record has one showdown entry for each player, so make the existing one list all their melds.
                    Some((earlier, state)) => {
                        *earlier = Show::new(show.player, state.meld_rules().table(state.melds(show.player)));
                    }
                    None => game.showdown.push(show.clone()),
                }
            }
        }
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
        Some(Game { text: None, hides_cards: true, ..Game::of(self.case(&request).ok()?) })
    }

    /// The players' names, by seat.
    pub fn players(&self) -> &[String] {
        &self.document.players
    }

    /// The seat of the player of this name, in any letter case.
    pub fn seat(&self, player: &str) -> Option<Seat> {
        seat_of(self.players(), player)
    }

    /// Whose turn it is, or `None` once the game has ended.
    pub fn next_player(&self) -> Option<&str> {
        Some(&self.document.players[self.next?.index()])
    }

    /// How the game stands.
    pub fn report(&self) -> Report {
        self.report_on(&Request::default())
    }

    /// What the player to move can do, or after a stock-out the best that each can score.
    pub fn moves(&self) -> Moves {
        self.moves_within(Solver::THOROUGH)
    }

    /// Like [`moves`](Self::moves), with a budget of `steps` for the search. Twenty million take about a second.
    pub fn moves_within(&self, steps: u64) -> Moves {
        let answer = |case: Case| {
            let prospects = case.prospects(steps)?;
            let open = (1..).zip(&prospects.choices.depths).filter(|(_, depth)| matches!(depth, Depth::Open(_)));
            Some(Moves {
                takes: open.map(|(count, _)| count).collect(),
                can_go_out: prospects.choices.go_out.is_some(),
                exact: prospects.choices.exact,
                json: json_line(&MovesReport::new(&case.document, &prospects)),
            })
        };
        self.case(&Request::default()).ok().and_then(answer).unwrap_or_default()
    }

    /// The same game with every hidden card filled in, as by `vazhushal witness`. Another seed gives another
    /// possibility. It is `None` if the search for one ran out of steps.
    ///
    /// ```
    /// let game = vazhushal::Game::read("{players: [A, B], dealer: A, deal: {upcard: 9D}, turns: [2c, 7s]}")?;
    /// assert!(!game.report().is_certain() && game.witness(1).unwrap().report().is_certain());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn witness(&self, seed: u64) -> Option<Game> {
        let play = witness::witness(&self.rules(), &self.document.play, seed, &StepPool::default())?;
        let full = Game { text: None, document: Document { play, ..self.document.clone() }, ..self.clone() };
        Some(Game { text: None, ..Game::of(full.case(&Request::default()).ok()?) })
    }

    /// At a stock-out with hidden hands: by seat, the possible scores. A player who has left has none.
    pub fn score_ranges(&self) -> Option<Vec<Option<ScoreRange>>> {
        self.report().score_ranges().map(Vec::from)
    }

    /// The game so far as a YAML record, without the notes of the one it was read from.
    pub fn to_yaml(&self) -> String {
        document_node(&self.document, None).to_yaml()
    }
}
