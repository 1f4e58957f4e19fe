//! The runs in `tests/stored`, as releases wrote them in format 1. Every later version must open,
//! continue and merge them. Never write them again.

use crate::*;

/// A stored run, and the command that wrote it with the seed 7.
struct Released {
    name: &'static str,
    command: &'static str,
}

impl Released {
    fn all() -> impl Iterator<Item = Self> {
        let lists =
            [include_str!("../stored/commands.txt"), include_str!("../stored/v2/commands.txt")];
        lists.into_iter().flat_map(str::lines).map(|line| {
            let (name, command) = line.split_once(": ").unwrap();
            Self { name, command }
        })
    }
}

/// The folder of a stored run. No two have the same name.
fn released(name: &str) -> PathBuf {
    let folders =
        ["v1", "v2", "cut-short"].map(|set| in_repository("tests/stored").join(set).join(name));
    folders.into_iter().find(|folder| folder.exists()).expect(name)
}

/// The rows of a CSV file, with the cells of these columns.
fn cells(text: &str, columns: &[&str]) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let place = |column: &&str| header.iter().position(|own| own == *column).expect(column);
    let places: Vec<_> = columns.iter().map(place).collect();
    let row = |row: csv::StringRecord| places.iter().map(|&place| row[place].into()).collect();
    reader.records().map(|record| row(record.unwrap())).collect()
}

/// Each released value of the run `name` is in `folder`. Intervals and the labels of cycles may have
/// been corrected, and a summary may have more rows.
#[track_caller]
fn assert_as_released(scratch: &Scratch, folder: &str, name: &str) {
    let written = scratch.tables(folder);
    for (file, old) in scratch.tables(released(name)) {
        let header = old.lines().next().unwrap().split(',');
        let columns: Vec<_> =
            header.filter(|column| !["ci_low", "ci_high", "source"].contains(column)).collect();
        let [old, mut new] = [&old, &written[&file]].map(|text| cells(text, &columns));
        if file == "summary.csv" {
            new.truncate(old.len());
        }
        assert_eq!(new, old, "{folder}/{file}");
    }
}

/// The stream and the trials of each entry of the work in `folder`.
fn work(scratch: &Scratch, folder: &str) -> Vec<(u64, u64)> {
    let run = scratch.stored(folder);
    let entry = |entry: &serde_json::Value| {
        assert!(entry["block_size"].as_u64().unwrap() > 0);
        (entry["stream"].as_u64().unwrap(), entry["trials"].as_u64().unwrap())
    };
    run["work"].as_array().unwrap().iter().map(entry).collect()
}

fn trials(scratch: &Scratch, folder: &str) -> u64 {
    work(scratch, folder).iter().map(|(_, trials)| trials).sum()
}

fn is_whole(scratch: &Scratch, folder: &str) -> bool {
    !scratch.tables(folder)["summary.csv"].contains("share_done")
}

/// `command` gives the same files in `folder`, which holds a run, as in a new one.
#[track_caller]
fn assert_continues_to_the_clean_bytes(scratch: &Scratch, folder: &str, command: &str) -> String {
    let clean = format!("{folder}-clean");
    let continued = scratch.run(&format!("{command} --out {folder}"));
    let stderr = continued.stderr.clone();
    continued.ok();
    scratch.run(&format!("{command} --out {clean}")).ok();
    assert_eq!(scratch.tables(folder), scratch.tables(clean), "{folder}");
    stderr
}

#[test]
fn stored_runs_open_whole_and_stay_as_they_are() {
    let scratch = Scratch::new();
    let names = Released::all().map(|run| run.name).chain(["unfinished", "unfinished-exact"]);
    for name in names {
        scratch.copy_run(released(name), name);
        scratch.run(&format!("report {name}")).ok();
        assert_as_released(&scratch, name, name);
        let stored = fs::read_to_string(released(name).join("run.json")).unwrap();
        assert_eq!(scratch.read(&format!("{name}/run.json")), stored);
        assert!(scratch.read(&format!("{name}/report.html")).contains("tahur 0.1.0"), "{name}");
    }
}

#[test]
fn the_command_of_a_finished_run_gives_its_stored_values() {
    let scratch = Scratch::new();
    for run @ Example { name, .. } in RUNS {
        scratch.copy_run(released(name), name);
        scratch.run(&format!("{} --out {name}", run.command(1))).ok();
        assert_as_released(&scratch, name, name);
    }
}

#[test]
fn a_sample_keeps_its_tally_and_draws_the_rest_from_todays_stream() {
    let scratch = Scratch::new();
    for run @ Example { name, .. } in RUNS {
        let Some(count) = run.count else { continue };
        let stopped = format!("{name}-stopped");
        for folder in [name, &stopped] {
            scratch.copy_run(released(name), folder);
        }
        scratch.run(&format!("{} --out {name}", run.command(2))).ok();
        assert!(trials(&scratch, name) == 2 * count && is_whole(&scratch, name), "{name}");

        scratch.run(&format!("{} --out {stopped} --first {}", run.command(2), count + 1)).ok();
        assert!(trials(&scratch, &stopped) == count + 1 && !is_whole(&scratch, &stopped));
        scratch.run(&format!("{} --out {stopped}", run.command(2))).ok();
        assert_eq!(scratch.tables(stopped), scratch.tables(name), "{name}");
    }

    // The new trials are those of a run of their own, so the two pool to the same.
    let rest = "poker stats --players 4 --rules jutge --deals 300001 --seed 7";
    scratch.run(&format!("{rest} --out new")).ok();
    scratch.copy_run(released("poker-stats"), "old");
    scratch.run("merge old/run.json new --out pooled").ok();
    assert_eq!(work(&scratch, "pooled"), [(1, 300_001), (2, 300_001)]);
    assert_eq!(scratch.tables("pooled"), scratch.tables("poker-stats"));
}

#[test]
fn old_and_new_shards_merge() {
    let scratch = Scratch::new();
    for Released { name, command } in Released::all() {
        let Some((command, shard)) = command.split_once(" --shard ") else { continue };
        let (old, count) = shard.split_once('/').unwrap();
        let count: u64 = count.parse().unwrap();
        if count > 3 {
            continue;
        }
        scratch.copy_run(released(name), &format!("{name}/shard-{old}-of-{count}"));
        for index in 0..count {
            scratch.run(&format!("{command} --seed 7 --shard {index}/{count} --out {name}")).ok();
        }
        assert_as_released(&scratch, &format!("{name}/shard-{old}-of-{count}"), name);
        scratch.run(&format!("merge {name}")).ok();
        assert!(is_whole(&scratch, name), "{name}");

        if command.contains("--all") || command.contains("--exact") {
            scratch.run(&format!("{command} --out {name}-clean")).ok();
            let mut clean = scratch.tables(format!("{name}-clean"));
            // The old shard did not count high and low equity apart.
            let summary = clean["summary.csv"].split_inclusive('\n');
            clean.insert(
                "summary.csv".into(),
                summary.filter(|row| !row.contains("_equity,")).collect(),
            );
            assert_eq!(scratch.tables(name), clean, "{name}");
        } else {
            assert_eq!(trials(&scratch, name).to_string(), command.rsplit(' ').next().unwrap());
        }
    }
}

#[test]
fn an_unfinished_shard_of_a_sample_ends_at_its_share() {
    let scratch = Scratch::new();
    let command = "camicia stats --deck 78 --top 1 --deals 9001 --seed 7";
    scratch.copy_run(released("wide-shard"), "run/shard-1-of-2");
    for index in 0..2 {
        scratch.run(&format!("{command} --shard {index}/2 --out run")).ok();
    }
    let summary = scratch.run("merge run --format csv").ok();
    assert!(metric(&summary, "all", "deals") == 9001.0 && is_whole(&scratch, "run"));
}

#[test]
fn shards_whose_blocks_were_not_stored_still_add_up_to_the_count() {
    let scratch = Scratch::new();
    for index in [0, 2] {
        let shard = format!("run/shard-{index}-of-3");
        scratch.copy_run(released(&format!("equity-shard-{index}")), &shard);
    }
    let command = "poker equity AA random 30% 20% random random --trials 110000 --seed 7";
    for index in [2, 1, 0] {
        scratch.run(&format!("{command} --shard {index}/3 --out run")).ok();
    }
    scratch.run("merge run").ok();
    assert!(trials(&scratch, "run") == 110_000 && is_whole(&scratch, "run"));
}

#[test]
fn runs_of_one_seed_in_two_streams_stay_two_runs() {
    let scratch = Scratch::new();
    let command = "poker stats --players 4 --rules jutge --deals 1000 --seed 7";
    scratch.copy_run(released("poker-stats"), "old");
    scratch.run(&format!("{command} --first 100 --out new")).ok();
    scratch.run("merge old new --out pooled").fails(2, "100 of 1,000 done");

    // Shards of today could never hold the trials of the old run in their folder.
    let shard = "poker stats --players 4 --rules jutge --deals 1e6 --seed 7 --shard 0/2 --out old";
    scratch.run(shard).fails(2, "which its shards lack");
}

#[test]
fn hunts_of_one_seed_pool_whatever_their_method_and_version() {
    let scratch = Scratch::new();
    for (name, method) in [("camicia-search", "sample"), ("clone-search", "clone")] {
        scratch.copy_run(released(name), name);
        scratch.run(&format!("camicia search --deals 160000 --out {name}")).ok();
        scratch.copy_run(released(name), &format!("old-{method}"));
        let new = format!("camicia search --method {method} --deals 1000 --seed 7 --out {method}");
        scratch.run(&new).ok();
    }
    for (runs, deals) in
        [("old-sample old-clone sample clone", 302_002), ("camicia-search clone-search", 320_000)]
    {
        scratch.run(&format!("merge {runs} --out {deals}")).ok();
        let pool = deals.to_string();
        assert!(trials(&scratch, &pool) == deals && is_whole(&scratch, &pool));
    }
}

#[test]
fn high_and_low_equity_are_left_out_where_some_deals_did_not_tell_them_apart() {
    let scratch = Scratch::new();
    let command = "poker equity --game omaha8 AA@40,AAK KK QQ JJ 23 random --seed 7";
    for folder in ["old", "continued"] {
        scratch.copy_run(released("omaha8-padded"), folder);
    }
    scratch.run(&format!("{command} --trials 30000 --out continued")).ok();
    scratch.run(&format!("{command} --trials 1000 --out new")).ok();
    scratch.run("merge new old --out pooled").ok();
    for (folder, has_halves) in [("new", true), ("continued", false), ("pooled", false)] {
        assert_eq!(scratch.tables(folder)["summary.csv"].contains("low_equity"), has_halves);
    }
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

#[test]
fn an_unfinished_enumeration_goes_on_in_its_order() {
    let scratch = Scratch::new();
    let runs = [
        ("wide-all-begun", "camicia stats --all --deck 1,1,0,0,70 --top 1"),
        ("omaha-begun", "poker equity --game omaha AAKK QQJJ --board 2c7d --exact"),
    ];
    for (name, command) in runs {
        scratch.copy_run(released(name), name);
        assert_continues_to_the_clean_bytes(&scratch, name, command);
        assert!(scratch.read(&format!("{name}/report.html")).contains("tahur 0.1.0"));
        assert!(!scratch.path(&format!("{name}/run.old.json")).exists());
    }
}

#[test]
fn an_unfinished_enumeration_whose_order_is_gone_starts_afresh() {
    let scratch = Scratch::new();
    scratch.copy_run(released("unfinished-exact"), "run");
    let old = scratch.read("run/run.json");
    let command = "poker equity QQ+,AK TT+,AQs+ 76s --board 2h --exact";
    assert!(assert_continues_to_the_clean_bytes(&scratch, "run", command).contains("afresh"));
    assert_eq!(scratch.read("run/run.old.json"), old);

    // A finished shard is of no use without the others.
    let command = "poker equity AA,KK:0.3 AKs,QQ 76s --board 2h --exact";
    scratch.copy_run(released("exact-shards/shard-0-of-2"), "split/shard-0-of-2");
    scratch.run("merge split --partial").ok();
    scratch.run(&format!("{command} --shard 1/2 --out split")).ok();
    scratch.run("merge split").fails(2, "divided otherwise");
    scratch.run(&format!("{command} --shard 0/2 --out split")).fails(0, "afresh");
    scratch.run("merge split").ok();
    assert_as_released(&scratch, "split", "exact-shards");
    assert!(scratch.path("split/run.old.json").exists());
}

#[test]
fn a_sweep_keeps_its_finished_cases_and_starts_the_next_again() {
    let scratch = Scratch::new();
    let sweep =
        "sweep --vary n=1000,2e7 -- poker stats --players 2 --deals {n} --seed 7 --format csv";
    scratch.copy_run(released("sweep-begun"), "run");
    let old = scratch.run("report run --format csv").ok();
    let continued = scratch.run(&format!("{sweep} --out run")).ok();
    let clean = scratch.run(sweep).ok();
    let rows = |text: &str, case: &str| -> Vec<String> {
        text.lines().filter(|row| row.starts_with(case)).map(String::from).collect()
    };
    assert_eq!(rows(&continued, "1000,"), rows(&old, "1000,"));
    assert_ne!(rows(&continued, "1000,"), rows(&clean, "1000,"));
    assert_eq!(rows(&continued, "2e7,"), rows(&clean, "2e7,"));
}
