//! What a judge makes of a program.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::RuntimeError => "runtime_error",
        }
    }

    pub fn in_words(self) -> String {
        self.name().replace('_', " ")
    }

    pub(super) fn because(self, cause: impl Into<String>) -> Foul {
        Foul { verdict: self, cause: cause.into() }
    }
}

/// Why a program is not accepted.
#[derive(Clone, Debug)]
pub struct Foul {
    pub verdict: Verdict,
    pub cause: String,
}
