//! Joining shards, and pooling runs of different seeds. One run is in memory at a time.

use super::work::{Work, covers};
use super::{Folder, Record, Stored, Task, shard_folders, with_kind};
use crate::engine::findings::Findings;
use crate::engine::progress::Progress;
use crate::engine::study::Study;
use crate::failure::{Result, refuse};
use std::path::{Path, PathBuf};

/// The most gaps that an error or a label names.
const NAMED: usize = 20;

struct Merge<'a, F> {
    sources: Vec<PathBuf>,
    /// The folders that stood for their shards, and may hold a run of their own as well.
    parents: Vec<&'a Path>,
    out: &'a Path,
    /// Whether `out` is one of the folders that were given, and so may hold anything beside its shards.
    is_in_place: bool,
    is_partial: bool,
    show: F,
}

/// Merges the runs in `folders` into `out`. A folder stands for its shards, if it has any.
pub fn merge(
    folders: &[PathBuf],
    out: &Path,
    is_partial: bool,
    show: impl FnOnce(&Findings) -> Result<()>,
) -> Result<()> {
    let (mut sources, mut parents) = (Vec::new(), Vec::new());
    for folder in folders {
        let mut shards = shard_folders(folder)?;
        // A task that died before its first save leaves a folder without a run: a missing shard.
        shards.retain(|shard| shard.join(super::stored::FILE).exists());
        parents.extend((!shards.is_empty()).then_some(folder.as_path()));
        sources.extend(if shards.is_empty() { vec![folder.clone()] } else { shards });
    }
    let Some(first) = sources.first() else { return refuse("expected a folder to merge") };
    let is_in_place = folders.iter().any(|folder| {
        folder.canonicalize().is_ok_and(|folder| out.canonicalize().is_ok_and(|out| out == folder))
    });
    with_kind(
        Stored::expect_in(first)?,
        Merge { sources, parents, out, is_in_place, is_partial, show },
    )
}

impl<F: FnOnce(&Findings) -> Result<()>> Task for Merge<'_, F> {
    fn with<S: Study>(self, first: Stored) -> Result<()> {
        let study = first.study::<S>()?;
        let (mut work, mut total, mut command) =
            (Work::default(), Progress::<S::Tally>::default(), None);
        for source in &self.sources {
            let stored = Stored::expect_in(source)?;
            if !stored.is_of(&study) {
                return Err(stored.fault(format!(
                    "its parameters differ from those of {}:\n  {}\n  {}",
                    self.sources[0].display(),
                    stored.command(),
                    first.command()
                )));
            }
            let record = stored.record(&study)?;
            record
                .work
                .into_iter()
                .try_for_each(|part| work.add(part))
                .map_err(|reason| stored.fault(reason))?;
            total.trials = total
                .trials
                .checked_add(record.progress.trials)
                .ok_or_else(|| stored.fault("the counts overflow"))?;
            study.merge(&mut total.tally, record.progress.tally);
            if let Some(tail) = record.progress.tail {
                study.merge(total.tail.get_or_insert_default(), tail);
            }
            command.get_or_insert(record.command);
        }

        let size = study.block_size();
        let gaps = work.gaps(size);
        if !gaps.is_empty() && !self.is_partial {
            let more = if gaps.len() > NAMED {
                format!("\n  and {} more", gaps.len() - NAMED)
            } else {
                String::new()
            };
            return refuse(format!(
                "the work is not complete; finish it, or give --partial:\n  {}{more}",
                gaps[..gaps.len().min(NAMED)].join("\n  ")
            ));
        }
        // The shards of a hunt each learn on their own, so together they are not the single run.
        let work = work.into_parts(size, !study.is_chained() || study.population().is_some());
        if work.len() > 1 {
            total = Progress { trials: total.trials, tally: total.into_total(&study), tail: None };
        }

        let keeps = |old: Option<Stored>| match old {
            Some(old) if !old.is_of(&study) || !covers(&work, old.work(), size) => {
                Err(old.fault(format!(
                    "it holds work that the merge would lose. It is the run of\n  {}",
                    old.command()
                )))
            }
            _ => Ok(()),
        };
        self.parents.iter().try_for_each(|parent| keeps(Stored::find_in(parent)?))?;
        let is_result = |name: &str| name.ends_with(".csv") || name == "report.html";
        let (folder, old) =
            Folder::claim_beside(self.out, |name| self.is_in_place && !is_result(name))?;
        keeps(old)?;
        let record = Record::<S> { command: command.unwrap_or_default(), work, progress: total };
        folder.save(&study, &record.command, &record.work, &record.progress)?;
        record.present(&study, |findings, commands| {
            folder.publish(findings, commands)?;
            (self.show)(findings)
        })
    }
}
