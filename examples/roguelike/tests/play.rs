//! Plays the game as a script would, through its standard input.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// One command between each pair of commas.
const TO_VICTORY: &str = "e,e,take,s,s,s,w,take,e,e,e,e,e,e,e,e,e,e,e,e,e,e,e,e,e,drink,e,e,e,e,take";

struct Played {
    /// The first picture, and one for each command that was obeyed.
    screens: Vec<String>,
    errors: String,
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("roguelike").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn play(folder: &Path, script: impl AsRef<[u8]>) -> Played {
    let lines: Vec<u8> = script.as_ref().iter().map(|&byte| if byte == b',' { b'\n' } else { byte }).collect();
    fs::write(folder.join("script"), lines).unwrap();
    let input = File::open(folder.join("script")).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_roguelike")).current_dir(folder).stdin(input).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    let screens = String::from_utf8(output.stdout).unwrap().trim().split("\n\n").skip(1).map(String::from).collect();
    Played { screens, errors }
}

#[test]
fn an_armed_hero_wins() {
    let played = play(&empty_folder("win"), TO_VICTORY);
    assert_eq!(played.errors, "");
    assert!(played.screens.iter().any(|screen| screen.contains("The troll dies.")));
    assert!(played.screens.last().unwrap().ends_with("You win!"));
}

#[test]
fn an_idle_hero_dies_and_can_load_a_save() {
    let played = play(&empty_folder("lose"), format!("save start,{}save start,load start", "wait,".repeat(40)));
    let [first, .., death, last] = &played.screens[..] else { panic!("too few screens") };
    assert!(death.ends_with("You have died."));
    assert!(played.errors.contains("the game is over"));
    assert_eq!(last, first);
}

#[test]
fn a_dropped_item_lies_where_it_fell() {
    let played = play(&empty_folder("drop"), "e,e,take,e,drop potion,e");
    assert!(played.screens[4].ends_with("Carrying [potion]."));
    assert!(played.screens[6].contains("#...!@#") && played.screens[6].ends_with("Carrying []."));
}

#[test]
fn a_game_saved_at_any_turn_goes_on_the_same_in_another_process() {
    let folder = empty_folder("resume");
    let unbroken = play(&folder, TO_VICTORY).screens;
    let commands: Vec<_> = TO_VICTORY.split(',').collect();
    for turn in 0..commands.len() {
        let (before, after) = commands.split_at(turn);
        play(&folder, format!("{},save game", before.join(",")));
        let resumed = play(&folder, format!("load game,{}", after.join(",")));
        assert_eq!(resumed.errors, "");
        assert_eq!(resumed.screens[2..], unbroken[turn + 1..], "saved at turn {turn}");
    }
}

#[test]
fn a_save_of_version_1_keeps_its_inventory() {
    let folder = empty_folder("migrate");
    fs::write(folder.join("old"), include_str!("version-1.json")).unwrap();
    assert!(play(&folder, "load old").screens[1].ends_with("Carrying [potion]."));
}

/// Checks that `command` gives an error that says `expected`, and that the game goes on as if it had not been given.
fn assert_refused(folder: &Path, command: &[u8], expected: &str) {
    let played = play(folder, [b"e,", command, b",e,wait"].concat());
    assert!(played.errors.contains(expected), "expected {expected:?} in {:?}", played.errors);
    assert_eq!(played.screens, play(folder, "e,e,wait").screens);
}

#[test]
fn a_bad_command_is_explained_and_costs_no_turn() {
    let folder = empty_folder("commands");
    assert_refused(&folder, b"dance", "`dance` is not a command");
    assert_refused(&folder, b"e 3", "`e 3` is not a command");
    assert_refused(&folder, b"\xff", "is not a command");
    assert_refused(&folder, b"n", "a wall is in the way");
    assert_refused(&folder, b"take", "nothing here to take");
    assert_refused(&folder, b"drink", "you carry no potion");
    assert_refused(&folder, b"drop", "name an item");
    assert_refused(&folder, b"drop troll", "you carry no troll");
    assert_refused(&folder, b"save", "name a file");
    assert_refused(&folder, b"save no/folder", "no/folder: ");
    assert_refused(&folder, b"load missing", "missing: ");
}

#[test]
fn a_damaged_save_is_explained_and_the_game_goes_on() {
    let folder = empty_folder("damage");
    play(&folder, "save whole.json");
    let whole = fs::read_to_string(folder.join("whole.json")).unwrap();
    for (damaged, expected) in [
        (&whole[..whole.len() / 2], "cut short"),
        (&whole.replacen("0v1", "0v2", 1), "cannot load `Position`: entity 0v1"),
        (&whole.replace("Fighter", "Wizard"), "`Wizard`"),
        (&whole.replace("Sword", "Spoon"), "unknown variant `Spoon`"),
        (&whole.replace("\"0v1\": null", ""), "the save has no hero"),
    ] {
        fs::write(folder.join("damaged"), damaged).unwrap();
        assert_refused(&folder, b"load damaged", expected);
    }
}

#[test]
fn a_system_that_fails_is_named_and_the_game_goes_on() {
    let folder = empty_folder("failing");
    let save = String::from_iter(include_str!("version-1.json").split_whitespace());
    fs::write(folder.join("faceless"), save.replace(r#""3v1":{"glyph":"r","name":"rat"},"#, "")).unwrap();
    let played = play(&folder, "load faceless,wait,wait");
    let error = "error: the system `land_blows` failed: 3v1 cannot hit 0v1: each needs `Looks` and `Fighter`\n";
    assert_eq!((played.errors, played.screens.len()), (error.repeat(2), 4));
}
