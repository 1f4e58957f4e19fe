//! The command of the program that gives a stored portion again.

use super::portion::{Counting, Portion};
use crate::engine::{Goal, Shard};

/// The command that gives exactly the trials of `portion`, and so the same files. `words` are the
/// arguments that give the parameters.
pub(super) fn to_reproduce(words: &[String], portion: &Portion, counting: Counting) -> String {
    let is_one_sample = portion.shard == Shard::WHOLE && portion.trials > 0;
    let mut options = match portion.goal {
        // A precision may be met later in a continued run than in a fresh one; a count never is.
        Goal::Precision(_) if portion.finished => count_option(counting.unit, portion.trials),
        Goal::Open if is_one_sample => count_option(counting.unit, portion.trials),
        Goal::Trials(count) if Some(count) == counting.population => Vec::new(),
        goal => goal_option(counting.unit, goal),
    };
    let is_cut_short = if portion.goal == Goal::Open { !is_one_sample } else { !portion.finished };
    if is_cut_short {
        options.extend(["--first".into(), portion.trials.to_string()]);
    }
    line(words, options, portion)
}

/// The command that `portion` was started with, less its time.
pub(super) fn as_given(words: &[String], portion: &Portion, unit: &str) -> String {
    let has_count = portion.seed.is_some() && words[0] != "sweep";
    let options = if has_count { goal_option(unit, portion.goal) } else { Vec::new() };
    line(words, options, portion)
}

fn count_option(unit: &str, count: u64) -> Vec<String> {
    vec![format!("--{unit}"), count.to_string()]
}

fn goal_option(unit: &str, goal: Goal) -> Vec<String> {
    match goal {
        Goal::Trials(count) => count_option(unit, count),
        Goal::Precision(precision) => vec!["--precision".into(), precision.to_string()],
        Goal::Open => Vec::new(),
    }
}

fn line(words: &[String], mut options: Vec<String>, portion: &Portion) -> String {
    if let Some(seed) = portion.seed {
        options.extend(["--seed".into(), seed.to_string()]);
    }
    if portion.shard != Shard::WHOLE {
        let Shard { index, count } = portion.shard;
        options.extend(["--shard".into(), format!("{index}/{count}")]);
    }
    let words = with_options(words, &options);
    let words = ["tahur"].into_iter().chain(words.iter().map(String::as_str));
    shlex::try_join(words).unwrap_or_default()
}

/// The words of a run command with more `options`, which go before a `--` that ends its own. The
/// first `--` of a sweep only opens the run command.
pub fn with_options(words: &[String], options: &[String]) -> Vec<String> {
    let is_sweep = words.first().is_some_and(|word| word == "sweep");
    let mut ends = (0..words.len()).filter(|&place| words[place] == "--");
    let (own, rest) = words.split_at(ends.nth(usize::from(is_sweep)).unwrap_or(words.len()));
    [own, options, rest].concat()
}
