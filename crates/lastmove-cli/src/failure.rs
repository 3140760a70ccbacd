//! Every way that a command ends without its answer, with the exit status of each.

use crate::messages::Message;
use crate::watch;
use lastmove::Stopped;
use lastmove_tutor::{Language, Phrase};
use std::io::{self, Write};

pub(crate) enum Failure {
    /// Bad usage or input.
    Input(Box<dyn Phrase>),
    /// The budget ran out.
    Stopped(Stopped),
    /// No answer within a limit that is not the budget's.
    Limit(Box<dyn Phrase>),
    /// Standard output could not be written.
    Output(io::Error),
    /// All has been said; only this exit status is left to give.
    Status(u8),
}

impl Failure {
    pub(crate) fn input(error: impl Phrase + 'static) -> Self {
        Self::Input(Box::new(error))
    }

    /// Prints the cause, and returns the exit status.
    pub(crate) fn report(self, language: Language) -> u8 {
        let (status, cause): (u8, Box<dyn Phrase>) = match self {
            Self::Status(status) => return status,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => (2, Box::new(Message::CannotPrint(error))),
            Self::Input(cause) => (2, cause),
            Self::Limit(cause) => (3, cause),
            Self::Stopped(cause @ Stopped::Memory { .. }) => {
                (3, Box::new(Message::OutOfMemory(cause)))
            }
            Self::Stopped(cause) if watch::interrupted() => (130, Box::new(cause)),
            Self::Stopped(cause) => (3, Box::new(Message::OutOfTime(cause))),
        };
        // With nowhere to print, the status is all that is left to give.
        let _ = writeln!(io::stderr(), "{}: {}", Message::Error.say(language), cause.say(language));
        status
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// A bare `?` on an I/O error means standard output; [`crate::files`] names any other file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::input(message)
    }
}
