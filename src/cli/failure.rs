//! The ways in which a command can fail, and their exit codes.

use std::io::{self, ErrorKind};
use std::path::Path;
use tahur::{camicia, input, judge, poker, request, slots, store};

pub type Result<T> = std::result::Result<T, Failure>;

/// Any error of the library, by whose fault it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Bad usage, bad input, or a refused folder or merge.
    #[error("{0}")]
    Input(String),
    /// A failure outside the user's input.
    #[error("{0}")]
    System(String),
    /// Whoever was reading the output has gone.
    #[error("the output was closed")]
    ClosedPipe,
    /// The signal of this number asked the program to stop.
    #[error("stopped by signal {0}")]
    Signal(u8),
}

impl Failure {
    pub(super) fn exit_code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::System(_) => 1,
            Self::Input(_) => 2,
            Self::Signal(number) => 128 + number,
        }
    }

    /// A failure to `act` on a file: the user's if the path is at fault, and the system's otherwise.
    pub(super) fn of_file(act: &str, path: &Path, error: &io::Error) -> Self {
        use ErrorKind::*;
        let message = format!("cannot {act} {}: {error}", path.display());
        match error.kind() {
            NotFound | PermissionDenied | AlreadyExists | NotADirectory | IsADirectory
            | ReadOnlyFilesystem | InvalidInput | InvalidFilename => Self::Input(message),
            _ => Self::System(message),
        }
    }
}

/// Refuses the user's input.
pub fn refuse<T>(reason: impl ToString) -> Result<T> {
    Err(Failure::Input(reason.to_string()))
}

/// A failure to write the output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::System(format!("cannot write the output: {error}"))
        }
    }
}

impl From<request::Error> for Failure {
    fn from(error: request::Error) -> Self {
        use request::Error::*;
        match error {
            Input(error) => error.into(),
            Output(error) => error.into(),
            Store(store::Error::Io { action, path, cause, .. }) => {
                Self::of_file(action, &path, &cause)
            }
            Unwritten { .. } | Unchecked(_) => Self::System(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        request::Error::from(error).into()
    }
}

impl From<input::Error> for Failure {
    fn from(error: input::Error) -> Self {
        match &error {
            input::Error::Unreadable { file, cause } => {
                Self::of_file("read", Path::new(file), cause)
            }
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<judge::Error> for Failure {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Input(error) => error.into(),
            judge::Error::Output(error) => error.into(),
            judge::Error::File(error) => error.into(),
            judge::Error::Refused(reason) => Self::Input(reason),
            other => Self::System(other.to_string()),
        }
    }
}

macro_rules! input_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Input(error.to_string())
            }
        }
    )*};
}
input_errors!(camicia::Error, poker::Error, slots::Error);
