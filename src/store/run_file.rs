//! `run.json`, which `docs/formats.md` describes.
//!
//! ```text
//! { "format_version": 2, "checksum": CRC-32 of the text of "run" less its white space, "run": { … } }
//! ```

use super::any::{AnyCheckpoint, AnyExperiment, Kind};
use super::checksum::Checksum;
use super::command::Commands;
use super::coverage::Coverage;
use super::effort::Effort;
use super::ledger::Ledger;
use super::portion::{self, Portion, latest};
use super::{Difference, Error, format_1, kinds, sweep};
use crate::engine::{Experiment, Goal};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub(super) const NAME: &str = "run.json";
const FORMAT_VERSION: u32 = 2;
/// Several times the largest that the usual runs write.
const MAX_BYTES: u64 = 1 << 31;
/// The longest value of a parameter that a refusal shows.
const LONGEST_SHOWN: usize = 40;

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<R> {
    format_version: u32,
    checksum: String,
    run: R,
}

/// The field `run`. Only its kind can read the last three.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub kind: String,
    pub unit: String,
    pub command: Vec<String>,
    /// For people only.
    pub labels: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    pub work: Vec<Portion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<Effort>,
    pub parameters: Box<RawValue>,
    /// Of all the trials but those of `tail`.
    pub tally: Box<RawValue>,
    /// Of a last short block.
    pub tail: Option<Box<RawValue>>,
}

/// A `run.json` that is whole, and of a format that this version reads.
pub(crate) struct RunFile {
    path: PathBuf,
    contents: Contents,
    is_of_format_1: bool,
}

impl RunFile {
    /// The run in `folder`, if there is one.
    pub(super) fn find_in(folder: &Path) -> Result<Option<Self>, Error> {
        match Self::read(&folder.join(NAME)) {
            Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(Error::io("read", path))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);

        let version = parse::<Version>(path, &text)?.format_version;
        if version > FORMAT_VERSION {
            return Err(unknown(path, format!("format version {version}")));
        }
        let envelope: Envelope<&RawValue> = parse(path, &text)?;
        let run = envelope.run.get();
        if envelope.checksum != Checksum::of_text(run) {
            return Err(damaged(path, "its checksum does not match"));
        }
        let mut contents = match version {
            0 => return Err(damaged(path, "there is no format version 0")),
            1 => format_1::upgrade(run).map_err(|cause| damaged(path, cause))?,
            _ => parse(path, run)?,
        };

        let work = &mut contents.work;
        if work.is_empty() || Coverage::default().add(work).is_err() {
            return Err(damaged(path, "it names no work, or some twice"));
        } else if version > 1 && work.iter().any(|portion| portion.block_size == 0) {
            return Err(damaged(path, "its blocks are empty"));
        }
        portion::sort(work);
        Ok(Self { path: path.into(), contents, is_of_format_1: version == 1 })
    }

    pub fn kind(&self) -> &str {
        &self.contents.kind
    }

    pub fn parameters(&self) -> &RawValue {
        &self.contents.parameters
    }

    /// What its latest start was asked for.
    pub fn goal(&self) -> Goal {
        latest(&self.contents.work).goal
    }

    /// The refusal to continue, join or replace this run.
    pub(super) fn refusal(&self, difference: Difference) -> Error {
        self.refusal_naming(difference, Vec::new())
    }

    fn refusal_naming(&self, difference: Difference, parameters: Vec<String>) -> Error {
        let Contents { command, work, unit, kind, .. } = &self.contents;
        let portion = latest(work);
        let has_count = portion.seed.is_some() && kind != sweep::KIND;
        let commands = Commands { words: command, unit, has_count };
        let made_by = (!command.is_empty()).then(|| commands.as_given(portion));
        let folder = if self.path.ends_with(NAME) { self.path.parent() } else { None };
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        Error::OtherRun {
            folder: folder.unwrap_or(&self.path).into(),
            difference,
            parameters,
            made_by,
        }
    }

    /// The refusal of it as a run of `experiment`, which names the parameters that differ.
    pub(super) fn refusal_as(&self, experiment: &dyn AnyExperiment) -> Error {
        let differences = || {
            let kind = experiment.kind();
            if self.kind() != kind.name {
                return Some(vec![format!("it is a run of {}", self.kind())]);
            }
            let fields = |text: &RawValue| serde_json::from_str::<Map<_, _>>(text.get()).ok();
            let stored = self.experiment(kind).ok().and_then(|stored| stored.parameters().ok());
            let stored = fields(stored.as_deref().unwrap_or(self.parameters()))?;
            Some(differences(&stored, &fields(&experiment.parameters().ok()?)?))
        };
        self.refusal_naming(Difference::Parameters, differences().unwrap_or_default())
    }

    /// Its experiment, which must be of this `kind`.
    pub(super) fn experiment(&self, kind: Kind) -> Result<Box<dyn AnyExperiment>, Error> {
        if self.kind() != kind.name {
            return Err(self.refusal(Difference::Parameters));
        }
        (kind.read)(self.parameters()).map_err(|cause| damaged(&self.path, cause))
    }

    /// Its experiment, of any built-in kind.
    pub(super) fn built_in_experiment(&self) -> Result<Box<dyn AnyExperiment>, Error> {
        let find = |name: &str| {
            kinds::built_in(name)
                .ok_or_else(|| unknown(&self.path, format!("a run of the kind {name:?}")))
        };
        if self.kind() == sweep::KIND {
            find(&parse::<sweep::OfKind>(&self.path, self.parameters().get())?.kind)?;
        }
        self.experiment(find(self.kind())?)
    }

    pub(super) fn is_of(&self, experiment: &dyn AnyExperiment) -> bool {
        let is_spelt_alike =
            || experiment.parameters().is_ok_and(|own| own.get() == self.parameters().get());
        let means_the_same = || {
            self.experiment(experiment.kind()).is_ok_and(|stored| experiment.is_same_as(&*stored))
        };
        self.kind() == experiment.kind().name && (is_spelt_alike() || means_the_same())
    }

    /// Which trials it holds. Refused unless it is a run of `experiment`.
    pub(super) fn ledger_as(&self, experiment: &dyn AnyExperiment) -> Result<Ledger, Error> {
        if self.is_of(experiment) {
            Ok(self.ledger(experiment))
        } else {
            Err(self.refusal_as(experiment))
        }
    }

    /// Which trials it holds. It must be a run of `experiment`.
    pub(super) fn ledger(&self, experiment: &dyn AnyExperiment) -> Ledger {
        let Contents { command, warnings, work, effort, .. } = &self.contents;
        let mut portions = work.clone();
        if self.is_of_format_1 {
            format_1::fill_in(&mut portions, &self.contents, experiment);
        }
        Ledger {
            command: command.clone(),
            warnings: warnings.clone(),
            portions,
            effort: effort.clone(),
            unmerged: None,
        }
    }

    /// Its tallies, checked and with every listed game replayed. It must be a run of `experiment`, and
    /// `ledger` its own. The checkpoint counts the trials of all its portions.
    pub(super) fn checkpoint(
        &self,
        experiment: &dyn AnyExperiment,
        ledger: &Ledger,
    ) -> Result<AnyCheckpoint, Error> {
        let read = |text: &RawValue| {
            experiment.read_tally(text).map_err(|cause| damaged(&self.path, cause))
        };
        let check = |tally, trials| {
            let implausible = |cause| Error::Implausible { path: self.path.clone(), cause };
            experiment.check(tally, trials).map_err(implausible)
        };
        let trials = ledger.trials();
        let mut whole_blocks = read(&self.contents.tally)?;
        let mut short_block = self.contents.tail.as_deref().map(read).transpose()?;

        // Only today's stream can play a short block again.
        let last = latest(&ledger.portions);
        if let Some(tally) = short_block.take_if(|_| last.stream != experiment.stream()) {
            experiment.merge(&mut whole_blocks, tally);
        }
        let mut in_short_block = 0;
        if let Some(tally) = &short_block {
            in_short_block = last.trials % last.block_size;
            check(tally, in_short_block)?;
        }
        check(&whole_blocks, trials - in_short_block)?;
        Ok(AnyCheckpoint { trials, whole_blocks, short_block })
    }

    /// The refusal to continue trials of a stream that only a later version has.
    pub(super) fn newer_stream(&self, stream: u32) -> Error {
        unknown(&self.path, format!("stream {stream}"))
    }
}

/// Each parameter that `stored` has otherwise than `asked`, in words.
fn differences(stored: &Map<String, Value>, asked: &Map<String, Value>) -> Vec<String> {
    let names = stored.keys().chain(asked.keys().filter(|&name| !stored.contains_key(name)));
    let describe = |name: &String| {
        let [stored, asked] = [stored, asked].map(|fields| match fields.get(name) {
            Some(Value::String(text)) if !text.is_empty() => text.escape_debug().to_string(),
            Some(Value::String(_) | Value::Null) => "none".into(),
            None => "as by default".into(),
            Some(value) => value.to_string(),
        });
        if stored.len().max(asked.len()) > LONGEST_SHOWN {
            format!("other {name}")
        } else {
            format!("{name} {stored}, not {asked}")
        }
    };
    names.filter(|&name| stored.get(name) != asked.get(name)).map(describe).collect()
}

fn parse<'a, T: Deserialize<'a>>(path: &Path, text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| damaged(path, cause))
}

fn damaged(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Damaged { path: path.into(), cause: cause.into() }
}

fn unknown(path: &Path, unknown: String) -> Error {
    Error::Newer { path: path.into(), unknown }
}

/// Writes the text of a `run.json`.
pub(super) fn write(
    experiment: &dyn AnyExperiment,
    ledger: &Ledger,
    checkpoint: &AnyCheckpoint,
    output: &mut dyn Write,
) -> io::Result<()> {
    let no_trials = experiment.empty_tally();
    let labels = experiment.report_of(&no_trials).labels;
    let short_block = checkpoint.short_block.as_ref();
    let run = Contents {
        kind: experiment.kind().name.into(),
        unit: experiment.kind().unit.into(),
        command: ledger.command.clone(),
        labels: labels.into_iter().map(|label| (label.name, label.text)).collect(),
        warnings: ledger.warnings.clone(),
        work: ledger.portions.clone(),
        effort: ledger.effort.clone(),
        parameters: experiment.parameters()?,
        tally: experiment.write_tally(&checkpoint.whole_blocks)?,
        tail: short_block.map(|tally| experiment.write_tally(tally)).transpose()?,
    };

    let mut checksum = BufWriter::new(Checksum::default());
    serde_json::to_writer(&mut checksum as &mut dyn Write, &run)?;
    let checksum = checksum.into_inner()?.digits();
    let envelope = Envelope { format_version: FORMAT_VERSION, checksum, run };
    serde_json::to_writer_pretty(&mut *output, &envelope)?;
    writeln!(output)
}
