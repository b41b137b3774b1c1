//! What `apply` writes, and what it leaves alone.

use std::collections::BTreeMap;
use std::time::Duration;

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{ClientId, Error, Protocol, Publisher, Subscriber};
use serde::{Deserialize, Serialize};

use crate::game::*;
use crate::session::{Session, panic_text};

#[test]
fn only_values_that_differ_count_as_changed() {
    let mut session = Session::new();
    let [moves, rests] = session.spawn();
    session.world.add(rests, Patrol(vec![moves]));
    // With no ack, each packet holds every value.
    session.deliver();
    session.client.end_frame(Duration::ZERO);
    session.world.add(moves, Position(9));
    session.deliver();

    let all = || session.client.view::<Entity>();
    assert!(all().matching::<Changed<Position>>().iter().eq([session.local(moves)]));
    assert!(all().matching::<Or<(Added<Position>, Changed<Patrol>)>>().is_empty());
}

#[test]
fn the_clients_writes_are_overwritten_by_a_packet_that_holds_nothing() {
    let mut session = Session::new();
    let ships = session.spawn::<5>();
    session.exchange();
    let [a, b, c, d, e] = ships.map(|ship| session.local(ship));
    session.client.add(a, Position(99));
    session.client.remove::<Position>(b);
    session.client.add(c, Burning);
    session.client.set_enabled(d, false);
    session.client.link::<ChildOf>(e, a);
    *session.client.resource_mut() = Score(1000);
    assert!(session.exchange() <= 16);
}

#[test]
fn a_disabled_entity_is_sent_and_kept_up_to_date() {
    let mut session = Session::new();
    let [ship, _] = session.spawn();
    for (x, enabled) in [(1, false), (2, false), (3, true)] {
        session.world.set_enabled(ship, enabled);
        session.world.add(ship, Position(x));
        session.exchange();
        assert_eq!(session.client.is_enabled(session.local(ship)), enabled);
    }
}

#[test]
fn every_shape_of_value_arrives() {
    let mut session = Session::new();
    let inner = Box::new(Plan::Both(Box::new(Plan::Beats(vec![(); 1000])), 7));
    let choice = Plan::Choice([(1, Plan::Unless { other: Some(inner) }), (2, Plan::Unless { other: None })].into());
    session.world.spawn((Plan::Steps(vec![choice, Plan::Repeat(Box::new(Plan::Say("é".repeat(5000))))]),));
    session.exchange();
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Heat(f32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    fields: BTreeMap<String, u8>,
}
#[derive(Default)]
struct Log(Vec<String>);

fn added(_: Entity, heat: &Heat, mut log: ResMut<Log>) {
    assert!(heat.0 != 13.0 || log.0.iter().any(|line| line == "forgiven"), "unlucky {}", heat.0);
    log.0.push(format!("+{}", heat.0));
}

fn removed(_: Entity, heat: &Heat, mut log: ResMut<Log>) {
    log.0.push(format!("-{}", heat.0));
}

registry! { struct Plain { capacity: 8, components: { Heat: Dense, Flat: Dense } } }
registry! {
    struct Hooked {
        capacity: 8,
        components: { #[on_add = added] #[on_remove = removed] Heat: Dense, Flat: Dense },
        resources: { Log },
    }
}

struct Furnace {
    world: Plain,
    server: Publisher<Plain>,
    id: ClientId,
    client: Hooked,
    replica: Subscriber<Hooked>,
}

impl Furnace {
    fn new() -> Self {
        let mut server = Publisher::new(Protocol::new().component::<Heat>().component::<Flat>());
        let replica = Subscriber::new(Protocol::new().component::<Heat>().component::<Flat>());
        Self { world: Plain::new(), id: server.connect(), server, client: Hooked::new(), replica }
    }

    /// Returns the hooks that ran, and the packet's size.
    fn exchange(&mut self) -> (String, usize) {
        self.server.record(&self.world);
        let packet = self.server.update(self.id, |_| true);
        let (bytes, ack) = (packet.len(), self.replica.apply(&mut self.client, packet).unwrap());
        self.server.acknowledge(self.id, ack);
        (std::mem::take(&mut self.client.resource_mut::<Log>().0).join(" "), bytes)
    }
}

#[test]
fn hooks_run_for_the_values_that_differ() {
    let mut furnace = Furnace::new();
    let [a, b, _] = [1.0, 2.0, 3.0].map(|heat| furnace.world.spawn((Heat(heat),)));
    assert_eq!(furnace.exchange().0, "+1 +2 +3");
    furnace.world.add(a, Heat(4.0));
    furnace.world.destroy(b);
    assert_eq!(furnace.exchange().0, "-2 -1 +4");
    assert_eq!(furnace.exchange().0, "");
}

#[test]
fn a_nan_is_sent_and_written_once() {
    let mut furnace = Furnace::new();
    let coal = furnace.world.spawn((Heat(f32::NAN),));
    assert_eq!(furnace.exchange().0, "+NaN");
    assert_eq!(furnace.exchange(), (String::new(), 12));
    furnace.world.add(coal, Heat(1.0));
    assert_eq!(furnace.exchange().0, "-NaN +1");
}

#[test]
fn the_sign_of_a_zero_and_the_payload_of_a_nan_are_changes() {
    let mut furnace = Furnace::new();
    let coal = furnace.world.spawn((Heat(1.0),));
    for heat in [0.0, -0.0, 0.0, f32::NAN, f32::from_bits(f32::NAN.to_bits() + 1)] {
        furnace.world.add(coal, Heat(heat));
        furnace.exchange();
        assert_eq!(furnace.client.view::<&Heat>().single().unwrap().0.to_bits(), heat.to_bits());
    }
}

#[test]
fn hooks_see_the_ticks_resources_and_cannot_leave_one_wrong() {
    fn note(_: Entity, _: &Heat, mut score: ResMut<Score>, leader: Res<Leader>, mut log: ResMut<Log>) {
        log.0.push(format!("{} {:?}", score.0, leader.0));
        score.0 += 100;
    }
    registry! {
        struct Scored {
            capacity: 8,
            components: { #[on_add = note] #[on_remove = note] Heat: Dense },
            resources: { Score, Leader, Log },
        }
    }
    let listed = Protocol::new().component::<Heat>().resource::<Score>().mapped_resource::<Leader>();
    let (mut world, mut server) = (Scored::new(), Publisher::new(listed.clone()));
    let (mut client, mut replica, id) = (Scored::new(), Subscriber::new(listed), server.connect());
    client.create();
    let coal = world.spawn((Heat(1.0),));
    for (score, leader) in [(1, Some(coal)), (2, None)] {
        *world.resource_mut() = Score(score);
        *world.resource_mut() = Leader(leader);
        server.record(&world);
        replica.apply(&mut client, server.update(id, |_| true)).unwrap();
        assert_eq!(client.resource::<Score>().0, score);
        world.destroy(coal);
    }
    assert_eq!(client.resource::<Log>().0, ["1 Some(1v1)", "2 None"]);
}

#[test]
fn the_next_packet_completes_an_apply_in_which_a_hook_panicked() {
    for spawning in [true, false] {
        let mut furnace = Furnace::new();
        let coals = [1.0, 2.0, 3.0].map(|heat| furnace.world.spawn((Heat(heat),)));
        if !spawning {
            furnace.exchange();
        }
        coals.iter().zip([12.0, 13.0, 14.0]).for_each(|(&coal, heat)| _ = furnace.world.add(coal, Heat(heat)));
        assert_eq!(panic_text(|| _ = furnace.exchange()), "unlucky 13");

        furnace.client.resource_mut::<Log>().0.push("forgiven".into());
        furnace.exchange();
        assert!(furnace.client.view::<&Heat>().iter().eq(&[12.0, 13.0, 14.0].map(Heat)));
        assert_eq!(furnace.client.len(), 3);
    }
}

#[test]
fn a_value_that_cannot_be_serialised_is_named_and_costs_only_that_packet() {
    let mut furnace = Furnace::new();
    let coal = furnace.world.spawn((Heat(1.0), Flat { fields: BTreeMap::new() }));
    furnace.server.record(&furnace.world);
    let error = furnace.server.try_update(furnace.id, |_| true).unwrap_err();
    assert!(matches!(error, Error::Unserializable { item: "Flat", .. }));
    furnace.world.remove::<Flat>(coal);
    assert_eq!(furnace.exchange().0, "+1");
}

#[test]
fn split_values_with_handles_and_a_state_arrive_as_any_others() {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    enum Screen {
        Lobby,
        Playing,
    }
    registry! {
        struct Arena {
            capacity: 100,
            components: { Leader: Tracked<Split> },
            resources: { Mode = State<Screen>: State::new(Screen::Lobby) },
        }
    }
    let listed = Protocol::new().component::<Leader>().resource::<State<Screen>>();
    let (mut world, mut server) = (Arena::new(), Publisher::new(listed.clone()));
    let (mut client, mut replica, id) = (Arena::new(), Subscriber::new(listed), server.connect());
    client.spawn((Leader(None),));
    let [chief, follower] = [(); 2].map(|()| world.spawn((Leader(None),)));
    world.resource_mut::<State<Screen>>().set(Screen::Playing);
    for (leader, changes) in [(None, 2), (Some(chief), 1), (Some(chief), 0)] {
        world.update(follower, |value: &mut Leader| value.0 = leader);
        world.end_frame(Default::default());
        client.end_frame(Default::default());
        server.record(&world);
        replica.apply(&mut client, server.update(id, |_| true)).unwrap();
        let shown = client.read(replica.local(follower).unwrap());
        assert_eq!(shown, Some(Leader(leader.and_then(|leader| replica.local(leader)))));
        assert_eq!(client.view::<Entity>().matching::<Changed<Leader>>().count(), changes);
        assert_eq!(client.resource::<State<Screen>>().get(), Screen::Playing);
    }
}
