//! The folder of a run: held by one process, and changed a whole file at a time.

use super::stored::FILE;
use super::{Part, Record, Stored};
use crate::engine::findings::{Findings, Table};
use crate::engine::progress::Progress;
use crate::engine::study::Study;
use crate::failure::{Failure, Result, refuse};
use crate::report::{self, Format};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const LOCK: &str = ".lock";
/// The ending of a file that is still being written.
const PARTIAL: &str = ".partial";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

fn names_in(path: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(path).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    });
    let mut names: Vec<_> = entries.map_err(|error| Failure::of_file("read", path, &error))?;
    names.sort();
    Ok(names)
}

/// The `shard-*` folders in `path`.
pub fn shard_folders(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(names_in(path)?
        .iter()
        .filter(|name| name.starts_with("shard-"))
        .map(|name| path.join(name))
        .filter(|path| path.is_dir())
        .collect())
}

/// A folder that no other process can use until this is dropped.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes `path` for a run, making it if need be. Returns the run that it already holds.
    pub fn claim(path: &Path) -> Result<(Self, Option<Stored>)> {
        Self::claim_beside(path, |_| false)
    }

    /// The same, where a folder without a run may also hold the files that `is_welcome`.
    pub(super) fn claim_beside(
        path: &Path,
        is_welcome: impl Fn(&str) -> bool,
    ) -> Result<(Self, Option<Stored>)> {
        if path.as_os_str().is_empty() {
            return refuse("--out is empty; expected the name of a folder");
        }
        fs::create_dir_all(path)
            .map_err(|error| Failure::of_file("create the folder", path, &error))?;
        let names = names_in(path)?;
        let is_own = |name: &str| {
            name == LOCK
                || name.starts_with('.') && name.ends_with(PARTIAL)
                || LITTER.contains(&name)
        };
        if !names.iter().any(|name| name == FILE)
            && let Some(name) = names.iter().find(|name| !is_own(name) && !is_welcome(name))
        {
            let remedy = if name.starts_with("shard-") {
                "continue it with --shard, or join it with tahur merge"
            } else {
                "give an empty or new folder"
            };
            return refuse(format!(
                "{} holds no run but is not empty: it has {name:?}; {remedy}",
                path.display()
            ));
        }
        match Self::lock(path)? {
            Some(folder) => Ok((folder, Stored::find_in(path)?)),
            None => refuse(format!(
                "{} is in use by another process; wait for it, or give another folder",
                path.display()
            )),
        }
    }

    /// `None` if another process holds it.
    pub(super) fn lock(path: &Path) -> Result<Option<Self>> {
        let lock = File::options().create(true).truncate(false).write(true).open(path.join(LOCK));
        let lock = lock.map_err(|error| Failure::of_file("write in", path, &error))?;
        // Some cluster file systems have no locks, and a run is better than none.
        Ok((!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
            .then(|| Self { path: path.to_owned(), _lock: lock }))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `run.json`.
    pub fn save<S: Study>(
        &self,
        study: &S,
        command: &[String],
        work: &[Part],
        progress: &Progress<S::Tally>,
    ) -> Result<()> {
        replace(&self.path, FILE, "", |file| {
            file.write_all(Record::text(study, command, work, progress)?.as_bytes())
        })?;
        // Makes the rename last. Not every system can open a folder.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Writes the CSV files and the report.
    pub fn publish(&self, findings: &Findings, commands: &[String]) -> Result<()> {
        let write = |table: &Table| {
            replace(&self.path, &format!("{}.csv", table.name), "", |file| {
                report::write_table(table, Format::Csv, file)
            })
        };
        write(&report::summary(findings))?;
        findings.files.iter().try_for_each(write)?;
        replace(&self.path, REPORT, "", |file| report::html::write(findings, commands, file))
    }
}

const REPORT: &str = "report.html";

/// Writes the report in a folder that another process holds.
pub(super) fn write_report(path: &Path, findings: &Findings, commands: &[String]) -> Result<()> {
    replace(path, REPORT, &format!(".{}", std::process::id()), |file| {
        report::html::write(findings, commands, file)
    })
}

/// Writes a temporary file, syncs it and renames it, so that `name` is always whole.
fn replace(
    folder: &Path,
    name: &str,
    tag: &str,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    let (path, partial) = (folder.join(name), folder.join(format!(".{name}{tag}{PARTIAL}")));
    let written = File::create(&partial).map(BufWriter::new).and_then(|mut file| {
        write(&mut file)?;
        file.into_inner()?.sync_all()?;
        fs::rename(&partial, &path)
    });
    written.map_err(|error| {
        let _ = fs::remove_file(&partial);
        Failure::of_file("write", &path, &error)
    })
}
