//! `tahur sweep`.

use crate::*;

const SIZES: &str = "sweep --vary n=8..20:3 --vary jacks=1,2 -- \
                     camicia stats --deck '{jacks},1,1,1,{n}' --deals 40001 --seed 7 --quiet";

/// The rows of `summary`, each after `values`.
fn rows_after(values: &str, summary: &str) -> String {
    summary.lines().skip(1).map(|row| format!("{values},{row}\n")).collect()
}

#[test]
fn the_rows_are_those_of_the_single_commands() {
    let scratch = Scratch::new();
    let sweeps = [
        ("camicia stats --deck 2,2,1,0,{v} --deals 40001", ["8", "70"]),
        ("camicia stats --all --deck 1,1,{v},0,6", ["0", "1"]),
        ("camicia search --deck {v} --deals 20001", ["40", "52"]),
        ("camicia loops --deck 2,0,0,0,{v} --rounds 1", ["10", "12"]),
        ("poker stats --players {v} --deals 20001", ["2", "9"]),
        ("poker equity AhKh {v} --board Ks8h7d", ["QQ", "76s"]),
        ("poker equity AK QQ --precision {v}", ["0.01", "0.005"]),
        ("slots stats --policy epsilon-greedy:{v} --pulls 50 --days 301", ["0.1", "0.2"]),
    ];
    for (run, values) in sweeps {
        let run = format!("{run} --seed 7 --format csv");
        let mut expected = "v,subject,metric,value,ci_low,ci_high\n".to_owned();
        for value in values {
            expected += &rows_after(value, &scratch.run(&run.replace("{v}", value)).ok());
        }
        for threads in [1, 3] {
            let sweep = format!("sweep --vary v={} -- {run} --threads {threads}", values.join(","));
            assert_eq!(scratch.run(&sweep).ok(), expected, "{run}");
        }
    }
}

#[test]
fn the_last_variable_changes_fastest_and_unused_ones_are_carried() {
    let scratch = Scratch::new();
    let cases = "note;hero\n=SUM(A1);AA\n\"<b>a, \"\"b\"\"</b>\";KK\n";
    let sweep = "sweep --cases - --vary villain=22,33 -- \
                 poker equity {hero} {villain} --board Ks8h7d --out run --format csv";
    let printed = scratch.feed(sweep, cases).ok();
    let cases: Vec<_> = printed.lines().filter_map(|row| row.split_once(",1,equity,")).collect();
    let tag = "\"<b>a, \"\"b\"\"</b>\"";
    assert_eq!(
        cases.iter().map(|&(values, _)| values).collect::<Vec<_>>(),
        ["'=SUM(A1),AA,22", "'=SUM(A1),AA,33", &format!("{tag},KK,22"), &format!("{tag},KK,33")]
    );
    assert_eq!(scratch.tables("run")["sweep.csv"], printed);
    let page = scratch.read("run/report.html");
    assert!(page.contains("&lt;b&gt;a, ") && !page.contains("<b>"));
}

#[test]
fn a_sweep_goes_on_under_another_spelling_and_with_default_counts() {
    let scratch = Scratch::new();
    let sweep = |range| {
        format!(
            "sweep --vary a=AA,{range} -- poker equity {{a}} 30% 20% random --first 0 --out run"
        )
    };
    for range in ["65s", "56s"] {
        scratch.run(&sweep(range)).ok();
    }
    scratch.run(&sweep("76s")).fails(2, "other cases");
}

#[test]
fn an_empty_range_is_an_absent_player() {
    let sweep = "sweep --cases - -- poker equity {a} {b} {c} --board Ks8h7d --format csv";
    let printed = Scratch::new().feed(sweep, "a,b,c\nAhKh,QsQc,6d6c\nAhKh,QsQc,\n").ok();
    let players = |case| {
        printed.lines().filter(|row| row.starts_with(case) && row.contains(",equity,")).count()
    };
    assert_eq!([players("AhKh,QsQc,6d6c,"), players("AhKh,QsQc,,")], [3, 2]);
}

#[test]
fn a_large_grid_gets_a_heat_map_and_any_text_a_valid_plot() {
    let scratch = Scratch::new();
    let grid = "sweep --vary top=1..169 --vary n=1,2 -- camicia stats --deals {n} --top {top}";
    scratch.run(&format!("{grid} --out grid")).ok();
    assert!(scratch.read("grid/sweep-1.svg").matches("<rect").count() > 2 * 169);

    let notes = "sweep --cases - -- poker equity {hero} QQ --board Ks8h7d --out notes";
    scratch.feed(notes, "note,hero\na\u{1}b\u{ffff},AA\nc,KK\n").ok();
    assert!(scratch.read("notes/sweep-1.svg").contains("a b , AA"));
}

#[test]
fn many_cases_lead_with_their_setting_a_histogram_and_the_extremes() {
    let scratch = Scratch::new();
    let range = "55+,A4s+,K9s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo";
    let cases = format!("hero\n{}KK\n", "32o\n".repeat(99));
    let run = format!("poker equity {{hero}} {range} --board Ks8h7dAc --out run");
    scratch.feed(&format!("sweep --cases - -- {run}"), cases).ok();
    let page = scratch.read("run/report.html");
    let places = [range, "Ks8h7dAc", "over 100 cases", "10 highest", "<table>"];
    assert!(places.map(|text| page.find(text).unwrap()).is_sorted());
    assert!(scratch.read("run/sweep-1-extremes.svg").contains("KK"));
}

#[test]
fn continued_or_sharded_it_gives_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.run(&format!("{SIZES} --out clean")).ok();

    let partial = scratch.run(&format!("{SIZES} --out continued --first 4 --format csv")).ok();
    assert!(partial.ends_with(",,run,share_done,0.400000000000,,\n"));
    assert_eq!(metric(&scratch.tables("continued")["summary.csv"], "run", "share_done"), 0.4);
    scratch.run(&format!("{SIZES} --out continued")).ok();

    for shard in 0..3 {
        scratch.run(&format!("{SIZES} --out sharded --shard {shard}/3")).ok();
    }
    scratch.run("merge sharded").ok();
    for folder in ["continued", "sharded"] {
        assert_eq!(scratch.tables(folder), scratch.tables("clean"));
    }
    scratch.run(&format!("{} --out clean", SIZES.replace("8..20", "8..23"))).fails(2, "parameters");
}

#[test]
fn a_large_case_keeps_its_work_when_the_time_is_up() {
    let scratch = Scratch::new();
    let sweep = "sweep --vary n=2 -- poker stats --players {n} --deals 1e15 --time 50ms --out run";
    let trials_under_way = || {
        scratch.run(sweep).ok();
        scratch.stored("run")["tally"]["under_way"]["trials"].as_u64().unwrap()
    };
    let first = trials_under_way();
    assert!(first > 0 && trials_under_way() > first);
}

#[test]
fn a_bad_case_is_named_before_any_work() {
    let scratch = Scratch::new();
    let refusals = [
        ("--vary n=2,11 -- poker stats --players {n} --deals 1e15", "the case n=11"),
        ("--cases - -- poker equity {hero} QQ", "line 3: the case hero=AZ"),
        ("--vary n=1..400 --vary m=1..400 -- poker count", "at most 100,000 cases"),
        ("--vary n=1..1e15 -- poker count", "at most 100,000 cases"),
        ("--vary s=1,2 -- poker stats --deals 10 --seed {s}", "cannot vary"),
        ("--vary n=2,3 -- poker stats --players {n} --time 1s", "give it a count"),
        ("--vary value=5 -- poker count --cards {value}", "cannot be named"),
        ("--vary n=5 --vary n=6 -- poker count --cards {n}", "cannot be named"),
        ("--vary n=5,6 -- poker count", "never uses {n}"),
        ("--vary g=camicia,poker -- {g} stats --deals 10", "of one kind"),
        ("--vary n=1 -- poker stats --deals {m}", "{m} is no variable"),
    ];
    for (arguments, cause) in refusals {
        scratch.feed(&format!("sweep {arguments} --out run"), "hero\nAA\nAZ\n").fails(2, cause);
        assert!(!scratch.path("run").exists());
    }
}

#[test]
fn numbers_get_lines_names_bars_or_points_and_two_variables_a_heat_map() {
    let scratch = Scratch::new();
    let run = "camicia stats --deals 1000 --seed 1 --deck";
    let plot = |sweep: &str, out: &str, file: &str| {
        let table = scratch.run(&format!("sweep {sweep} --out {out}")).ok();
        assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
        scratch.read(&format!("{out}/{file}.svg"))
    };
    let line = plot(&format!("--vary n=9..12 -- {run} 2,2,2,2,{{n}}"), "a", "sweep-mean_cards");
    assert_eq!((line.matches("<circle").count(), line.matches("<polygon").count()), (4, 1));
    let bars = plot(&format!("--vary 'd=40,\"1,1,1,1,9\"' -- {run} {{d}}"), "b", "sweep-1");
    assert!(bars.contains("1,1,1,1,9") && !bars.contains("<circle"));
    let close = plot("--vary h=AKs,AKo,AK -- poker equity {h} QQ --board 2s8h7d", "d", "sweep-1");
    assert_eq!(close.matches("<circle").count(), 3);
    let policies = "slots stats --policy softmax:{t},ucb1 --pulls 9 --days 9";
    let named = plot(&format!("--vary t=0.1,0.2 -- {policies}"), "e", "sweep-coins_per_day");
    assert!(named.contains("coins per day: softmax"));
    let both = format!("--vary j=1..3 --vary n=9..12 -- {run} {{j}},2,2,2,{{n}}");
    assert_eq!(plot(&both, "c", "sweep-1").matches('±').count(), 12);
}

#[test]
fn a_check_that_would_take_many_minutes_ends_with_the_time() {
    let run = "poker equity --game omaha5 'AA:$ds' KK --trials {n} --time 1ms";
    Scratch::new().run(&format!("sweep --vary n=1..100000 -- {run}")).fails(1, "the time ran out");
}
