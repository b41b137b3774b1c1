//! Tuples and structs of parameters.

#![forbid(unsafe_code)]

use ecs_registry::params;

use super::*;

/// Private, though a `pub` struct takes it.
struct Secret(u32);

registry! {
    struct World {
        capacity: 8,
        memory: Inline,
        commands: 256,
        components: { Pos: Dense, Health: Tracked<Dense>, Frozen: Empty },
        resources: { Score: Score(0), Secret: Secret(7) },
        events: { Hit: 4 },
    }
}

params! {
    /// Bounded, with a `>>` at the end.
    struct Movers<'w, R: 'static + ecs_registry::Has<Pos> + Has<Frozen>> {
        /// Kept apart from the next by their filters.
        free: View<'w, R, &'static mut Pos, Without<Frozen>>,
        frozen: View<'w, R, &'static mut Pos, With<Frozen>>
    }

    pub struct Books<'w> {
        pub(crate) score: ResMut<'w, Score>,
        secret: Res<'w, Secret>,
    }

    struct Everything<'a> {
        movers: Movers<'a, World>,
        books: Books<'a>,
        rest: (Dt, (Commands<'a, World>,)),
    }

    struct News<'w, R> {
        lost: Removed<'w, R, Health>,
        hits: Events<'w, Hit>,
    }

    struct Whole<'w> { world: &'w mut World }

    struct Wide<'w> {
        a: Dt, b: Dt, c: Dt, d: Dt, e: Dt, f: Dt, g: Dt, h: Dt, i: Dt, j: Dt, k: Dt, l: Dt, m: Dt, n: Dt, o: Dt, p: Dt,
        score: Res<'w, Score>, again: Res<'w, Score>,
    }
}

impl<R: Has<Pos> + Has<Frozen>> Movers<'_, R> {
    fn shift(&mut self) {
        self.free.each(|pos| pos.0 += 1);
        self.frozen.each(|pos| pos.0 -= 1);
    }
}

#[test]
fn tuples_nest_so_that_a_system_takes_more_than_twelve() {
    type Five = (Dt, Dt, Dt, Dt, Dt);
    let mut world = World::new();
    world.end_frame(FRAME);
    world.run(|_: Five, (_, (mut score, ())): (Five, (ResMut<Score>, ())), last: Five| {
        score.0 = last.4.0.subsec_millis()
    });
    assert_eq!(*world.resource::<Score>(), Score(250));
}

#[test]
fn structs_nest_and_have_methods() {
    let mut world = World::new();
    world.spawn((Pos(0),));
    world.spawn((Pos(0), Frozen));
    world.run(|mut all: Everything| {
        all.movers.shift();
        all.books.score.0 = all.books.secret.0;
        all.rest.1.0.spawn((Pos(9),));
    });
    assert!(world.view::<&Pos>().iter().eq(&[Pos(1), Pos(-1), Pos(9)]));
    assert_eq!(*world.resource::<Score>(), Score(7));
}

#[test]
fn generic_code_runs_a_struct_with_no_more_bounds_than_its_own() {
    fn shift<R: Has<Pos> + Has<Frozen>>(world: &mut R) {
        world.run(|mut movers: Movers<R>| movers.shift());
    }
    let mut world = World::new();
    let entity = world.spawn((Pos(0),));
    shift(&mut world);
    assert_eq!(world.get(entity), Some(&Pos(1)));
}

#[test]
fn a_struct_may_hold_the_whole_registry_or_many_fields() {
    let mut world = World::new();
    world.run(|whole: Whole| whole.world.end_frame(FRAME));
    let read = |wide: Wide| {
        let Wide { a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, score, again } = wide;
        ([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p], score.0 + again.0)
    };
    assert_eq!(world.run(read), ([Dt(FRAME); 16], 0));
}

#[cfg(feature = "alloc")]
#[test]
fn in_a_schedule_each_reader_within_keeps_its_own_place() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let count = |(hits, (news,)): (Events<Hit>, (News<World>,)), mut books: Books| {
        books.score.0 += (hits.len() + 10 * news.hits.len() + 100 * news.lost.len()) as u32;
    };
    schedule.add(Phase::Simulation, count).every(2 * FRAME);
    for frame in 0..6 {
        world.send(Hit(0));
        let entity = world.spawn((Health(0),));
        if frame % 2 == 0 {
            world.destroy(entity);
        }
        schedule.run(&mut world, FRAME);
    }
    assert_eq!(*world.resource::<Score>(), Score(366));
}
