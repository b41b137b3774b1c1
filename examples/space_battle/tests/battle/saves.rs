use std::fs;

use space_battle::files;
use tempfile::tempdir;

use crate::{FRAMES, OUTCOME, assert_mentions, play, start};

#[test]
fn a_battle_saved_and_resumed_again_and_again_ends_as_an_unbroken_one() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("save.json");
    let mut battle = start(1);
    // The breaks fall before the first frame, and both on and between the frames of the slower systems.
    for frames in [0, 1, 419, 11, 1, 97, 4, FRAMES - 533] {
        files::save(&play(battle, frames), &path).unwrap();
        battle = files::load(&path).unwrap();
    }
    assert_eq!(battle.outcome(), *OUTCOME);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn a_damaged_save_gives_an_error_that_names_the_file_and_the_cause() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("save.json");
    files::save(&start(1), &path).unwrap();
    let good = fs::read_to_string(&path).unwrap();

    for (damaged, cause) in [
        (good[..good.len() / 2].to_owned(), "cut short"),
        (String::new(), "empty"),
        (good.repeat(2), "trailing text"),
        (good.replace(r#""version": 1"#, r#""version": 2"#), "too new: version 2"),
        (good.replace(r#""Arena": 60"#, r#""Arena": 0"#), "2 to 100000 ships, not 0"),
        (good.replace(r#""Ship""#, r#""Boat""#), "Boat"),
        (good.replace(r#""Flagship""#, r#""Fighter""#), "only the flagship"),
    ] {
        fs::write(&path, damaged).unwrap();
        let error = files::load(&path).err().unwrap_or_else(|| panic!("loaded in spite of `{cause}`"));
        assert_mentions(&format!("{error:#}"), &["save.json", cause]);
    }
}
