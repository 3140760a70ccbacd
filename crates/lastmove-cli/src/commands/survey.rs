//! `lastmove survey`.

use super::rule::ValuesFlag;
use crate::arguments;
use crate::context::Context;
use crate::failure::Failure;
use lastmove::stones::{Ending, Survey, SurveyError, SurveyPlan, SurveyRows};
use lastmove_tutor::stones::SurveyText;
use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of moves in each set
    #[arg(long, value_name = "K")]
    size: String,
    /// The largest move
    #[arg(long, value_name = "M")]
    max: String,
    /// Which sequence is meant
    #[arg(long, default_value = "outcome")]
    values: ValuesFlag,
    /// The player who cannot move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// Leave a set unproved if its preperiod, period and largest move add up to more
    #[arg(long, value_name = "N", default_value_t = SurveyPlan::DEFAULT_MAX_HEAPS.to_string())]
    max_heaps: String,
    /// Do only the I-th of N parts, from 1: sets I, I + N, I + 2N and so on
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: String,
    /// Print only the sets whose period beats all before it, and the unproved ones
    #[arg(long)]
    records: bool,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        let plan = SurveyPlan {
            size: arguments::number("--size", &self.size)?,
            max: arguments::number("--max", &self.max)?,
            values: self.values.into(),
            ending: if self.misere { Ending::Misere } else { Ending::Normal },
            max_heaps: arguments::number("--max-heaps", &self.max_heaps)?,
            shard: self.shard.parse()?,
            records_only: self.records,
        };
        let mut survey = Survey::new(plan)?;
        let mut text =
            if context.json { SurveyText::json() } else { SurveyText::plain(context.language) };
        let mut out = context.stdout();
        let mut print = |rows: &SurveyRows| -> io::Result<()> {
            let mut rows = rows.iter();
            while let Some(lines) = text.next_chunk(&mut rows) {
                out.write_all(lines)?;
            }
            out.flush()
        };
        // Printing has a thread of its own, so that every core stays on the survey.
        let (sender, waves) = mpsc::sync_channel(1);
        context.work(|budget| {
            thread::scope(|scope| {
                let printer = scope.spawn(move || waves.iter().try_for_each(|rows| print(&rows)));
                let solved = loop {
                    match survey.next_rows(budget).map(|rows| rows.map(|rows| sender.send(rows))) {
                        Ok(Some(Ok(()))) => {}
                        ended => break ended.map(drop),
                    }
                };
                drop(sender);
                printer.join().expect("printing does not panic")?;
                Ok(solved?)
            })
        })
    }
}

impl From<SurveyError> for Failure {
    fn from(error: SurveyError) -> Self {
        match error {
            SurveyError::Size => arguments::at("--size", error),
            SurveyError::Max { .. } => arguments::at("--max", error),
            SurveyError::Shard => arguments::at("--shard", error),
            SurveyError::TooManySets | SurveyError::MisereGrundy => Self::input(error),
        }
    }
}
