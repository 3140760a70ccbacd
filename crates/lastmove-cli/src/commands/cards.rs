//! `lastmove cards`.

use crate::context::Context;
use crate::explaining::Explaining;
use crate::failure::Failure;
use crate::messages::Message;
use crate::{arguments, files};
use lastmove::cards::Row;
use lastmove::notation::{self, ReadError, Sink};
use lastmove_tutor::cards::CardsAnswer;
use lastmove_tutor::explain;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: RowSource,
    /// Also print a whole optimal game, as L and R for each move
    #[arg(long)]
    line: bool,
    /// One of several rows in the same game (repeatable)
    #[arg(long, value_name = "LIST", conflicts_with_all = ["cards", "file", "line"])]
    row: Vec<String>,
    /// A stack, open at one end and listed from that end (repeatable)
    #[arg(long, value_name = "LIST", conflicts_with_all = ["cards", "file", "line"])]
    stack: Vec<String>,
    #[command(flatten)]
    explaining: Explaining,
}

/// One row, typed out or in a file.
#[derive(clap::Args)]
pub(crate) struct RowSource {
    /// The cards from left to right: any 64-bit integers
    #[arg(value_name = "CARD")]
    cards: Vec<String>,
    /// Read the cards from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "cards")]
    file: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self, context: &Context) -> Result<(), Failure> {
        if self.row.is_empty() && self.stack.is_empty() {
            return self.one_row(context);
        }
        let lists = |flag, texts: &[String]| -> Result<Vec<_>, _> {
            texts.iter().map(|text| arguments::list(flag, text, context)).collect()
        };
        let (rows, stacks) = (lists("--row", &self.row)?, lists("--stack", &self.stack)?);
        let explain = || Ok(explain::several(&rows, &stacks, context.language));
        self.explaining.print(&CardsAnswer::of_several(&rows, &stacks), context, explain)
    }

    /// Only an explanation needs the cards themselves; otherwise they are reduced as they arrive.
    fn one_row(&self, context: &Context) -> Result<(), Failure> {
        if !self.explaining.is_wanted() {
            return context.print(&CardsAnswer::of_row(self.source.read(context)?, self.line));
        }
        let cards: Vec<i64> = self.source.read(context)?;
        let answer = CardsAnswer::of_row(Row::from(&cards[..]), self.line);
        self.explaining.print(&answer, context, || Ok(explain::cards(&cards, context.language)))
    }
}

impl RowSource {
    /// The cards, reduced as they arrive (a `Row`) or kept whole (a `Vec`).
    pub(crate) fn read<S: Sink>(&self, context: &Context) -> Result<S, Failure> {
        match (&self.file, &self.cards[..]) {
            (Some(path), _) => read_file(path, context),
            (None, [only]) if only.starts_with('@') => read_file(Path::new(&only[1..]), context),
            (None, typed) => {
                let cards = arguments::positional(typed, context)?;
                if cards.is_empty() {
                    return Err(Message::NoCards.into());
                }
                let mut sink = S::default();
                sink.extend_from_slice(&cards);
                Ok(sink)
            }
        }
    }
}

fn read_file<S: Sink>(path: &Path, context: &Context) -> Result<S, Failure> {
    let (source, file) = (files::open(path, context)?, files::name(path, context));
    match context.work(|budget| notation::read(source, budget)) {
        Ok(reading) => {
            if reading.skipped_lines > 0 {
                context.note(&Message::SkippedLines { file, count: reading.skipped_lines });
            }
            Ok(reading.numbers)
        }
        Err(ReadError::Io(error)) => Err(Message::CannotRead { file, error }.into()),
        Err(ReadError::Text(error)) => Err(arguments::at(&file, error)),
        Err(ReadError::Stopped(stopped)) => Err(stopped.into()),
    }
}
