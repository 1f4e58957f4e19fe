//! `tahur merge` and `tahur report`.

use crate::Output;
use crate::options::Printing;
use crate::run::print;
use std::path::PathBuf;
use tahur::failure::{Result, refuse};
use tahur::store;

/// Join the shards of a run, or pool runs of one experiment under different seeds
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tahur merge runs/search\n  tahur merge runs/monday runs/tuesday --out runs/pooled"
)]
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
        match (self.out.as_ref(), &self.folders[..]) {
            (Some(out), _) | (None, [out]) => {
                store::merge(&self.folders, out, self.partial, |findings| {
                    print(findings, self.printing.format, false, output)
                })
            }
            _ => refuse("several folders need --out, to say where the merged run goes"),
        }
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
        store::report(&self.folder, |findings| print(findings, self.printing.format, false, output))
    }
}
