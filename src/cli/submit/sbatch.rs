//! The user's options for `sbatch`: which are refused, and which the merge job gets too.

use crate::cli::failure::{Result, refuse};

/// An option of `sbatch`: its long name, and its letter if it has one.
type Name = (&'static str, Option<char>);

const REFUSED: [(Name, &str); 4] = [
    (("array", Some('a')), "submit makes the array; give --shards, and --at-once to throttle it"),
    (("quiet", Some('Q')), "it hides the number of the array, which the merge job waits for"),
    (("wrap", None), "it would run in place of the shards"),
    (("test-only", None), "it submits no array to wait for; give --dry-run"),
];

/// Where and for whom a job runs. All others size or time the array, and would waste an allocation
/// on the merge.
const SHARED: [Name; 12] = [
    ("account", Some('A')),
    ("clusters", Some('M')),
    ("comment", None),
    ("constraint", Some('C')),
    ("export", None),
    ("mail-type", None),
    ("mail-user", None),
    ("mem-per-cpu", None),
    ("partition", Some('p')),
    ("qos", Some('q')),
    ("reservation", None),
    ("wckey", None),
];

const TIME: Name = ("time", Some('t'));
/// The most that the merge job asks for. A thousand shards merge in seconds.
const MERGE_MINUTES: u64 = 30;

pub struct SbatchOptions {
    pub for_array: Vec<String>,
    pub for_merge: Vec<String>,
}

impl SbatchOptions {
    pub fn read(words: &[String]) -> Result<Self> {
        let mut for_merge = Vec::new();
        // Without a time, both jobs get the partition's own, which it is sure to allow.
        let mut merge_time = None;
        // An option is a word with a hyphen, and the value that may follow it.
        for option in words.chunk_by(|_, next| !next.starts_with('-')) {
            let word = &option[0];
            if !word.starts_with('-') {
                return refuse(format!(
                    "--sbatch {word:?} is no option of sbatch, such as --time=10"
                ));
            }
            if let Some((_, reason)) = REFUSED.iter().find(|&&(name, _)| spells(word, name)) {
                return refuse(format!("--sbatch {word} would break the run: {reason}"));
            }
            if SHARED.iter().any(|&name| spells(word, name)) {
                for_merge.extend_from_slice(option);
            } else if spells(word, TIME) {
                let minutes = minutes(value_of(option)).filter(|&minutes| minutes > 0);
                merge_time = Some(minutes.unwrap_or(MERGE_MINUTES).min(MERGE_MINUTES));
            }
        }
        for_merge.extend(merge_time.map(|minutes| format!("--time={minutes}")));
        Ok(Self { for_array: words.to_vec(), for_merge })
    }
}

/// The value in `--time=10`, `-t10`, or either with its value as a second word.
fn value_of(option: &[String]) -> &str {
    match option {
        [_, value, ..] => value,
        [long] if long.starts_with("--") => long.split_once('=').map_or("", |(_, value)| value),
        [short] => &short[2..],
        [] => "",
    }
}

/// A time of Slurm's, rounded up as it does. `None` for one such as `UNLIMITED`.
fn minutes(time: &str) -> Option<u64> {
    let numbers = |text: &str| text.split(':').map(|number| number.parse().ok()).collect();
    let (days, clock) = time.trim().split_once('-').unzip();
    let clock: Option<Vec<u32>> = numbers(clock.unwrap_or(time.trim()));
    let [hours, minutes, seconds] = match (days, &clock?[..]) {
        (None, &[minutes]) => [0, minutes, 0],
        (None, &[minutes, seconds]) => [0, minutes, seconds],
        (Some(_), &[hours]) => [hours, 0, 0],
        (Some(_), &[hours, minutes]) => [hours, minutes, 0],
        (_, &[hours, minutes, seconds]) => [hours, minutes, seconds],
        _ => return None,
    }
    .map(u64::from);
    let days = u64::from(days.map_or(Ok(0), str::parse::<u32>).ok()?);
    Some((days * 24 + hours) * 60 + minutes + seconds.div_ceil(60))
}

/// Whether `word` is the option `name`. `sbatch` takes any start of a long name that no other has.
fn spells(word: &str, (long, letter): Name) -> bool {
    const WHOLE_NAMES_THAT_START_OTHERS: [&str; 1] = ["mem"];

    match word.strip_prefix("--") {
        Some(rest) => {
            let given = rest.split(['=', ' ']).next().unwrap_or_default();
            !given.is_empty()
                && long.starts_with(given)
                && !WHOLE_NAMES_THAT_START_OTHERS.contains(&given)
        }
        None => letter.is_some_and(|letter| word[1..].starts_with(letter)),
    }
}
