//! A scripted player. When the match is over, it prints what it holds.

use std::net::{SocketAddr, UdpSocket};
use std::{process, thread};

use anyhow::{Result, bail};
use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::Subscriber;
use renet::{ConnectionConfig, RenetClient};
use renet_netcode::{ClientAuthentication, NetcodeClientTransport};
use rules::{Input, OwnedBy, Shell};
use tanks::{Client, STEP};

use crate::picture;
use crate::protocol::{GAME_VERSION, HOST, NOTICES, Notice, QUICK, Report, SURE, protocol, wall_clock};

pub fn run(port: u16, seat: u8) -> Result<()> {
    let authentication = ClientAuthentication::Unsecure {
        protocol_id: GAME_VERSION,
        client_id: u64::from(process::id()) << 8 | u64::from(seat),
        server_addr: SocketAddr::from((HOST, port)),
        user_data: None,
    };
    let mut transport = NetcodeClientTransport::new(wall_clock(), authentication, UdpSocket::bind((HOST, 0))?)?;
    let mut net = RenetClient::new(ConnectionConfig::default());
    let (mut world, mut replica, mut presentation) =
        (Client::new(), Subscriber::new(protocol()), tanks::presentation());
    let (mut player, mut last_tick, mut shells) = (None, u64::MAX, Vec::new());

    for frame in 0..u32::MAX {
        net.update(STEP);
        transport.update(STEP, &mut net)?;
        while let Some(message) = net.receive_message(NOTICES) {
            match postcard::from_bytes(&message)? {
                Notice::YouAre(entity) => player = Some(entity),
                Notice::Over { tick } => last_tick = tick,
            }
        }
        while let Some(packet) = net.receive_message(SURE).or_else(|| net.receive_message(QUICK)) {
            replica.apply(&mut world, &packet)?;
        }
        presentation.run(&mut world, STEP);

        // A shell that it has not seen before shows that its input has been there and back.
        let owned = player.and_then(|player| replica.local(player)).map(|player| world.sources::<OwnedBy>(player));
        for shell in owned.into_iter().flatten().filter(|&entity| world.has::<Shell>(entity)) {
            if !shells.contains(&shell) {
                shells.push(shell);
                println!("fired at tick {}", replica.ack().map_or(0, |ack| ack.tick()));
            }
        }
        if replica.ack().is_some_and(|ack| ack.tick() >= last_tick) {
            picture::print(seat, &world, |entity| replica.remote(entity));
            transport.disconnect();
            return Ok(());
        }

        if net.is_connected() {
            let input = Input { throttle: 1, steer: (frame / 40 % 3) as i8 - 1, aim: 1, fire: true };
            net.send_message(QUICK, postcard::to_stdvec(&Report { ack: replica.ack(), input })?);
        }
        transport.send_packets(&mut net)?;
        thread::sleep(STEP);
    }
    bail!("the match never ended")
}
