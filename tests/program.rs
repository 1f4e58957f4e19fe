//! The program, compiled as a crate of its own. That fails if it reaches past the library's public
//! interface, so `cargo check --test program` is the whole test.

#[expect(dead_code)]
#[path = "../src/cli/mod.rs"]
mod cli;
