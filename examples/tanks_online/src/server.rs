//! The server. It plays until its standard input closes, and then prints what each seat may see.

use std::collections::BTreeMap;
use std::net::UdpSocket;
use std::{io, thread};

use anyhow::Result;
use ecs_registry::prelude::*;
use ecs_replication::{ClientId, Publisher};
use renet::{ConnectionConfig, RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};
use rules::{Input, Player};
use space::{Pose, Vec2};
use tanks::{STEP, Server};

use crate::picture;
use crate::protocol::{GAME_VERSION, HOST, NOTICES, Notice, QUICK, Report, SURE, protocol, wall_clock};

const BOTS: u32 = 30;
/// How far a player sees.
const SIGHT: f32 = 20.0;
/// A packet of more than two datagrams goes reliably.
const LARGE: usize = 2400;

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
    /// Whether the last packet was large.
    waiting: bool,
}

struct Game {
    world: Server,
    publisher: Publisher<Server>,
    net: RenetServer,
    seats: BTreeMap<u8, Seat>,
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
        publisher: Publisher::new(protocol()),
        net: RenetServer::new(ConnectionConfig::default()),
        seats: BTreeMap::new(),
    };
    let (mut simulation, mut over) = (tanks::simulation(), false);
    let console = thread::spawn(|| io::stdin().lines().count());

    while !over || game.net.has_connections() {
        game.net.update(STEP);
        transport.update(STEP, &mut game.net)?;
        game.greet()?;
        game.listen();
        if !over {
            simulation.run(&mut game.world, STEP);
            game.record();
            over = console.is_finished();
            if over {
                game.finish()?;
            }
        }
        game.publish();
        transport.send_packets(&mut game.net);
        thread::sleep(STEP);
    }
    Ok(())
}

impl Game {
    fn greet(&mut self) -> Result<()> {
        while let Some(event) = self.net.get_event() {
            let (ServerEvent::ClientConnected { client_id: peer }
            | ServerEvent::ClientDisconnected { client_id: peer, .. }) = event;
            // The low byte of a client's id is its seat.
            let seat = self.seats.entry(peer as u8).or_insert_with(|| Seat {
                player: rules::join(&mut self.world),
                eye: Vec2::default(),
                connection: None,
            });
            // A client that was killed says no goodbye, so a newcomer may find its seat taken.
            let joins = matches!(event, ServerEvent::ClientConnected { .. });
            if let Some(old) = seat.connection.take_if(|old| joins || old.peer == peer) {
                self.publisher.disconnect(old.client);
                self.net.disconnect(old.peer);
            }
            if joins {
                seat.connection = Some(Connection { peer, client: self.publisher.connect(), waiting: false });
                self.net.send_message(peer, NOTICES, postcard::to_stdvec(&Notice::YouAre(seat.player))?);
            }
        }
        Ok(())
    }

    /// Takes the acks and the inputs. A report that does not decode is dropped.
    fn listen(&mut self) {
        for seat in self.seats.values() {
            let Some(connection) = &seat.connection else { continue };
            while let Some(message) = self.net.receive_message(connection.peer, QUICK) {
                let Ok(Report { ack, input }) = postcard::from_bytes(&message) else { continue };
                self.world.add::<Input>(seat.player, input);
                if let Some(ack) = ack {
                    self.publisher.acknowledge(connection.client, ack);
                }
            }
        }
    }

    fn record(&mut self) {
        self.publisher.record(&self.world);
        for seat in self.seats.values_mut() {
            let pose = rules::tank_of(&self.world, seat.player).and_then(|tank| self.world.get::<Pose>(tank));
            seat.eye = pose.map_or(seat.eye, |pose| pose.position);
        }
    }

    fn publish(&mut self) {
        for Seat { eye, connection, .. } in self.seats.values_mut() {
            let Some(Connection { peer, client, waiting }) = connection else { continue };
            if !*waiting || self.publisher.is_caught_up(*client) {
                let packet = self.publisher.update(*client, |entity| sees(&self.world, *eye, entity));
                *waiting = packet.len() > LARGE;
                self.net.send_message(*peer, if *waiting { SURE } else { QUICK }, packet.to_vec());
            }
        }
    }

    fn finish(&mut self) -> Result<()> {
        self.net.broadcast_message(NOTICES, postcard::to_stdvec(&Notice::Over { tick: self.publisher.tick() })?);
        println!("entities {}", self.world.len());
        for (&number, seat) in &self.seats {
            picture::print(number, &self.world, |entity| sees(&self.world, seat.eye, entity).then_some(entity));
        }
        Ok(())
    }
}

/// Everyone sees the players' scores, and whatever is near.
fn sees(world: &Server, eye: Vec2, entity: Entity) -> bool {
    world.has::<Player>(entity) || world.get::<Pose>(entity).is_some_and(|pose| (pose.position - eye).length() < SIGHT)
}
