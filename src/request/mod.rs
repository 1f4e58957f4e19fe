//! Any built-in run as one value: run it, sweep it, open and merge its folders. It needs the feature
//! `store`.
//!
//! A [`Request`] has a field for each option of the program's command, and [`RunOptions`] has those
//! that every run takes. The [`Answer`] owns its figures, whatever the kind of run.
//!
//! ```
//! use tahur::request::{PokerEquity, Request, RunOptions};
//!
//! let mut equity = PokerEquity::default();
//! equity.ranges = vec!["AhKh".into(), "QsQc".into()];
//! equity.board = Some("2h7hQd".parse()?);
//! let answer = Request::PokerEquity(equity).run(&RunOptions::default(), |_| ())?;
//! assert!((answer.estimate("1", "equity").unwrap().value - 0.2556).abs() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With serde, a request is its command and its options. A value may be text, as it would be typed.
//!
//! ```
//! use tahur::report::Column;
//! use tahur::request::{Request, RunOptions};
//!
//! let request: Request =
//!     serde_json::from_str(r#"{"camicia stats": {"deals": "1e4", "deck": 40, "by": "jacks"}}"#)?;
//! let tables = request.run(&RunOptions::default(), |_| ())?.report().tables();
//! let Some(Column::Counts(games)) = tables["cards"].column("games") else { panic!() };
//! assert_eq!(games.iter().sum::<u64>(), 10_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod camicia;
mod error;
mod options;
mod poker;
mod preparing;
mod range_files;
mod running;
mod shard;
mod slots;
mod spelling;
mod sweep;
mod text;

pub use answer::{Answer, merge, open, refresh};
pub use camicia::{CamiciaLoops, CamiciaSearch, CamiciaStats};
pub use error::Error;
pub use options::{Event, RunOptions, random_seed};
pub use poker::{PokerCount, PokerEquity, PokerHits, PokerStats};
pub use slots::SlotsStats;
pub use sweep::{CaseTable, SweepOver, Vary};

use error::{Result, refuse};
use preparing::{Context, Prepared};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// A run of any built-in kind. With serde, each is named as its command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Statistics over the deals of a deck.
    #[serde(rename = "camicia stats")]
    CamiciaStats(CamiciaStats),
    /// The search for the longest games.
    #[serde(rename = "camicia search")]
    CamiciaSearch(CamiciaSearch),
    /// The hunt for endless games.
    #[serde(rename = "camicia loops")]
    CamiciaLoops(CamiciaLoops),
    /// The hands of each category.
    #[serde(rename = "poker count")]
    PokerCount(PokerCount),
    /// Five-card showdowns.
    #[serde(rename = "poker stats")]
    PokerStats(PokerStats),
    /// The equity of hands and ranges.
    #[serde(rename = "poker equity")]
    PokerEquity(PokerEquity),
    /// How a range hits a board.
    #[serde(rename = "poker hits")]
    PokerHits(PokerHits),
    /// Policies compared on the same days.
    #[serde(rename = "slots stats")]
    SlotsStats(SlotsStats),
    /// One of the others, for many cases.
    #[serde(rename = "sweep")]
    Sweep(SweepOver),
}

impl Request {
    /// The request of a `command`, such as `poker equity`, from its options by name. It is read as
    /// serde would, but a refusal names the option at fault.
    pub fn from_options(command: &str, options: Map<String, Value>) -> Result<Self> {
        let read =
            |options: &Map<_, _>| serde_json::from_value::<Self>(json!({ command: options }));
        read(&options).or_else(|cause| {
            if read(&Map::new()).is_err() {
                return refuse(cause);
            }
            let fault_alone = |(name, value): (&String, &Value)| {
                let alone = Map::from_iter([(name.clone(), value.clone())]);
                let cause = read(&alone).err()?;
                let shown = value.as_str().map_or_else(|| value.to_string(), String::from);
                Some(spelling::invalid(name, &shown, cause))
            };
            refuse(options.iter().find_map(fault_alone).unwrap_or_else(|| cause.to_string()))
        })
    }

    /// Builds the experiment. Whatever was left open is then filled in, so that the request gives the
    /// same experiment under other defaults.
    fn prepare(&mut self, context: &mut Context) -> Result<Prepared> {
        match self {
            Self::CamiciaStats(stats) => stats.prepare(context),
            Self::CamiciaSearch(search) => search.prepare(context),
            Self::CamiciaLoops(loops) => loops.prepare(context),
            Self::PokerCount(count) => count.prepare(),
            Self::PokerStats(stats) => stats.prepare(context),
            Self::PokerEquity(equity) => equity.prepare(context),
            Self::PokerHits(hits) => hits.prepare(context),
            Self::SlotsStats(stats) => stats.prepare(context),
            Self::Sweep(sweep) => sweep.prepare(context),
        }
    }
}
