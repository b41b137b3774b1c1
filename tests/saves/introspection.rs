//! What a tool can learn of a registry for which it has no bounds.

use std::rc::Rc;
use std::time::Duration;

use ecs_registry::Introspect;
use ecs_registry::prelude::*;

struct Socket;

registry! {
    struct Plain {
        capacity: 200,
        commands: 256,
        components: { Health = u32: Dense, #[transient] Socket: Dense },
        resources: { #[transient] Window = Rc<()> },
        events: { Hit = u16: 4, Chat = u8 },
    }
}
registry! { struct Loud { capacity: 8, components: { Health = u32: Dense }, events: { Socket } } }
registry! { struct Wired { capacity: 8, memory: Inline, components: { Socket: Dense } } }

#[test]
fn a_tool_gets_a_snapshot_only_of_a_restorable_registry() {
    assert!(Plain::is_restorable() && !Loud::is_restorable() && Wired::new().snapshot_if_restorable().is_none());

    let mut world = Plain::new();
    let hero = world.spawn((1_u32, Socket));
    let mut snapshot = world.snapshot_if_restorable().unwrap();
    world.add(hero, 2_u32);
    world.refill_snapshot(&mut snapshot);
    world.add(hero, 3_u32);
    world.rewind_to(&snapshot);
    assert_eq!((world.get(hero), world.has::<Socket>(hero)), (Some(&2_u32), true));
}

#[cfg(feature = "profile")]
#[test]
fn the_advisor_does_not_count_a_tools_copies() {
    let advice = |copy: fn(&mut Plain)| {
        let mut world = Plain::new();
        world.spawn_batch((0..100).map(|n: u32| (n,)));
        (0..1000).for_each(|_| copy(&mut world));
        world.advice().to_string()
    };
    let untouched = advice(|_| {});
    let unseen = advice(|world| {
        let snapshot = world.snapshot_if_restorable().unwrap();
        world.rewind_to(&snapshot);
    });
    assert_eq!(unseen, untouched);
    assert_ne!(advice(|world| drop(world.snapshot())), untouched);
}

#[test]
fn duplicating_needs_only_the_components_to_be_clone() {
    let (mut loud, mut wired) = (Loud::new(), Wired::new());
    let (hero, plug) = (loud.spawn((7_u32,)), wired.spawn((Socket,)));
    let twin = loud.duplicate_if_cloneable(hero).unwrap().unwrap();
    assert_eq!(loud.get(twin), Some(&7_u32));
    assert_eq!(wired.duplicate_if_cloneable(plug), None);
}

#[test]
fn queues_report_their_fill() {
    let mut world = Plain::new();
    world.send(1_u16);
    world.end_frame(Duration::ZERO);
    world.send(2_u16);
    world.send(3_u16);
    let queues: Vec<_> = world.event_queues().iter().map(|q| (q.name, q.held, q.sent, q.limit)).collect();
    assert_eq!(queues, [("Hit", 2, 3, Some(4)), ("Chat", 0, 0, None)]);

    assert_eq!((world.command_queue().peak, world.command_queue().limit), (0, Some(256)));
    let peaks = [1, 3, 2].map(|spawns| {
        world.run(|mut commands: Commands<Plain>| (0..spawns).for_each(|n: u32| _ = commands.spawn((n,))));
        world.command_queue().peak
    });
    assert!(0 < peaks[0] && peaks[0] < peaks[1] && peaks[1] == peaks[2], "{peaks:?}");
}

#[test]
fn tags_are_listed_and_inline_has_none() {
    let (mut world, mut wired) = (Plain::new(), Wired::new());
    let (hero, other, plug) = (world.create(), world.create(), wired.create());
    world.tag(hero, "red");
    world.tag(other, 7);
    assert_eq!(world.tags_in_use(), [Tag::Number(7), Tag::Name("red")]);
    assert!(world.tags_on(hero).eq([Tag::Name("red")]));
    assert!(wired.tags_in_use().is_empty() && wired.tags_on(plug).eq([]));
}

#[test]
fn the_used_slots_cover_every_entity_and_stay_within_the_capacity() {
    let mut world = Plain::new();
    while let Ok(entity) = world.try_create() {
        assert!((entity.index() as usize) < world.slots_used());
    }
    assert_eq!(world.slots_used(), 200);
}
