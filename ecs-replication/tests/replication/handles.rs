//! The server's handles, and the client's.

use ecs_registry::prelude::*;

use crate::game::*;
use crate::session::Session;

#[test]
fn the_clients_own_entities_and_components_are_left_alone() {
    let mut session = Session::new();
    let cursor = session.client.spawn((Position(7), Burning));
    let [ship] = session.spawn();
    session.exchange();
    let local = session.local(ship);
    assert_ne!(local, ship);
    assert_eq!([local, cursor].map(|entity| session.replica.remote(entity)), [Some(ship), None]);

    session.client.add(local, Note("sprite".into()));
    session.world.add(ship, Position(1));
    session.exchange();
    assert!(session.client.has::<Note>(local));
    assert_eq!(session.client.fetch::<(&Position, &Burning)>(cursor), Some((&Position(7), &Burning)));
}

#[test]
fn a_handle_to_a_hidden_entity_is_dead_and_comes_right_with_no_change_on_the_server() {
    let mut session = Session::new();
    session.client.spawn_batch([(); 3]);
    let [guard, post] = session.spawn();
    session.world.add(guard, Patrol(vec![post]));
    *session.world.resource_mut() = Leader(Some(post));
    for hidden in [true, false, true, false] {
        session.hidden = hidden.then_some(post).into_iter().collect();
        session.exchange();
        let expected = if hidden { Entity::DANGLING } else { session.local(post) };
        assert_eq!(session.client.get(session.local(guard)), Some(&Patrol(vec![expected])));
        assert_eq!(session.client.resource::<Leader>().0, Some(expected));
    }
}

#[test]
fn a_handle_to_a_destroyed_entity_never_names_its_successor() {
    let mut session = Session::new();
    let [guard, post] = session.spawn();
    session.world.add(guard, Patrol(vec![post]));
    session.exchange();
    session.world.destroy(post);
    session.spawn::<1>();
    session.exchange();
    assert_eq!(session.client.get(session.local(guard)), Some(&Patrol(vec![Entity::DANGLING])));
}

#[test]
fn an_entity_that_the_client_destroyed_comes_back_and_handles_follow_it() {
    let mut session = Session::new();
    let [guard, post] = session.spawn();
    session.world.add(guard, Patrol(vec![post]));
    session.exchange();
    session.client.destroy(session.local(post));
    let squatter = session.client.create();
    assert!(session.exchange() <= 16);
    assert_eq!((session.client.len(), session.replica.remote(squatter)), (3, None));
}

#[test]
fn a_client_restored_to_before_some_entities_arrived_gets_each_again() {
    let mut session = Session::new();
    let [a, b] = session.spawn();
    let empty = session.client.snapshot();
    // They arrive in the other order than they return in, so each gets the other's handle.
    session.hidden.insert(a);
    session.exchange();
    session.hidden.clear();
    session.exchange();
    session.client.restore(&empty);
    session.exchange();
    assert_ne!(session.local(a), session.local(b));
}

#[test]
fn a_client_that_places_by_kind_keeps_its_kinds_together() {
    let mut session = Session::<Paged>::with_client();
    for x in 0..50 {
        session.world.spawn((Position(x),));
        session.world.spawn((Position(x), Burning));
    }
    session.exchange();
    let burning = Vec::from_iter(session.client.view::<Entity>().with::<Burning>().iter().map(Entity::index));
    assert!(burning.windows(2).filter(|pair| pair[1] == pair[0] + 1).count() > 40);
}
