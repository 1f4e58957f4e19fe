//! `tahur merge` and `tahur report`.

use crate::options::Printing;
use crate::output::{Output, note, print, warn};
use std::path::PathBuf;
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::store::{merge_any, report_any};
use tahur::store;

/// Join the shards of a run, or pool runs of one experiment under different seeds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur merge runs/search
  tahur merge runs/monday runs/tuesday --out runs/pooled")]
pub struct Merge {
    /// A folder of shards, or a run
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where to write [default: DIR, if there is only one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Merge what there is, though shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    printing: Printing,
}

impl Merge {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let ((Some(out), _) | (None, [out])) = (&self.out, &self.folders[..]) else {
            return refuse("several folders need --out, to say where the merged run goes");
        };
        let mut merge = store::Merge::of(&self.folders);
        if self.partial {
            merge = merge.partial();
        }
        let mut printed = Ok(());
        merge_any(&merge, out, &mut |report| {
            printed = print(report, self.printing.format, false, output);
        })?;
        printed
    }
}

/// Write the report and the CSV files of a stored run again, and print its result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tahur report runs/first")]
pub struct Report {
    /// The folder of a run, which may still be under way
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

impl Report {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let mut outcome = Ok(());
        report_any(&self.folder, &mut |report, published| {
            let printed = print(report, self.printing.format, false, output);
            outcome = excuse(published).and(printed);
        })?;
        outcome
    }
}

/// A folder that is busy or read-only is still worth reading. A full disk is a failure.
fn excuse(published: std::result::Result<(), store::Error>) -> Result<()> {
    match published {
        Ok(()) => {}
        Err(store::Error::InUse(_)) => {
            note("the run is under way, and refreshes its own files about once a minute");
        }
        Err(error) => match error.into() {
            Failure::Input(cause) => warn(format_args!("{cause}; its files are left as they are")),
            failure => return Err(failure),
        },
    }
    Ok(())
}
