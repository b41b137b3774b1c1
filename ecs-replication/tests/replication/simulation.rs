//! Random games over bad links. After every `apply`, the client must equal what it was shown of one tick.
//!
//! `REPLICATION_SEEDS=1000` tries more games.

use std::collections::{BTreeMap, BTreeSet};

use ecs_registry::prelude::*;
use ecs_replication::{Ack, ClientId, Publisher, Subscriber};
use fastrand::Rng;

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

fn play_all<S: Game, C: Game>(first: u64) {
    let seeds = std::env::var("REPLICATION_SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    let [fresh, stale] =
        (0..seeds).map(|seed| play::<S, C>(first + seed)).fold([0, 0], |a, b| [a[0] + b[0], a[1] + b[1]]);
    assert!(fresh > seeds * TICKS && stale > seeds * 20, "too few packets to show anything: {fresh} and {stale}");
}

/// Returns how many packets were applied, and how many were stale.
fn play<S: Game, C: Game>(seed: u64) -> [u64; 2] {
    println!("seed {seed}");
    let (mut rng, mut world, mut server) = (Rng::with_seed(seed), S::new(), Publisher::new(protocol()));
    (0..110).for_each(|_| _ = world.spawn((Position(0),)));
    let (mut peers, mut saved) = (Vec::<Peer<C>>::new(), world.clone());
    for tick in 0..TICKS {
        // Each joins later than the last. The third is never heard.
        if let Some(&(loss, ack_loss, delay)) =
            [(0.0, 0.0, 0), (0.2, 0.2, 6), (0.1, 1.0, 2), (0.5, 0.7, 25)].get(peers.len())
            && tick % 7 == 0
        {
            let links = (Link::new(rng.u64(..), loss, delay), Link::new(rng.u64(..), ack_loss, delay));
            peers.push(Peer::new(server.connect(), links));
        }
        match rng.u8(..60) {
            0 => saved = world.clone(),
            1 => world.clone_from(&saved),
            _ => (0..rng.u8(..25)).for_each(|_| meddle(&mut world, &mut rng)),
        }
        server.record(&world);
        let others = Vec::from_iter(peers.iter().filter_map(|peer| peer.replica.ack()));
        for peer in &mut peers {
            peer.serve(&world, &mut server, &mut rng);
            peer.receive(&mut rng);
            // Acks that were not meant for it, or its own ahead of the link.
            if let Some(&ack) = rng.choice(&others).filter(|&&ack| Some(ack) != peer.replica.ack()) {
                peer.acks.send(ack);
            }
        }
    }
    [peers.iter().map(|peer| peer.fresh).sum(), peers.iter().map(|peer| peer.stale).sum()]
}

struct Peer<C: Game> {
    id: ClientId,
    hidden: BTreeSet<u32>,
    /// Each packet travels with its number.
    packets: Link<(usize, Vec<u8>)>,
    acks: Link<Ack>,
    /// The tick and the content of each packet.
    shown: Vec<(u64, Picture)>,
    held: Option<usize>,
    world: C,
    replica: Subscriber<C>,
    /// The entities that the client made for itself, with their notes.
    own: BTreeMap<Entity, Note>,
    fresh: u64,
    stale: u64,
}

impl<C: Game> Peer<C> {
    fn new(id: ClientId, (packets, acks): (Link<(usize, Vec<u8>)>, Link<Ack>)) -> Self {
        let (mut world, replica) = (C::new(), Subscriber::new(protocol()));
        let notes = ["menu", "cursor"].map(|text| Note(text.into()));
        let own = notes.map(|note| (world.spawn((Position(-1), note.clone())), note)).into();
        let (hidden, shown) = Default::default();
        Self { id, hidden, packets, acks, shown, held: None, world, replica, own, fresh: 0, stale: 0 }
    }

    fn serve<S: Game>(&mut self, world: &S, server: &mut Publisher<S>, rng: &mut Rng) {
        self.acks.receive().into_iter().for_each(|ack| server.acknowledge(self.id, ack));
        if rng.u8(..80) == 0 {
            server.disconnect(self.id);
            self.id = server.connect();
        }
        // Mostly one packet a tick.
        for _ in 0..*rng.choice(&[0, 1, 1, 1, 1, 1, 1, 2]).unwrap() {
            for entity in rng.choose_multiple(world.entities(), 3) {
                self.hidden.insert(entity.index());
            }
            self.hidden.retain(|_| rng.u8(..5) != 0);
            let visible = |entity: Entity| !self.hidden.contains(&entity.index());
            self.packets.send((self.shown.len(), server.update(self.id, visible).to_vec()));
            self.shown.push((server.tick(), Picture::of_server(world, visible)));
        }
    }

    fn receive(&mut self, rng: &mut Rng) {
        for (number, packet) in self.packets.receive() {
            if Some(number) > self.held {
                self.scribble(rng);
                self.held = Some(number);
                self.fresh += 1;
            } else {
                self.stale += 1;
            }
            let ack = self.replica.apply(&mut self.world, &packet).unwrap();
            let (tick, shown) = &self.shown[self.held.unwrap()];
            assert_eq!((ack.tick(), &Picture::of_client(&self.world, &self.replica)), (*tick, shown));
            assert_eq!(self.world.len(), shown.entities.len() + self.own.len());
            for (&entity, note) in &self.own {
                assert_eq!((self.world.get(entity), self.world.get(entity)), (Some(note), Some(&Position(-1))));
            }
            self.acks.send(ack);
        }
    }

    /// Writes what the next packet must undo.
    fn scribble(&mut self, rng: &mut Rng) {
        let replicated = Vec::from_iter(self.world.entities().filter(|entity| !self.own.contains_key(entity)));
        (0..rng.u8(..3)).for_each(|_| edit(&mut self.world, &replicated, rng));
    }
}

fn meddle<R: Game>(world: &mut R, rng: &mut Rng) {
    if world.len() < 150 && rng.u8(..5) == 0 {
        world.spawn((Position(rng.i32(0..3)),));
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
        1..=4 => _ = world.add(entity, Position(rng.i32(0..3))),
        5 => _ = world.remove::<Position>(entity),
        6 => _ = world.add(entity, Burning),
        7 => world.strip::<(Burning, Plan, Patrol)>(entity),
        8 => _ = world.add(entity, Patrol(vec![other, entity, Entity::DANGLING][..rng.usize(..4)].into())),
        9 => _ = world.add(entity, Plan::Steps(vec![Plan::Say("go".into()); rng.usize(..3)])),
        10 => _ = world.add(entity, Note("private".into())),
        11 => world.set_enabled(entity, rng.bool()),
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
