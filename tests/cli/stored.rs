//! The runs in `tests/stored`, as a release wrote them. Every later version must open them, continue
//! them, and get the same values from their seeds, on any CPU. Never write them again.

use crate::*;

/// A stored run, and the command that wrote it with the seed 7.
struct Pinned {
    name: &'static str,
    command: &'static str,
}

impl Pinned {
    fn all() -> impl Iterator<Item = Self> {
        let lists =
            [include_str!("../stored/commands.txt"), include_str!("../stored/v2/commands.txt")];
        lists.into_iter().flat_map(str::lines).map(|line| {
            let (name, command) = line.split_once(": ").unwrap();
            Self { name, command }
        })
    }

    /// The folder that the command writes when it is given `--out out`.
    fn folder_in(&self, out: &str) -> String {
        match self.command.split_once("--shard ") {
            Some((_, shard)) => format!("{out}/shard-{}", shard.replace('/', "-of-")),
            None => out.to_owned(),
        }
    }
}

/// The folder of a stored run. No two releases use the same name.
fn released(name: &str) -> PathBuf {
    let folders =
        ["v1", "v2"].map(|release| in_repository("tests/stored").join(release).join(name));
    folders.into_iter().find(|folder| folder.exists()).expect(name)
}

/// Each released file of the run `name` is in `folder`, whole. A summary may go on with new rows.
#[track_caller]
fn assert_as_released(scratch: &Scratch, folder: &str, name: &str) {
    let written = scratch.tables(folder);
    for (file, old) in scratch.tables(released(name)) {
        let new = &written[&file];
        let is_kept = if file == "summary.csv" { new.starts_with(&old) } else { *new == old };
        assert!(is_kept, "{folder}/{file} was released as\n{old:.2000}\nbut is\n{new:.2000}");
    }
}

#[test]
fn stored_runs_open_whole() {
    let scratch = Scratch::new();
    let names = Pinned::all().map(|run| run.name).chain(["unfinished", "unfinished-exact"]);
    for name in names {
        scratch.copy_run(released(name), name);
        scratch.run(&format!("report {name}")).ok();
        assert_as_released(&scratch, name, name);
    }
}

#[test]
fn stored_runs_are_extended() {
    let scratch = Scratch::new();
    for run @ Example { name, .. } in RUNS {
        scratch.copy_run(released(name), name);
        assert_continues(&scratch, name, &run.command(2));
    }
}

#[test]
fn unfinished_runs_continue() {
    let scratch = Scratch::new();
    let runs = [
        ("unfinished", "camicia stats --deck 0,1,1,1,6 --top 2 --deals 3000001 --seed 7"),
        ("unfinished-exact", "poker equity QQ+,AK TT+,AQs+ 76s --board 2h --exact"),
    ];
    for (name, command) in runs {
        scratch.copy_run(released(name), name);
        assert_continues(&scratch, name, command);
    }
}

/// `command` gives the same files in `folder`, which holds a run, as in a new one.
#[track_caller]
fn assert_continues(scratch: &Scratch, folder: &str, command: &str) {
    let clean = format!("{folder}-clean");
    scratch.run(&format!("{command} --out {folder}")).ok();
    scratch.run(&format!("{command} --out {clean}")).ok();
    assert_eq!(scratch.tables(folder), scratch.tables(clean), "{folder}");
}

#[test]
fn stored_shards_merge() {
    let scratch = Scratch::new();
    for (name, count) in [("shards", 3), ("exact-shards", 2)] {
        for index in 0..count {
            let shard = format!("{name}/shard-{index}-of-{count}");
            scratch.copy_run(released(&shard), &shard);
        }
        scratch.run(&format!("merge {name}")).ok();
        assert_as_released(&scratch, name, name);
    }
}

/// `TAHUR_UNDER_TEST` may name another build, or an emulator and a build, to be tried on its best
/// back end.
#[test]
fn seeds_give_the_stored_bytes_on_any_threads_and_back_end() {
    let scratch = Scratch::new();
    let (program, ways) = match std::env::var("TAHUR_UNDER_TEST") {
        Ok(words) => (shlex::split(&words).unwrap(), &[(3, "")][..]),
        Err(_) => (vec![TAHUR.into()], &[(1, ""), (7, ""), (2, "baseline")][..]),
    };
    for run in Pinned::all() {
        for (threads, backend) in ways {
            let out = format!("{}-{threads}", run.name);
            let mut command = std::process::Command::new(&program[0]);
            command
                .args(&program[1..])
                .args(run.command.split_whitespace())
                .args(["--seed", "7", "--quiet", "--threads", &threads.to_string(), "--out"])
                .arg(scratch.path(&out))
                .current_dir(in_repository("tests/stored/inputs"))
                .env("TAHUR_SIMD", backend);
            Ran::of(command, "").ok();
            assert_as_released(&scratch, &run.folder_in(&out), run.name);
        }
    }
}
