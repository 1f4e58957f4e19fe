//! The `tahur` program.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let program = env::current_exe().unwrap_or_else(|_| "tahur".into());
    tahur::cli::main(&program, env::args_os().collect()).into()
}
