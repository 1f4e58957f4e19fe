use serde_json::{Value, json};
use tahur::engine::{Shard, Stop};
use tahur::report::{Column, Format};
use tahur::request::{self, Error, Event, Request, RunOptions};
use tahur::store::Merge;

fn request(value: Value) -> Request {
    serde_json::from_value(value).unwrap()
}

fn seeded() -> RunOptions {
    let mut options = RunOptions::default();
    options.seed = Some(1);
    options
}

#[test]
fn every_kind_reads_back_and_is_sharded_merged_and_opened_by_the_same_calls() {
    let requests = [
        json!({"camicia stats": {"deals": 5e4, "deck": "2,1,0,0,8", "by": "JACKS"}}),
        json!({"camicia search": {"deals": "1k", "method": "sample", "top": 2}}),
        json!({"camicia loops": {"deck": "2,1,0,0,8", "scratch": true}}),
        json!({"poker count": {"rules": "jutge"}}),
        json!({"poker stats": {"deals": 1000, "players": 2}}),
        json!({"poker equity": {"ranges": ["AA", "KK"], "board": "2c7d9h", "by": "combo"}}),
        json!({"slots stats": {"days": 10, "pulls": 20, "policy": ["ucb1", "moss,random"]}}),
        json!({"sweep": {
            "vary": "n=2..4", "command": "poker stats", "options": {"players": "{n}", "deals": 10},
        }}),
    ];
    for request in requests.map(request) {
        assert_eq!(self::request(serde_json::to_value(&request).unwrap()), request);
        let single = request.run(&seeded(), |_| ()).unwrap();

        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        for index in 0..2 {
            let mut options = seeded();
            options.out = Some(folder.into());
            options.shard = Shard::new(index, 2);
            request.run(&options, |_| ()).unwrap();
        }
        request::merge(&Merge::of([folder]), None).unwrap();
        let opened = request::open(folder).unwrap();
        assert_eq!(opened.report().tables(), single.report().tables(), "{request:?}");
        assert_eq!((opened.kind(), opened.share_done()), (single.kind(), 1.0));
    }
}

#[test]
fn a_table_has_the_values_of_its_file_by_column() {
    let answer = request(json!({"poker count": {}})).run(&seeded(), |_| ()).unwrap();
    let tables = answer.report().tables();
    let Some(Column::Counts(hands)) = tables["categories"].column("hands") else { panic!() };
    let Some(Column::Texts(names)) = tables["categories"].column("category") else { panic!() };
    assert_eq!(hands[names.iter().position(|name| name == "quads").unwrap()], 624);
    assert!(
        matches!(tables["summary"].column("ci_low"), Some(Column::Numbers(ends)) if ends[0].is_none())
    );
    assert_eq!(answer.estimate("quads", "hands").unwrap().value, 624.0);
}

#[test]
fn a_run_tells_its_progress_and_is_cancelled() {
    let options = seeded();
    let on_event = |event: Event| {
        if let Event::Progress { trials: 1.., .. } = event {
            options.cancel.cancel();
        }
    };
    let answer =
        request(json!({"poker stats": {"deals": "1e15"}})).run(&options, on_event).unwrap();
    assert!(answer.stop() == Some(Stop::Cancelled) && answer.trials() > 0);
}

#[test]
fn rows_are_written_for_each_trial() {
    let mut csv = Vec::new();
    let deals = request(json!({"camicia stats": {"deals": 5}}));
    assert_eq!(deals.write_rows(&seeded(), Format::Csv, &mut csv, |_| ()).unwrap().trials, 5);
    assert_eq!(csv.iter().filter(|&&byte| byte == b'\n').count(), 6);
}

#[test]
fn a_refusal_names_the_option() {
    let refusals = [
        (json!({"deals": 10, "top": "ten"}), "invalid value 'ten' for --top: expected a count"),
        (json!({"deals": -1}), "for --deals"),
        (json!({"by": "tens"}), "expected one of jacks, queens"),
        (json!({"deal": 10}), "unknown field `deal`"),
        (json!({"deals": 10, "all": true}), "--all cannot be used with --deals"),
    ];
    for (options, cause) in refusals {
        let request = Request::from_options("camicia stats", options.as_object().unwrap().clone());
        let error = request.and_then(|request| request.run(&seeded(), |_| ())).unwrap_err();
        assert!(matches!(&error, Error::Refused(text) if text.contains(cause)), "{error}");
    }
}

#[test]
fn only_a_few_deals_on_a_known_flop_are_brief() {
    for (options, is_brief) in [
        (json!({"ranges": ["AhKh", "QQ+", "15%"], "board": "Ks8h7d", "exact": true}), true),
        (json!({"ranges": ["AsAhKdKh", "JdTd9c8c"], "board": "Ks8h7d", "game": "omaha"}), true),
        (json!({"ranges": ["AhKh", "QsQc"]}), false),
        (json!({"ranges": ["AK", "QQ+", "15%"], "board": "Ks8h7d"}), false),
        (json!({"ranges": ["AsAhKdKh", "JJ"], "board": "Ks8h7d", "game": "omaha"}), false),
        (json!({"ranges": ["AhKh", "@file"], "board": "Ks8h7d"}), false),
        (json!({"ranges": ["AhKh", "QsQc"], "board": "Ks8h7d", "trials": 1e12}), false),
    ] {
        let request: Request = serde_json::from_value(json!({"poker equity": options})).unwrap();
        assert_eq!(request.is_brief(&RunOptions::default()), is_brief, "{options}");
    }
}
