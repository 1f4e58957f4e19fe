//! The commands that the documents and the help show.

use crate::*;

/// In a `console` block, a line that starts with `$` is run, and the lines under it must be among
/// what it prints. A `python` block is saved as `player.py`.
#[cfg(unix)]
#[test]
fn the_commands_in_the_documents_print_what_is_shown() {
    let pages = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let path = format!(
        "{}:{}",
        Path::new(TAHUR).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let has_python = std::process::Command::new("python3").arg("--version").output().is_ok();
    let mut commands = 0;
    for page in pages
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"))
        .chain([in_repository("README.md")])
    {
        let (scratch, text) = (Scratch::new(), fs::read_to_string(&page).unwrap());
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if language == "python" {
                fs::write(scratch.path("player.py"), block).unwrap();
            }
            for example in format!("\n{block}").split("\n$ ").skip(1).filter(|example| {
                language == "console" && (has_python || !example.contains("python3"))
            }) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = std::process::Command::new("sh");
                shell.args(["-ec", line]).current_dir(scratch.path("")).env("PATH", &path);
                let printed = Ran::of(shell, "").ok();
                assert!(
                    shown.lines().all(|shown| printed.lines().any(|line| line == shown)),
                    "{}: {line} printed\n{printed}",
                    page.display()
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 20);
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let (scratch, mut open, mut seen) = (Scratch::new(), vec![String::new()], 0);
    while let Some(command) = open.pop() {
        let help = scratch.run(&format!("{command} --help")).ok();
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, examples)| examples.contains(&format!("tahur{command}"))),
            "{command}"
        );
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next());
        open.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen >= 24);
}

#[test]
fn the_version_names_the_back_end_and_completions_name_the_commands() {
    let scratch = Scratch::new();
    assert!(scratch.run("--version").ok().contains(tahur::internal::Backend::chosen().name()));
    for shell in ["bash", "zsh", "fish"] {
        assert!(scratch.run(&format!("completions {shell}")).ok().contains("referee"));
    }
}
