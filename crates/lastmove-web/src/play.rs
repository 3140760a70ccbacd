//! A game against the computer.

use crate::form::{Form, Problem};
use crate::limits::within;
use lastmove::Player;
use lastmove_tutor::play::{Level, Play, Setup};
use wasm_bindgen::prelude::wasm_bindgen;

/// A game in progress.
#[wasm_bindgen]
pub struct Match(Play);

#[wasm_bindgen]
impl Match {
    /// Starts a game of cards.
    pub fn cards(form: &Form) -> Result<Self, Problem> {
        let (cards, setup) = (form.numbers("cards")?, setup(form)?);
        within(form, |budget| Play::cards(cards, setup, budget)).map(Self)
    }

    /// Starts a game of stones.
    pub fn stones(form: &Form) -> Result<Self, Problem> {
        let (heaps, game, setup) = (form.numbers("heaps")?, form.game()?, setup(form)?);
        within(form, |budget| Play::stones(game, heaps, setup, budget)).map(Self)
    }

    /// Takes moves, hints and undoings in turn, within one time limit for all of them.
    pub fn enter(&mut self, form: &Form, entries: Vec<String>) -> Result<(), Problem> {
        within(form, |budget| entries.iter().try_for_each(|entry| self.0.enter(entry, budget)))
    }

    /// What to show now, as JSON.
    pub fn view(&self) -> String {
        serde_json::to_string(self.0.view()).expect("every key of a view is a string")
    }
}

fn setup(form: &Form) -> Result<Setup, Problem> {
    Ok(Setup {
        you: if form.text("you") == Player::Second.name() { Player::Second } else { Player::First },
        level: Level::from_name(&form.text("level")).unwrap_or_default(),
        seed: form.optional("seed")?.unwrap_or(0),
        language: form.language(),
    })
}
