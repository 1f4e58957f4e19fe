//! Runs on disk: their format, their folders, and how they continue and merge.

mod folder;
mod merge;
mod stored;
mod work;

pub use folder::{Folder, shard_folders};
pub use merge::merge;
pub use stored::{Record, Stored};
pub use work::Part;

use crate::engine::findings::Findings;
use crate::engine::study::Study;
use crate::failure::Result;
use crate::{camicia, poker, slots};
use std::path::Path;

/// Something to do with a stored run, whatever its kind.
trait Task {
    fn with<S: Study>(self, stored: Stored) -> Result<()>;
}

fn with_kind(stored: Stored, task: impl Task) -> Result<()> {
    match stored.kind() {
        camicia::Stats::KIND => task.with::<camicia::Stats>(stored),
        camicia::Search::KIND => task.with::<camicia::Search>(stored),
        camicia::Loops::KIND => task.with::<camicia::Loops>(stored),
        poker::Count::KIND => task.with::<poker::Count>(stored),
        poker::Stats::KIND => task.with::<poker::Stats>(stored),
        poker::Equity::KIND => task.with::<poker::Equity>(stored),
        slots::Stats::KIND => task.with::<slots::Stats>(stored),
        kind => Err(stored
            .fault(format!("its kind, {kind:?}, is unknown to this version of tahur; upgrade"))),
    }
}

/// Writes the report of the run stored in `path` again, and its CSV files unless it is under way.
pub fn report(path: &Path, show: impl FnOnce(&Findings) -> Result<()>) -> Result<()> {
    struct Report<'a, F>(&'a Path, F);

    impl<F: FnOnce(&Findings) -> Result<()>> Task for Report<'_, F> {
        fn with<S: Study>(self, stored: Stored) -> Result<()> {
            let study = stored.study::<S>()?;
            stored.record(&study)?.present(&study, |findings, commands| {
                match Folder::lock(self.0)? {
                    Some(folder) => folder.publish(findings, commands)?,
                    None => folder::write_report(self.0, findings, commands)?,
                }
                (self.1)(findings)
            })
        }
    }
    with_kind(Stored::expect_in(path)?, Report(path, show))
}
