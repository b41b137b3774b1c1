//! Random games over bad links, with restores, loads, reconnections and restarts. After every packet or datagram, the
//! client must equal what it was shown of one tick, and each of its entities must have stood for one entity only.
//!
//! `REPLICATION_SEEDS=1000` tries more games.

use std::collections::{BTreeMap, BTreeSet};

use ecs_registry::Loadable;
use ecs_registry::prelude::*;
use ecs_replication::{Ack, ClientId, Error, Publisher, Subscriber};
use fastrand::Rng;
use serde::Serialize;

use crate::game::*;
use crate::link::Link;
use crate::picture::Picture;

const TICKS: u64 = 150;

#[test]
fn dense_to_inline() {
    play_all::<World, Pocket>(0);
}

#[test]
fn inline_to_paged() {
    play_all::<Pocket, Paged>(1 << 32);
}

#[test]
fn paged_to_dense() {
    play_all::<Paged, World>(2 << 32);
}

fn play_all<S: Game + Serialize + Loadable, C: Game>(first: u64) {
    let seeds = std::env::var("REPLICATION_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let [fresh, stale] =
        (0..seeds).map(|seed| play::<S, C>(first + seed)).fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]]);
    assert!(fresh > seeds * TICKS && stale > seeds * 20, "too few packets to show anything: {fresh} and {stale}");
}

/// Returns how many ticks were applied, and how many packets and datagrams brought none.
fn play<S: Game + Serialize + Loadable, C: Game>(seed: u64) -> [u64; 2] {
    println!("seed {seed}");
    let (mut rng, mut world, mut server) = (Rng::with_seed(seed), S::new(), Publisher::with_id(protocol(), 0));
    (0..110).for_each(|_| spawn(&mut world, &mut rng));
    let (mut peers, mut saved, mut restarts) = (Vec::<Peer<C>>::new(), [world.clone(), world.clone()], 0);
    for tick in 0..TICKS {
        // Each joins later than the last. The third is never heard.
        if let Some(&(loss, ack_loss, delay)) =
            [(0.0, 0.0, 0), (0.2, 0.2, 6), (0.1, 1.0, 2), (0.4, 0.7, 25)].get(peers.len())
            && tick % 7 == 0
        {
            let links = (Link::new(rng.u64(..), loss, delay), Link::new(rng.u64(..), ack_loss, delay));
            peers.push(Peer::new(server.connect(), restarts, links));
        }
        match rng.u8(..100) {
            0..4 => saved[rng.usize(..2)] = world.clone(),
            4..8 => world.clone_from(&saved[rng.usize(..2)]),
            8..10 => {
                let save = postcard::to_allocvec(&saved[rng.usize(..2)]).unwrap();
                world.load(&mut postcard::Deserializer::from_bytes(&save), LoadOptions::default()).unwrap();
            }
            10 => {
                restarts += 1;
                server = Publisher::with_id(protocol(), restarts);
                peers.iter_mut().for_each(|peer| peer.id = server.connect());
            }
            _ => {}
        }
        (0..rng.u8(..25)).for_each(|_| meddle(&mut world, &mut rng));
        server.record(&world);
        let others = Vec::from_iter(peers.iter().filter_map(|peer| peer.replica.ack()));
        for peer in &mut peers {
            peer.serve(&world, &mut server, restarts, &mut rng);
            peer.receive(&mut rng);
            // Acks that were not meant for it, or its own ahead of the link.
            if let Some(&ack) = rng.choice(&others).filter(|&&ack| Some(ack) != peer.replica.ack()) {
                peer.acks.send(ack);
            }
        }
    }
    [peers.iter().map(|peer| peer.fresh).sum(), peers.iter().map(|peer| peer.stale).sum()]
}

/// The server's count of restarts, and the bytes of a packet or else of a datagram.
type Message = (u32, bool, Vec<u8>);

/// What a packet showed. Each of the server's entities has a note that no other has.
struct Shown {
    picture: Picture,
    notes: BTreeMap<Entity, Note>,
}

struct Peer<C: Game> {
    id: ClientId,
    hidden: BTreeSet<u32>,
    messages: Link<Message>,
    acks: Link<Ack>,
    /// By the server's count of restarts, its tick, and the order within that.
    shown: BTreeMap<(u32, u64), Vec<Shown>>,
    /// The server that it follows, and the last tick that it applied.
    server: u32,
    held: Option<(u32, u64)>,
    world: C,
    saved: C,
    replica: Subscriber<C>,
    fresh: u64,
    stale: u64,
}

impl<C: Game> Peer<C> {
    fn new(id: ClientId, server: u32, (messages, acks): (Link<Message>, Link<Ack>)) -> Self {
        let (mut world, replica) = (C::new(), Subscriber::new(protocol()));
        world.spawn_batch([(); 2].map(|()| own()));
        let ((hidden, shown), saved) = (Default::default(), world.clone());
        Self { id, hidden, messages, acks, shown, server, held: None, world, saved, replica, fresh: 0, stale: 0 }
    }

    fn serve<S: Game>(&mut self, world: &S, server: &mut Publisher<S>, restarts: u32, rng: &mut Rng) {
        self.acks.receive().into_iter().for_each(|ack| server.acknowledge(self.id, ack));
        match rng.u8(..80) {
            0 => {
                server.disconnect(self.id);
                self.id = server.connect();
            }
            1..4 => server.set_budget(self.id, *rng.choice(&[100, 400, 1000, 65_536, 65_536]).unwrap()),
            _ => {}
        }
        // Mostly one packet a tick.
        for _ in 0..*rng.choice(&[0, 1, 1, 1, 1, 1, 1, 2]).unwrap() {
            for entity in rng.choose_multiple(world.entities(), 3) {
                self.hidden.insert(entity.index());
            }
            self.hidden.retain(|_| rng.u8(..5) != 0);
            let visible = |entity: Entity| !self.hidden.contains(&entity.index());
            if rng.u8(..3) == 0 {
                self.messages.send((restarts, true, server.update(self.id, visible).to_vec()));
            } else {
                server
                    .datagrams(self.id, visible)
                    .for_each(|bytes| self.messages.send((restarts, false, bytes.into())));
            }
            let notes = world.entities().map(|entity| (entity, world.get::<Note>(entity).unwrap().clone())).collect();
            let shown = Shown { picture: Picture::of_server(world, visible), notes };
            self.shown.entry((restarts, server.tick())).or_default().push(shown);
        }
    }

    fn receive(&mut self, rng: &mut Rng) {
        for (server, is_packet, bytes) in self.messages.receive() {
            // As a transport would, it tells the client of a new server, and lets only those that it has left trouble it.
            if server > self.server {
                self.server = server;
                self.replica.reset();
            } else if server < self.server
                && self.held.is_none_or(|held| held.0 != server)
                && self.replica.ack().is_none()
            {
                continue;
            }
            let (ack, world) = (self.replica.ack(), &mut self.world);
            let outcome = if is_packet {
                self.replica.apply(world, &bytes).map(|_| self.replica.ack() != ack)
            } else {
                self.replica.receive(world, &bytes)
            };
            assert_eq!(outcome == Ok(true), self.replica.ack() != ack);
            match outcome {
                Ok(true) => self.check(server, rng),
                Ok(false) => self.stale += 1,
                Err(Error::Foreign { .. }) if server < self.server => {}
                // A later connection to the old server, which the client never heard of.
                Err(Error::UnknownBaseline { .. }) if server < self.server => {}
                Err(error) => panic!("{error}"),
            }
            self.replica.ack().into_iter().for_each(|ack| self.acks.send(ack));
        }
    }

    /// Checks a new tick, and then does what the next must undo.
    fn check(&mut self, server: u32, rng: &mut Rng) {
        let held = (server, self.replica.ack().unwrap().tick());
        assert!(self.held.replace(held) <= Some(held));
        self.fresh += 1;
        if server < self.server {
            self.replica.reset();
        }
        let picture = Picture::of_client(&self.world, &self.replica);
        let shown = self.shown[&held].iter().find(|shown| shown.picture == picture).expect("no packet showed this");

        let (replicated, own_ones): (Vec<_>, Vec<_>) =
            self.world.entities().partition(|&entity| self.replica.remote(entity).is_some());
        assert!(own_ones.len() >= 2);
        for entity in own_ones {
            assert_eq!((self.world.read(entity), self.world.read(entity)), (Some(own().0), Some(own().1)));
        }
        // The client dresses each entity once, as a game gives it a sprite.
        for &entity in &replicated {
            let note = Note(format!("{server} {}", shown.notes[&self.replica.remote(entity).unwrap()].0));
            assert_eq!(*self.world.get_or_insert_with(entity, || note.clone()), note);
        }
        (0..rng.u8(..3)).for_each(|_| edit(&mut self.world, &replicated, rng));
        match rng.u8(..30) {
            0 | 1 => self.saved.clone_from(&self.world),
            2 => {
                self.world.clone_from(&self.saved);
                // It may get the handle of an entity that the server has sent.
                self.world.spawn(own());
            }
            _ => {}
        }
    }
}

/// One of the client's own entities.
fn own() -> (Position, Note) {
    (Position(-1), Note("own".into()))
}

fn spawn<R: Game>(world: &mut R, rng: &mut Rng) {
    world.spawn((Position(rng.i32(0..3)), Note(rng.u64(..).to_string())));
}

fn meddle<R: Game>(world: &mut R, rng: &mut Rng) {
    if world.len() < 150 && rng.u8(..5) == 0 {
        spawn(world, rng);
    } else {
        edit(world, &Vec::from_iter(world.entities()), rng);
    }
}

/// Values come from small sets, so that many change back.
fn edit<R: Game>(world: &mut R, entities: &[Entity], rng: &mut Rng) {
    // Targets come from a few, so that they have many sources.
    let (Some(&entity), Some(&other)) = (rng.choice(entities), rng.choice(&entities[..entities.len().min(12)])) else {
        return;
    };
    if !world.contains(entity) || !world.contains(other) {
        return;
    }
    match rng.u8(..22) {
        0 => _ = world.destroy(entity),
        1..=4 => world.insert(entity, (Position(rng.i32(0..3)),)),
        5 => _ = world.remove::<Position>(entity),
        6 => _ = world.add(entity, Burning),
        7 => world.strip::<(Burning, Plan, Patrol)>(entity),
        8 => _ = world.add(entity, Patrol(vec![other, entity, Entity::DANGLING][..rng.usize(..4)].into())),
        9 => _ = world.add(entity, Plan::Steps(vec![Plan::Say("go".into()); rng.usize(..3)])),
        10 | 11 => world.set_enabled(entity, rng.bool()),
        12 | 13 => _ = world.try_link::<ChildOf>(entity, other),
        14 => _ = world.unlink::<ChildOf>(entity),
        15 | 16 => world.link::<AimsAt>(entity, other),
        17 => _ = world.unlink::<AimsAt>(entity),
        18 | 19 => {
            let siblings = Vec::from_iter(world.sources::<AimsAt>(other).filter(|&sibling| sibling != entity));
            if let Some(sibling) = rng.choice(siblings) {
                world.link_before::<AimsAt>(entity, sibling);
            }
        }
        20 => *world.resource_mut() = Score(rng.u32(..3)),
        _ => *world.resource_mut() = Leader(rng.bool().then_some(entity)),
    }
}
