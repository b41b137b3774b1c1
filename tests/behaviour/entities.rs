//! Creating, destroying and listing entities.

use crate::worlds::*;

under_every_strategy!(
    create_takes_the_lowest_free_index,
    destroy_takes_every_component_and_spares_the_neighbours,
    clear_leaves_a_registry_as_good_as_new,
    a_full_registry_refuses_and_hands_the_bundle_back,
    retain_destroys_only_rejected_matches,
);

fn create_takes_the_lowest_free_index<R: Subject>() {
    let mut world = R::new();
    assert_eq!((world.len(), world.is_empty(), R::CAPACITY), (0, true, 200));
    for index in 0..140 {
        assert_eq!(world.create(), at(index));
    }
    for index in [64, 3, 139, 63, 128] {
        assert!(world.destroy(at(index)));
    }
    assert_eq!((world.len(), world.is_empty()), (135, false));
    assert_eq!(indices(&mut world.entities())[2..4], [2, 4]);
    for index in [3, 63, 64, 128, 139] {
        assert_eq!(world.try_create(), Ok(handle(index, 2)));
    }
    assert_eq!(world.create(), at(140));
    assert_eq!(indices(&mut world.entities()), Vec::from_iter(0..141));
    assert_eq!(world.entities().nth(64), Some(handle(64, 2)));
}

fn destroy_takes_every_component_and_spares_the_neighbours<R: Subject>() {
    let mut world = populated::<R>();
    let doomed = at(140);
    world.insert(doomed, (Probe::new(0), Wide(1), Spark::new(), Ghost::new()));
    world.set_enabled(doomed, false);
    assert!(world.destroy(doomed));
    assert_eq!((probe::live(), world.count::<Frozen>()), (0, those(frozen).len() - 1));
    for index in those(|index| has_pos(index) && index != 140) {
        assert_eq!(world.read::<Pos>(at(index)), Some(Pos(index)));
    }
    for index in [1, 30, 140, 170] {
        let heir = world.create();
        assert_eq!((heir.index(), world.is_enabled(heir)), (index, true));
        assert_eq!(world.signature(heir).unwrap().names().count(), 0);
    }
}

fn clear_leaves_a_registry_as_good_as_new<R: Subject>() {
    let mut world = populated::<R>();
    world.insert(at(199), (Probe::new(0), Wide(1), Spark::new(), Ghost::new()));
    world.set_enabled(at(70), false);
    world.clear();
    assert_eq!((world.len(), world.entities().next(), probe::live()), (0, None, 0));
    assert_eq!((world.count::<Pos>(), world.count::<Frozen>(), world.view::<&Pos>().count()), (0, 0, 0));
    for index in 0..CAPACITY {
        let heir = world.spawn((Vel(index),));
        assert_eq!(heir.index(), index);
        assert!(world.is_enabled(heir) && !world.contains(at(index)));
        assert!(!world.has::<Pos>(heir) && !world.has::<Frozen>(heir));
    }
}

fn a_full_registry_refuses_and_hands_the_bundle_back<R: Subject>() {
    let mut world = bare::<R>(CAPACITY);
    let error = world.try_create().unwrap_err();
    assert!(matches!(error, Error::RegistryFull { .. }));
    let rejected = world.try_spawn((Pos(1), Probe::new(2))).unwrap_err();
    assert_eq!((rejected.value.0, rejected.value.1.id(), &rejected.error), (Pos(1), 2, &error));
    assert_eq!(panic_text(|| _ = world.create()), error.to_string());
    assert_eq!(panic_text(|| _ = world.spawn((Pos(1), Probe::new(3)))), error.to_string());
    assert_eq!((world.len(), world.count::<Pos>(), probe::dropped()), (200, 0, vec![3]));
    world.destroy(at(77));
    assert_eq!(world.spawn(rejected.value), handle(77, 2));
}

fn retain_destroys_only_rejected_matches<R: Subject>() {
    let mut world = populated::<R>();
    let mut asked = Vec::new();
    world.retain::<(&mut Pos, &Vel)>(|(pos, _)| {
        asked.push(pos.0);
        pos.0 += 1;
        pos.0 % 2 == 1
    });
    assert_eq!(asked, those(moving));
    assert_eq!(indices(&mut world.entities()), those(|index| !moving(index) || index % 2 == 0));
    assert_eq!(world.read::<Pos>(at(64)), Some(Pos(65)));
}
