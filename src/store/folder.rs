//! The folder of a run: held by one process, and changed a whole file at a time.

use super::Error;
use super::run_file::{self, RunFile};
use crate::report::{Format, Report, Table};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

const LOCK: &str = ".lock";
const SUMMARY: &str = "summary.csv";
const PAGE: &str = "report.html";
/// The ending of a file that is still being written.
const UNFINISHED: &str = ".partial";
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

fn is_unfinished(name: &str) -> bool {
    name.starts_with('.') && name.ends_with(UNFINISHED)
}

/// Whether publishing a report could replace a file of this name.
pub(super) fn could_be_published(name: &str) -> bool {
    name.ends_with(".csv") || name.ends_with(".svg") || name == PAGE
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

/// The run that `path` must hold.
pub(super) fn run_in(path: &Path) -> Result<RunFile, Error> {
    match RunFile::find_in(path)? {
        Some(run) => Ok(run),
        None if shards_in(path).is_ok_and(|shards| !shards.is_empty()) => {
            Err(Error::OnlyShards(path.into()))
        }
        None => Err(Error::NoRun(path.into())),
    }
}

fn create(path: &Path) -> Result<(), Error> {
    if path.as_os_str().is_empty() {
        return Err(Error::EmptyPath);
    }
    fs::create_dir_all(path).map_err(Error::io("create the folder", path))
}

/// A folder that no other process can use until this is dropped.
pub(super) struct Folder {
    path: PathBuf,
    _lock: File,
    /// Why the folder is not locked after all. Some cluster file systems have no locks, and a run
    /// is better than none.
    pub lock_failure: Option<io::Error>,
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
        Ok(Self { path: path.into(), _lock: lock, lock_failure })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces `run.json` with what `write` writes.
    pub fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        Draft::write(&self.path, run_file::NAME, write)?.put_in_place()?;
        // Makes the rename last. Not every system can open a folder, or sync one.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Takes away `summary.csv`, whose presence says that the other files are current and agree.
    pub fn withdraw(&self) -> Result<(), Error> {
        let summary = self.path.join(SUMMARY);
        match fs::remove_file(&summary) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::io("replace", &summary)),
        }
    }

    /// Writes the CSV files, the plots and the page. All are written before any is renamed, and
    /// `summary.csv` is absent from the first rename to the last, which is its own.
    pub fn publish(&self, report: &Report) -> Result<(), Error> {
        let mut drafts = draft_all_but_summary(&self.path, report)?;
        drafts.push(Draft::of_table(&self.path, &report.summary_table())?);
        self.withdraw()?;
        drafts.into_iter().try_for_each(Draft::put_in_place)
    }
}

/// Writes the files and the page of a report that is of no run, making the folder if need be.
pub fn write_report(path: &Path, report: &Report) -> Result<(), Error> {
    create(path)?;
    if let Some(run) = RunFile::find_in(path)? {
        return Err(run.refusal(super::Difference::Parameters));
    }
    draft_all_but_summary(path, report)?.into_iter().try_for_each(Draft::put_in_place)
}

/// Gives a folder that another process holds its first page. That process writes the later ones.
pub(super) fn write_first_page(path: &Path, report: &Report) -> Result<(), Error> {
    if path.join(PAGE).exists() {
        return Ok(());
    }
    Draft::write(path, PAGE, &|mut file| report.write_html(&mut file))?.put_in_place()
}

fn draft_all_but_summary(folder: &Path, report: &Report) -> Result<Vec<Draft>, Error> {
    let mut drafts = Vec::new();
    for table in &report.files {
        drafts.push(Draft::of_table(folder, table)?);
    }
    let drawings = report.drawings();
    for drawing in &drawings {
        let name = format!("{}.svg", drawing.name);
        drafts.push(Draft::write(folder, &name, &|file| file.write_all(drawing.svg.as_bytes()))?);
    }
    drafts.push(Draft::write(folder, PAGE, &|file| report.write_page(&drawings, file))?);
    Ok(drafts)
}

/// A file that is whole and on the disk, under a temporary name of its own.
struct Draft {
    file: TempPath,
    destination: PathBuf,
}

impl Draft {
    fn of_table(folder: &Path, table: &Table) -> Result<Self, Error> {
        let name = format!("{}.csv", table.name);
        Self::write(folder, &name, &|mut file| table.write(Format::Csv, &mut file))
    }

    fn write(
        folder: &Path,
        name: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Error> {
        let destination = folder.join(name);
        let written = || {
            // `File::create_new` gives the usual permissions, where `tempfile`'s own are private.
            let temporary = tempfile::Builder::new()
                .prefix(&format!(".{name}."))
                .suffix(UNFINISHED)
                .make_in(folder, |path| File::create_new(path))?;
            let mut buffered = BufWriter::with_capacity(1 << 16, temporary.as_file());
            write(&mut buffered)?;
            tolerate_unsupported(buffered.into_inner()?.sync_all())?;
            Ok(temporary.into_temp_path())
        };
        let file = written().map_err(Error::io("write", &destination))?;
        Ok(Self { file, destination })
    }

    fn put_in_place(self) -> Result<(), Error> {
        let renamed = self.file.persist(&self.destination).map_err(io::Error::from);
        renamed.map_err(Error::io("write", &self.destination))
    }
}

/// Some network file systems cannot sync, and say so in one of two ways.
fn tolerate_unsupported(synced: io::Result<()>) -> io::Result<()> {
    match synced {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_is_unsupported_is_tolerated() {
        assert!(tolerate_unsupported(Err(ErrorKind::Unsupported.into())).is_ok());
        assert!(tolerate_unsupported(Err(ErrorKind::InvalidInput.into())).is_ok());
        assert!(tolerate_unsupported(Err(ErrorKind::StorageFull.into())).is_err());
    }

    #[test]
    fn two_writers_do_not_share_a_temporary_file() {
        let folder = tempfile::tempdir().unwrap();
        let draft = |text: &'static str| {
            Draft::write(folder.path(), "a.csv", &|file| file.write_all(text.as_bytes())).unwrap()
        };
        let (first, second) = (draft("first"), draft("second"));
        for (draft, text) in [(first, "first"), (second, "second")] {
            draft.put_in_place().unwrap();
            assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), text);
        }
    }
}
