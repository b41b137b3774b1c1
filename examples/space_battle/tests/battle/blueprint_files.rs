use std::fs;

use space_battle::{Battle, Blueprints, Outcome, files};
use tempfile::tempdir;

use crate::{SHIPS, assert_mentions, start};

const STANDARD: &str = include_str!("../../blueprints.toml");

/// How a battle starts with this file. The checksum covers the blueprints, which are a resource.
fn start_with(name: &str, contents: impl AsRef<[u8]>) -> Result<Outcome, String> {
    let folder = tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    let blueprints = files::read_blueprints(&path).map_err(|error| format!("{error:#}"))?;
    Ok(Battle::new(SHIPS, 1, blueprints).unwrap().outcome())
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let standard = Blueprints::standard();
    let expected = Ok(start(1).outcome());
    for (name, text) in [
        ("ships.toml", STANDARD.to_owned()),
        ("SHIPS.JSON", serde_json::to_string_pretty(&standard).unwrap()),
        ("ships.ron", ron::ser::to_string_pretty(&standard, Default::default()).unwrap()),
    ] {
        let marked = format!("\u{feff}{text}");
        for (how, bytes) in [
            ("plain", text.clone().into_bytes()),
            ("CRLF", text.lines().collect::<Vec<_>>().join("\r\n").into()),
            ("1 for 1.0", text.replace(".0,", ",").replace(".0 ", " ").replace(".0\n", "\n").into()),
            ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("byte-order mark", marked.into()),
        ] {
            assert_eq!(start_with(name, bytes), expected, "{name}, {how}");
        }
    }
}

#[test]
fn blueprints_and_their_components_may_come_in_any_order() {
    let mut reversed = String::new();
    for table in STANDARD.rsplit("\n[").take_while(|table| !table.starts_with('#')) {
        let mut lines = table.lines();
        reversed += &format!("[{}\n", lines.next().unwrap());
        lines.rev().for_each(|line| reversed += &format!("{line}\n"));
    }
    assert!(reversed.starts_with("[blast]\nLifetime"), "{reversed}");
    assert_eq!(start_with("ships.toml", reversed), Ok(start(1).outcome()));
}

#[test]
fn a_changed_number_changes_the_battle() {
    let changed = start_with("ships.toml", STANDARD.replace("damage = 5.0", "damage = 6.0"));
    assert_ne!(changed.unwrap(), start(1).outcome());
}

#[test]
fn a_mistake_is_named_beside_what_would_be_right() {
    for (right, wrong, words) in [
        ("Health =", "Helth =", &["Helth", "Health", "Hull", "Engine", "Gun", "line 7"][..]),
        ("[laser]", "[lazer]", &["lazer", "laser", "missile"]),
        ("agility", "agilty", &["agilty", "agility"]),
        (r#""laser""#, r#""phaser""#, &["phaser", "laser", "missile"]),
        ("speed = 110.0", "speed = -1", &["-1 is out of range", "above 0"]),
        ("speed = 110.0", "speed = nan", &["NaN is out of range"]),
        ("seconds = 1.6", "seconds = 1.6, age = nan", &["NaN is out of range"]),
        ("radius = 6.0", "radius = 17", &["17 is out of range", "at most 16"]),
        ("Hull = { radius = 10.0 }", "", &["`frigate` has no `Hull`"]),
        ("[spark]", "[spark]\nHelm = {}", &["`spark` cannot have `Helm`", "Explosion, Lifetime"]),
    ] {
        let error = start_with("ships.toml", STANDARD.replacen(right, wrong, 1)).unwrap_err();
        assert_mentions(&error, &["ships.toml"]);
        assert_mentions(&error, words);
    }
}

#[test]
fn a_file_of_another_kind_is_refused_with_the_fix() {
    assert_mentions(&start_with("ships.yaml", STANDARD).unwrap_err(), &[".toml, .json or .ron"]);
    assert_mentions(&start_with("ships.toml", b"# caf\xe9").unwrap_err(), &["save it as UTF-8"]);
}
