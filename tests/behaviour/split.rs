//! What is particular to `Split`: types that cut awkwardly, and copies that must not go astray.

use std::fmt::Debug;

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Nothing;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Padded(u8, u64, u16);

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
struct Lanes([f32; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Line(u8, &'static str);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Calm,
    Counting(u8),
    Named(&'static str),
}

const NAMES: [&str; 3] = ["", "one", "another"];

macro_rules! shapes {
    ($($test:ident: $memory:ident $capacity:literal;)*) => {$(
        #[test]
        fn $test() {
            registry! {
                struct World {
                    capacity: $capacity,
                    memory: $memory,
                    components: {
                        u8: Split, Three = [u8; 3]: Split, Six = [u16; 3]: Split, Doubles = [f64; 2]: Split,
                        Nothing: Split, Padded: Split, Lanes: Split, Line: Split, Mood: Tracked<Split>,
                    },
                }
            }
            survives::<World, _>(|n| n as u8);
            survives::<World, _>(|n| [n as u8, !n as u8, 7]);
            survives::<World, _>(|n| [n as u16, 9, !n as u16]);
            survives::<World, _>(|n| [n as f64 / 3.0, -1e300]);
            survives::<World, _>(|_| Nothing);
            survives::<World, _>(|n| Padded(n as u8, !n as u64, n as u16));
            survives::<World, _>(|n| Lanes([n as f32, 0.5, -(n as f32)]));
            survives::<World, _>(|n| Line(n as u8, NAMES[n % 3]));
            survives::<World, _>(|n| [Mood::Calm, Mood::Counting(n as u8), Mood::Named(NAMES[n / 3 % 3])][n % 3]);
        }
    )*};
}

shapes! {
    every_shape_survives_on_the_heap: Heap 1000;
    every_shape_survives_inline: Inline 131;
}

/// Fills a registry to its last slot, and moves the values by every route.
fn survives<R: Has<T> + Clone + PartialEq, T: Copy + Debug + PartialEq + 'static>(make: fn(usize) -> T) {
    let mut world = R::new();
    world.spawn((make(0),));
    world.spawn_batch((1..=world.room::<T>()).map(|n| (make(n),)));
    let all = Vec::from_iter(world.entities());
    for (n, &entity) in all.iter().enumerate().step_by(5) {
        assert_eq!(world.remove::<T>(entity), Some(make(n)));
    }
    world.view_mut::<(Entity, &mut T)>().each(|(entity, value)| {
        assert!(*value == make(entity.index() as usize) && std::ptr::from_ref(value).is_aligned());
        *value = make(entity.index() as usize + 1);
    });
    world.insert(all[1], (make(99),));
    let copy = world.clone();
    assert!(copy == world);
    for (n, &entity) in all.iter().enumerate() {
        assert_eq!(copy.read::<T>(entity), (n % 5 != 0).then(|| make(if n == 1 { 99 } else { n + 1 })));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place([f32; 3]);
#[derive(Clone, Copy)]
struct Heat(u32, u32);
#[derive(Clone, Copy)]
struct Left;
struct ChildOf;

registry! {
    struct World {
        capacity: 3000,
        placement: Lowest,
        components: { Place: Split, Heat: Tracked<Split>, Left: Empty },
        relations: { ChildOf: Tree },
    }
}

/// A registry whose words go from no `Place` to all, and which indices hold one.
fn thickening() -> (World, impl Fn(usize) -> bool) {
    let (mut world, holds) = (World::new(), |n: usize| n * 37 % 64 < (n / 64).pow(2) / 32);
    for n in 0..3000 {
        let entity = world.create();
        if holds(n) {
            world.insert(entity, (Place([n as f32, 1.0, 2.0]),));
        }
    }
    (world, holds)
}

#[test]
fn a_snapshot_has_the_values_of_thin_words_and_of_crowded_ones() {
    let (world, holds) = thickening();
    let mut copy = World::new();
    copy.restore(&world.snapshot());
    let expected = (0..3000).map(|n| holds(n).then_some(Place([n as f32, 1.0, 2.0])));
    assert!(world.entities().map(|entity| copy.read(entity)).eq(expected));
}

#[test]
fn a_closure_that_captures_nothing_gets_just_its_matches_among_holes() {
    let (mut world, holds) = thickening();
    let (all, is_left) = (Vec::from_iter(world.entities()), |n: usize| n.is_multiple_of(200));
    (0..3000).filter(|&n| is_left(n)).for_each(|n| world.insert(all[n], (Left,)));
    world.view_mut::<&mut Place>().without::<Left>().each(|place| place.0[1] += place.0[0]);
    world.retain::<&Place>(|place| place.0[0] % 3.0 != 0.0);
    for (n, entity) in all.into_iter().enumerate() {
        let (place, is_refused) = (Place([n as f32, if is_left(n) { 1.0 } else { n as f32 + 1.0 }, 2.0]), n % 3 == 0);
        assert_eq!(world.read(entity), (holds(n) && !is_refused).then_some(place), "{n}");
        assert_eq!(world.contains(entity), !(holds(n) && is_refused), "{n}");
    }
}

#[test]
fn a_sum_of_floats_keeps_its_order() {
    let term = |n: u32| (n * 7919 % 1009) as f32 * if n.is_multiple_of(2) { 1e6 } else { 1e-3 };
    let mut world = World::new();
    world.spawn_batch((0..3000).map(|n| (Place([term(n); 3]),)));
    let stays = |n: &u32| *n < 1000 || !n.is_multiple_of(7);
    world.retain::<Entity>(|entity| stays(&entity.index()));
    let mut sum = 0.0;
    world.view_mut::<&mut Place>().each(|place| sum += std::mem::take(&mut place.0[1]));
    assert_eq!(sum.to_bits(), (0..3000).filter(stays).map(term).sum::<f32>().to_bits());
}

#[test]
fn a_mut_that_is_not_written_is_no_change() {
    let mut world = World::new();
    let all = [1, 2, 3, 4].map(|n| world.spawn((Heat(n, 0),)));
    world.end_frame(Default::default());
    world.view_mut::<Mut<Heat>>().each(|mut heat| {
        if heat.0 == 2 {
            heat.1 = 5;
        }
    });
    world.read::<Heat>(all[2]);
    world.update(all[3], |_: &mut Heat| ());
    let changed = world.view::<(Entity, Val<Heat>)>().matching::<Changed<Heat>>();
    assert!(changed.iter().map(|(entity, heat)| (entity, heat.1)).eq([(all[1], 5), (all[3], 0)]));
}

#[test]
fn a_child_is_lent_beside_what_its_parent_has_just_become() {
    let mut world = World::new();
    let [leaf, root, middle, sibling] = [1.0, 100.0, 10.0, 2.0].map(|x| world.spawn((Place([x, 0.0, -x]),)));
    for (child, parent) in [(leaf, middle), (middle, root), (sibling, root)] {
        world.link::<ChildOf>(child, parent);
    }
    world.view_mut::<&mut Place>().each_down::<ChildOf>(|parent, place| place.0[0] += parent.map_or(0.0, |at| at.0[0]));
    let places = [leaf, root, middle, sibling].map(|entity| world.read::<Place>(entity).unwrap().0);
    assert_eq!(places, [[111.0, 0.0, -1.0], [100.0, 0.0, -100.0], [110.0, 0.0, -10.0], [102.0, 0.0, -2.0]]);
}

#[test]
fn it_takes_the_memory_of_dense_and_a_little_padding() {
    registry! { struct Both { capacity: 100_000, components: { Place: Split, Same = [f32; 3]: Dense } } }
    registry! { struct Tiny { capacity: 100, memory: Inline, components: { Place: Split, Same = [f32; 3]: Dense } } }
    let padding = |stats: Stats| {
        let rows = Vec::from_iter(stats.iter());
        assert_eq!((rows[0].strategy.to_string(), rows[0].limit), ("Split".to_owned(), rows[1].limit));
        (rows[0].bytes - rows[1].bytes) / size_of::<Place>()
    };
    assert!(padding(Both::new().stats()) < 128 && padding(Tiny::new().stats()) == 0);
}

#[test]
fn a_registry_with_a_split_component_still_returns_references_to_the_others() {
    let mut world = World::new();
    let entity = world.spawn((Place([1.0; 3]),));
    let _: &mut Left = world.add(entity, Left);
    assert!(world.get::<Left>(entity).is_some() && world.get_left_mut(entity).is_some() && world.has_place(entity));
    assert!(world.fetch::<(&Left, Val<Place>)>(entity).is_some());
}

#[test]
fn a_registry_with_no_split_component_leaves_the_names_of_the_checks_free() {
    registry! { struct Plain { capacity: 8, components: { Left: Empty } } }

    impl Plain {
        fn get(&self) -> usize {
            self.len()
        }

        fn put<T: 'static>(&mut self, value: T) -> &mut T
        where
            Self: Has<T>,
        {
            let entity = self.create();
            self.add(entity, value)
        }
    }

    let mut world = Plain::new();
    world.put(Left);
    assert_eq!(world.get(), 1);
}
