//! The user's options for `sbatch`: which are refused, and which the merge job gets too.

use tahur::internal::failure::{Result, refuse};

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

pub struct SbatchOptions {
    pub for_array: Vec<String>,
    pub for_merge: Vec<String>,
}

impl SbatchOptions {
    pub fn read(words: &[String]) -> Result<Self> {
        let mut for_merge = Vec::new();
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
            }
        }
        Ok(Self { for_array: words.to_vec(), for_merge })
    }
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
