//! One component of one entity at a time.

use crate::worlds::*;

under_every_strategy!(
    add_replaces_and_remove_hands_back,
    removal_in_any_order_keeps_the_other_values,
    a_signature_is_the_set_of_components;
    by reference:
    get_or_insert_makes_a_value_only_when_absent,
    a_reference_follows_its_value_and_dies_with_it,
    a_storage_borrow_reads_and_writes_values,
);

fn add_replaces_and_remove_hands_back<R: Subject>() {
    let mut world = bare::<R>(3);
    let entity = at(1);
    assert_eq!(world.get::<Probe>(entity), None);
    assert_eq!(world.add(entity, Probe::new(1)).id(), 1);
    world.try_add(entity, Probe::new(2)).unwrap().set(3);
    assert_eq!((probe::dropped(), world.count::<Probe>()), (vec![1], 1));
    assert!(world.has::<Probe>(entity) && !world.has::<Probe>(at(0)) && !world.has::<Probe>(at(2)));
    world.get_mut::<Probe>(entity).unwrap().set(4);
    assert!(world.get_mut::<Probe>(at(0)).is_none() && world.remove::<Probe>(at(2)).is_none());
    let removed = world.remove::<Probe>(entity).unwrap();
    assert_eq!((removed.id(), probe::dropped(), world.count::<Probe>()), (4, vec![], 0));
    assert!(world.contains(entity) && world.remove::<Probe>(entity).is_none());
}

fn removal_in_any_order_keeps_the_other_values<R: Subject>() {
    let mut world = probed::<R>();
    for index in scrambled().into_iter().filter(|index| index % 3 != 0) {
        assert_eq!(world.remove::<Probe>(at(index)).unwrap().id(), index);
    }
    for index in 0..CAPACITY {
        assert_eq!(world.get::<Probe>(at(index)).map(Probe::id), (index % 3 == 0).then_some(index));
    }
    assert_eq!((world.count::<Probe>(), probe::live()), (67, 67));
    world.insert(at(0), (Pos(0),));
    world.remove_all::<Probe>();
    assert_eq!((world.count::<Probe>(), probe::live(), world.len(), world.count::<Pos>()), (0, 0, 200, 1));
    assert!(!world.has::<Probe>(at(198)));
}

fn get_or_insert_makes_a_value_only_when_absent<R: Subject>() {
    let mut world = bare::<R>(2);
    world.get_or_default::<Pos>(at(0)).0 += 5;
    assert_eq!(world.get_or_default::<Pos>(at(0)), &Pos(5));
    assert_eq!(world.try_get_or_default::<Pos>(at(1)).unwrap(), &Pos(0));
    world.get_or_insert_with(at(1), || Vel(7)).0 += 1;
    assert_eq!(world.get_or_insert_with(at(1), || -> Vel { unreachable!() }), &Vel(8));
    assert_eq!((world.count::<Pos>(), world.count::<Vel>()), (2, 1));
}

fn a_signature_is_the_set_of_components<R: Subject>() {
    let mut world = R::new();
    let entity = world.spawn((Frozen, Vel(1), Pos(2)));
    let signature = world.signature(entity).unwrap();
    assert_eq!(Vec::from_iter(signature.names()), ["Pos", "Vel", "Frozen"]);
    assert!(signature.contains::<Frozen>() && !signature.contains::<Wide>());
    assert!(signature.contains_all(Signature::of::<(Pos, Frozen)>()) && signature.contains_all(Signature::of::<()>()));
    assert!(!signature.contains_all(Signature::of::<(Pos, Wide)>()));
    world.remove::<Vel>(entity);
    assert_eq!(world.signature(entity), Some(Signature::of::<(Pos, Frozen)>()));
    assert_ne!(world.signature(entity), Some(signature));
}

fn a_reference_follows_its_value_and_dies_with_it<R: Subject>() {
    let mut world = populated::<R>();
    assert!(world.reference::<Pos>(at(0)).is_none());
    let reference = world.reference::<Pos>(at(199)).unwrap();
    let copy = reference;
    for index in 0..199 {
        world.remove::<Pos>(at(index));
    }
    let mut moved = Box::new(world);
    reference.get_mut(&mut *moved).unwrap().0 += 1;
    assert_eq!(copy.get(&*moved), Some(&Pos(200)));
    moved.destroy(at(199));
    while moved.spawn((Pos(0),)).index() != 199 {}
    assert!(copy.get(&*moved).is_none() && reference.get_mut(&mut *moved).is_none());
}

fn a_storage_borrow_reads_and_writes_values<R: Subject>() {
    let mut world = populated::<R>();
    world.set_enabled(at(64), false);
    let storage = world.storage_mut::<Vel>();
    storage.iter_mut().for_each(|vel| vel.0 -= 999);
    storage.get_mut(at(64)).unwrap().0 *= 2;
    assert!(storage.get_mut(at(2)).is_none() && storage.get_mut(handle(64, 2)).is_none());
    let storage = world.storage::<Vel>();
    assert_eq!([at(64), at(2), handle(64, 2)].map(|entity| storage.get(entity)), [Some(&Vel(130)), None, None]);
    let expected = those(has_vel).into_iter().map(|index| Vel(if index == 64 { 130 } else { index + 1 }));
    assert!(storage.iter().copied().eq(expected));
    assert_eq!(storage.len(), those(has_vel).len());
    assert!(!world.storage::<Vel>().is_empty() && world.storage::<Wide>().is_empty());
}
