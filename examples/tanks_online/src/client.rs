//! A scripted player. When the match is over, it prints what it holds.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ecs_registry::prelude::*;
use ecs_replication::{Interpolator, Predictor, Subscriber};
use renet::{ConnectionConfig, RenetClient};
use renet_netcode::{ClientAuthentication, NetcodeClientTransport};
use rules::Input;
use space::Pose;
use tanks::{Client, STEP};

use crate::picture;
use crate::protocol::{DATAGRAMS, GAME_VERSION, HOST, Metronome, NOTICES, Notice, TIMEOUT, protocol, wall_clock};
use crate::score::Score;

/// How many ticks behind the newest the other tanks are drawn.
const DELAY: u32 = 5;
const ATTEMPTS: usize = 5;

/// What outlasts a connection.
struct Game {
    /// The server's last tick, with the client's own components.
    world: Client,
    replica: Subscriber<Client>,
    predictor: Predictor<Client, Input>,
    poses: Interpolator<Pose>,
    simulation: Schedule<Client>,
    presentation: Schedule<Client>,
    score: Score,
}

enum Ending {
    Over,
    TooLate,
    Lost,
}

pub fn run(port: u16, seat: u8) -> Result<()> {
    let mut game = Game {
        world: Client::new(),
        replica: Subscriber::new(protocol()),
        predictor: Predictor::new(),
        poses: Interpolator::new(DELAY),
        simulation: tanks::simulation(),
        presentation: tanks::presentation(),
        score: Score::default(),
    };
    tanks::load_units(&mut game.world)?;
    for _ in 0..ATTEMPTS {
        let authentication = ClientAuthentication::Unsecure {
            protocol_id: GAME_VERSION,
            // renet ignores a newcomer with the id of a connection that it still holds.
            client_id: fastrand::u64(..) << 8 | u64::from(seat),
            server_addr: SocketAddr::from((HOST, port)),
            user_data: None,
        };
        let mut transport = NetcodeClientTransport::new(wall_clock(), authentication, UdpSocket::bind((HOST, 0))?)?;
        // The server may be another by now.
        game.replica.reset();
        game.score.start_connection();
        let ending = game.play(&mut transport)?;
        transport.disconnect();
        match ending {
            Ending::Over => {
                picture::print(seat, &game.world, |entity| game.replica.remote(entity));
                println!("counts {}", game.score.counts);
            }
            Ending::TooLate => println!("the match is over"),
            Ending::Lost => continue,
        }
        return Ok(());
    }
    bail!("no server answers on port {port}")
}

impl Game {
    fn play(&mut self, transport: &mut NetcodeClientTransport) -> Result<Ending> {
        let (mut net, mut metronome) = (RenetClient::new(ConnectionConfig::default()), Metronome::new());
        let (mut you, mut last_tick, mut heard, mut frame) = (None, u64::MAX, Instant::now(), 0);
        loop {
            let elapsed = metronome.wait(if self.predictor.is_ahead(&self.replica) { STEP * 5 / 4 } else { STEP });
            net.update(elapsed);
            if transport.update(elapsed, &mut net).is_err() {
                return Ok(Ending::Lost);
            }
            while let Some(message) = net.receive_message(NOTICES) {
                match postcard::from_bytes(&message)? {
                    Notice::YouAre(player) => you = Some(player),
                    Notice::Over { tick } => last_tick = tick,
                    Notice::TooLate => return Ok(Ending::TooLate),
                }
            }
            while let Some(datagram) = net.receive_message(DATAGRAMS) {
                // One that is refused is as good as lost.
                let outcome = self.replica.receive(&mut self.world, &datagram);
                let Ok(is_new_tick) = outcome.inspect_err(|error| eprintln!("{error}")) else { continue };
                heard = Instant::now();
                if is_new_tick && let (Some(player), Some(ack)) = (self.local(you), self.replica.ack()) {
                    self.score.tick(&self.world, player, ack.tick(), self.predictor.progress(&self.replica).0);
                }
            }
            if self.replica.ack().is_some_and(|ack| ack.tick() >= last_tick) {
                return Ok(Ending::Over);
            }

            frame += 1;
            let input =
                Input { throttle: [1, 1, 1, -1][frame / 9 % 4], steer: [0, 1, -1][frame / 25 % 3], aim: 1, fire: true };
            if let Some(player) = self.local(you) {
                self.show(player, input, elapsed)?;
            }
            if let Some(datagram) = self.predictor.datagram(&self.replica) {
                net.send_message(DATAGRAMS, datagram.to_vec());
            }
            if transport.send_packets(&mut net).is_err() || heard.elapsed() > TIMEOUT {
                return Ok(Ending::Lost);
            }
        }
    }

    /// Until this connection's first tick, the registry still holds the last one's entities.
    fn local(&self, remote: Option<Entity>) -> Option<Entity> {
        self.replica.ack().and(self.replica.local(remote?))
    }

    /// One frame. A game draws its own tank from `predicted`, and everything else with `pose_of`.
    fn show(&mut self, player: Entity, input: Input, elapsed: Duration) -> Result<()> {
        self.presentation.run(&mut self.world, elapsed);

        let is_taken = self.predictor.push(&self.replica, input)?;
        let (used, pending) = self.predictor.progress(&self.replica);
        let predicted = self.predictor.predict(&self.replica, &self.world, |world, &input| {
            world.add(player, input);
            self.simulation.run(world, STEP);
        });

        self.poses.update(&self.replica, &self.world, elapsed.div_duration_f32(STEP));
        let pose_of = |entity| {
            self.poses.get(entity).map(|(from, to, share)| Pose {
                position: from.position + (to.position - from.position) * share,
                facing: (from.facing + (to.facing - from.facing) * share).direction(),
            })
        };

        if is_taken {
            self.score.predicted(predicted, player, input, used + pending as u64);
        }
        self.score.drawn(&self.world, pose_of);
        Ok(())
    }
}
