//! Gives trybuild the programs named on the command line: `fixes.rs` must build and run, and the others must fail.
//!
//! It is a program of its own so that the tests can set trybuild's environment and keep its report out of theirs.

fn main() {
    let cases = trybuild::TestCases::new();
    for path in std::env::args().skip(1) {
        if path.ends_with("fixes.rs") { cases.pass(path) } else { cases.compile_fail(path) }
    }
}
