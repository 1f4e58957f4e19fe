//! What can be wrong with a table of machines, a policy or a setting.

/// Input that does not describe a game of slots.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A prize or a probability is impossible.
    #[error("{0}")]
    Table(String),
    /// The policy is unknown, or cannot play in this setting.
    #[error("{0}")]
    Policy(String),
    /// There are too few or too many of something.
    #[error("{0}")]
    Size(String),
}

/// Refuses a `count` of `things` that is not from `least` to `most`.
pub(super) fn check_size(things: &str, count: u64, least: u64, most: u64) -> Result<(), Error> {
    if (least..=most).contains(&count) {
        Ok(())
    } else {
        Err(Error::Size(format!("expected {least} to {most} {things}, not {count}")))
    }
}
