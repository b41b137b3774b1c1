//! Links, and the order of siblings.

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{Error, Protocol, Publisher, Subscriber};

use crate::game::*;
use crate::session::Session;

fn family<const N: usize>() -> (Session, Entity, [Entity; N]) {
    let mut session = Session::new();
    let ([parent], children) = (session.spawn(), session.spawn());
    children.iter().for_each(|&child| session.world.link::<ChildOf>(child, parent));
    session.exchange();
    (session, parent, children)
}

#[test]
fn the_sources_of_a_target_that_goes_out_of_sight_lose_the_link_and_regain_it() {
    let (mut session, parent, children) = family::<3>();
    let locals = children.map(|child| session.local(child));
    session.hidden.insert(parent);
    session.exchange();
    assert!(locals.iter().all(|&child| session.client.contains(child)));
    assert!(locals.iter().all(|&child| session.client.target::<ChildOf>(child).is_none()));

    session.hidden.clear();
    session.exchange();
    assert!(session.client.sources::<ChildOf>(session.local(parent)).eq(locals));
}

#[test]
fn a_sibling_that_comes_into_sight_takes_its_place() {
    let (mut session, _, [a, b, c, d]) = family();
    session.hidden.extend([b, c]);
    session.exchange();
    session.world.link_before::<ChildOf>(c, a);
    session.world.link_before::<ChildOf>(d, b);
    for child in [c, b] {
        session.hidden.remove(&child);
        session.exchange();
    }
}

#[test]
fn moving_one_of_many_siblings_sends_a_few_bytes() {
    let (mut session, parent, children) = family::<500>();
    for (moved, before) in [(499, 0), (250, 499), (3, 400), (400, 5), (7, 6)] {
        session.world.link_before::<ChildOf>(children[moved], children[before]);
        assert!(session.exchange() < 32);
    }
    session.world.link::<ChildOf>(children[0], parent);
    assert!(session.exchange() < 32);
}

#[test]
fn a_move_costs_the_same_however_often_its_gap_was_used() {
    let (mut session, _, children) = family::<100>();
    for moved in (2..100).rev().chain(2..100) {
        session.world.link_before::<ChildOf>(children[moved], children[1]);
        assert!(session.exchange() < 32);
    }
}

#[test]
fn an_entity_with_only_links_is_sent_for_as_long_as_it_has_one() {
    let mut session = Session::new();
    let ([leaf], [root, joint]) = (session.spawn(), [(); 2].map(|()| session.world.create()));
    session.world.link::<ChildOf>(joint, root);
    session.world.link::<ChildOf>(leaf, joint);
    session.exchange();
    assert!(session.client.ancestors::<ChildOf>(session.local(leaf)).eq([joint, root].map(|e| session.local(e))));
    session.world.unlink::<ChildOf>(joint);
    session.exchange();
    assert_eq!((session.client.len(), session.replica.local(root)), (2, None));
}

#[test]
fn a_parent_and_its_child_can_swap_places_in_one_tick() {
    let (mut session, parent, [child]) = family();
    session.world.unlink::<ChildOf>(child);
    session.world.link::<ChildOf>(parent, child);
    session.exchange();
}

#[test]
fn a_moved_child_outlives_its_old_parent_but_the_clients_own_child_does_not() {
    let (mut session, parent, [child]) = family();
    let (local, sprite) = (session.local(child), session.client.create());
    session.client.link::<ChildOf>(sprite, session.local(parent));
    session.exchange();
    assert!(session.client.target::<ChildOf>(sprite).is_some());

    session.world.unlink::<ChildOf>(child);
    session.world.destroy(parent);
    session.exchange();
    assert!(session.client.entities().eq([local]));
}

#[test]
fn a_long_chain_arrives_in_either_direction() {
    for forward in [true, false] {
        let mut session = Session::new();
        let mut chain = session.spawn::<10_000>();
        if !forward {
            chain.reverse();
        }
        chain.windows(2).for_each(|pair| session.world.link::<ChildOf>(pair[0], pair[1]));
        session.exchange();
    }
}

#[test]
fn a_cycle_in_what_the_client_declares_a_tree_is_refused() {
    registry! { struct Strict { capacity: 8, components: { Position: Dense }, relations: { AimsAt: Tree } } }
    let mut server = Publisher::new(Protocol::new().component::<Position>().relation::<AimsAt>());
    let mut replica = Subscriber::new(Protocol::new().component::<Position>().relation::<AimsAt>());
    let (mut world, mut client, id) = (World::new(), Strict::new(), server.connect());
    let ships = [0, 1, 2].map(|x| world.spawn((Position(x),)));
    world.link::<AimsAt>(ships[0], ships[1]);
    world.link::<AimsAt>(ships[1], ships[2]);
    server.record(&world);
    let ack = replica.apply(&mut client, server.update(id, |_| true)).unwrap();
    server.acknowledge(id, ack);

    let before = client.clone();
    for target in ships {
        world.link::<AimsAt>(ships[2], target);
        server.record(&world);
        let error = replica.apply(&mut client, server.update(id, |_| true)).unwrap_err();
        assert!(matches!(error, Error::Cycle { relation: "AimsAt", .. }) && client == before);
    }
}
