//! Clients and servers that come and go.

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{Error, Subscriber};

use crate::game::*;
use crate::session::{Session, panic_text};

#[test]
fn a_client_that_connects_again_keeps_its_entities_and_ignores_the_old_connection() {
    let mut session = Session::new();
    let [stays, dies] = session.spawn();
    session.exchange();
    let (local, straggler) = (session.local(stays), session.send());

    assert!(session.server.disconnect(session.id));
    session.id = session.server.connect();
    session.world.destroy(dies);
    let (ack, _) = session.deliver();
    assert_eq!(session.replica.apply(&mut session.client, &straggler), Ok(ack));
    assert!(session.client.entities().eq([local]));
}

#[test]
fn the_id_of_a_client_that_left_names_no_other() {
    let mut session = Session::new();
    let ((ack, _), gone) = (session.deliver(), session.id);
    assert!(session.server.disconnect(gone));
    session.id = session.server.connect();

    assert!(!session.server.disconnect(gone) && !session.server.is_caught_up(gone));
    session.server.acknowledge(gone, ack);
    let error = session.server.try_update(gone, |_| true).unwrap_err();
    assert!(matches!(error, Error::Disconnected { .. }));
    assert_eq!(panic_text(|| _ = session.server.update(gone, |_| true)), error.to_string());
    session.exchange();
}

#[test]
fn a_client_that_restarts_unnoticed_is_told_to_connect_again() {
    let mut session = Session::new();
    session.exchange();
    session.replica = Subscriber::new(protocol());
    let delta = session.send();
    assert!(session.refuse(&delta).to_string().contains("`connect` the client again"));
}

#[test]
fn a_server_that_restores_or_loads_needs_no_call() {
    let mut session = Session::new();
    let [ship, rock] = session.spawn();
    session.world.link::<ChildOf>(rock, ship);
    let (snapshot, save) = (session.world.snapshot(), postcard::to_allocvec(&session.world).unwrap());
    for load in [false, true] {
        session.exchange();
        session.world.destroy(ship);
        session.world.spawn_batch([(Burning,); 3]);
        session.exchange();
        if load {
            session.world = postcard::from_bytes(&save).unwrap()
        } else {
            session.world.restore(&snapshot)
        }
        // This is a handle that the client has seen, for another entity.
        session.spawn::<1>();
        session.exchange();
    }
}

#[test]
fn a_packet_made_before_any_record_is_empty() {
    let mut session = Session::new();
    let ack = session.replica.apply(&mut session.client, session.server.update(session.id, |_| true)).unwrap();
    assert_eq!((ack.tick(), session.client.len()), (0, 0));
    session.server.acknowledge(session.id, ack);
    session.spawn::<2>();
    *session.world.resource_mut() = Score(4);
    session.exchange();
}

#[test]
fn both_sides_can_move_to_another_thread() {
    let mut session = Session::new();
    session.spawn::<2>();
    assert_eq!(std::thread::spawn(move || session.deliver().0.tick()).join().unwrap(), 1);
}
