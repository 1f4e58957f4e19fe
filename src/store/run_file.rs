//! `run.json`, which `docs/formats.md` describes.
//!
//! ```text
//! { "format_version": 1, "checksum": CRC-32 of the text of "run" less its white space, "run": { … } }
//! ```

use super::coverage::Coverage;
use super::ledger::Ledger;
use super::portion::{Portion, total_trials};
use super::{Difference, Error, Storable, command};
use crate::engine::experiment::block_size_of;
use crate::engine::progress::Checkpoint;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub(super) const NAME: &str = "run.json";
const FORMAT_VERSION: u32 = 1;
/// The way from a seed to its trials, block sizes included. Every stored run has this one, so it
/// must not be raised: a new way to draw is a new parameter of its experiment.
const STREAM_VERSION: u32 = 1;
/// Several times the largest that the usual runs write.
const MAX_BYTES: u64 = 1 << 31;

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

/// The fields of `run` that are the same for every kind, and small.
#[derive(Serialize, Deserialize)]
struct Head {
    kind: String,
    stream_version: u32,
    /// What a trial is called, which is also the flag for their number.
    unit: String,
    command: Vec<String>,
    /// For people only.
    labels: BTreeMap<String, String>,
    work: Vec<Portion>,
}

/// The fields of `run` that only its kind can read.
#[derive(Deserialize)]
struct Body {
    parameters: Box<RawValue>,
    #[serde(rename = "tally")]
    whole_blocks: Box<RawValue>,
    #[serde(rename = "tail")]
    short_block: Option<Box<RawValue>>,
}

/// A `run.json` that is whole, and of a format that this version reads.
pub(super) struct RunFile {
    folder: PathBuf,
    head: Head,
    body: Body,
}

impl RunFile {
    /// The run in `folder`, if there is one.
    pub fn find_in(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(NAME);
        let file = match std::fs::File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(Error::io("read", &path))?,
        };
        let mut bytes = Vec::new();
        file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(Error::io("read", &path))?;
        Self::from_bytes(folder, &bytes).map(Some)
    }

    pub fn from_bytes(folder: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match parse::<Version>(folder, &text)?.format_version {
            FORMAT_VERSION => {}
            0 => return Err(damaged(folder, "there is no format version 0")),
            newer => return Err(unknown(folder, format!("format version {newer}"))),
        }
        let envelope: Envelope = parse(folder, &text)?;
        let run = envelope.run.get();
        let mut checksum = Checksum::default();
        checksum.add(run.as_bytes());
        if envelope.checksum != checksum.digits() {
            return Err(damaged(folder, "its checksum does not match"));
        }
        let mut head: Head = parse(folder, run)?;
        if head.stream_version != STREAM_VERSION {
            return Err(unknown(folder, format!("stream version {}", head.stream_version)));
        }
        if head.work.is_empty() || Coverage::default().add(&head.work).is_err() {
            return Err(damaged(folder, "it names no work, or some twice"));
        }
        head.work.sort_by_key(|portion| (portion.seed, portion.shard));
        Ok(Self { folder: folder.into(), head, body: parse(folder, run)? })
    }

    pub fn kind(&self) -> &str {
        &self.head.kind
    }

    pub fn portions(&self) -> &[Portion] {
        &self.head.work
    }

    pub fn ledger(&self) -> Ledger {
        Ledger { command: self.head.command.clone(), portions: self.head.work.clone() }
    }

    /// The refusal to continue, join or replace this run.
    pub fn refusal(&self, difference: Difference) -> Error {
        let Head { command, work, unit, .. } = &self.head;
        let made_by = (!command.is_empty()).then(|| command::as_given(command, &work[0], unit));
        Error::OtherRun { folder: self.folder.clone(), difference, made_by }
    }

    pub fn unknown_kind(&self, kind: &str) -> Error {
        unknown(&self.folder, format!("a run of the kind {kind:?}"))
    }

    /// Its parameters, or as many of them as `T` has.
    pub fn parameters<T: DeserializeOwned>(&self) -> Result<T, Error> {
        parse(&self.folder, self.body.parameters.get())
    }

    /// Refuses it unless it is a run of `experiment`.
    pub fn expect<E: Storable>(&self, experiment: &E) -> Result<(), Error> {
        let is_the_same_text = || {
            serde_json::to_string(experiment).is_ok_and(|text| text == self.body.parameters.get())
        };
        let means_the_same = || {
            self.parameters::<E>().is_ok_and(|stored| {
                let texts = [&stored, experiment].map(|one| serde_json::to_string(one).ok());
                texts[0] == texts[1] || experiment.is_equivalent(&stored)
            })
        };
        if self.kind() == E::KIND && (is_the_same_text() || means_the_same()) {
            Ok(())
        } else {
            Err(self.refusal(Difference::Parameters))
        }
    }

    /// Its tallies, checked and with every listed game replayed. It must be a run of `experiment`.
    pub fn checkpoint<E: Storable>(&self, experiment: &E) -> Result<Checkpoint<E::Tally>, Error> {
        let read = |text: &RawValue, trials| {
            let tally = parse(&self.folder, text.get())?;
            match experiment.check(&tally, trials) {
                Ok(()) => Ok(tally),
                Err(cause) => Err(Error::Implausible { path: self.folder.join(NAME), cause }),
            }
        };
        let trials = total_trials(self.portions());
        let short_block = self.body.short_block.as_deref();
        let in_short_block = short_block.map_or(0, |_| trials % block_size_of(experiment));
        Ok(Checkpoint {
            trials,
            whole_blocks: read(&self.body.whole_blocks, trials - in_short_block)?,
            short_block: short_block.map(|text| read(text, in_short_block)).transpose()?,
        })
    }
}

fn parse<'a, T: Deserialize<'a>>(folder: &Path, text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| damaged(folder, cause))
}

fn damaged(folder: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Damaged { path: folder.join(NAME), cause: cause.into() }
}

fn unknown(folder: &Path, unknown: String) -> Error {
    Error::Newer { path: folder.join(NAME), unknown }
}

/// Writes the text of a `run.json`. A tally can be large, so it is serialised twice, for the
/// checksum and for the file, and never held as text.
pub(super) fn write<E: Storable>(
    experiment: &E,
    ledger: &Ledger,
    checkpoint: &Checkpoint<E::Tally>,
    output: &mut dyn Write,
) -> io::Result<()> {
    let labels = experiment.report(&E::Tally::default()).labels;
    let head = serde_json::to_string_pretty(&Head {
        kind: E::KIND.into(),
        stream_version: STREAM_VERSION,
        unit: E::UNIT.into(),
        command: ledger.command.clone(),
        labels: labels.into_iter().map(|label| (label.name, label.text)).collect(),
        work: ledger.portions.clone(),
    })?;
    let write_run = |output: &mut dyn Write| {
        write!(output, "{},\n  \"parameters\": ", head.trim_end_matches(['}', '\n']))?;
        serde_json::to_writer(&mut *output, experiment)?;
        write!(output, ",\n  \"tally\": ")?;
        serde_json::to_writer(&mut *output, &checkpoint.whole_blocks)?;
        write!(output, ",\n  \"tail\": ")?;
        serde_json::to_writer(&mut *output, &checkpoint.short_block)?;
        write!(output, "\n}}")
    };
    let mut checksum = BufWriter::new(Checksum::default());
    write_run(&mut checksum)?;
    let checksum = checksum.into_inner().map_err(io::Error::from)?.digits();
    write!(
        output,
        "{{\n\"format_version\": {FORMAT_VERSION},\n\"checksum\": \"{checksum}\",\n\"run\": "
    )?;
    write_run(output)?;
    writeln!(output, "\n}}")
}

/// The CRC-32 of a text less its white space, which an editor or a transfer may change.
#[derive(Default)]
struct Checksum(crc32fast::Hasher);

impl Checksum {
    fn add(&mut self, text: &[u8]) {
        for word in text.split(u8::is_ascii_whitespace) {
            self.0.update(word);
        }
    }

    fn digits(self) -> String {
        format!("{:08x}", self.0.finalize())
    }
}

impl Write for Checksum {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.add(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
