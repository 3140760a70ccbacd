//! Each question of the page: its fields are read, and the tutor answers and explains it.

use crate::form::{Form, Problem};
use crate::limits::within;
use crate::reply::Reply;
use lastmove::IBig;
use lastmove::cards::Row;
use lastmove::notation;
use lastmove::sequences::{Recurrence, Rule, SequenceError};
use lastmove::stones::{StonesError, Values};
use lastmove_tutor::cards::CardsAnswer;
use lastmove_tutor::explain;
use lastmove_tutor::sequences::{CallsAnswer, GuessAnswer, TermAnswer};
use lastmove_tutor::stones::{PeriodAnswer, StonesAnswer};
use wasm_bindgen::prelude::wasm_bindgen;

/// The terms that a guess predicts.
const NEXT_TERMS: u16 = 5;

/// The scores of a row of cards.
#[wasm_bindgen]
pub fn cards(form: &Form) -> Result<Reply, Problem> {
    let (cards, language) = (form.numbers("cards")?, form.language());
    let answer = CardsAnswer::of_row(Row::from(&cards[..]), false);
    Ok(Reply::new(answer, Some(explain::cards(&cards, language)), language))
}

/// The winner of some heaps.
#[wasm_bindgen]
pub fn stones(form: &Form) -> Result<Reply, Problem> {
    let (heaps, mut game) = (form.numbers("heaps")?, form.game()?);
    let (values, language) = (values(form), form.language());
    within(form, |budget| {
        let most = StonesAnswer::MOVES_FOR_PEOPLE;
        let answer = StonesAnswer::new(&mut game, heaps, values, most, budget)?;
        let document = explain::stones(&mut game, &answer.heaps, values, language, budget)?;
        Ok::<_, StonesError>(Reply::new(answer, Some(document), language))
    })
}

/// The proved period of a game.
#[wasm_bindgen]
pub fn period(form: &Form) -> Result<Reply, Problem> {
    let (mut game, values, language) = (form.game()?, values(form), form.language());
    within(form, |budget| {
        let answer = PeriodAnswer::new(&mut game, values, budget)?;
        let document = explain::period(&mut game, values, language, budget)?;
        Ok::<_, StonesError>(Reply::new(answer, Some(document), language))
    })
}

/// One term of a recurrence.
#[wasm_bindgen]
pub fn term(form: &Form) -> Result<Reply, Problem> {
    let start = form.read("start", notation::list::<IBig>)?;
    let recurrence = form.read("rule", |text| Recurrence::parse(text, start))?;
    let recurrence = recurrence.starting_at(start_index(form)?);
    let (index, modulus, language) = (form.number("n")?, form.modulus()?, form.language());
    within(form, |budget| {
        let answer = TermAnswer::new(recurrence, index, modulus, budget)?;
        let document = explain::term(&answer.recurrence, &answer.index, modulus, language, budget)?;
        Ok::<_, SequenceError>(Reply::new(answer, Some(document), language))
    })
}

/// The calls that a recursion makes.
#[wasm_bindgen]
pub fn calls(form: &Form) -> Result<Reply, Problem> {
    let (rule, first_base) = (form.read("rule", str::parse::<Rule>)?, start_index(form)?);
    let (index, modulus, language) = (form.number("n")?, form.modulus()?, form.language());
    within(form, |budget| {
        let answer = CallsAnswer::new(rule, index, first_base, modulus, budget)?;
        let CallsAnswer { rule, index, .. } = &answer;
        let document = explain::calls(rule, index, first_base, modulus, language, budget)?;
        Ok::<_, SequenceError>(Reply::new(answer, Some(document), language))
    })
}

/// The shortest rule that fits some terms.
#[wasm_bindgen]
pub fn guess(form: &Form) -> Result<Reply, Problem> {
    let (terms, modulus) = (form.numbers("terms")?, form.modulus()?);
    let answer = within(form, |budget| GuessAnswer::new(&terms, modulus, NEXT_TERMS, budget))?;
    Ok(Reply::new(answer, None, form.language()))
}

fn values(form: &Form) -> Values {
    if form.is_ticked("grundy") { Values::Grundy } else { Values::Outcome }
}

fn start_index(form: &Form) -> Result<i64, Problem> {
    Ok(form.optional("start-index")?.unwrap_or(0))
}
