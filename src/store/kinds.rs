//! The built-in kinds of run, and what can be done with a stored one before its kind is known.

use super::run_file::RunFile;
use super::{Error, Merge, Results, Storable, Sweep, folder, sweep};
use crate::report::Report;
use crate::{camicia, poker, slots};
use std::path::Path;

/// Makes each experiment [`Storable`] under the name of its command, and findable by that name.
macro_rules! kinds {
    ($($experiment:ty: $kind:literal in $unit:literal $({ $($more:item)* })?,)*) => {
        $(impl Storable for $experiment {
            const KIND: &'static str = $kind;
            const UNIT: &'static str = $unit;
            $($($more)*)?
        })*

        fn with_kind(file: RunFile, task: impl Task) -> Result<(), Error> {
            if file.kind() == sweep::cases::KIND {
                let Swept { kind } = file.parameters()?;
                return match &kind[..] {
                    $($kind => task.with::<Sweep<$experiment>>(file),)*
                    other => Err(file.unknown_kind(other)),
                };
            }
            match file.kind() {
                $($kind => task.with::<$experiment>(file),)*
                other => Err(file.unknown_kind(other)),
            }
        }
    };
}

kinds! {
    camicia::Stats: "camicia stats" in "deals",
    camicia::Search: "camicia search" in "deals",
    camicia::Loops: "camicia loops" in "rounds",
    poker::Count: "poker count" in "hands",
    poker::Stats: "poker stats" in "deals",
    poker::Equity: "poker equity" in "trials" {
        /// A trial of an enumeration stands for many deals, such as all those on one board.
        fn unit(&self) -> &'static str {
            if self.is_exact() { "sets of deals" } else { Self::UNIT }
        }

        /// Another spelling of the same ranges is the same experiment.
        fn is_equivalent(&self, other: &Self) -> bool {
            self.has_the_trials_of(other)
        }
    },
    slots::Stats: "slots stats" in "days",
}

/// What the parameters of a sweep say of its cases.
#[derive(serde::Deserialize)]
struct Swept {
    kind: String,
}

/// Something to do with a stored run, once its kind is known.
trait Task {
    fn with<E: Storable>(self, file: RunFile) -> Result<(), Error>;
}

/// Merges runs of any built-in kind into `out`, and calls `show` with the report.
pub fn merge_any(merge: &Merge, out: &Path, show: &mut dyn FnMut(&Report)) -> Result<(), Error> {
    struct Merging<'a> {
        merge: &'a Merge,
        out: &'a Path,
        show: &'a mut dyn FnMut(&Report),
    }

    impl Task for Merging<'_> {
        fn with<E: Storable>(self, first: RunFile) -> Result<(), Error> {
            let experiment: E = first.parameters()?;
            drop(first);
            (self.show)(&self.merge.write(&experiment, self.out)?.report());
            Ok(())
        }
    }

    with_kind(folder::run_in(&merge.sources()?.runs[0])?, Merging { merge, out, show })
}

/// Calls `show` with the report of the run in `folder`, of any built-in kind, and with how writing
/// its files again went.
pub fn report_any(
    folder: &Path,
    show: &mut dyn FnMut(&Report, Result<(), Error>),
) -> Result<(), Error> {
    struct Reporting<'a> {
        folder: &'a Path,
        show: &'a mut dyn FnMut(&Report, Result<(), Error>),
        /// Taken before the run is read, so that no later result can be published in between.
        held: Result<folder::Folder, Error>,
    }

    impl Task for Reporting<'_> {
        fn with<E: Storable>(self, file: RunFile) -> Result<(), Error> {
            let experiment: E = file.parameters()?;
            let results = Results::of_file(&experiment, file)?;
            let report = results.report();
            let published = match self.held {
                Ok(held) => held.publish(&report),
                Err(in_use @ Error::InUse(_)) => {
                    folder::write_first_page(self.folder, &report).and(Err(in_use))
                }
                Err(other) => Err(other),
            };
            (self.show)(&report, published);
            Ok(())
        }
    }

    // A folder without a run must not be left with a lock file.
    folder::run_in(folder)?;
    let held = folder::Folder::lock(folder);
    with_kind(folder::run_in(folder)?, Reporting { folder, show, held })
}

/// The experiment of the run in `folder`, or of its shards, if there is a sound one of this kind.
pub fn experiment_in<E: Storable>(folder: &Path) -> Option<E> {
    let of_shard = || folder::run_in(folder::shards_in(folder).ok()?.first()?).ok();
    let file = RunFile::find_in(folder).ok()?.or_else(of_shard)?;
    if file.kind() == E::KIND { file.parameters().ok() } else { None }
}

/// Whether `bytes` are a whole `run.json`.
pub fn is_run_file(bytes: &[u8]) -> bool {
    RunFile::from_bytes(Path::new(""), bytes).is_ok()
}
