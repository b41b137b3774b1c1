//! The warning is given once in a process, so each case runs this test binary again.

use std::process::Command;

use crate::heap::World;
use crate::*;

const CASE: &str = "UNNAMED_SCHEDULES";

#[test]
#[cfg_attr(miri, ignore = "it starts processes")]
fn two_that_take_turns_are_warned_of_once_in_a_debug_build() {
    // Each letter runs a schedule for a frame. `n` and `m` have names, and `-` replaces the registry.
    if let Ok(turns) = std::env::var(CASE) {
        let mut schedules =
            [Schedule::new(), Schedule::default(), Schedule::new(), Schedule::named("n"), Schedule::named("main")];
        let mut world = World::new();
        for turn in turns.chars() {
            match "abcnm".find(turn) {
                Some(nth) => schedules[nth].run(&mut world, FRAME),
                None => world = World::new(),
            }
        }
        return;
    }
    for (turns, warns) in [("ababab", true), ("abca", true), ("aabbcc", false), ("anamanam", false), ("a-b-a-b", false)]
    {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["unnamed::", "--nocapture"]).env(CASE, turns).output().unwrap();
        assert!(output.status.success());
        let warnings = String::from_utf8_lossy(&output.stderr).matches("Schedule::named").count();
        assert_eq!(warnings, usize::from(warns && cfg!(debug_assertions)), "{turns}");
    }
}
