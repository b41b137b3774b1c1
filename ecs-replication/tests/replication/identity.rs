//! Which server a packet is from, which client it is for, and which entity a handle means.

use ecs_registry::prelude::*;
use ecs_replication::{Error, Publisher, Subscriber};

use crate::game::*;
use crate::session::Session;

fn restart(session: &mut Session) {
    session.server = Publisher::new(protocol());
    session.id = session.server.connect();
}

fn load(world: &mut World, save: &[u8]) {
    world.load(&mut postcard::Deserializer::from_bytes(save), LoadOptions::default()).unwrap();
}

#[test]
fn a_restarted_server_is_an_error_until_the_client_resets_and_then_its_entities_are_new() {
    let mut session = Session::new();
    let [ship] = session.spawn();
    (0..5).for_each(|_| _ = session.exchange());
    let old = session.local(ship);
    restart(&mut session);
    for _ in 0..8 {
        let packet = session.send();
        assert!(session.refuse(&packet).to_string().contains("`reset()`"));
    }
    session.replica.reset();
    session.exchange();
    assert!(!session.client.contains(old) && session.client.len() == 1);
}

#[test]
fn the_old_servers_packets_and_acks_are_ignored_before_and_after_the_new_ones_first() {
    let mut session = Session::new();
    session.spawn::<2>();
    let (old_ack, _) = session.deliver();
    let late = session.send();
    restart(&mut session);
    session.replica.reset();
    assert_eq!((session.receive(&late), session.replica.ack()), (Ok(false), None));

    let (ack, _) = session.deliver();
    session.server.acknowledge(session.id, old_ack);
    assert!(!session.server.is_caught_up(session.id));
    assert_eq!(session.replica.apply(&mut session.client, &late), Ok(ack));
}

#[test]
fn another_clients_packets_are_errors_whichever_connected_first() {
    let mut session = Session::new();
    let earlier = std::mem::replace(&mut session.id, session.server.connect());
    let later = session.server.connect();
    session.spawn::<2>();
    session.exchange();
    for other in [earlier, later] {
        session.server.record(&session.world);
        let packet = session.server.update(other, |_| false).to_vec();
        assert!(matches!(session.refuse(&packet), Error::Foreign { .. }));
    }
    session.exchange();
}

#[test]
fn after_a_reset_the_client_follows_any_open_connection_but_the_one_that_it_left() {
    let mut session = Session::new();
    let earlier = std::mem::replace(&mut session.id, session.server.connect());
    let later = session.server.connect();
    session.spawn::<2>();
    session.exchange();
    for next in [earlier, later] {
        let late = session.send();
        session.id = next;
        session.replica.reset();
        session.spawn::<1>();
        assert_eq!(session.receive(&late), Ok(false));
        session.exchange();
        assert_eq!(session.receive(&late), Ok(false));
    }
}

#[test]
fn a_connection_is_told_from_an_old_one_after_any_number_of_others() {
    let mut session = Session::new();
    let [ship] = session.spawn();
    session.exchange();
    let local = session.local(ship);
    for others in [(1 << 15) - 1, 1 << 15, (1 << 16) - 1] {
        let late = session.send();
        for _ in 0..=others {
            session.server.disconnect(session.id);
            session.id = session.server.connect();
        }
        session.exchange();
        assert_eq!((session.receive(&late), session.local(ship)), (Ok(false), local));
    }
}

#[test]
fn a_client_id_means_nothing_to_another_publisher() {
    let mut session = Session::new();
    let old = session.id;
    restart(&mut session);
    assert!(!session.server.disconnect(old));
}

#[test]
fn after_a_restore_a_handle_that_is_issued_again_is_new_and_a_survivor_is_not() {
    let mut session = Session::new();
    let [hero] = session.spawn();
    let before = session.world.snapshot();
    let [goblin] = session.spawn();
    let with_goblin = session.world.snapshot();
    session.exchange();
    let [shown_hero, shown_goblin] = [hero, goblin].map(|entity| session.local(entity));

    // There and back between two ticks, as for lag compensation.
    session.world.restore(&before);
    session.world.restore(&with_goblin);
    assert!(session.exchange() <= 16);

    session.world.restore(&before);
    assert_eq!(session.spawn(), [goblin]);
    session.send();
    session.exchange();
    let shown_tower = session.local(goblin);
    assert!(!session.client.contains(shown_goblin));

    session.world.restore(&with_goblin);
    session.exchange();
    assert!(!session.client.contains(shown_tower) && session.local(hero) == shown_hero);
}

#[test]
fn the_entities_of_a_save_or_of_another_registry_are_new() {
    let mut other = World::new();
    other.spawn((Position(0),));
    let (save, snapshot) = (postcard::to_allocvec(&other).unwrap(), other.snapshot());
    let ways: [&dyn Fn(&mut World); 4] = [
        &|world| load(world, &save),
        &|world| *world = postcard::from_bytes(&save).unwrap(),
        &|world| world.restore(&snapshot),
        &|world| world.clone_from(&other),
    ];
    for replace in ways {
        let mut session = Session::new();
        let [ship] = session.spawn();
        session.exchange();
        let old = session.local(ship);
        replace(&mut session.world);
        session.exchange();
        assert_ne!(session.local(ship), old);
    }
}

#[test]
fn a_handle_that_is_issued_again_is_new_though_it_was_not_listed_at_first() {
    let mut session = Session::new();
    let empty = session.world.snapshot();
    let [goblin] = session.spawn();
    session.exchange();
    let old = session.local(goblin);
    session.world.restore(&empty);
    let tower = session.world.create();
    session.send();
    session.world.add(tower, Position(0));
    session.exchange();
    assert!(tower == goblin && !session.client.contains(old));
}

#[test]
fn a_client_that_restores_or_loads_loses_the_departed_and_keeps_its_own() {
    for loads in [false, true] {
        let mut session = Session::new();
        let (cursor, [stays, leaves]) = (session.client.spawn((Position(9),)), session.spawn());
        session.exchange();
        let (snapshot, save) = (session.client.snapshot(), postcard::to_allocvec(&session.client).unwrap());
        let (kept, [late]) = (session.local(stays), session.spawn());
        session.exchange();
        let taken = session.local(late);
        session.world.destroy(leaves);
        session.exchange();

        if loads {
            load(&mut session.client, &save)
        } else {
            session.client.restore(&snapshot)
        }
        assert_eq!(session.client.spawn((Position(8),)), taken);
        session.exchange();
        assert_eq!((session.client.len(), session.local(stays)), (4, kept));
        assert_eq!([cursor, taken].map(|own| session.client.get(own)), [Some(&Position(9)), Some(&Position(8))]);
    }
}

#[test]
fn two_subscribers_of_one_registry_keep_to_their_own_after_a_restore() {
    let (mut session, mut other) = (Session::new(), Session::new());
    let ([leaves], [stays]) = (session.spawn(), other.spawn());
    let mut second = Subscriber::new(protocol());
    second.apply(&mut session.client, &other.send()).unwrap();
    let deliver = |session: &mut Session| {
        let packet = session.send();
        session.replica.apply(&mut session.client, &packet).unwrap();
    };
    deliver(&mut session);
    let both = session.client.snapshot();
    session.world.destroy(leaves);
    deliver(&mut session);
    session.client.restore(&both);
    deliver(&mut session);
    assert!(session.client.entities().eq(second.local(stays)));
}
