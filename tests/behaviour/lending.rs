//! Closures, `read`, `update` and `Val`: the calls that work under every strategy, `Split` included.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::worlds::*;

under_every_strategy!(
    read_copies_and_update_lends,
    val_yields_copies_in_iterators_and_lookups,
    a_view_updates_only_its_matches,
    each_writes_its_matches_and_spares_the_holes,
    what_a_closure_wrote_before_it_panicked_stands,
    lent_pairs_see_each_others_writes,
);

fn positions<R: Subject>(world: &R) -> Vec<(u32, u32)> {
    world.view::<(Entity, Val<Pos>)>().iter().map(|(entity, pos)| (entity.index(), pos.0)).collect()
}

fn expected(value: impl Fn(u32) -> u32) -> Vec<(u32, u32)> {
    those(has_pos).into_iter().map(|index| (index, value(index))).collect()
}

fn read_copies_and_update_lends<R: Subject>() {
    let mut world = populated::<R>();
    world.set_enabled(at(64), false);
    assert_eq!(world.update(at(64), |pos: &mut Pos| std::mem::replace(&mut pos.0, 7)), Some(64));
    assert_eq!([63, 64, 65].map(|index| world.read(at(index))), [63, 7, 65].map(|value| Some(Pos(value))));
    for absent in [at(0), at(1), handle(64, 2), Entity::DANGLING] {
        assert_eq!((world.read::<Pos>(absent), world.update(absent, |_: &mut Pos| ())), (None, None));
    }

    world.insert(at(2), (Probe::new(1),));
    world.update(at(2), |probe: &mut Probe| probe.set(2));
    assert_eq!((world.read::<Probe>(at(2)).map(|probe| probe.id()), probe::live()), (Some(2), 1));
}

fn val_yields_copies_in_iterators_and_lookups<R: Subject>() {
    let mut world = populated::<R>();
    assert_eq!(positions(&world), expected(|index| index));
    let view = world.view::<(Val<Pos>, Option<Val<Vel>>)>();
    assert_eq!(
        [64, 2, 0].map(|index| view.get(at(index))),
        [Some((Pos(64), Some(Vel(1064)))), Some((Pos(2), None)), None]
    );
    assert_eq!(world.fetch::<Val<Vel>>(at(64)), Some(Vel(1064)));

    world.insert(at(5), (Wide(9),));
    assert_eq!(world.view::<Val<Wide>>().single(), Some(Wide(9)));
    world.view_mut::<(&mut Pos, Val<Wide>)>().each(|(pos, wide)| pos.0 += wide.0);
    assert_eq!(world.read(at(5)), Some(Pos(14)));
}

fn a_view_updates_only_its_matches<R: Subject>() {
    let mut world = populated::<R>();
    let mut view = world.view_mut::<(Mut<Pos>, &Vel)>().without::<Frozen>();
    let hit = |index| moving(index) && !frozen(index);
    for index in 0..CAPACITY {
        let sum = view.update(at(index), |(mut pos, vel)| {
            pos.0 += vel.0;
            pos.0
        });
        assert_eq!(sum, (alive(index) && hit(index)).then_some(1000 + 2 * index));
    }
    assert_eq!(positions(&world), expected(|index| if hit(index) { 1000 + 2 * index } else { index }));
}

fn each_writes_its_matches_and_spares_the_holes<R: Subject>() {
    let mut world = populated::<R>();
    let mut order = Vec::new();
    world.view_mut::<(Entity, &mut Pos, Option<&mut Vel>)>().each(|(entity, pos, vel)| {
        order.push(entity.index());
        pos.0 += vel.map_or(0, |vel| std::mem::take(&mut vel.0));
    });
    assert_eq!(order, those(has_pos));
    assert_eq!(positions(&world), expected(|index| if moving(index) { 1000 + 2 * index } else { index }));
    for (entity, vel) in world.view::<(Entity, Val<Vel>)>() {
        assert_eq!(vel.0, if has_pos(entity.index()) { 0 } else { 1000 + entity.index() });
    }
}

fn what_a_closure_wrote_before_it_panicked_stands<R: Subject>() {
    // In a word with holes, in a full word, and in the short last one.
    for last in [41, 70, 195] {
        let write = |pos: &mut Pos| {
            pos.0 += 500;
            if pos.0 == last + 500 {
                resume_unwind(Box::new(()));
            }
            true
        };
        let calls: [&dyn Fn(&mut R); 4] = [
            &|world| world.view_mut::<&mut Pos>().each(|pos| _ = write(pos)),
            &|world| world.view_mut::<Option<Mut<Pos>>>().each(|pos| _ = pos.map(|mut pos| write(&mut pos))),
            &|world| world.retain::<&mut Pos>(write),
            &|world| (0..CAPACITY).for_each(|index| _ = world.update(at(index), write)),
        ];
        for call in calls {
            let mut world = populated::<R>();
            assert!(catch_unwind(AssertUnwindSafe(|| call(&mut world))).is_err());
            assert_eq!(positions(&world), expected(|index| if index <= last { index + 500 } else { index }));
        }
    }
}

fn lent_pairs_see_each_others_writes<R: Subject>() {
    let mut world = R::new();
    world.spawn_batch([5, 3, 9, 1].map(|value| (Pos(value),)));
    world.view_mut::<&mut Pos>().each_pair(|low, high| {
        if low.0 > high.0 {
            std::mem::swap(low, high);
        }
    });
    assert_eq!(positions(&world), [(0, 1), (1, 3), (2, 5), (3, 9)]);
}
