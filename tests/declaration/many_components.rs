//! More component types than fit in one word of a signature or in a byte of an id, up to the limit.

use ecs_registry::prelude::*;

/// Declares `World` with 64 components for each row (`A0` to `A63` for `A`), then any others named.
macro_rules! many {
    ($memory:ident, [$($row:ident)*] $($last:ident)*) => {
        many! {
            @rows $memory [$($row)*]
            [
                0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
                33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
            ]
            [] $($last)*
        }
    };
    (@rows $memory:ident [$row:ident $($rows:ident)*] [$($column:tt)*] [$($name:ident)*] $($last:ident)*) => {
        paste::paste! { many! { @rows $memory [$($rows)*] [$($column)*] [$($name)* $([<$row $column>])*] $($last)* } }
    };
    (@rows $memory:ident [] $columns:tt [$($name:ident)*] $($last:ident)*) => {
        $(#[allow(dead_code, reason = "most only take up a position")] struct $name(u8);)*
        $(struct $last(u8);)*
        registry! { struct World { capacity: 3, memory: $memory, components: { $($name: Dense,)* $($last: Dense,)* } } }
    };
}

mod sixty_five {
    use super::*;

    many!(Inline, [A] B0);

    #[test]
    fn a_bundle_takes_sixteen_components() {
        let mut world = World::new();
        #[rustfmt::skip]
        let entity = world.spawn((
            B0(64), A1(1), A2(2), A3(3), A4(4), A5(5), A6(6), A7(7),
            A8(8), A9(9), A10(10), A11(11), A12(12), A31(31), A32(32), A63(63),
        ));
        assert_eq!(world.signature(entity).unwrap().names().count(), 16);
        let (a, b, c, d) = world.fetch::<(&A1, &A32, &A63, &B0)>(entity).unwrap();
        assert_eq!([a.0, b.0, c.0, d.0], [1, 32, 63, 64]);
    }

    #[test]
    fn the_sixty_fifth_component_is_not_the_first() {
        let mut world = World::new();
        let (both, last) = (world.spawn((A0(1), B0(2))), world.spawn((B0(3),)));
        world.view_mut::<(&mut A0, &mut B0)>().each(|(first, last)| std::mem::swap(&mut first.0, &mut last.0));
        assert!(matches!(world.take::<(A0, B0)>(both), Some((A0(2), B0(1)))));
        let signature = world.signature(last).unwrap();
        assert!(signature.contains::<B0>() && !signature.contains_all(Signature::of::<(A0, B0)>()));
        world.destroy(last);
        assert_eq!(world.count::<B0>(), 0);
    }
}

/// Components `$low` and `$high` have positions that differ in one bit.
macro_rules! stay_apart {
    ($test:ident: $low:ident, $high:ident, $last:ident) => {
        #[test]
        fn $test() {
            let mut world = World::new();
            let entity = world.spawn(($high(1), $low(2), $last(3)));
            world.run(|mut low: View<World, (&mut $low, &$last)>, mut high: View<World, &mut $high>| {
                std::mem::swap(&mut low.single_mut().unwrap().0.0, &mut high.single_mut().unwrap().0);
            });
            assert!(matches!(world.fetch::<(&$low, &$high)>(entity), Some(($low(1), $high(2)))));
            let mut names = [stringify!($low), stringify!($high), stringify!($last)];
            names.sort_unstable();
            assert_eq!(Vec::from_iter(world.signature(entity).unwrap().names()), names);
            world.destroy(entity);
            let heir = world.create();
            assert_eq!((world.signature(heir).unwrap().names().count(), world.count::<$high>()), (0, 0));
        }
    };
}

mod one_thousand_and_twenty_four {
    use super::*;

    many!(Heap, [A B C D E F G H I J K L M N O P]);
    stay_apart!(components_that_agree_in_their_low_byte_stay_apart: A0, E0, P62);
    stay_apart!(components_that_agree_in_all_but_their_highest_bit_stay_apart: A0, I0, P63);
}
