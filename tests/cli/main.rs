//! The program, as its users run it.

mod arms;
mod breakdowns;
mod camicia;
#[cfg(unix)]
mod check;
mod documents;
mod games;
mod hunts;
mod input;
mod judges;
mod merging;
mod partial_results;
mod pinned;
mod poker;
mod published;
mod range_files;
mod ranges;
#[cfg(unix)]
mod referee;
mod slots;
#[cfg(unix)]
mod stopping;
mod stored;
#[cfg(unix)]
mod submitting;
mod sweeps;
mod variants;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const TAHUR: &str = env!("CARGO_BIN_EXE_tahur");

/// A run of each kind. No count is a multiple of its block size.
const RUNS: [Example; 9] = [
    Example::counted("camicia-stats", "camicia stats --deck 2,2,1,0,12 --deals", 150_001),
    Example::counted("camicia-search", "camicia search --top 3 --deals", 150_001),
    Example::counted("camicia-loops", "camicia loops --deck 40 --rounds", 2),
    Example::counted("poker-stats", "poker stats --players 4 --rules jutge --deals", 300_001),
    Example::counted(
        "poker-equity",
        "poker equity QQ+,AK:0.5 22-66,AKs random --board 2h --trials",
        300_001,
    ),
    Example::counted("slots-stats", "slots stats --policy all --pulls 60 --season 7 --days", 451),
    Example::exact("camicia-all", "camicia stats --all --deck 2,1,1,0,20"),
    Example::exact("poker-count", "poker count"),
    Example::exact("poker-exact", "poker equity AA,KK:0.3 AKs,QQ --exact"),
];

struct Example {
    /// That of its stored run.
    name: &'static str,
    /// They end with the flag of the count, if there is one.
    words: &'static str,
    count: Option<u64>,
}

impl Example {
    const fn counted(name: &'static str, words: &'static str, count: u64) -> Self {
        Self { name, words, count: Some(count) }
    }

    const fn exact(name: &'static str, words: &'static str) -> Self {
        Self { name, words, count: None }
    }

    /// Its command, with `times` its count.
    fn command(&self, times: u64) -> String {
        let count = self.count.map_or(String::new(), |count| (count * times).to_string());
        format!("{} {count} --seed 7 --quiet", self.words)
    }
}

/// An empty folder to run the program in.
struct Scratch(tempfile::TempDir);

/// What a command did.
struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `words` are quoted as for a shell.
    fn command(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(TAHUR);
        command.args(shlex::split(words).unwrap()).current_dir(self.0.path());
        command
    }

    fn feed(&self, words: &str, input: impl Into<Vec<u8>>) -> Ran {
        Ran::of(self.command(words), input)
    }

    fn run(&self, words: &str) -> Ran {
        self.feed(words, "")
    }

    /// Runs a line of the shell, in which `tahur` is the program.
    fn shell(&self, line: &str) -> Ran {
        let folder = Path::new(TAHUR).parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-ec", line]).current_dir(self.0.path()).env("PATH", path);
        Ran::of(shell, "")
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The field `run` of a folder's `run.json`.
    fn stored(&self, folder: &str) -> serde_json::Value {
        let text = self.read(&format!("{folder}/run.json"));
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["run"].take()
    }

    /// The CSV files of a folder, by name.
    fn tables(&self, folder: impl AsRef<Path>) -> BTreeMap<String, String> {
        let mut tables = BTreeMap::new();
        for entry in fs::read_dir(self.0.path().join(folder)).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            if name.ends_with(".csv") {
                tables.insert(name, fs::read_to_string(entry.path()).unwrap());
            }
        }
        assert!(tables.contains_key("summary.csv"));
        tables
    }

    /// Copies a stored run into the folder `to`.
    fn copy_run(&self, from: impl AsRef<Path>, to: &str) {
        fs::create_dir_all(self.path(to)).unwrap();
        fs::copy(self.0.path().join(from).join("run.json"), self.path(to).join("run.json"))
            .unwrap();
    }
}

impl Ran {
    fn of(mut command: std::process::Command, input: impl Into<Vec<u8>>) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        // A command may end without reading it all, so the write may fail.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) -> String {
        assert!(
            self.code == Some(code) && self.stderr.contains(cause),
            "expected {code} and {cause:?}, but got {:?} and {}",
            self.code,
            self.stderr
        );
        self.stdout
    }
}

/// A value of a `summary.csv`.
#[track_caller]
fn metric(summary: &str, subject: &str, metric: &str) -> f64 {
    let row = summary.lines().find_map(|line| line.strip_prefix(&format!("{subject},{metric},")));
    row.unwrap().split(',').next().unwrap().parse().unwrap()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
