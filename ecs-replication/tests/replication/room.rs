//! A client whose registry is smaller than the server's.

use ecs_registry::prelude::*;
use ecs_replication::Error;

use crate::game::*;
use crate::session::Session;

#[test]
fn too_many_entities_change_nothing_and_a_later_packet_that_fits_is_applied() {
    let mut session = Session::<Cramped>::with_client();
    let own = session.client.create();
    let [first, ..] = session.spawn::<3>();
    session.exchange();
    session.world.add(first, Position(9));
    for _ in 0..3 {
        session.spawn::<1>();
        let packet = session.send();
        assert!(matches!(session.refuse(&packet), Error::RegistryFull { capacity: 4, .. }));
    }
    session.client.destroy(own);
    session.hidden.extend(session.world.entities().skip(1).take(2));
    session.exchange();
}

#[test]
fn a_full_registry_can_replace_all_that_it_holds() {
    let mut session = Session::<Cramped>::with_client();
    let ships = session.spawn::<8>();
    [0, 1, 6, 7].into_iter().for_each(|ship| session.world.insert(ships[ship], (Burning, Patrol(ships.into()))));
    for hidden in [0..4, 4..8, 0..4] {
        session.hidden = ships[hidden].iter().copied().collect();
        session.exchange();
    }
}

#[test]
fn a_full_storage_counts_the_clients_own_values_but_not_those_that_are_overwritten() {
    let mut session = Session::<Cramped>::with_client();
    let own = session.client.spawn((Burning,));
    let [a, b, c] = session.spawn();
    session.exchange();

    session.client.add(session.local(c), Burning);
    session.world.add(b, Burning);
    session.exchange();

    session.world.add(a, Burning);
    let packet = session.send();
    assert!(matches!(session.refuse(&packet), Error::StorageFull { component: "Burning", excess: 1, .. }));
    session.client.destroy(own);
    session.replica.apply(&mut session.client, &packet).unwrap();

    session.world.remove::<Burning>(b);
    session.world.add(c, Burning);
    session.exchange();
}
