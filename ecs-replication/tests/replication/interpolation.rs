//! Drawing between two ticks.

use ecs_registry::prelude::*;
use ecs_replication::{Interpolator, Publisher};

use crate::game::*;
use crate::link::Link;
use crate::session::Session;

fn drawn(trail: &Interpolator<Position>, entity: Entity) -> Option<f32> {
    trail.get(entity).map(|(from, to, share)| from.0 as f32 + (to.0 - from.0) as f32 * share)
}

#[test]
fn an_entity_moves_evenly_in_every_frame_though_ticks_are_lost_late_or_few() {
    for (every, mut link) in [(1, Link::steady(1, 0.1, 3)), (1, Link::new(2, 0.05, 2)), (6, Link::steady(3, 0.0, 3))] {
        let (mut session, mut trail, mut frames) = (Session::new(), Interpolator::new(4), Vec::new());
        let [ship] = session.spawn();
        for tick in 0..300 {
            session.world.add(ship, Position(tick));
            session.datagrams().into_iter().filter(|_| tick % every == 0).for_each(|datagram| link.send(datagram));
            link.receive().iter().for_each(|datagram| _ = session.receive(datagram).unwrap());
            // Two frames to a tick.
            for _ in 0..2 {
                trail.update(&session.replica, &session.client, 0.5);
                frames.extend(session.replica.local(ship).and_then(|ship| drawn(&trail, ship)));
            }
        }
        assert!(frames[60..].windows(2).all(|pair| (0.3..0.7).contains(&(pair[1] - pair[0]))), "{frames:?}");
        assert!((280.0..296.0).contains(frames.last().unwrap()));
    }
}

#[test]
fn it_waits_at_the_last_tick_shows_a_newcomer_in_its_time_and_follows_a_new_server() {
    let (mut session, mut trail) = (Session::<Pocket>::with_client(), Interpolator::new(4));
    let [ship] = session.spawn();
    let mut frame = |session: &mut Session<Pocket>, has_tick: bool, entity| {
        has_tick.then(|| session.exchange());
        trail.update(&session.replica, &session.client, 1.0);
        drawn(&trail, session.local(entity))
    };
    (0..50).for_each(|_| _ = frame(&mut session, true, ship));
    let shell = session.world.spawn((Position(7),));
    assert_eq!(frame(&mut session, true, shell), None);
    assert_eq!((0..30).map(|_| frame(&mut session, false, shell)).last(), Some(Some(7.0)));

    session.id = session.server.connect();
    session.replica.reset();
    assert_eq!(frame(&mut session, true, shell), Some(7.0), "it blinks when the client connects again");

    session.server = Publisher::new(protocol());
    session.id = session.server.connect();
    session.replica.reset();
    assert_eq!((0..6).map(|_| frame(&mut session, true, shell)).last(), Some(Some(7.0)));
}
