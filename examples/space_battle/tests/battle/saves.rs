use std::fs;

use space_battle::files;
use tempfile::tempdir;

use crate::{FRAMES, assert_mentions, play, start};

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
    assert_eq!(battle.outcome(), play(start(1), FRAMES).outcome());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn a_save_takes_the_place_of_the_old_file_and_never_writes_into_it() {
    let folder = tempdir().unwrap();
    let (path, other_name) = (folder.path().join("save.json"), folder.path().join("old"));
    fs::write(&path, "old").unwrap();
    fs::hard_link(&path, &other_name).unwrap();

    files::check_can_save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    files::save(&start(1), &path).unwrap();
    assert_eq!(files::load(&path).unwrap().outcome(), start(1).outcome());
    assert_eq!(fs::read_to_string(other_name).unwrap(), "old");
}

#[test]
#[cfg(unix)]
fn a_save_keeps_the_old_files_permissions_and_a_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let (path, link) = (folder.path().join("save.json"), folder.path().join("latest"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&path, &link).unwrap();

    files::save(&start(1), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(files::load(&path).unwrap().outcome(), start(1).outcome());
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_damaged_save_gives_an_error_that_names_the_file_and_the_cause() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("save.json");
    files::save(&start(1), &path).unwrap();
    let good = fs::read_to_string(&path).unwrap();

    for (damaged, cause) in [
        (good[..good.len() / 2].to_owned(), "EOF"),
        (String::new(), "EOF"),
        (good.repeat(2), "trailing characters"),
        (good.replace(r#""version":1"#, r#""version":2"#), "a newer program saved it as version 2"),
        (good.replace(r#""Arena":60"#, r#""Arena":0"#), "2 to 100000 ships, not 0"),
        (good.replace(r#""Ship""#, r#""Boat""#), "Boat"),
        (good.replace(r#""Flagship""#, r#""Fighter""#), "only the flagship"),
    ] {
        fs::write(&path, damaged).unwrap();
        let error = files::load(&path).err().unwrap_or_else(|| panic!("loaded in spite of `{cause}`"));
        assert_mentions(&format!("{error:#}"), &["save.json", cause]);
    }
}
