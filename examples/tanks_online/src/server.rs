//! The server. It reads commands from its standard input, and stops when that closes.
//!
//! `end` ends the match, and prints what each seat may see. `watch SEAT` prints when that seat's tank stands still.

use std::collections::BTreeMap;
use std::net::UdpSocket;
use std::sync::mpsc::{self, TryRecvError};
use std::time::Instant;
use std::{io, thread};

use anyhow::{Result, bail};
use ecs_registry::prelude::*;
use ecs_replication::{ClientId, InputQueue, Publisher};
use physics::Velocity;
use renet::{ConnectionConfig, RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};
use rules::{Input, Player};
use space::{Pose, Vec2};
use tanks::{STEP, Server};

use crate::picture;
use crate::protocol::{BOTS, DATAGRAMS, GAME_VERSION, HOST, Metronome, NOTICES, Notice, TIMEOUT, protocol, wall_clock};

/// How far a player sees.
const SIGHT: f32 = 25.0;
/// In each tick renet drops the unreliable messages that pass 60,000 bytes, which is less than a client's usual budget.
const BUDGET: usize = 16_000;

/// A player, who outlasts a connection.
struct Seat {
    player: Entity,
    /// Where the player's tank is, or last was.
    eye: Vec2,
    connection: Option<Connection>,
}

struct Connection {
    peer: renet::ClientId,
    client: ClientId,
    inputs: InputQueue<Input>,
    heard: Instant,
}

struct Game {
    world: Server,
    simulation: Schedule<Server>,
    publisher: Publisher<Server>,
    net: RenetServer,
    seats: BTreeMap<u8, Seat>,
    is_over: bool,
    /// The seat that `watch` named, and the tick in which it did.
    watched: Option<(u8, u64)>,
}

pub fn run() -> Result<()> {
    let socket = UdpSocket::bind((HOST, 0))?;
    println!("listening {}", socket.local_addr()?.port());
    let config = ServerConfig {
        current_time: wall_clock(),
        max_clients: 8,
        protocol_id: GAME_VERSION,
        public_addresses: vec![socket.local_addr()?],
        authentication: ServerAuthentication::Unsecure,
    };
    let mut transport = NetcodeServerTransport::new(config, socket)?;
    let mut game = Game {
        world: tanks::skirmish(BOTS),
        simulation: tanks::simulation(),
        publisher: Publisher::new(protocol()),
        net: RenetServer::new(ConnectionConfig::default()),
        seats: BTreeMap::new(),
        is_over: false,
        watched: None,
    };
    let ((sender, console), mut metronome) = (mpsc::channel(), Metronome::new());
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));

    loop {
        let elapsed = metronome.wait(STEP);
        game.net.update(elapsed);
        transport.update(elapsed, &mut game.net)?;
        game.greet()?;
        game.listen();
        if !game.is_over {
            game.step();
        }
        match console.try_recv() {
            Ok(line) => game.obey(&line)?,
            Err(TryRecvError::Empty) => game.watch(),
            Err(TryRecvError::Disconnected) => break,
        }
        game.publish();
        transport.send_packets(&mut game.net);
    }
    transport.disconnect_all(&mut game.net);
    Ok(())
}

impl Game {
    fn greet(&mut self) -> Result<()> {
        while let Some(event) = self.net.get_event() {
            let (ServerEvent::ClientConnected { client_id: peer }
            | ServerEvent::ClientDisconnected { client_id: peer, .. }) = event;
            // The low byte of a client's id is its seat.
            let (number, joins) = (peer as u8, matches!(event, ServerEvent::ClientConnected { .. }));
            if self.is_over && !self.seats.contains_key(&number) {
                if joins {
                    self.tell(peer, &Notice::TooLate)?;
                }
                continue;
            }
            let seat = self.seats.entry(number).or_insert_with(|| Seat {
                player: rules::join(&mut self.world),
                eye: Vec2::default(),
                connection: None,
            });
            // A client that was killed says no goodbye, so a newcomer may find its seat taken.
            if let Some(old) = seat.connection.take_if(|old| joins || old.peer == peer) {
                self.publisher.disconnect(old.client);
                self.net.disconnect(old.peer);
            }
            if joins {
                let (client, player) = (self.publisher.connect(), seat.player);
                self.publisher.set_budget(client, BUDGET);
                seat.connection =
                    Some(Connection { peer, client, inputs: InputQueue::new(client), heard: Instant::now() });
                self.tell(peer, &Notice::YouAre(player))?;
                if self.is_over {
                    self.tell(peer, &Notice::Over { tick: self.publisher.tick() })?;
                }
            }
        }
        Ok(())
    }

    fn tell(&mut self, peer: renet::ClientId, notice: &Notice) -> Result<()> {
        self.net.send_message(peer, NOTICES, postcard::to_stdvec(notice)?);
        Ok(())
    }

    /// Takes the inputs, and with them the acks. A datagram that is refused is as good as lost.
    fn listen(&mut self) {
        for connection in self.seats.values_mut().filter_map(|seat| seat.connection.as_mut()) {
            while let Some(datagram) = self.net.receive_message(connection.peer, DATAGRAMS) {
                if connection.inputs.receive(&mut self.publisher, &datagram).is_ok() {
                    connection.heard = Instant::now();
                }
            }
            if connection.heard.elapsed() > TIMEOUT {
                self.net.disconnect(connection.peer);
            }
        }
    }

    fn step(&mut self) {
        for Seat { player, connection, .. } in self.seats.values_mut() {
            let input = connection.as_mut().map(|connection| connection.inputs.pop(&mut self.publisher));
            self.world.add(*player, input.unwrap_or_default());
        }
        self.simulation.run(&mut self.world, STEP);
        self.publisher.record(&self.world);
        for seat in self.seats.values_mut() {
            let pose = rules::tank_of(&self.world, seat.player).and_then(|tank| self.world.get::<Pose>(tank));
            seat.eye = pose.map_or(seat.eye, |pose| pose.position);
        }
    }

    fn publish(&mut self) {
        for Seat { eye, connection, .. } in self.seats.values() {
            let Some(Connection { peer, client, .. }) = *connection else { continue };
            for datagram in self.publisher.datagrams(client, |entity| sees(&self.world, *eye, entity)) {
                self.net.send_message(peer, DATAGRAMS, datagram.to_vec());
            }
        }
    }

    fn obey(&mut self, command: &str) -> Result<()> {
        match command.split_once(' ') {
            Some(("watch", seat)) => self.watched = Some((seat.parse()?, self.publisher.tick())),
            None if command == "end" => {
                self.is_over = true;
                self.net
                    .broadcast_message(NOTICES, postcard::to_stdvec(&Notice::Over { tick: self.publisher.tick() })?);
                println!("entities {}", self.world.len());
                for (&number, seat) in &self.seats {
                    picture::print(number, &self.world, |entity| sees(&self.world, seat.eye, entity).then_some(entity));
                }
            }
            _ => bail!("`{command}` is not `end` or `watch SEAT`"),
        }
        Ok(())
    }

    fn watch(&mut self) {
        let Some((number, since)) = self.watched else { return };
        let tank = self.seats.get(&number).and_then(|seat| rules::tank_of(&self.world, seat.player));
        if tank.and_then(|tank| self.world.get(tank)) == Some(&Velocity::default()) {
            println!("still after {}", self.publisher.tick() - since);
            self.watched = None;
        }
    }
}

/// Everyone sees the players' scores, and whatever is near.
fn sees(world: &Server, eye: Vec2, entity: Entity) -> bool {
    world.has::<Player>(entity) || world.get::<Pose>(entity).is_some_and(|pose| (pose.position - eye).length() < SIGHT)
}
