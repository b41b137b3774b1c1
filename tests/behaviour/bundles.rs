//! Several components at once.

use crate::worlds::*;

under_every_strategy!(
    spawn_and_insert_write_every_member,
    take_is_all_or_none_and_strip_is_whichever,
    a_batch_fills_holes_first_and_then_whole_words,
    a_batch_that_overflows_keeps_the_entities_that_fitted,
    a_batch_does_not_trust_size_hint;
    by reference:
    fetch_gives_all_that_is_required_or_nothing,
);

fn spawn_and_insert_write_every_member<R: Subject>() {
    let mut world = R::new();
    assert_eq!(world.spawn(()), at(0));
    let entity = world.try_spawn((Pos(1), Probe::new(2))).unwrap();
    world.insert(entity, (Probe::new(3), Vel(4), Frozen));
    world.insert(entity, ());
    assert_eq!((probe::dropped(), world.count::<Probe>()), (vec![2], 1));
    assert_eq!((world.read::<Pos>(entity), world.read::<Vel>(entity)), (Some(Pos(1)), Some(Vel(4))));
    assert!(world.has::<Frozen>(entity) && world.get::<Probe>(entity).unwrap().id() == 3);
}

fn take_is_all_or_none_and_strip_is_whichever<R: Subject>() {
    let mut world = populated::<R>();
    let (both, only_pos, only_vel) = (at(64), at(2), at(0));
    assert_eq!(world.take::<(Pos, Vel)>(both), Some((Pos(64), Vel(1064))));
    assert!(world.contains(both) && !world.has::<Pos>(both) && !world.has::<Vel>(both));
    assert_eq!((world.take::<(Pos, Vel)>(only_pos), world.take::<(Pos, Vel)>(only_vel)), (None, None));
    assert!(world.has::<Pos>(only_pos) && world.has::<Vel>(only_vel));
    for entity in [only_pos, only_vel, at(65)] {
        world.strip::<(Pos, Vel)>(entity);
        assert!(!world.has::<Pos>(entity) && !world.has::<Vel>(entity));
    }
    assert!(world.has::<Frozen>(only_vel));
}

fn fetch_gives_all_that_is_required_or_nothing<R: Subject>() {
    let mut world = populated::<R>();
    let (pos, vel) = world.fetch_mut::<(&mut Pos, &Vel)>(at(64)).unwrap();
    pos.0 += vel.0;
    assert!(world.fetch_mut::<(&mut Pos, &Vel)>(at(2)).is_none());
    assert!(world.fetch_mut::<(&mut Pos, &Vel)>(at(0)).is_none());
    world.set_enabled(at(2), false);
    let fetch = |index| world.fetch::<(Entity, &Pos, Option<&Vel>)>(at(index));
    assert_eq!(fetch(64), Some((at(64), &Pos(1128), Some(&Vel(1064)))));
    assert_eq!((fetch(2), fetch(0)), (Some((at(2), &Pos(2), None)), None));
}

/// The bundles `0..count`, claiming whatever length it is told to.
struct Batch {
    ids: std::ops::Range<u32>,
    claim: (usize, Option<usize>),
}

impl Batch {
    fn honest(count: u32) -> Self {
        Self { ids: 0..count, claim: (count as usize, Some(count as usize)) }
    }
}

impl Iterator for Batch {
    type Item = (Pos, Probe, Frozen);

    fn next(&mut self) -> Option<Self::Item> {
        self.claim = (self.claim.0.saturating_sub(1), self.claim.1.map(|most| most.saturating_sub(1)));
        self.ids.next().map(|id| (Pos(id), Probe::new(id), Frozen))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.claim
    }
}

fn assert_whole<R: Subject>(world: &R, count: usize) {
    assert_eq!([world.count::<Pos>(), world.count::<Probe>(), world.count::<Frozen>(), probe::live()], [count; 4]);
    assert_eq!(world.view::<&Pos>().count(), count);
}

fn a_batch_fills_holes_first_and_then_whole_words<R: Subject>() {
    let mut world = R::new();
    world.spawn_batch(Batch::honest(10));
    (0..10).for_each(|index| world.strip::<(Pos, Probe, Frozen)>(at(index)));
    for index in [7, 2, 9] {
        world.destroy(at(index));
    }
    world.spawn_batch(Batch::honest(0));
    world.spawn_batch(Batch::honest(190));
    let reused = [2, 7, 9].map(|index| handle(index, 2));
    for (id, entity) in (0..).zip(reused.into_iter().chain((10..197).map(at))) {
        assert_eq!((world.read::<Pos>(entity), world.get::<Probe>(entity).unwrap().id()), (Some(Pos(id)), id));
    }
    assert_whole(&world, 190);
    assert_eq!((world.len(), world.create()), (197, at(197)));
}

fn a_batch_that_overflows_keeps_the_entities_that_fitted<R: Subject>() {
    let mut world = bare::<R>(5);
    let rejected = world.try_spawn_batch(Batch::honest(300)).unwrap_err();
    assert_eq!(rejected.value.0, Pos(195));
    let error = Error::from(rejected);
    assert!(matches!(error, Error::RegistryFull { .. }));
    assert_whole(&world, 195);
    world.destroy(at(0));
    assert_eq!(panic_text(|| world.spawn_batch(Batch::honest(2))), error.to_string());
    assert_whole(&world, 196);
}

fn a_batch_does_not_trust_size_hint<R: Subject>() {
    for claim in [(0, None), (3, Some(3)), (128, Some(128)), (usize::MAX, None)] {
        let mut world = R::new();
        world.spawn_batch(Batch { ids: 0..70, claim });
        assert_whole(&world, 70);
        assert_eq!((world.len(), world.spawn((Pos(0), Probe::new(0), Frozen))), (70, at(70)));
    }
}
