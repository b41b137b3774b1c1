//! What a client may not see.

use ecs_registry::Relations;
use ecs_registry::prelude::*;

use crate::game::*;
use crate::session::{Session, panic_text};

/// The packets of a game in which everything that the client may not see depends on `secret`.
fn packets(secret: &str) -> Vec<Vec<u8>> {
    let mut session = Session::new();
    let ship = session.world.spawn((Position(1), Note(secret.into())));
    let spy = session.world.spawn((Plan::Wait,));
    session.world.spawn((Note(secret.into()),));
    let all_seeing = session.server.connect();

    let tick = |tick: usize| {
        session.world.add(ship, Note(secret.repeat(tick)));
        // The spy is seen at first, and its leaving is acknowledged late.
        if tick > 0 {
            session.hidden.insert(spy);
            session.world.add(spy, Plan::Say(secret.repeat(tick)));
            for _ in secret.chars() {
                session.hidden.insert(session.world.spawn((Plan::Say(secret.into()),)));
            }
        }
        let packet = session.send();
        session.server.update(all_seeing, |_| true);
        let ack = session.replica.apply(&mut session.client, &packet).unwrap();
        if tick.is_multiple_of(3) {
            session.server.acknowledge(session.id, ack);
        }
        packet
    };
    (0..8).map(tick).collect()
}

#[test]
fn unlisted_components_and_hidden_entities_make_no_difference_to_the_packets() {
    assert_eq!(packets("ambush at dawn"), packets("retreat"));
}

#[test]
fn a_link_shows_nothing_of_a_hidden_target_or_sibling() {
    let packets = |secret: usize| {
        let mut session = Session::new();
        let ([leader, left, right], spies) = (session.spawn(), session.spawn::<200>());
        session.hidden.extend(spies);
        session.world.link::<AimsAt>(left, spies[secret]);
        let sources = [left].into_iter().chain(spies[..secret].iter().copied()).chain([right]);
        sources.for_each(|source| session.world.link::<ChildOf>(source, leader));
        let whole = session.send();
        session.exchange();
        session.world.link::<AimsAt>(right, spies[secret]);
        [whole, session.send()]
    };
    assert_eq!(packets(0), packets(150));
}

#[test]
fn the_game_is_asked_once_about_each_entity_with_a_listed_component_or_link() {
    let mut session = Session::new();
    let mut listed = session.spawn::<70>().to_vec();
    session.world.spawn((Note("".into()),));
    listed.push(session.world.create());
    session.world.link::<ChildOf>(listed[70], listed[0]);
    session.server.record(&session.world);
    let mut asked = Vec::new();
    session.server.update(session.id, |entity| {
        asked.push(entity);
        true
    });
    assert_eq!(asked, listed);
}

#[test]
fn an_entity_that_leaves_and_returns_unacknowledged_is_right_whichever_packets_arrive() {
    for leaving_arrives in [false, true] {
        let mut session = Session::new();
        let ship = session.world.spawn((Position(0), Burning, Plan::Wait));
        session.exchange();
        session.hidden.insert(ship);
        if leaving_arrives {
            session.deliver();
            assert!(session.client.is_empty());
        }
        session.world.remove::<Burning>(ship);
        session.send();
        session.hidden.clear();
        session.deliver();
    }
}

#[test]
fn an_entity_that_loses_its_last_listed_component_is_destroyed_on_the_client() {
    let mut session = Session::new();
    let [ship] = session.spawn();
    session.exchange();
    session.world.remove::<Position>(ship);
    session.exchange();
    assert!(session.client.is_empty());
    session.world.add(ship, Burning);
    session.exchange();
}

#[test]
fn a_panic_while_choosing_what_is_visible_spoils_nothing() {
    let mut session = Session::new();
    let ships = session.spawn::<100>();
    session.exchange();
    let broken = |entity| if entity == ships[80] { panic!("at {entity}") } else { false };
    assert_eq!(panic_text(|| _ = session.server.update(session.id, broken)), "at 80v1");
    assert!(session.exchange() <= 16);
}
