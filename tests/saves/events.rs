//! Waiting events in a save, when the game has changed since.

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

use crate::formats::{FORMATS, Format, assert_mentions};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Reward(u32);
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Bell;

registry! { struct World { capacity: 1, components: {}, events: { Reward, Bell } } }

/// Two rewards are waiting, and the bells are over.
fn waiting() -> World {
    let mut world = World::new();
    world.send(Bell);
    world.end_frame(Default::default());
    world.send(Reward(1));
    world.send(Reward(2));
    world
}

#[test]
fn they_load_under_an_alias_and_with_no_heap_and_an_event_that_is_over_may_go() {
    registry! { struct Small { capacity: 1, memory: Inline, components: {}, events: { #[alias = "Reward"] Prize = Reward: 2 } } }
    for format in FORMATS {
        assert!(format.carry::<Small>(&waiting()).unwrap().events::<Reward>().iter().eq(&[Reward(1), Reward(2)]));
    }
}

#[test]
fn one_that_would_be_lost_is_an_error() {
    registry! { struct Other { capacity: 1, components: {}, events: { #[transient] Bell, #[alias = "Bonus"] Prize = Reward: 1 } } }
    for format in FORMATS {
        assert_mentions(format.carry::<Other>(&waiting()), &["unknown name `Reward`", "skip_unknown"]);
    }
    let save = String::from_utf8(Format::Json.save(&waiting())).unwrap();
    let load = |save: &str, skip| {
        Format::Json.load_with(&mut Other::new(), save.as_bytes(), LoadOptions::default().skip_unknown(skip))
    };
    assert_eq!(load(&save, true).unwrap().skipped, ["Reward"]);
    assert_mentions(load(&save.replace("Reward", "Bonus"), false), &["`Prize`", "raise its size"]);
    assert_mentions(load(&save.replace("Reward", "Bell"), false), &["`Bell` is `#[transient]`"]);
    let disordered = save.replace("[1,true,2]", "[0,true,2]");
    assert_mentions(Format::Json.load(&mut World::new(), disordered.as_bytes()), &["`Reward`", "do not ascend"]);
}

#[test]
fn a_checksum_asks_nothing_of_events() {
    registry! { struct Opaque { capacity: 1, components: {}, events: { Call = fn() } } }
    assert_eq!(Opaque::new().checksum(), World::new().checksum());
}
