//! The command of the program that gives stored trials again.

use super::portion::{Portion, other_versions, total_trials};
use crate::engine::{Goal, Shard};

/// What the commands of a run have in common.
pub(super) struct Commands<'a> {
    /// The arguments that give the parameters.
    pub words: &'a [String],
    /// The option for the count.
    pub unit: &'a str,
    /// Whether a command gives its count. That of an enumeration or a sweep does not.
    pub has_count: bool,
}

impl Commands<'_> {
    /// The stream and the command of each portion of a shard. Run in that order into one folder,
    /// they give exactly its trials.
    pub fn to_reproduce(&self, shard: &[Portion]) -> Vec<(u32, String)> {
        let mut commands = Vec::new();
        for (nth, portion) in shard.iter().enumerate() {
            if portion.trials == 0 && nth + 1 < shard.len() {
                continue;
            }
            let so_far = Portion { trials: total_trials(&shard[..=nth]), ..portion.clone() };
            let mut command = self.line(self.options_to_reproduce(&so_far), portion);
            if let Some(versions) = other_versions([portion]) {
                command += &format!("   # with {versions}");
            }
            commands.push((portion.stream, command));
        }
        commands
    }

    /// The command that a run was started with, less its time.
    pub fn as_given(&self, portion: &Portion) -> String {
        self.line(self.goal_option(portion.goal), portion)
    }

    fn options_to_reproduce(&self, portion: &Portion) -> Vec<String> {
        let is_one_sample = portion.shard == Shard::WHOLE && portion.trials > 0;
        let mut options = match portion.goal {
            // A precision may be met later in a continued run than in a fresh one; a count never is.
            Goal::Precision(_) if portion.finished => self.count_option(portion.trials),
            Goal::Open if is_one_sample => self.count_option(portion.trials),
            goal => self.goal_option(goal),
        };
        let is_cut_short =
            if portion.goal == Goal::Open { !is_one_sample } else { !portion.finished };
        if is_cut_short {
            options.extend(["--first".into(), portion.trials.to_string()]);
        }
        options
    }

    fn count_option(&self, count: u64) -> Vec<String> {
        if self.has_count { vec![format!("--{}", self.unit), count.to_string()] } else { vec![] }
    }

    fn goal_option(&self, goal: Goal) -> Vec<String> {
        match goal {
            Goal::Trials(count) => self.count_option(count),
            Goal::Precision(precision) => vec!["--precision".into(), precision.to_string()],
            Goal::Open => Vec::new(),
        }
    }

    fn line(&self, mut options: Vec<String>, portion: &Portion) -> String {
        if let Some(seed) = portion.seed {
            options.extend(["--seed".into(), seed.to_string()]);
        }
        if portion.shard != Shard::WHOLE {
            let Shard { index, count } = portion.shard;
            options.extend(["--shard".into(), format!("{index}/{count}")]);
        }
        let words = [portion.command.as_deref().unwrap_or(self.words), &options].concat();
        format!("tahur {}", quoted(&words))
    }
}

/// Arguments as one line, for the shell of this system.
pub(super) fn quoted(words: &[String]) -> String {
    let quote = if cfg!(windows) { quoted_for_powershell } else { quoted_for_posix };
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}

fn quoted_for_posix(word: &str) -> String {
    shlex::try_quote(word).map(String::from).unwrap_or_default()
}

/// In double quotes where the Command Prompt reads them as PowerShell does.
fn quoted_for_powershell(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "-_+/.\\".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if word.contains(['$', '`', '"', '“', '”', '„']) || word.ends_with('\\') {
        let mut quoted = String::from('\'');
        for symbol in word.chars() {
            let times = if "'‘’‚‛".contains(symbol) { 2 } else { 1 };
            quoted.extend(std::iter::repeat_n(symbol, times));
        }
        quoted + "'"
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_text_on_windows() {
        let words = ["--deals", "QQ+,AK", "AA:$ds", "it's $5", ""].map(quoted_for_powershell);
        assert_eq!(words, ["--deals", "\"QQ+,AK\"", "'AA:$ds'", "'it''s $5'", "\"\""]);
    }
}
