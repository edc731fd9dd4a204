//! How likely each slip is. Only the ratios matter: a misread card, whatever it is misread as, counts 1.

use crate::cards::Card;
use crate::engine::State;

/// A draw for a take, a take for a draw, or a take of other cards than it names.
pub const MISTOOK: f64 = 0.002;
/// An inserted turn must guess one discard of about a dozen. `DOUBLED`, which removes a turn, is the inverse.
pub const MISSING: f64 = 1.0 / 12.0;
/// Each further turn that is missing after one that is, whatever its discard: whoever looks away may miss several.
pub const ALSO_MISSING: f64 = 0.7;
pub const DOUBLED: f64 = 12.0;
pub const SWAPPED: f64 = 0.3;
pub const WRONG_NAME: f64 = 0.3;
pub const WRONG_MELD: f64 = 0.3;
pub const LEFT_OUT: f64 = 0.1;
/// Cards are mostly laid as soon as they can be. Later, one of them must just have been drawn, or they were held back.
pub const JUST_DRAWN: f64 = 0.15;
pub const HELD_BACK: f64 = 0.05;
/// The melds that hidden cards could make overlap, so each is discounted.
pub const HIDDEN_MELD: f64 = 0.3;
pub const HIDDEN_WILD_MELD: f64 = 0.08;
/// The whole table hears the result, so it is seldom written wrongly.
pub const WRONG_RESULT: f64 = 0.02;
/// For any card but a discard: the other cards of a meld make a slip obvious, and a deal is copied with care.
pub const MISREAD_OFF_THE_LINE: f64 = 0.4;

/// Favours repairs that leave more `cards` unseen: each hidden card that one assumes has odds of about 1 in 4.
pub fn of_unseen(cards: u32) -> f64 {
    4f64.powi(cards as i32)
}

/// The chance that `meant` is written as `written`, given that it is misread.
pub fn of_misreading(meant: Card, written: Card) -> f64 {
    let apart = meant.rank().zip(written.rank()).map(|(one, other)| one.number().abs_diff(other.number()));
    let same_colour = meant.suit().map(|suit| suit.is_red()) == written.suit().map(|suit| suit.is_red());
    match (apart, meant.suit() == written.suit()) {
        (Some(0), _) if same_colour => 0.12,
        (Some(0), _) => 0.09,
        (Some(1 | 12), true) => 0.06,
        (_, true) => 0.015,
        (_, false) => 0.01,
    }
}

/// The odds that a take's count is wrong by `out_by`.
pub fn of_miscount(out_by: usize) -> f64 {
    0.7 / (out_by.max(1) as f64).powi(2)
}

/// The relative odds that the player to move discards this card: few throw away one that they could meld.
pub fn of_discarding(state: &State, card: Card) -> f64 {
    let rules = state.meld_rules();
    let fits = || state.melds(state.next()).iter().any(|meld| rules.meld(meld.cards.with(card)).is_valid());
    if rules.is_wild(card) {
        0.1
    } else if fits() {
        0.2
    } else {
        1.0
    }
}
