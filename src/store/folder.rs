//! The folder of a run: held by one process, and changed a whole file at a time.

use super::draft::{Draft, PAGE, WriteTo, is_unfinished, with_patience};
use super::run_file::{self, RunFile};
use super::{Error, recognising};
use crate::engine::Shard;
use crate::report::Report;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

const LOCK: &str = ".lock";
pub(super) const SUMMARY: &str = "summary.csv";
/// What becomes of a `run.json` that cannot be continued, when its run starts afresh.
pub(super) const SUPERSEDED: &str = "run.old.json";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

fn names_in(path: &Path) -> Result<Vec<String>, Error> {
    let name =
        |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let listed = fs::read_dir(path).and_then(|entries| entries.map(name).collect());
    let mut names: Vec<_> = listed.map_err(Error::io("read", path))?;
    names.sort();
    Ok(names)
}

/// Whether publishing a report could replace a file of this name, also where case does not count.
pub(super) fn could_be_published(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".csv") || name.ends_with(".svg") || name == PAGE
}

/// Refuses a folder for shards if their merge could replace a file of someone else's.
pub(super) fn check_can_be_merged_into(path: &Path) -> Result<(), Error> {
    if !path.is_dir() {
        return Ok(());
    }
    let names = names_in(path)?;
    let is_a_run = names.iter().any(|name| name == run_file::NAME);
    match names.into_iter().find(|name| could_be_published(name)) {
        Some(entry) if !is_a_run => Err(Error::NotEmpty { folder: path.into(), entry }),
        _ => Ok(()),
    }
}

/// The `shard-*` folders in `path` that hold a run. A task that died before its first save leaves
/// one that does not, and is a missing shard.
pub(super) fn shards_in(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let names = names_in(path)?.into_iter().filter(|name| name.starts_with("shard-"));
    Ok(names
        .map(|name| path.join(name))
        .filter(|shard| shard.join(run_file::NAME).exists())
        .collect())
}

/// The run that `path` must hold, or be the file of.
pub(super) fn run_in(path: &Path) -> Result<RunFile, Error> {
    if path.is_file() {
        return RunFile::read(path);
    }
    match RunFile::find_in(path)? {
        Some(run) => Ok(run),
        None if shards_in(path).is_ok_and(|shards| !shards.is_empty()) => {
            Err(Error::OnlyShards(path.into()))
        }
        None => Err(Error::NoRun(path.into())),
    }
}

/// The sound run that a job into `folder` would continue or be merged with: that of its own `shard`,
/// or of the folder, or of another shard.
pub(crate) fn nearest_run(folder: &Path, shard: Option<Shard>) -> Option<RunFile> {
    let own = shard.map(|shard| folder.join(shard.to_string()));
    let other = shards_in(folder).ok()?.into_iter().next();
    [own, Some(folder.into()), other]
        .iter()
        .flatten()
        .find_map(|path| RunFile::find_in(path).ok()?)
}

pub(super) fn create(path: &Path) -> Result<(), Error> {
    if path.as_os_str().is_empty() {
        return Err(Error::EmptyPath);
    }
    fs::create_dir_all(path).map_err(Error::io("create the folder", path))
}

/// A folder that no other process can use until this is dropped.
pub(super) struct Folder {
    path: PathBuf,
    lock: File,
    /// Why the folder is not locked after all. Some cluster file systems have no locks, and a run
    /// is better than none.
    pub lock_failure: Option<io::Error>,
}

impl Drop for Folder {
    /// Closing the file is not enough: a process that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

impl Folder {
    /// Takes `path` for a run, making it if need be. Unless it holds a run already, it may hold only
    /// the files that `is_welcome`.
    pub fn claim(path: &Path, is_welcome: &dyn Fn(&str) -> bool) -> Result<Self, Error> {
        create(path)?;
        let names = names_in(path)?;
        let is_harmless = |name: &str| {
            name == LOCK || is_unfinished(name) || LITTER.contains(&name) || is_welcome(name)
        };
        if !names.iter().any(|name| name == run_file::NAME)
            && let Some(entry) = names.iter().find(|name| !is_harmless(name))
        {
            return Err(match run_in(path) {
                Err(shards @ Error::OnlyShards(_)) => shards,
                _ => Error::NotEmpty { folder: path.into(), entry: entry.clone() },
            });
        }
        let folder = Self::lock(path)?;
        if folder.lock_failure.is_none() {
            // What a killed process was writing.
            for name in names.iter().filter(|name| is_unfinished(name)) {
                let _ = fs::remove_file(path.join(name));
            }
        }
        Ok(folder)
    }

    pub fn lock(path: &Path) -> Result<Self, Error> {
        let lock = File::options().create(true).truncate(false).write(true).open(path.join(LOCK));
        let lock = lock.map_err(Error::io("write in", path))?;
        let lock_failure = match lock.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(Error::InUse(path.into())),
            Err(TryLockError::Error(error)) => Some(error),
        };
        Ok(Self { path: path.into(), lock, lock_failure })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces `run.json` with what `write` writes.
    pub fn save(&self, write: WriteTo) -> Result<(), Error> {
        with_patience(&|| Draft::write(&self.path, run_file::NAME, write)?.put_in_place())?;
        // Makes the rename last. Not every system can open a folder, or sync one.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Copies `run.json` to [`SUPERSEDED`].
    pub fn keep_a_copy(&self) -> Result<(), Error> {
        let [run, copy] = [run_file::NAME, SUPERSEDED].map(|name| self.path.join(name));
        let bytes = fs::read(&run).map_err(Error::io("read", &run))?;
        if fs::read(&copy).is_ok_and(|other| other != bytes) {
            return Err(Error::NotOurs(copy));
        }
        Draft::write(&self.path, SUPERSEDED, &|file| file.write_all(&bytes))?.put_in_place()
    }

    /// Takes away `summary.csv`, whose presence says that the other files are current and agree.
    pub fn withdraw(&self) -> Result<(), Error> {
        let summary = self.path.join(SUMMARY);
        if summary.is_file() {
            fs::remove_file(&summary).map_err(Error::io("replace", &summary))?;
        }
        Ok(())
    }

    /// Writes the CSV files, the plots and the page. All are written before any is renamed, and
    /// `summary.csv` is absent from the first rename to the last, which is its own. A file that
    /// cannot be replaced holds back the summary, and no other.
    pub fn publish(&self, report: &Report) -> Result<(), Error> {
        recognising::check_tables_and_page(&self.path, report)?;
        let drafts = Draft::all_of(&self.path, report)?;
        let paths = drafts.iter().map(Draft::destination);
        paths
            .filter(|path| path.extension() == Some("svg".as_ref()))
            .try_for_each(recognising::check_plot)?;
        let summary = Draft::of_table(&self.path, &report.summary_table())?;
        self.withdraw()?;
        let placed: Vec<_> = drafts.into_iter().map(Draft::put_in_place).collect();
        placed.into_iter().collect::<Result<(), _>>()?;
        summary.put_in_place()
    }
}

/// Gives a folder that another process holds its first page. That process writes the later ones.
pub(super) fn write_first_page(path: &Path, report: &Report) -> Result<(), Error> {
    if path.join(PAGE).exists() {
        return Ok(());
    }
    Draft::write(path, PAGE, &|mut file| report.write_html(&mut file))?.put_in_place()
}
