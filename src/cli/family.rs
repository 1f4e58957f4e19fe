//! `tahur camicia family`.

use crate::cli::failure::{Result, refuse};
use crate::cli::options::{NotationOption, Printing};
use crate::cli::output::{Output, print};
use std::path::PathBuf;
use tahur::camicia::FamilyTree;
use tahur::input::deals;

use tahur::store::OwnFiles;

/// List every position that leads to the same last trick as a deal, or into the same cycle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tahur camicia family ---J/-J- --out runs/family")]
pub struct FamilyOptions {
    /// A's hand and B's, top card first, as in --K-/-J--
    #[arg(value_name = "DEAL", required = true)]
    deal: Vec<String>,
    /// List only the even deals
    #[arg(long)]
    deals_only: bool,
    /// Write family.csv and report.html in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    printing: Printing,
}

impl FamilyOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let deals = deals::from_arguments(&self.deal, self.notation.notation)?;
        let [deal] = &deals[..] else {
            return refuse(format!("expected one deal, but found {}", deals.len()));
        };
        let tree = FamilyTree::of(deal);
        let report = tree.report(self.deals_only);
        if let Some(out) = &self.out {
            OwnFiles::new(out, "camicia family").write_report(&report)?;
        }
        print(&report, self.printing.format, true, output)
    }
}
