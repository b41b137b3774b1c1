use std::time::Instant;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy_replicon::prelude::*;
use bevy_replicon::test_app::ServerTestAppExt;

use crate::work::{Health, Network, Position, Tick, Velocity, advance, checksum, units};

pub struct Replicon {
    server: App,
    units: Vec<Entity>,
    clients: Vec<App>,
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin, RepliconPlugins.set(ServerPlugin::new(PostUpdate))));
    app.replicate::<Position>().replicate::<Velocity>().replicate::<Health>().finish();
    app
}

impl Replicon {
    pub fn new(count: usize, clients: usize) -> Self {
        let (mut server, mut clients) = (app(), Vec::from_iter((0..clients).map(|_| app())));
        clients.iter_mut().for_each(|client| server.connect_client(client));
        let units = units(count).map(|unit| server.world_mut().spawn((Replicated, unit)).id()).collect();
        Self { server, units, clients }
    }
}

impl Network for Replicon {
    fn tick(&mut self, movers: &[usize]) -> Tick {
        let world = self.server.world_mut();
        for &unit in movers {
            let velocity = *world.get(self.units[unit]).unwrap();
            advance(&mut world.get_mut(self.units[unit]).unwrap(), velocity);
        }
        // Only the two schedules that hold its systems are timed, and not the rest of Bevy's frame.
        world.run_schedule(First);
        let start = Instant::now();
        world.run_schedule(PreUpdate);
        world.run_schedule(PostUpdate);
        let server = start.elapsed();
        world.clear_trackers();

        let bytes = world.resource::<ServerMessages>().iter_sent().map(|(.., message)| message.len()).sum();
        self.clients.iter_mut().for_each(|client| self.server.exchange_with_client(client));
        let start = Instant::now();
        self.clients.iter_mut().for_each(App::update);
        let clients = start.elapsed();
        // The acks.
        self.clients.iter_mut().for_each(|client| self.server.exchange_with_client(client));
        Tick { server, clients, bytes }
    }

    fn checksums(&mut self) -> Vec<u64> {
        let hash = |client: &mut App| {
            checksum(client.world_mut().query::<(&Position, &Velocity, &Health)>().iter(client.world()))
        };
        self.clients.iter_mut().map(hash).collect()
    }
}
