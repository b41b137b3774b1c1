//! A handle that names no live entity is dead, whatever its bits.

use std::collections::HashSet;

use crate::worlds::*;

under_every_strategy!(
    a_handle_kept_across_clear_stays_dead;
    by reference:
    stale_and_forged_handles_reach_nothing,
);

fn stale_and_forged_handles_reach_nothing<R: Subject>() {
    let mut world = bare::<R>(3);
    world.destroy(at(0));
    world.destroy(at(1));
    let heir = world.spawn((Pos(1), Vel(2), Frozen));
    let before = world.clone();
    let stale = [at(0), at(1)];
    // The second is the very handle that the free slot issues next.
    let premature = [handle(0, 3), handle(1, 2), at(3), at(199), handle(2, u32::MAX)];
    let out_of_range = [at(CAPACITY), at(255), at(256), at(1 << 31), at(u32::MAX), Entity::DANGLING];
    for dead in [&stale[..], &premature, &out_of_range].concat() {
        assert_unreachable(&mut world, dead);
        assert_refused(&mut world, dead);
        assert!(world == before, "{dead} changed the registry");
    }
    assert!(world.is_enabled(heir));
}

fn assert_unreachable<R: Subject>(world: &mut R, dead: Entity) {
    assert!(!world.contains(dead) && !world.has::<Pos>(dead) && !world.is_enabled(dead), "{dead}");
    assert!(world.get::<Pos>(dead).is_none() && world.get_mut::<Pos>(dead).is_none(), "{dead}");
    assert!(world.fetch::<Entity>(dead).is_none() && world.fetch_mut::<Option<&mut Vel>>(dead).is_none(), "{dead}");
    assert!(world.signature(dead).is_none() && world.reference::<Pos>(dead).is_none(), "{dead}");
    assert!(world.view::<&Pos>().get(dead).is_none() && !world.view::<Entity>().contains(dead), "{dead}");
    assert!(world.remove::<Pos>(dead).is_none() && world.take::<(Pos, Vel)>(dead).is_none(), "{dead}");
    world.strip::<(Pos, Vel)>(dead);
    assert!(!world.destroy(dead), "{dead}");
}

fn assert_refused<R: Subject>(world: &mut R, dead: Entity) {
    let Rejected { value, error, .. } = world.try_add(dead, Pos(9)).unwrap_err();
    assert!(value == Pos(9) && matches!(error, Error::Dead { .. }));
    let rejected = world.try_insert(dead, (Pos(8), Vel(9))).unwrap_err();
    assert_eq!((rejected.value, &rejected.error), ((Pos(8), Vel(9)), &error));
    assert_eq!(world.try_get_or_default::<Pos>(dead).unwrap_err(), error);
    assert_eq!(world.try_get_or_insert_with(dead, || Pos(9)).unwrap_err(), error);
    assert_eq!(world.try_set_enabled(dead, false).unwrap_err(), error);

    let text = error.to_string();
    assert_eq!(panic_text(|| _ = world.add(dead, Pos(9))), text);
    assert_eq!(panic_text(|| world.insert(dead, (Pos(8), Vel(9)))), text);
    assert_eq!(panic_text(|| _ = world.get_or_default::<Pos>(dead)), text);
    assert_eq!(panic_text(|| _ = world.get_or_insert_with(dead, || Pos(9))), text);
    assert_eq!(panic_text(|| world.set_enabled(dead, false)), text);
}

fn a_handle_kept_across_clear_stays_dead<R: Subject>() {
    let mut world = R::new();
    let mut issued = HashSet::new();
    // A smaller round between two larger ones: slots above the highest live index must keep their generations.
    for count in [70, 2, 130, 70] {
        world.spawn_batch((0..count).map(Pos).map(|pos| (pos,)));
        assert!(issued.iter().all(|&old| !world.contains(old)));
        assert!(world.entities().all(|entity| issued.insert(entity)));
        world.clear();
    }
    assert_eq!(issued.len(), 272);
}

#[test]
fn a_handle_is_eight_bytes_of_generation_and_index() {
    assert_eq!((size_of::<Entity>(), size_of::<Option<Entity>>()), (8, 8));
    let entity = Entity::from_bits(2 << 32 | 7).unwrap();
    assert_eq!((entity.index(), entity.generation(), entity.to_bits()), (7, 2, 2 << 32 | 7));
    assert_eq!(format!("{entity} {entity:?}"), "7v2 7v2");
    assert_eq!(Entity::from_bits(7), None, "generations start at 1");
    assert_eq!(Entity::from_bits(u64::MAX).map(|entity| entity.to_bits()), Some(u64::MAX));
    assert_eq!(Entity::from_bits(Entity::DANGLING.to_bits()), Some(Entity::DANGLING));
}

#[test]
fn handles_compare_and_hash_by_both_parts() {
    assert!(at(1) < at(2) && at(1) < handle(1, 2) && at(1) != handle(1, 2));
    assert_eq!(HashSet::from([at(1), at(1), at(2), handle(1, 2)]).len(), 3);
}
