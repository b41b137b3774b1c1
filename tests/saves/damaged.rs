//! A damaged save gives an error that names the cause, and leaves the registry as it was.

use ecs_registry::prelude::*;
use serde::Serialize;

use crate::formats::{FORMATS, Format, assert_mentions};
use crate::game::{Order, Position, Rearranged, World, entity, played};
use crate::released::{FIXTURES, JSON, RON};

/// Loads into a registry that is in use, and checks that a failure leaves no trace.
fn load(format: Format, save: &[u8]) -> Result<World, String> {
    let mut world = played::<World>();
    world.spawn((Position { x: 9.0, y: 9.0 },));
    let before = Format::Postcard.save(&world);
    format.load(&mut world, save).inspect_err(|_| assert_eq!(Format::Postcard.save(&world), before))?;
    Ok(world)
}

/// Makes one edit to the JSON fixture, and to the RON one if it has the same text, and expects an error from each.
#[track_caller]
fn assert_edit_fails(from: &str, to: &str, words: &[&str]) {
    assert!(JSON.contains(from), "the fixture has no {from}");
    assert_mentions(load(Format::Json, JSON.replacen(from, to, 1).as_bytes()), words);
    if RON.contains(from) {
        assert_mentions(load(Format::Ron, RON.replacen(from, to, 1).as_bytes()), words);
    }
}

/// Loads a postcard save that has these blocks of entities, and then goes on with `rest`.
fn load_binary(entities: &[(u32, u64, &[u8])], rest: impl Serialize) -> Result<World, String> {
    let (none, start) = (0_u8, (1_u32, 0_u32));
    load(Format::Postcard, &Format::Postcard.save(&(start, entities, none, none, rest)))
}

#[test]
fn every_truncation_fails() {
    for (format, save) in FIXTURES {
        let save = if format == Format::Postcard { save } else { save.trim_ascii_end() };
        for len in 0..save.len() {
            assert!(load(format, &save[..len]).is_err(), "{format:?} cut to {len} bytes");
        }
    }
    assert_mentions(load(Format::Postcard, &FIXTURES[2].1[..40]), &["`Position`", "end of buffer"]);
    assert_mentions(load(Format::Json, &FIXTURES[0].1[..200]), &["`Position`", "EOF"]);
}

#[test]
fn any_changed_byte_fails_or_loads_a_registry_that_saves_again() {
    let (format, save) = FIXTURES[2];
    for at in 0..save.len() {
        for byte in [0, 1, 2, 0x7f, 0xff] {
            let mut save = save.to_vec();
            save[at] = byte;
            if let Ok(world) = load(format, &save) {
                assert_eq!(format.carry::<World>(&world).unwrap().checksum(), world.checksum());
            }
        }
    }
}

#[test]
fn a_repeated_entity_is_named() {
    assert_edit_fails(r#""2v1", "4v1""#, r#""2v1", "2v1", "4v1""#, &["`entities`", "2v1 is repeated"]);
    assert_edit_fails(r#""2v1", "4v1""#, r#""2v1", "2v5", "4v1""#, &["repeated", "2v1 and 2v5"]);
    assert_edit_fails(r#"["3v1","#, r#"["2v1","#, &["`dead`", "2v1 is repeated"]);
    assert_edit_fails(r#"["4v1"]"#, r#"["4v1", "4v1"]"#, &["`disabled`", "4v1 is repeated"]);
    assert_edit_fails(r#""1v2": "Ölga""#, r#""1v2": "a", "1v2": "b""#, &["`Name`", "1v2 is repeated"]);
    assert_edit_fails(r#"["1v2"]"#, r#"["1v2", "1v2"]"#, &["`tags`", "1v2 is repeated"]);
}

#[test]
fn an_entity_out_of_range_is_named() {
    assert_edit_fails(r#""5v1"]"#, r#""100v1"]"#, &["index 100 is out of range", "capacity of 100"]);
    assert_edit_fails(r#""5v1"]"#, r#""5v2147483648"]"#, &["5v2147483648 is out of range"]);
    assert_edit_fails(r#""6v1"]"#, r#""6v4294967295"]"#, &["6v4294967295 is out of range"]);
    assert_mentions(load_binary(&[(1, 1 << 36, &[1])], ()), &["index 100 is out of range"]);
    assert_mentions(load_binary(&[(0, 1, &[1]), (u32::MAX, 1, &[1])], ()), &["index 274877906880 is out of range"]);
    assert_mentions(load_binary(&[(0, 1 << 3, &[0])], ()), &["3v0 is out of range"]);
}

#[test]
fn anything_on_a_dead_entity_is_named() {
    for dead in ["3v1", "1v1", "50v1"] {
        let message = format!("entity {dead} is dead");
        assert_edit_fails(r#""1v2": "Ölga""#, &format!(r#""{dead}": "a""#), &["`Name`", &message]);
        assert_edit_fails(r#"["1v2"]"#, &format!(r#"["{dead}"]"#), &["`tags`", &message]);
        assert_edit_fails(r#"["4v1"]"#, &format!(r#"["{dead}"]"#), &["`disabled`", &message]);
    }
    let health = |gap: u32| (1_u8, "Health", 1_u8, gap, 0b10_u64, 5_u32);
    assert_mentions(load_binary(&[(0, 1, &[1])], health(0)), &["`Health`", "index 1", "dead"]);
    assert_mentions(load_binary(&[(0, 1, &[1])], health(u32::MAX)), &["`Health`", "index 274877906881", "dead"]);
}

#[test]
fn a_dead_entity_is_caught_wherever_the_list_of_entities_stands() {
    let health = r#""components": { "Health": { "1v1": 5 } }"#;
    for (before, after) in [
        ("", ""),
        ("", r#", "entities": ["0v1"]"#),
        ("", r#", "entities": ["1v2"]"#),
        ("", r#", "dead": ["1v1"]"#),
        (r#""dead": ["1v1"],"#, ""),
    ] {
        let save = format!(r#"{{ "format": 1, {before} {health} {after} }}"#);
        assert_mentions(load(Format::Json, save.as_bytes()), &["`Health`", "entity 1v1 is dead"]);
    }
}

#[test]
fn an_absurd_count_ends_with_the_input_or_the_live_entities() {
    let absurd = u64::from(u32::MAX);
    assert_mentions(load(Format::Postcard, &Format::Postcard.save(&(1_u8, 0_u8, absurd))), &["`entities`"]);
    assert_mentions(load_binary(&[], absurd), &["`components`", "end of buffer"]);
    assert_mentions(load_binary(&[], (1_u8, "Health", absurd)), &["`Health`", "end of buffer"]);
    assert_mentions(
        load(Format::Postcard, &[1, 0, 1, 0, 1, 0xff, 0xff, 0x7f, 1, 1, 1, 1, 1]),
        &["count of generations"],
    );
    assert_mentions(load_binary(&[(0, 0b11, &[1, 1, 1])], ()), &["count of generations"]);
    assert_mentions(load_binary(&[(0, 0, &[1])], ()), &["count of generations"]);
    // Values of no size would never reach the end of the input.
    assert_mentions(
        load_binary(&[(0, 1, &[1])], (1_u8, "Frozen", absurd, 0_u8, u64::MAX)),
        &["`Frozen`", "index 1", "dead"],
    );
}

#[test]
fn more_than_a_storage_holds_gives_the_error_of_a_full_storage() {
    let mut crowded = played::<Rearranged>();
    crowded.add(entity(2, 1), Order::Idle);
    for format in FORMATS {
        assert_mentions(load(format, &format.save(&crowded)), &["`Order` is full: Sparse<2> holds 2; raise N"]);
    }
}

#[test]
fn a_newer_format_is_the_error_even_after_a_part_that_is_new_in_it() {
    assert_edit_fails(r#""format": 1"#, r#""format": 4"#, &["format 4 is newer"]);
    assert_edit_fails(r#""format": 1"#, r#""archetypes": [], "format": 4"#, &["format 4 is newer"]);
    assert_mentions(load(Format::Postcard, &[4]), &["format 4 is newer"]);
    assert_mentions(load(Format::Postcard, &[0; 64]), &["not a save"]);
    assert_edit_fails(r#""format": 1"#, r#""format": "1""#, &["`format`", "expected u32"]);
    assert_edit_fails(r#""format": 1,"#, "", &["no `format`"]);
}

#[test]
fn a_repeated_name_is_named() {
    assert_edit_fails(r#""Name": {"#, r#""Health": {}, "Name": {"#, &["`Health` is repeated"]);
    assert_edit_fails(r#""Score": 4200"#, r#""Score": 1, "Score": 2"#, &["`Score` is repeated"]);
    assert_edit_fails(r#""dead": ["#, r#""dead": [], "dead": ["#, &["`dead` is repeated"]);
    assert_edit_fails(r#""boss""#, r#""red""#, &["`red` is repeated"]);
    assert_edit_fails(r#""menu""#, r#""main""#, &["`main` is repeated"]);
    assert_mentions(load_binary(&[], (2_u8, "Health", 0_u8, "Health", 0_u8)), &["`Health` is repeated"]);
}

#[test]
fn a_misspelt_name_is_named_beside_the_right_ones() {
    assert_edit_fails("Health", "Helth", &["`Helth`", "`Position`, `Health`, `Name`, `Order`, `Frozen`"]);
    assert_edit_fails("Score", "Position", &["`resources`", "`Position`", "are `Score`"]);
    assert_edit_fails("disabled", "disbled", &["`disbled`", "`disabled`"]);
    assert_edit_fails(r#""format""#, r#""verison": 1, "format""#, &["`verison`", "`version`"]);
    assert_edit_fails("Health", &"é".repeat(1000), &["éé...`"]);
}

#[test]
fn a_bad_value_is_placed_by_its_component_and_its_line() {
    assert_mentions(load(Format::Json, JSON.replace("900", "-1").as_bytes()), &["`Health`", "expected u32", "line 13"]);
    assert_mentions(load(Format::Json, JSON.replace("Health", "Hp").as_bytes()), &["`Hp`", "line 13"]);
}

#[test]
fn a_mistake_in_the_bookkeeping_names_its_section_and_what_belongs_there() {
    let schedule =
        |fields: &str| format!(r#""progress": [{{ "name": "", "stepped": [0, 0], "systems": [], {fields} }}]"#);
    assert!(
        load(Format::Json, format!(r#"{{ "format": 3, {} }}"#, schedule(r#""idle": 0, "behind": false"#)).as_bytes())
            .is_ok()
    );
    for (section, words) in [
        (r#""entities": ["3v0"]"#.into(), ["`entities`", "generation of at least 1"]),
        (r#""version": -1"#.into(), ["`version`", "expected u32"]),
        (r#""version": 4294967296"#.into(), ["`version`", "expected u32"]),
        (r#""clock": [1]"#.into(), ["`clock`", "invalid length 1, expected two ticks"]),
        (r#""clock": [1, 9223372036854775807]"#.into(), ["`clock`", "at most 2^62"]),
        (r#""dt": { "secs": 18446744073709551615, "nanos": 1000000000 }"#.into(), ["`dt`", "overflows"]),
        (r#""dt": 0.016"#.into(), ["`dt`", "`secs` `nanos`"]),
        (
            r#""progress": [["a", null, [0, 0], 0, null, false, []], ["a", null, [0, 0], 0, null, false, []]]"#.into(),
            ["schedule `a`", "repeated"],
        ),
        (r#""placement": [[0, 1, "no", []]]"#.into(), ["`placement`", "expected a boolean"]),
        (r#""components": { "Health": 3 }"#.into(), ["`Health`", "a map from entity to value"]),
        (schedule(r#""idle": 0"#), ["`progress`", "missing field `behind`"]),
        (schedule(r#""idle": 0, "idle": 0"#), ["`progress`", "duplicate field `idle`"]),
        (schedule(r#""idel": 0"#), ["`progress`", "unknown field `idel`"]),
    ] {
        assert_mentions(load(Format::Json, format!(r#"{{ "format": 3, {section} }}"#).as_bytes()), &words);
    }
}
