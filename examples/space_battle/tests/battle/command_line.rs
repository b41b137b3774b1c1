use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::{assert_mentions, play, start};

/// Runs the program in `folder`. Gives its output, or its complaint if it fails.
fn run(folder: impl AsRef<Path>, args: &str) -> Result<String, String> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_space_battle"));
    let output = program.current_dir(folder).args(args.split(' ')).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) if output.stdout.is_empty() => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("`{args}` neither ran nor stopped cleanly: {output:?}"),
    }
}

#[test]
fn it_prints_each_stage_each_storage_and_the_outcome() {
    let output = run(".", "--ships 60 --seed 5 --frames=30").unwrap();
    assert_mentions(&output, &["flock", "retarget", "Position", "Dense", "30 frames in"]);
    assert_mentions(&output, &[&play(start(5), 30).outcome().to_string()]);
}

#[test]
fn a_save_resumes_with_the_blueprints_that_it_began_with() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("fast.toml"), include_str!("../../blueprints.toml").replace("110.0", "300")).unwrap();
    let unbroken = run(&folder, "--ships 20 --blueprints fast.toml --frames 200 --quiet").unwrap();
    assert_ne!(run(&folder, "--ships 20 --frames 200 --quiet").unwrap(), unbroken);

    run(&folder, "--ships 20 --blueprints fast.toml --frames 130 --save half.json").unwrap();
    assert_eq!(run(&folder, "--load half.json --frames 70 --save half.json --quiet").unwrap(), unbroken);
    assert_eq!(run(&folder, "--load half.json --frames 0").unwrap(), unbroken);
}

#[test]
fn help_lists_every_option() {
    let options = ["--ships", "--frames", "--seed", "--blueprints", "--save", "--load", "--quiet"];
    assert_mentions(&run(".", "--help").unwrap(), &options);
}

#[test]
fn a_bad_argument_is_explained_before_any_frame_is_played() {
    let folder = tempdir().unwrap();
    for (args, words) in [
        ("--ships many", &["--ships", "whole number", "`many`"][..]),
        ("--ships 1", &["2 to 100000", "not 1"]),
        ("--ships 100001", &["2 to 100000", "not 100001"]),
        ("--frames -1", &["--frames", "0 or more"]),
        ("--seed 99999999999999999999", &["--seed", "too large"]),
        ("--seed", &["--seed", "missing"]),
        ("--shps 10", &["--shps", "--help"]),
        ("400", &["400", "--help"]),
        ("--blueprints absent.toml", &["cannot read blueprints from absent.toml"]),
        ("--load absent.json", &["cannot load a battle: absent.json"]),
        ("--load any.json --seed 2", &["--load without"]),
        ("--save absent/save.json", &["cannot save: absent/save.json"]),
        ("--save absent/", &["give the name of a file"]),
        ("--save .", &["not a regular file"]),
    ] {
        assert_mentions(&run(&folder, args).unwrap_err(), words);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
