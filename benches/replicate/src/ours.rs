use std::ops::Range;
use std::time::Instant;

use ecs_registry::prelude::*;
use ecs_replication::{Ack, ClientId, Protocol, Publisher, Subscriber};

use crate::work::{Health, Network, Position, Tick, Velocity, advance, checksum, units};

registry! {
    pub struct World {
        capacity: 1_000_000,
        components: { Position: Dense, Velocity: Dense, Health: Dense },
    }
}

pub fn protocol() -> Protocol<World> {
    Protocol::new().component::<Position>().component::<Velocity>().component::<Health>()
}

pub struct Ours {
    pub publisher: Publisher<World>,
    world: World,
    units: Vec<Entity>,
    clients: Vec<Client>,
}

struct Client {
    id: ClientId,
    /// The indices that it may see, unless it may see all.
    sight: Option<Range<u32>>,
    world: World,
    replica: Subscriber<World>,
    inbox: Vec<u8>,
    ack: Option<Ack>,
}

impl Ours {
    /// Each client sees `sight` neighbouring units, or else all.
    pub fn new(count: usize, clients: usize, sight: Option<usize>) -> Self {
        let (mut world, mut publisher) = (World::new(), Publisher::new(protocol()));
        let units = units(count).map(|unit| world.spawn(unit)).collect();
        let connect = |number| Client {
            id: publisher.connect(),
            sight: sight
                .map(|len| ((count - len) * number / clients, len))
                .map(|(at, len)| at as u32..(at + len) as u32),
            world: World::new(),
            replica: Subscriber::new(protocol()),
            inbox: Vec::new(),
            ack: None,
        };
        let clients = (0..clients).map(connect).collect();
        Self { publisher, world, units, clients }
    }

    fn serve(&mut self) {
        self.publisher.record(&self.world);
        for client in &mut self.clients {
            if let Some(ack) = client.ack {
                self.publisher.acknowledge(client.id, ack);
            }
            let packet = match &client.sight {
                Some(sight) => self.publisher.update(client.id, |entity| sight.contains(&entity.index())),
                None => self.publisher.update(client.id, |_| true),
            };
            // A transport would copy it too.
            packet.clone_into(&mut client.inbox);
        }
    }
}

impl Network for Ours {
    fn tick(&mut self, movers: &[usize]) -> Tick {
        for &unit in movers {
            let (position, velocity) = self.world.fetch_mut::<(&mut Position, &Velocity)>(self.units[unit]).unwrap();
            advance(position, *velocity);
        }
        let start = Instant::now();
        self.serve();
        let served = Instant::now();
        for client in &mut self.clients {
            client.ack = Some(client.replica.apply(&mut client.world, &client.inbox).unwrap());
        }
        let clients = served.elapsed();
        Tick { server: served - start, clients, bytes: self.clients.iter().map(|client| client.inbox.len()).sum() }
    }

    fn checksums(&mut self) -> Vec<u64> {
        let hash = |client: &Client| checksum(client.world.view::<(&Position, &Velocity, &Health)>().iter());
        self.clients.iter().map(hash).collect()
    }
}
