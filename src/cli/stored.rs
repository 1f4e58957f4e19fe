//! `tahur merge` and `tahur report`.

use crate::cli::failure::{Failure, Result};
use crate::cli::options::Printing;
use crate::cli::output::{Output, note, print, warn};
use std::path::PathBuf;
use tahur::{request, store};

/// Join the shards of a run, or pool runs of one experiment under different seeds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur merge runs/search
  tahur merge runs/monday runs/tuesday --out runs/pooled")]
pub struct MergeOptions {
    /// A folder of shards, a run's folder, or a run.json by itself
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Where to write [default: the folder, if there is only one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Merge what there is, though shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    printing: Printing,
}

impl MergeOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let mut merge = store::Merge::of(&self.paths);
        if self.partial {
            merge = merge.partial();
        }
        let merged = request::merge(&merge, self.out.as_deref())?;
        print(&merged.report(), self.printing.format, false, output)
    }
}

/// Write the report and the CSV files of a stored run again, and print its result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tahur report runs/first")]
pub struct ReportOptions {
    /// The folder of a run, which may still be under way
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

impl ReportOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let (answer, unwritten) = match request::refresh(&self.folder) {
            Err(request::Error::Unwritten { answer, cause, .. }) => (*answer, Some(cause)),
            answer => (answer?, None),
        };
        let printed = print(&answer.report(), self.printing.format, false, output);
        unwritten.map_or(Ok(()), excuse).and(printed)
    }
}

/// A folder that is busy or read-only is still worth reading. A full disk is a failure.
fn excuse(unwritten: store::Error) -> Result<()> {
    if let store::Error::InUse(_) = unwritten {
        note("the run is under way, and refreshes its own files about once a minute");
        return Ok(());
    }
    match unwritten.into() {
        Failure::Input(cause) => warn(format_args!("{cause}; its files are left as they are")),
        failure => return Err(failure),
    }
    Ok(())
}
