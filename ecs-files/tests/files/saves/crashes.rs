//! A process dies or runs out of room while it saves. The slot holds the old game or the new one.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use super::*;

const OLD: u32 = 5;
const NEW: u32 = 400;

/// Starts this program again as [`saver`], after some commands of the shell.
fn saver_after(commands: &str, slot: &Path, times: u32) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{commands} exec \"$0\" --ignored --nocapture crashes::saver"));
    shell.arg(env::current_exe().unwrap()).env("SLOT", slot).env("TIMES", times.to_string());
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

#[test]
#[ignore = "the other tests here run it as a process"]
fn saver() {
    let (Some(slot), Ok(times)) = (env::var_os("SLOT"), env::var("TIMES")) else { return };
    let games = [game(NEW), game(OLD)];
    for world in games.iter().cycle().take(times.parse().unwrap()) {
        ecs_files::save(world, &slot).unwrap();
        println!("saved");
    }
}

fn len_of(slot: &Path) -> u32 {
    let world = reload(&fs::read(slot).unwrap()).unwrap();
    assert!(world == game(OLD) || world == game(NEW));
    world.len() as u32
}

#[test]
fn a_process_that_is_killed_at_any_moment_leaves_a_whole_save() {
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.save");
    for delay in 0..40 {
        let mut saver = saver_after("", &slot, u32::MAX).spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        thread::sleep(Duration::from_micros(delay * 250));
        saver.kill().unwrap();
        saver.wait().unwrap();
        len_of(&slot);
    }
}

#[test]
fn a_limit_on_the_size_of_files_leaves_the_old_save_until_the_new_one_fits() {
    let folder = tempfile::tempdir().unwrap();
    let slot = folder.path().join("slot.save");
    // Passing the limit kills a process in the middle of its write, unless it ignores the signal and gets an error.
    for trap in ["", "trap '' XFSZ;"] {
        ecs_files::save(&game(OLD), &slot).unwrap();
        let fits = (0..64).find(|blocks| {
            let output = saver_after(&format!("{trap} ulimit -c 0; ulimit -f {blocks};"), &slot, 1).output().unwrap();
            let (saved, complaint) = (output.status.success(), String::from_utf8_lossy(&output.stderr));
            assert!(saved || trap.is_empty() || complaint.contains("slot.save: File too large"), "{complaint}");
            assert_eq!(len_of(&slot), if saved { NEW } else { OLD });
            saved
        });
        assert!(fits > Some(3));
    }
}
