//! Each mistake is three files: `name.rs`, which opens with a comment on what is wrong and the fix; `name.fixed.rs`;
//! and `name.stderr`, its first error. Those under `check/` fail `cargo check`, and those under `build/` `cargo build`.
//!
//! `make ui-refresh` rewrites the `.stderr` files and `docs/compile-errors.md`. `UI_ONLY=a,b` compiles only the cases with
//! `a` or `b` in their path.

mod case;
mod compile;
mod excerpt;
mod page;

use std::path::Path;
use std::{env, fs};

use case::{Case, Stage};

#[test]
fn each_mistake_gives_its_error_and_each_fix_runs() {
    let mut cases = Case::all();
    if let Ok(part) = env::var("UI_ONLY") {
        cases.retain(|case| part.split(',').any(|part| format!("{}/{}", case.folder, case.name).contains(part)));
        assert!(!cases.is_empty(), "no case has `{part}` in its path");
    }
    let errors = compile::errors(&cases);
    // Other compilers word and lay out errors differently, so there it is enough that each case failed.
    if !compile::is_oldest_supported_rust() {
        assert!(!refreshing(), "refresh the errors with Rust {}", env!("CARGO_PKG_RUST_VERSION"));
        return;
    }
    let stale: Vec<_> = (cases.iter().zip(errors))
        .filter_map(|(case, errors)| compare(&case.file("stderr"), &excerpt::first_errors(case, &errors)))
        .collect();
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}

#[test]
fn the_manual_shows_every_mistake() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/compile-errors.md");
    if let Some(difference) = compare(&path, &page::render(&Case::all())) {
        panic!("{difference}");
    }
}

fn refreshing() -> bool {
    env::var_os("UI_REFRESH").is_some()
}

/// Describes how a file differs from what it should hold, unless it is being refreshed.
fn compare(path: &Path, actual: &str) -> Option<String> {
    if refreshing() {
        fs::write(path, actual).unwrap();
    }
    let kept = if path.exists() { read(path) } else { String::new() };
    let same = kept.lines().zip(actual.lines()).take_while(|(kept, actual)| kept == actual).count();
    let rest = |text: &str| text.lines().skip(same).take(12).collect::<Vec<_>>().join("\n");
    (kept != actual).then(|| {
        let (path, line, kept, actual) = (path.display(), same + 1, rest(&kept), rest(actual));
        format!("{path}:{line} has\n{kept}\nin place of\n{actual}\nIf the change is meant, run `make ui-refresh`.\n")
    })
}

/// Reads a file, with the line ends that it has in the repository.
fn read(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}
