//! `run.json`, which `docs/formats.md` describes.
//!
//! ```text
//! { "format_version": 1, "checksum": CRC-32 of the text of "run" less its white space, "run": { … } }
//! ```

use super::work::{self, Part};
use crate::engine::findings::{Findings, thousands};
use crate::engine::progress::{Goal, Progress, Shard};
use crate::engine::study::Study;
use crate::failure::{Failure, Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

pub(super) const FILE: &str = "run.json";
const FORMAT_VERSION: u32 = 1;
/// Several times the largest that any run writes.
const MAX_BYTES: u64 = 1 << 29;

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    checksum: String,
    #[serde(borrow)]
    run: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
struct Body {
    kind: String,
    stream_version: u32,
    /// What a trial is called, which is also the flag for their number.
    unit: String,
    /// The arguments that give the parameters.
    command: Vec<String>,
    /// For people only.
    labels: BTreeMap<String, String>,
    parameters: Box<RawValue>,
    work: Vec<Part>,
    tally: Box<RawValue>,
    tail: Option<Box<RawValue>>,
}

fn checksum(text: &str) -> String {
    let mut hasher = crc32fast::Hasher::new();
    text.split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
    format!("{:08x}", hasher.finalize())
}

/// A `run.json` that is whole, and of a format that this version reads.
pub struct Stored {
    path: PathBuf,
    body: Body,
}

impl Stored {
    /// The run in `folder`, if there is one.
    pub fn find_in(folder: &Path) -> Result<Option<Self>> {
        let (path, mut bytes) = (folder.join(FILE), Vec::new());
        match std::fs::File::open(&path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        {
            Ok(_) => Self::from_bytes(path, &bytes).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Failure::of_file("read", &path, &error)),
        }
    }

    pub fn expect_in(folder: &Path) -> Result<Self> {
        let hint = || {
            if super::shard_folders(folder).is_ok_and(|shards| !shards.is_empty()) {
                "; join its shards with tahur merge"
            } else {
                ""
            }
        };
        Self::find_in(folder)?
            .map_or_else(|| refuse(format!("{} holds no {FILE}{}", folder.display(), hint())), Ok)
    }

    pub fn from_bytes(path: PathBuf, bytes: &[u8]) -> Result<Self> {
        let damaged =
            |cause: &dyn Display| Failure::Input(format!("{} is damaged: {cause}", path.display()));
        let text = encoding_rs::UTF_8.decode(bytes).0;
        match serde_json::from_str::<Version>(&text)
            .map_err(|error| damaged(&error))?
            .format_version
        {
            FORMAT_VERSION => {}
            0 => return Err(damaged(&"there is no format version 0")),
            newer => {
                return refuse(format!(
                    "{} has format version {newer}, which is newer than this tahur's {FORMAT_VERSION}; upgrade",
                    path.display()
                ));
            }
        }
        let envelope: Envelope = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if envelope.checksum != checksum(envelope.run.get()) {
            return Err(damaged(&"its checksum does not match"));
        }
        let body: Body =
            serde_json::from_str(envelope.run.get()).map_err(|error| damaged(&error))?;
        if body.work.is_empty()
            || body.work.iter().any(|part| Shard::new(part.shard.index, part.shard.count).is_none())
        {
            return Err(damaged(&"it names no work, or a shard that cannot exist"));
        }
        Ok(Self { path, body })
    }

    pub fn kind(&self) -> &str {
        &self.body.kind
    }

    pub fn work(&self) -> &[Part] {
        &self.body.work
    }

    /// The command of its first part, for an error message.
    pub fn command(&self) -> String {
        let part = &self.body.work[0];
        let goal = if part.goal == Goal::Open { part.reached() } else { part.goal };
        command_line(&self.body.command, &self.body.unit, part, goal)
    }

    pub fn fault(&self, reason: impl Display) -> Failure {
        Failure::Input(format!("{}: {reason}", self.path.display()))
    }

    fn parse<T: serde::de::DeserializeOwned>(&self, raw: &RawValue) -> Result<T> {
        serde_json::from_str(raw.get())
            .map_err(|error| self.fault(format!("it is damaged: {error}")))
    }

    pub(super) fn study<S: Study>(&self) -> Result<S> {
        S::from_parameters(self.parse(&self.body.parameters)?).map_err(|reason| self.fault(reason))
    }

    /// Whether it is a run of `study`.
    pub fn is_of<S: Study>(&self, study: &S) -> bool {
        self.kind() == S::KIND
            && self
                .parse::<S::Parameters>(&self.body.parameters)
                .is_ok_and(|parameters| parameters == study.parameters())
    }

    /// Its tallies, checked and with every listed game replayed. It must be a run of `study`.
    pub fn record<S: Study>(&self, study: &S) -> Result<Record<S>> {
        let Body { stream_version, command, work, tally, tail, .. } = &self.body;
        if *stream_version != S::STREAM_VERSION {
            return Err(self.fault(format!(
                "its stream version, {stream_version}, is unknown to this version of tahur; upgrade"
            )));
        }
        let trials = work.iter().fold(0, |total: u64, part| total.saturating_add(part.trials));
        let progress = Progress {
            trials,
            tally: self.parse(tally)?,
            tail: tail.as_deref().map(|tail| self.parse(tail)).transpose()?,
        };
        let in_tail = if progress.tail.is_some() { trials % study.block_size() } else { 0 };
        let checks = [(&progress.tally, trials - in_tail)]
            .into_iter()
            .chain(progress.tail.iter().map(|tail| (tail, in_tail)));
        checks
            .into_iter()
            .try_for_each(|(tally, trials)| study.verify(tally, trials))
            .map_err(|reason| self.fault(format!("it cannot be believed: {reason}")))?;
        Ok(Record { command: command.clone(), work: work.clone(), progress })
    }
}

/// The whole command for a part, with `goal` as its count.
fn command_line(command: &[String], count_flag: &str, part: &Part, goal: Goal) -> String {
    let mut words: Vec<_> = ["tahur".into()].into_iter().chain(command.iter().cloned()).collect();
    match goal {
        Goal::Trials(count) if part.seed.is_some() => {
            words.extend([format!("--{count_flag}"), count.to_string()])
        }
        Goal::Precision(precision) => words.extend(["--precision".into(), precision.to_string()]),
        _ => {}
    }
    words.extend(part.seed.into_iter().flat_map(|seed| ["--seed".into(), seed.to_string()]));
    if part.shard != Shard::WHOLE {
        words.extend(["--shard".into(), format!("{}/{}", part.shard.index, part.shard.count)]);
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// A run of a known kind.
pub struct Record<S: Study> {
    pub command: Vec<String>,
    pub work: Vec<Part>,
    pub progress: Progress<S::Tally>,
}

impl<S: Study> Record<S> {
    /// The text of `run.json` for some `work` and its `progress`.
    pub(super) fn text(
        study: &S,
        command: &[String],
        work: &[Part],
        progress: &Progress<S::Tally>,
    ) -> serde_json::Result<String> {
        let empty = S::Tally::default();
        let labels = study.findings(&empty).labels.into_iter();
        let body = Body {
            kind: S::KIND.into(),
            stream_version: S::STREAM_VERSION,
            unit: S::UNIT.into(),
            command: command.to_vec(),
            labels: labels.map(|(name, text)| (name.into(), text)).collect(),
            parameters: to_raw_value(&study.parameters())?,
            work: work.to_vec(),
            tally: to_raw_value(&progress.tally)?,
            tail: progress.tail.as_ref().map(to_raw_value).transpose()?,
        };
        let run = serde_json::to_string_pretty(&body)?;
        Ok(format!(
            "{{\n\"format_version\": {FORMAT_VERSION},\n\"checksum\": \"{}\",\n\"run\": {run}\n}}\n",
            checksum(&run)
        ))
    }

    /// Calls `show` with the findings, and the commands that reproduce them.
    pub fn present<T>(
        self,
        study: &S,
        show: impl FnOnce(&Findings, &[String]) -> Result<T>,
    ) -> Result<T> {
        let (trials, tally) = (self.progress.trials, self.progress.into_total(study));
        let mut findings = study.findings(&tally);
        let is_counted =
            findings.summary.iter().any(|row| row.subject == "all" && row.metric == S::UNIT);
        findings.labels.extend(work::labels(&self.work, study.population(), study.block_size()));
        if !is_counted && study.population().is_none() {
            findings.labels.push((S::UNIT, thousands(trials)));
        }
        let commands =
            self.work.iter().map(|part| command_line(&self.command, S::UNIT, part, part.reached()));
        show(&findings, &Vec::from_iter(commands))
    }
}
