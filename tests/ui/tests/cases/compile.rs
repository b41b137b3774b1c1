//! Running the compiler, through trybuild.
//!
//! trybuild compares whole outputs, which quote the library's source and so change with every edit to it. Here it
//! records the output for a copy of each case instead, and the caller compares the part that a user reads first.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Case, Stage, read};

/// All that the compiler says about each case. Panics if one compiles, or if a fix does not build and run.
pub fn errors(cases: &[Case]) -> Vec<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let copy = |case: &Case| folder.join(&case.name).with_extension("rs");
    for case in cases {
        assert!(!copy(case).exists(), "two cases are named `{}`", case.name);
        fs::write(copy(case), read(&case.file("rs"))).unwrap();
    }
    let fixes = folder.join("fixes.rs");
    fs::write(&fixes, all_fixes(cases)).unwrap();

    let copies = |stage| cases.iter().filter(move |case| case.stage == stage).map(copy);
    trybuild(copies(Stage::Check));
    // trybuild runs `cargo check`, unless it is also given a program that must pass.
    trybuild(copies(Stage::Build).chain([fixes]));
    cases.iter().map(|case| read(&copy(case).with_extension("stderr"))).collect()
}

/// One program that runs every fix, which builds far sooner than a program for each.
fn all_fixes(cases: &[Case]) -> String {
    let (mut modules, mut calls) = (String::new(), String::new());
    for case in cases {
        let (name, path) = (&case.name, case.file("fixed.rs"));
        writeln!(modules, "mod {name} {{ include!({path:?}); pub fn run() {{ main() }} }}").unwrap();
        writeln!(calls, "    {name}::run();").unwrap();
    }
    format!("{modules}fn main() {{\n{calls}}}\n")
}

fn trybuild(programs: impl Iterator<Item = PathBuf>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_compile-cases"));
    let output = command.args(programs).env("TRYBUILD", "overwrite").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Whether the compiler is the `rust-version` of the workspace.
pub fn is_oldest_supported_rust() -> bool {
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("--version").output().unwrap();
    output.stdout.starts_with(concat!("rustc ", env!("CARGO_PKG_RUST_VERSION"), ".").as_bytes())
}
