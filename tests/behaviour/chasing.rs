//! Loops that look other entities up. An optimised build vectorises them, and loads a slot before it knows what is there.

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place([f32; 3]);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Heading([f32; 3]);
/// Too large for a loop to copy it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose([u32; 10], bool);
#[derive(Clone, Copy)]
struct Target(Entity);
#[derive(Clone, Copy, Debug, PartialEq)]
struct Count<const N: usize>(u32);

trait Chase:
    Has<Place> + Has<Pose> + Has<Heading> + Has<Target> + Has<Count<0>> + Has<Count<1>> + Has<Count<2>> + Has<Count<3>>
{
}

macro_rules! registries {
    ($($module:ident: $capacity:literal, $memory:ident, $Strategy:ident;)*) => {$(
        mod $module {
            use super::*;

            registry! {
                struct World {
                    capacity: $capacity,
                    memory: $memory,
                    components: {
                        Place: $Strategy, Pose: $Strategy, Heading: $Strategy, Target: Dense,
                        A = Count<0>: $Strategy, B = Count<1>: Dense, C = Count<2>: $Strategy, D = Count<3>: Dense,
                    },
                }
            }

            impl Chase for World {}

            #[test]
            fn a_loop_finds_just_the_targets_that_match() {
                super::a_loop_finds_just_the_targets_that_match::<World>($capacity);
            }

            #[test]
            fn a_loop_writes_many_columns_beside_another_view_of_one() {
                super::a_loop_writes_many_columns_beside_another_view_of_one::<World>();
            }
        }
    )*};
}

registries! {
    dense: 1000, Inline, Dense;
    split: 1024, Heap, Split;
}

fn handle(index: u32, generation: u32) -> Entity {
    Entity::from_bits(u64::from(generation) << 32 | u64::from(index)).unwrap()
}

fn a_loop_finds_just_the_targets_that_match<R: Chase>(capacity: u32) {
    let mut world = R::new();
    let place = |entity: Entity| Place([entity.index() as f32, 0.5, -2.0]);
    let pose = |entity: Entity| Pose([entity.index(); 10], true);
    // With the registry full, the last slot is a live target for an index that is too large.
    let all: Vec<_> = (0..capacity).map(|_| world.spawn((Heading([0.0; 3]),))).collect();
    all.iter().for_each(|&entity| world.insert(entity, (place(entity), pose(entity))));
    let (hunters, [live, dead, replaced, disabled, placeless]) =
        (&all[..300], [500, 501, 499, 531, 532].map(|at| all[at]));
    world.destroy(dead);
    world.destroy(replaced);
    let heir = world.spawn((Heading([0.0; 3]),));
    world.insert(heir, (place(heir), pose(heir)));
    world.set_enabled(disabled, false);
    world.remove::<Place>(placeless);
    world.remove::<Pose>(placeless);
    let last = all[all.len() - 1];
    let forged =
        [handle(dead.index(), u32::MAX), handle(live.index() + capacity, 1), handle(capacity, 1), Entity::DANGLING];
    let targets = [[live, dead, replaced, disabled, placeless, heir, last].as_slice(), &forged].concat();
    let pairs = || hunters.iter().copied().zip(targets.iter().copied().cycle());
    pairs().for_each(|(hunter, target)| world.insert(hunter, (Target(target),)));

    for sees_disabled in [false, true] {
        world.view_mut::<&mut Heading>().each(|heading| heading.0 = [9.0; 3]);
        world.run(|mut hunters: View<R, (&mut Heading, &Place, &Target)>, places: View<R, Val<Place>>| {
            let places = if sees_disabled { places.include_disabled() } else { places };
            hunters.each(|(heading, from, target)| {
                if let Some(to) = places.get(target.0) {
                    heading.0 = [to.0[0] - from.0[0], to.0[1] + from.0[1], to.0[2] * from.0[2]];
                }
            });
        });
        for (hunter, target) in pairs() {
            let is_found = [live, heir, last].contains(&target) || sees_disabled && target == disabled;
            let expected = if is_found { [target.index() as f32 - hunter.index() as f32, 1.0, 4.0] } else { [9.0; 3] };
            assert_eq!(world.read(hunter), Some(Heading(expected)), "{hunter} after {target}");
        }
    }
    for target in targets {
        let expected = [live, heir, last].contains(&target).then(|| pose(target));
        assert_eq!(world.view::<Val<Pose>>().get(target), expected, "{target}");
        // This filter has no state, and yet keeps nobody.
        assert_eq!(world.view::<Val<Place>>().matching::<Or<()>>().get(target), None, "{target}");
    }
}

fn a_loop_writes_many_columns_beside_another_view_of_one<R: Chase>() {
    type Counts<'a> = (&'a mut Count<0>, &'a mut Count<1>, &'a mut Count<2>, &'a mut Count<3>, &'a Target);
    let mut world = R::new();
    let bank = world.spawn((Count::<0>(0),));
    let counts = |n| (Count::<0>(n), Count::<1>(1), Count::<2>(2), Count::<3>(3), Target(bank));
    let payers: Vec<_> = (0..200).map(|n| world.spawn(counts(n))).collect();
    world.run(|mut payers: View<R, Counts>, mut banks: View<R, &mut Count<0>, Without<Target>>| {
        payers.each(|(a, b, c, d, target)| {
            let balance = banks.update(target.0, |bank| std::mem::replace(&mut bank.0, a.0 + 1));
            (a.0, b.0, c.0, d.0) = (b.0, c.0, d.0, balance.unwrap());
        });
    });
    for (n, payer) in (0..).zip(payers) {
        let held = world.fetch::<(Val<Count<0>>, Val<Count<1>>, Val<Count<2>>, Val<Count<3>>)>(payer);
        assert_eq!(held, Some((Count(1), Count(2), Count(3), Count(n))));
    }
    assert_eq!(world.read(bank), Some(Count::<0>(200)));
}
