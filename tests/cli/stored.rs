//! The runs in `tests/stored`, as a release wrote them. Every later version must open them, continue
//! them, and get the same bytes from their seeds, on any CPU. Never write them again.

use crate::*;

#[test]
fn stored_runs_open_whole_and_continue() {
    let scratch = Scratch::new();
    for run @ (name, ..) in RUNS {
        let stored = in_repository("tests/stored/v1").join(name);
        scratch.copy_run(&stored, name);
        scratch.run(&format!("report {name}")).ok();
        assert_eq!(scratch.tables(name), scratch.tables(stored), "{name}");
        for out in [name, &format!("{name}-clean")] {
            scratch.run(&format!("{} --out {out}", command_of(run, 2))).ok();
        }
        assert_eq!(scratch.tables(name), scratch.tables(format!("{name}-clean")), "{name}");
    }
}

/// `TAHUR_UNDER_TEST` may name another build, or an emulator and a build, to be tried on its best back end.
#[test]
fn seeds_give_the_stored_bytes_on_any_threads_and_back_end() {
    let scratch = Scratch::new();
    let (program, ways) = match std::env::var("TAHUR_UNDER_TEST") {
        Ok(words) => (shlex::split(&words).unwrap(), &[(3, "")][..]),
        Err(_) => (vec![TAHUR.into()], &[(1, ""), (7, ""), (2, "baseline")][..]),
    };
    for run @ (name, ..) in RUNS {
        for (threads, backend) in ways {
            let (out, mut command) =
                (format!("{name}-{threads}"), std::process::Command::new(&program[0]));
            command.args(&program[1..]).args(
                format!("{} --threads {threads} --out {out}", command_of(run, 1))
                    .split_whitespace(),
            );
            command.current_dir(scratch.path("")).env("TAHUR_SIMD", backend);
            Ran::of(command, "").ok();
            assert_eq!(
                scratch.tables(&out),
                scratch.tables(in_repository("tests/stored/v1").join(name)),
                "{out}"
            );
        }
    }
}
