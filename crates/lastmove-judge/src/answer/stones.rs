//! Problems about heaps of stones.

use super::template::Template;
use super::{Mistake, Words, each_case};
use crate::Error;
use crate::input::{Case, Input};
use crate::problem::{Flaw, Names, ProblemError, Text};
use lastmove::stones::{Amounts, Ending, Game, Rule, StonesError, Values};
use lastmove::{Budget, Player, UBig};
use lastmove_tutor::{Language, explain};
use serde::Deserialize;
use std::ops::Range;
use std::sync::Mutex;
use toml::Spanned;

/// The `[stones]` table of a problem file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Table {
    take: Option<Spanned<String>>,
    octal: Option<Spanned<String>>,
    game: Option<Spanned<String>>,
    #[serde(default)]
    misere: bool,
    heaps: Spanned<String>,
    #[serde(default)]
    every_second: bool,
    output: Spanned<String>,
    #[serde(default)]
    winner: Words,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    Winner,
    Grundy,
    WinningMoves,
    LosingHeaps,
    Outcomes,
}

const QUANTITIES: [(&str, Quantity); 5] = [
    ("winner", Quantity::Winner),
    ("grundy", Quantity::Grundy),
    ("winning-moves", Quantity::WinningMoves),
    ("losing-heaps", Quantity::LosingHeaps),
    ("outcomes", Quantity::Outcomes),
];

#[derive(Debug)]
enum Moves {
    /// One game serves every input, so its values are computed once.
    Fixed(Box<Mutex<Game>>),
    /// The amounts are in this field of the input.
    Given(usize),
}

#[derive(Debug)]
pub(crate) struct Stones {
    moves: Moves,
    ending: Ending,
    heaps: usize,
    /// Only the 2nd, 4th, ... numbers are heaps, as in a game on a staircase.
    every_second: bool,
    output: Template<Quantity>,
    winner: Words,
}

impl Stones {
    pub(crate) fn new(spanned: &Spanned<Table>, names: &mut Names<'_>) -> Result<Self, Flaw> {
        let table = spanned.as_ref();
        let ending = if table.misere { Ending::Misere } else { Ending::Normal };
        let fixed =
            |text: &Spanned<String>, read: fn(&str) -> Result<Rule, _>| match read(text.as_ref()) {
                Ok(rule) => Ok(Moves::Fixed(Mutex::new(Game::new(rule, ending)).into())),
                Err(error) => Err(ProblemError::Moves(error).at(text)),
            };
        let moves = match (&table.take, &table.octal, &table.game) {
            (Some(name), None, None) if names.has(name) => Moves::Given(names.narrow(name, 1)?),
            (Some(text), None, None) => fixed(text, Rule::take)?,
            (None, Some(text), None) => fixed(text, Rule::octal)?,
            (None, None, Some(text)) => fixed(text, Rule::named)?,
            _ => return Err(ProblemError::OneOf("take, octal, game").at(spanned)),
        };
        let output = Template::new(&table.output, &QUANTITIES, |_| None)?;
        let (heaps, winner) = (names.wide(&table.heaps, 0)?, table.winner.clone());
        let stones =
            Self { moves, ending, heaps, every_second: table.every_second, output, winner };
        if !stones.is_about_a_position() {
            names.single(&table.heaps)?;
            if table.every_second {
                return Err(
                    ProblemError::OneOf("every-second, {losing-heaps}, {outcomes}").at(spanned)
                );
            }
        }
        Ok(stones)
    }

    /// The other quantities are about every heap from 1 to a given one.
    fn is_about_a_position(&self) -> bool {
        !self.output.quantities().any(|it| matches!(it, Quantity::LosingHeaps | Quantity::Outcomes))
    }

    pub(super) fn mistakes(&self) -> &'static [Mistake] {
        match self.ending {
            _ if self.output.quantities().any(|quantity| quantity != Quantity::Winner) => &[],
            Ending::Normal => &Mistake::OF_STONES,
            Ending::Misere => &Mistake::OF_MISERE,
        }
    }

    pub(super) fn answer(
        &self,
        input: &Input<'_>,
        mistake: Option<Mistake>,
        budget: &Budget,
    ) -> Result<String, Error> {
        // A splitting game is quickest when it is asked for its largest heap first.
        if let (Moves::Fixed(game), Ending::Normal) = (&self.moves, self.ending)
            && let mut game = game.lock().expect("nothing panics under this lock")
            && game.rule().splits()
            && let Some(&largest) = input.cases().flat_map(|case| case.list(self.heaps)).max()
        {
            game.winner(&[largest.unsigned_abs().into()], budget)?;
        }
        let mut last = None;
        each_case(input, budget, |case, out| {
            let heaps = self.heaps(case);
            self.with_game(case, &mut last, |game| {
                self.output.fill(out, |quantity| match mistake {
                    Some(mistake) => {
                        Ok(self.winner.of(Some(mistaken(mistake, game, &heaps, budget)?)))
                    }
                    None => Ok(self.value(quantity, game, &heaps, budget)?),
                })
            })
        })
    }

    fn value(
        &self,
        quantity: Quantity,
        game: &mut Game,
        heaps: &[UBig],
        budget: &Budget,
    ) -> Result<String, StonesError> {
        Ok(match quantity {
            Quantity::Winner => self.winner.of(Some(game.winner(heaps, budget)?)),
            Quantity::Grundy => game.grundy(heaps, budget)?.to_string(),
            Quantity::WinningMoves => {
                let mut moves = game.winning_moves(heaps, budget);
                moves.try_fold(0_u64, |count, found| found.map(|_| count + 1))?.to_string()
            }
            Quantity::LosingHeaps => {
                let mut up_to = |last| {
                    Ok::<_, StonesError>(game.summary(Values::Outcome, last, budget)?.losing_heaps)
                };
                (up_to(&heaps[0])? - up_to(&UBig::ZERO)?).to_string()
            }
            Quantity::Outcomes => {
                let values = game.values(
                    Values::Outcome,
                    1..=(&heaps[0]).try_into().unwrap_or(u64::MAX),
                    budget,
                )?;
                let letters = values.iter().map(|&value| if value == 0 { b'L' } else { b'W' });
                String::from_utf8(letters.collect()).expect("letters are ASCII")
            }
        })
    }

    /// Where the heaps are among the input's numbers.
    fn positions(&self, case: Case<'_>) -> impl Iterator<Item = usize> {
        let skipped = usize::from(self.every_second);
        case.span(self.heaps).skip(skipped).step_by(1 + skipped)
    }

    fn heaps(&self, case: Case<'_>) -> Vec<UBig> {
        self.positions(case).map(|at| case.input.exact(at).into_parts().1).collect()
    }

    /// `last` keeps the game of the case before, which the input's head may share with this one.
    fn with_game<T>(
        &self,
        case: Case<'_>,
        last: &mut Option<(Range<usize>, Game)>,
        ask: impl FnOnce(&mut Game) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let field = match &self.moves {
            Moves::Fixed(game) => {
                return ask(&mut game.lock().expect("nothing panics under this lock"));
            }
            Moves::Given(field) => *field,
        };
        let kept = match last.take().filter(|(span, _)| *span == case.span(field)) {
            Some(kept) => kept,
            None => {
                let amounts =
                    Amounts::finite(case.list(field).iter().map(|&amount| amount as u64))?;
                (case.span(field), Game::new(Rule::Take(amounts), self.ending))
            }
        };
        ask(&mut last.insert(kept).1)
    }

    /// The input's numbers after a winning move in each case that has one. Random heaps are
    /// nearly always a win, so this is how tests come by losing positions.
    pub(crate) fn after_winning_moves(
        &self,
        input: &Input<'_>,
        budget: &Budget,
    ) -> Result<Vec<i64>, Error> {
        let (mut numbers, mut last) = (input.numbers.clone(), None);
        for case in input.cases().filter(|_| self.is_about_a_position()) {
            let heaps = self.heaps(case);
            let found = self.with_game(case, &mut last, |game| {
                // A split is of no use here, and finding one can be slow.
                let splits = game.rule().splits();
                Ok(if splits {
                    None
                } else {
                    game.winning_moves(&heaps, budget).next().transpose()?
                })
            })?;
            if let Some(found) = found {
                let position = self.positions(case).nth(found.heap).expect("the heap exists");
                numbers[position] =
                    (&heaps[found.heap] - found.take).try_into().expect("it fitted before");
            }
        }
        Ok(numbers)
    }

    pub(super) fn play(&self, case: Case<'_>, budget: &Budget) -> Option<Text> {
        let heaps = self.is_about_a_position().then(|| self.heaps(case))?;
        let say = |language| {
            let play = self.with_game(case, &mut None, |game| {
                Ok(explain::optimal_heaps(game, &heaps, language, budget)?)
            });
            let preface = match (self.every_second, language) {
                (false, _) => "",
                (true, Language::English) => "Only every second number counts, as a heap.\n",
                (true, Language::Korean) => "짝수 번째 수만 돌 더미로 보면 됩니다.\n",
            };
            Some(format!("{preface}{}", play.ok()?))
        };
        Some(Text { en: Some(say(Language::English)?), ko: say(Language::Korean) })
    }
}

fn mistaken(
    mistake: Mistake,
    game: &Game,
    heaps: &[UBig],
    budget: &Budget,
) -> Result<Player, StonesError> {
    let normal = || Game::new(game.rule().clone(), Ending::Normal).winner(heaps, budget);
    Ok(match mistake {
        Mistake::Parity(player) if heaps.iter().sum::<UBig>() % 2_u8 == 1 => player,
        Mistake::Parity(player) => player.opponent(),
        Mistake::InvertsNormal => normal()?.opponent(),
        _ => normal()?,
    })
}
