use serde::{Deserialize, Serialize};
use std::path::Path;
use tahur::engine::{Block, Cancel, Experiment, Goal, Mean, Run, Shard, Stop};
use tahur::report::{Figure, Format, Report, Reportable};
use tahur::store::{Difference, Error, Job, Merge, Results, Storable, Sweep, experiment_in};

const GOAL: Goal = Goal::Trials(100_001);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Die {
    faces: u64,
}

impl Experiment for Die {
    type Tally = Mean;

    fn run(&self, block: &Block, rolls: &mut Mean) {
        let mut stream = block.stream();
        for _ in block.trials() {
            rolls.add(1 + stream.below(self.faces) as i64);
        }
    }

    fn merge(&self, total: &mut Mean, part: Mean) {
        total.merge(&part);
    }

    fn block_size(&self) -> u64 {
        100
    }
}

impl Reportable for Die {
    fn report<'a>(&'a self, rolls: &'a Mean) -> Report<'a> {
        let mut report = Report::new("A die");
        report.measure("all", "mean_roll", rolls.estimate().map(Figure::Real));
        report
    }
}

impl Storable for Die {
    const KIND: &'static str = "die";
}

fn summary_in(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("summary.csv")).unwrap()
}

fn csv(report: &Report) -> String {
    let mut bytes = Vec::new();
    report.write(Format::Csv, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_users_experiment_is_cancelled_and_continued() {
    let die = Die { faces: 6 };
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();

    let cancel = Cancel::new();
    let job = Job::new(&die, GOAL).folder(folder).on_progress(|progress| {
        if progress.trials > 0 {
            cancel.cancel();
        }
    });
    let partial = job.run(&Run::new(1).threads(1).cancelled_by(&cancel)).unwrap();
    assert_eq!(partial.stop(), Some(Stop::Cancelled));
    assert!(partial.share_done() < 1.0 && summary_in(folder).contains("run,share_done,0."));

    let mut resumed = 0;
    let job = Job::new(&die, GOAL).folder(folder).on_progress(|seen| resumed = seen.resumed);
    job.run(&Run::new(1)).unwrap();
    assert_eq!(resumed, partial.trials());
    assert_eq!(summary_in(folder), csv(&die.report(&Run::new(1).trials(&die, 100_001))));
}

#[test]
fn a_users_experiment_is_sharded_merged_and_read_back() {
    let die = Die { faces: 6 };
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for index in 0..3 {
        let merged = Merge::of([folder]).write(&die, folder);
        assert!(index == 0 || matches!(merged, Err(Error::Incomplete(_))));
        let run = Run::new(1).shard(Shard::new(index, 3).unwrap());
        Job::new(&die, GOAL).folder(folder).run(&run).unwrap();
    }
    Merge::of([folder]).write(&die, folder).unwrap();

    assert_eq!(experiment_in::<Die>(folder).unwrap(), die);
    assert_eq!(*Results::load(&die, folder).unwrap().tally(), Run::new(1).trials(&die, 100_001));
    let refusal = Results::load(&Die { faces: 8 }, folder).unwrap_err();
    assert!(matches!(refusal, Error::OtherRun { difference: Difference::Parameters, .. }));
}

#[test]
fn a_sweeps_own_schedule_gives_the_rows_of_its_plain_twin() {
    let mut sweep = Sweep::new(["faces"]).unwrap();
    for faces in 1..200 {
        let trials = if faces % 50 == 0 { 3_000_000 } else { 7 * faces };
        sweep.add_case([faces], &Die { faces }, Goal::Trials(trials)).unwrap();
    }
    let plain = Run::new(1).threads(1).all(&sweep);
    let scheduled = sweep.job().run(&Run::new(1).threads(3)).unwrap();
    assert_eq!(csv(&scheduled.report()), csv(&sweep.report(&plain)));
    assert_eq!(csv(&scheduled.report()).lines().count(), 200);
}
