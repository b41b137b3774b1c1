//! Packets and acks that come late, twice, never, or from the wrong place.

use ecs_registry::prelude::*;
use ecs_replication::{Ack, Error, Subscriber};

use crate::game::*;
use crate::session::Session;

#[test]
fn a_value_that_changes_back_is_sent_again() {
    let mut session = Session::new();
    let [ship] = session.spawn();
    session.exchange();
    session.world.insert(ship, (Position(9), Burning));
    session.deliver();
    session.world.add(ship, Position(0));
    session.world.remove::<Burning>(ship);
    session.deliver();
}

#[test]
fn a_slot_reused_between_two_acks_is_a_new_entity() {
    let mut session = Session::new();
    let old = session.world.spawn((Position(0), Burning));
    session.exchange();
    let old_local = session.local(old);
    session.client.add(old_local, Note("sprite".into()));

    session.world.destroy(old);
    let [new] = session.spawn();
    assert_eq!(new.index(), old.index());
    session.deliver();
    assert!(!session.client.contains(old_local) && session.replica.local(old).is_none());
    assert!(!session.client.has::<Note>(session.local(new)));
}

#[test]
fn a_stale_packet_changes_nothing_and_returns_the_latest_ack() {
    let mut session = Session::new();
    let [ship] = session.spawn();
    let early = session.send();
    session.world.add(ship, Position(5));
    let late = session.send();
    let ack = session.replica.apply(&mut session.client, &late).unwrap();

    session.client.add(session.local(ship), Position(6));
    let before = session.client.clone();
    for packet in [early, late] {
        assert_eq!(session.replica.apply(&mut session.client, &packet), Ok(ack));
    }
    assert_eq!((ack.tick(), session.replica.ack(), session.client), (2, Some(ack), before));
}

#[test]
fn an_old_ack_does_not_undo_a_newer_one() {
    let mut session = Session::new();
    let (old, _) = session.deliver();
    session.spawn::<100>();
    session.exchange();
    session.server.acknowledge(session.id, old);
    assert!(session.exchange() <= 16);
}

#[test]
fn an_ack_from_the_future_is_ignored() {
    let (mut session, mut ahead) = (Session::new(), Session::new());
    let future = [(); 5].map(|()| ahead.deliver().0)[4];
    session.spawn::<3>();
    session.send();
    session.server.acknowledge(session.id, future);
    assert!(!session.server.is_caught_up(session.id));
    (0..6).for_each(|_| _ = session.send());
    session.exchange();
}

#[test]
fn an_ack_from_another_client_is_ignored() {
    let mut session = Session::new();
    let other = session.server.connect();
    session.spawn::<3>();
    session.send();
    let ack = Subscriber::new(protocol()).apply(&mut World::new(), session.server.update(other, |_| true)).unwrap();
    session.server.acknowledge(session.id, ack);
    assert!(!session.server.is_caught_up(session.id));
    session.exchange();
}

#[test]
fn an_ack_survives_serde_and_an_altered_one_is_ignored() {
    let mut session = Session::new();
    (0..20).for_each(|_| _ = session.send());
    let (ack, _) = session.deliver();
    assert_eq!(serde_json::from_str::<Ack>(&serde_json::to_string(&ack).unwrap()).unwrap(), ack);
    let bytes = postcard::to_allocvec(&ack).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(ack));

    let whole = session.send().len();
    for bit in 0..bytes.len() * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        if let Ok(altered) = postcard::from_bytes(&altered) {
            session.server.acknowledge(session.id, altered);
        }
    }
    assert_eq!(session.send().len(), whole);
}

#[test]
fn a_client_that_claims_a_tick_it_never_had_misleads_only_itself() {
    let (mut session, mut twin) = (Session::new(), Session::new());
    let honest = session.server.connect();
    session.spawn::<3>();
    session.send();
    session.server.acknowledge(session.id, twin.deliver().0);

    let delta = session.send();
    assert!(matches!(session.refuse(&delta), Error::UnknownBaseline { tick: 1, .. }));
    session.id = honest;
    session.exchange();
}

#[test]
fn two_packets_of_one_tick_may_show_different_entities() {
    let mut session = Session::new();
    let [a, b] = session.spawn();
    session.exchange();
    let only_a = session.server.update(session.id, |entity| entity == a).to_vec();
    let only_b = session.server.update(session.id, |entity| entity == b).to_vec();
    let ack = session.replica.apply(&mut session.client, &only_a).unwrap();
    session.server.acknowledge(session.id, ack);
    assert!(!session.server.is_caught_up(session.id));

    session.replica.apply(&mut session.client, &only_b).unwrap();
    assert_eq!([a, b].map(|entity| session.replica.local(entity).is_some()), [false, true]);
    session.exchange();
}
