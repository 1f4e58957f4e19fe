//! Stopping, continuing, sharding and merging.

use crate::*;

#[test]
fn shards_merge_to_the_single_run_and_can_be_extended() {
    let scratch = Scratch::new();
    for run @ (name, ..) in RUNS.into_iter().filter(|(name, ..)| *name != "camicia-loops") {
        for times in [1, 2] {
            (0..3).for_each(|shard| {
                drop(
                    scratch
                        .run(&format!("{} --out {name} --shard {shard}/3", command_of(run, times)))
                        .ok(),
                )
            });
            scratch.run(&format!("merge {name}")).ok();
            scratch.run(&format!("{} --out {name}-whole", command_of(run, times))).ok();
            assert_eq!(scratch.tables(name), scratch.tables(format!("{name}-whole")), "{name}");
        }
        for out in [name, &format!("{name}-whole")] {
            scratch.run(&format!("{} --out {out}", command_of(run, 3))).ok();
        }
        assert_eq!(scratch.tables(name), scratch.tables(format!("{name}-whole")), "{name}");
    }
}

#[test]
fn the_shards_of_a_hunt_merge_to_all_that_they_found() {
    let scratch = Scratch::new();
    (0..2).for_each(|shard| {
        drop(
            scratch
                .run(&format!("camicia loops --rounds 4 --seed 1 --out hunt --shard {shard}/2"))
                .ok(),
        )
    });
    let summary = scratch.run("merge hunt --format csv").ok();
    let rows = |folder| {
        std::collections::BTreeSet::from_iter(
            scratch.tables(folder)["loops.csv"].lines().map(String::from),
        )
    };
    assert_eq!(rows("hunt"), &rows("hunt/shard-0-of-2") | &rows("hunt/shard-1-of-2"));
    assert_eq!(
        ["rounds", "deals"].map(|name| metric(&summary, "all", name)),
        [4.0, (rows("hunt").len() - 1) as f64]
    );
}

#[test]
fn merge_pools_seeds_and_refuses_overlaps_mismatches_and_gaps() {
    let scratch = Scratch::new();
    let runs = [
        "--seed 1 --out a",
        "--seed 2 --out b",
        "--seed 3 --deck 40 --out c",
        "--seed 1 --out d --shard 1/3",
    ];
    runs.iter().for_each(|options| {
        drop(scratch.run(&format!("camicia stats --deals 100001 {options}")).ok())
    });
    assert_eq!(
        metric(&scratch.run("merge a b --out pool --format csv").ok(), "all", "deals"),
        200_002.0
    );
    scratch.run("poker count --out a --shard 0/2").fails(2, "other parameters");
    scratch.run("merge a b").fails(2, "--out");
    scratch.run("merge pool b --out x").fails(2, "overlaps");
    scratch.run("merge a d --partial --out x").fails(2, "overlaps");
    scratch.run("merge a c --out x").fails(2, "parameters differ");
    scratch.run("merge d").fails(2, "shard-2-of-3 of seed 1 is missing");
    scratch.run("merge a --out b").fails(2, "would lose");
    assert!(!scratch.path("x").exists());
    assert_eq!(
        metric(&scratch.run("merge d --partial --format csv").ok(), "all", "deals"),
        32_768.0
    );
    scratch.run("camicia stats --deals 1e15 --time 1ms --seed 1 --out e --shard 0/1").ok();
    scratch.run("merge e").fails(2, "unfinished");
}

#[test]
fn merge_replays_the_deals_that_it_is_handed() {
    let scratch = Scratch::new();
    scratch.run("camicia search --deals 1000 --seed 1 --out sent").ok();
    let deal = scratch.tables("sent")["longest.csv"]
        .lines()
        .nth(3)
        .unwrap()
        .rsplit(',')
        .next()
        .unwrap()
        .to_owned();
    let honest = fs::read_to_string(scratch.path("sent/run.json")).unwrap();
    let run = honest
        .split_once("\"run\": ")
        .unwrap()
        .1
        .trim_end()
        .strip_suffix('}')
        .unwrap()
        .replace(&deal, &String::from_iter(deal.chars().rev()));
    let checksum = crc32fast::hash(run.split_whitespace().collect::<String>().as_bytes());
    fs::write(
        scratch.path("sent/run.json"),
        format!(r#"{{"format_version": 1, "checksum": "{checksum:08x}", "run": {run}}}"#),
    )
    .unwrap();
    scratch.run("merge sent --out pool").fails(2, "is not a game of");
}

#[test]
fn a_folder_that_is_not_this_runs_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.run("poker stats --deals 1000 --seed 1 --out run").ok();
    let stored = fs::read_to_string(scratch.path("run/run.json")).unwrap();
    for command in [
        "poker stats --deals 999",
        "poker stats --deals 1000 --seed 2",
        "poker stats --deals 1000 --players 2",
        "poker count",
    ] {
        scratch
            .run(&format!("{command} --out run"))
            .fails(2, "tahur poker stats --players 10 --rules standard --deals 1000 --seed 1");
        assert_eq!(fs::read_to_string(scratch.path("run/run.json")).unwrap(), stored);
    }
    let files = [
        ("run.json", stored.replace("\"deals\":1000", "\"deals\":1001"), "checksum"),
        ("run.json", stored[..stored.len() / 2].into(), "damaged"),
        ("run.json", stored.replace("\"format_version\": 1", "\"format_version\": 2"), "newer"),
        ("summary.csv", "mine".into(), "not empty"),
    ];
    for (name, text, cause) in files {
        let folder = Scratch::new();
        fs::write(folder.path(name), &text).unwrap();
        folder.run("poker stats --deals 2000 --out .").fails(2, cause);
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
    }
    fs::write(scratch.path("run/run.json"), format!("\u{feff}{}", stored.replace('\n', "\r\n")))
        .unwrap();
    assert!(scratch.run("poker stats --deals 2000 --out run").ok().contains("seed: 1\n"));
}

#[test]
fn mpi_ranks_are_shards() {
    let scratch = Scratch::new();
    let mut command = scratch.command("poker count --out run --shard mpi");
    command.envs([("OMPI_COMM_WORLD_RANK", "1"), ("OMPI_COMM_WORLD_SIZE", "4")]);
    Ran::of(command, "").ok();
    assert!(scratch.path("run/shard-1-of-4/run.json").exists());
}

#[cfg(unix)]
mod unix {
    use crate::*;
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::Stdio;
    use std::time::Duration;

    #[test]
    fn a_stopped_or_killed_run_continues_to_the_same_bytes() {
        for (signal, code) in
            [(Signal::INT, Some(130)), (Signal::TERM, Some(143)), (Signal::KILL, None)]
        {
            let scratch = Scratch::new();
            let mut child = scratch
                .command("camicia search --out run --quiet --threads 1")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            while !scratch.path("run/run.json").exists() {
                std::thread::sleep(Duration::from_millis(10));
            }
            scratch
                .run("camicia search --deals 1e9 --out run")
                .fails(2, "in use by another process");
            scratch.run("report run").ok();
            kill_process(Pid::from_child(&child), signal).unwrap();
            assert_eq!(child.wait().unwrap().code(), code);

            let stored: serde_json::Value =
                serde_json::from_slice(&fs::read(scratch.path("run/run.json")).unwrap()).unwrap();
            let (seed, deals) = (
                &stored["run"]["work"][0]["seed"],
                stored["run"]["work"][0]["trials"].as_u64().unwrap() + 50_000,
            );
            scratch.run(&format!("camicia search --deals {deals} --out run")).ok();
            scratch.run(&format!("camicia search --deals {deals} --seed {seed} --out clean")).ok();
            assert_eq!(scratch.tables("run"), scratch.tables("clean"));
        }
    }

    #[test]
    fn a_full_disk_leaves_the_last_checkpoint_whole() {
        let scratch = Scratch::new();
        scratch.run("camicia stats --deals 100 --top 1 --out run").ok();
        let mut limited = std::process::Command::new("sh");
        limited
            .args([
                "-c",
                "ulimit -f 8; exec \"$0\" camicia stats --deals 1e6 --top 1 --out run",
                TAHUR,
            ])
            .current_dir(scratch.path(""));
        Ran::of(limited, "").fails(1, "cannot write run/run.json");
        assert_eq!(metric(&scratch.run("report run --format csv").ok(), "all", "deals"), 100.0);
    }

    #[test]
    fn the_submitted_script_keeps_arguments_as_text() {
        let (scratch, out) = (Scratch::new(), "it's $(touch owned) \"a\"\nEND\n`b`");
        let mut dry_run = scratch.command(
            "submit --shards 2 --sbatch '--comment=a b' --dry-run -- poker stats --deals 1e5",
        );
        dry_run.args(["--out", out]);
        // Stands in for Slurm: runs each task of the array, or the merge, at once.
        let sbatch = r#"sbatch() { job=$(cat); for id in 0 1; do SLURM_ARRAY_TASK_ID=$id sh -c "$job" >&2; done; echo 7; }"#;
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(scratch.path(""));
        assert!(
            Ran::of(shell, format!("{sbatch}\n{}", Ran::of(dry_run, "").ok()))
                .ok()
                .contains("submitted merge job 7")
        );
        assert!(
            scratch.tables(out).contains_key("categories.csv") && !scratch.path("owned").exists()
        );
    }
}
