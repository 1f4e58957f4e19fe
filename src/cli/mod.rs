//! The `tahur` program as a function, and what another front end needs to speak as it does. It needs
//! the feature `cli`.
//!
//! It reaches the rest of the library by `tahur::` paths, and only through the public interface.

mod camicia;
mod check;
mod deal_arguments;
mod failure;
mod family;
mod judge;
mod options;
mod output;
mod pace;
mod play;
mod poker;
mod progress;
mod referee;
mod run;
mod signals;
mod slots;
mod stored;
mod submit;
mod sweep;
mod verify;

pub use failure::Failure;
pub use pace::Pace;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use failure::{Result, refuse};
use output::{Output, note};
use run::RunCommand;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use tahur::engine::Backend;

/// Camicia (Beggar-My-Neighbour), poker and slot machines: fast, exact and reproducible.
#[derive(Parser)]
#[command(
    name = "tahur",
    max_term_width = 100,
    after_help = "Example:\n  tahur camicia stats --deals 1e8 --out runs/first"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand)]
    Camicia(camicia::Command),
    #[command(subcommand)]
    Poker(poker::Command),
    #[command(subcommand)]
    Slots(slots::Command),
    #[command(subcommand)]
    Judge(judge::Command),
    Sweep(sweep::SweepOptions),
    Merge(stored::MergeOptions),
    Submit(submit::Submit),
    Report(stored::ReportOptions),
    /// Print the completions for a shell
    #[command(
        after_help = "Example:\n  tahur completions bash > ~/.local/share/bash-completion/completions/tahur"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn definition() -> clap::Command {
    Arguments::command().version(format!(
        "{} (vector back end: {})",
        env!("CARGO_PKG_VERSION"),
        Backend::chosen().name()
    ))
}

fn execute(command: Command, program: &Path, output: &mut Output) -> Result<()> {
    Backend::from_environment().or_else(refuse)?;
    match command {
        Command::Camicia(command) => command.execute(output),
        Command::Poker(command) => command.execute(output),
        Command::Slots(command) => command.execute(output),
        Command::Judge(command) => command.execute(output),
        Command::Sweep(sweep) => sweep.into_command()?.execute(output),
        Command::Merge(merge) => merge.execute(output),
        Command::Submit(submit) => submit.execute(program, output),
        Command::Report(report) => report.execute(output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "tahur", &mut script);
            Ok(output.write_all(&script)?)
        }
    }
}

/// The words of a run command, which people may begin with the program's name.
fn without_program(words: &[String]) -> &[String] {
    words.strip_prefix(&["tahur".into()]).unwrap_or(words)
}

/// Reads a run command, as `sweep` and `submit` are given one.
fn read_run(words: &[String]) -> Result<RunCommand> {
    let definition = Arguments::command().no_binary_name(true).bin_name("tahur");
    let parsed = definition
        .try_get_matches_from(without_program(words))
        .and_then(|matches| Arguments::from_arg_matches(&matches));
    match parsed.map_err(refusal)?.command {
        Command::Camicia(camicia::Command::Run(run)) => Ok(run.command()),
        Command::Poker(poker::Command::Run(run)) => Ok(run.command()),
        Command::Slots(slots::Command::Stats(stats)) => Ok(stats.command()),
        Command::Sweep(sweep) => sweep.into_command(),
        _ => refuse("expected a run, such as camicia stats or poker equity"),
    }
}

/// The complaint about a run command, without its usage. A request for help is answered.
fn refusal(error: clap::Error) -> Failure {
    if !error.use_stderr() {
        error.exit();
    }
    let text = error.to_string();
    let complaint = text.split("\n\n").next().unwrap_or_default();
    match complaint.strip_prefix("error: ") {
        Some(cause) => Failure::Input(cause.into()),
        None => Failure::Input("expected a run, such as camicia stats or poker equity".into()),
    }
}

/// Runs a command line, whose first word is the program's name, and returns its exit code. `program`
/// is the absolute path by which the jobs of `tahur submit` start it again.
///
/// It takes the process over: it listens for signals, and may exit without returning.
pub fn main(program: &Path, words: Vec<OsString>) -> u8 {
    let matches = definition().get_matches_from(deal_arguments::shield_deals(words));
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    let result = execute(arguments.command, program, &mut output);
    // What was answered before a failure stays printed.
    let Err(failure) = result.and(output.flush().map_err(Failure::from)) else {
        return 0;
    };
    match failure {
        Failure::ClosedPipe => {}
        Failure::Signal(_) => note(&failure),
        _ => note(format_args!("error: {failure}")),
    }
    failure.exit_code()
}
