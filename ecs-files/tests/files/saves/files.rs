//! Writing a slot, and reading it again.

use std::fs;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::text::encodings;

#[test]
fn the_name_chooses_the_form_and_the_contents_tell_it_again() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.save", &b"\x89ECS"[..]), ("a", b"\x89ECS"), ("a.JSON", b"{"), ("a.ron", b"(")] {
        let (path, renamed, mut world) = (folder.path().join(name), folder.path().join("b.json"), game(1));
        ecs_files::save(&game(70), &path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        fs::rename(path, &renamed).unwrap();
        assert_eq!(ecs_files::header(&renamed).unwrap().version, 2);
        assert_eq!(ecs_files::load(&mut world, &renamed, LoadOptions::default()).unwrap().version, 2);
        assert_eq!(world, game(70));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn text_opens_as_editors_leave_it() {
    for (format, comment) in [(Format::Json, ""), (Format::Ron, "// mine\n/* { */")] {
        let text = String::from_utf8(ecs_files::to_bytes(&game(3), format).unwrap()).unwrap();
        for bytes in encodings(&format!("\n{comment} {text}\n\t").replace('\n', "\r\n")) {
            assert_eq!(reload(&bytes).unwrap(), game(3));
        }
    }
}

#[test]
fn a_refused_save_leaves_the_file_that_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut world) = (folder.path().join("slot.json"), game(3));
    ecs_files::save(&world, &path).unwrap();
    let hero = world.spawn((Shape::Float(Some(f32::INFINITY.into())),));
    assert_fails(ecs_files::save(&world, &path), ErrorKind::Unsaveable, &["slot.json", "`Shape`", &hero.to_string()]);
    assert_eq!(reload(&fs::read(&path).unwrap()).unwrap(), game(3));
}

#[test]
fn a_path_that_is_no_file_is_an_error_and_nothing_is_made() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["", "absent/", "absent/slot"] {
        let path = folder.path().join(name);
        assert_eq!(ecs_files::save(&game(1), &path).unwrap_err().path(), Some(&*path));
        assert!(ecs_files::check_writable(&path).is_err());
    }
    let missing = ErrorKind::Io(std::io::ErrorKind::NotFound);
    assert_fails(ecs_files::save(&game(1), folder.path().join("absent/slot")), missing, &["folder does not exist"]);
    let slot = folder.path().join("slot");
    ecs_files::check_writable(&slot).unwrap();
    assert_fails(ecs_files::header(&slot), missing, &["slot: "]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_save_keeps_the_old_files_permissions_and_a_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("slot"), folder.path().join("latest"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&path, &link).unwrap();

    ecs_files::save(&game(2), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(reload(&fs::read(&path).unwrap()).unwrap(), game(2));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn saving_runs_no_hook_and_no_initial_value_and_a_type_may_gain_a_field() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    #[derive(Serialize, Deserialize)]
    struct Old {
        level: u8,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        #[serde(default)]
        gold: u8,
        level: u8,
    }
    fn count(_: Entity, _: &Old) {
        CALLS.fetch_add(1, Relaxed);
    }
    registry! {
        struct Before {
            capacity: 1,
            components: { #[on_add = count] #[on_remove = count] Hero = Old: Dense },
            resources: { #[transient] Device = u32: CALLS.fetch_add(1, Relaxed) },
        }
    }
    registry! { struct After { capacity: 1, components: { Hero = New: Dense } } }

    let (mut before, mut after) = (Before::new(), After::new());
    let hero = before.spawn((Old { level: 3 },));
    let bytes = ecs_files::to_bytes(&before, Format::Binary).unwrap();
    assert_eq!(CALLS.load(Relaxed), 2);
    ecs_files::from_bytes(&mut after, &bytes, LoadOptions::default()).unwrap();
    assert_eq!(after.get(hero), Some(&New { gold: 0, level: 3 }));
}
