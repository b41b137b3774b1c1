//! One player's process.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::num::NonZeroU16;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ggrs::{DesyncDetection, Frame, GgrsEvent, P2PSession, PlayerHandle, PlayerType, SessionBuilder, SessionState};
use space_battle::STEP;

use crate::game::{Config, Game, MAX_PREDICTION};
use crate::input::Input;
use crate::link::SlowLink;

/// How long the other player may stay silent.
const PATIENCE: Duration = Duration::from_secs(20);

/// Prints three lines: its port, how the battle ended, and how often it rolled back.
pub fn run(player: PlayerHandle, frames: Frame, latency: Duration) -> Result<()> {
    let mut session = connect(player, latency)?;
    let mut game = Game::new()?;

    // The last frames played rest on guesses, so play on until the last one that counts has no guess behind it.
    loop {
        let next_frame = Instant::now() + STEP;
        let settled = session.confirmed_frame() >= frames - 1 && session.current_frame() >= frames;

        session.add_local_input(player, Input::scripted(player, session.current_frame()))?;
        for request in session.advance_frame()? {
            game.handle(request);
        }
        if settled {
            break;
        }
        check_events(&mut session)?;
        poll_until(&mut session, next_frame);
    }
    game.rewind(frames);
    println!("{}\n{}", game.outcome(), game.rollbacks);

    // The other player still needs our last inputs.
    poll_until(&mut session, Instant::now() + 2 * latency + Duration::from_millis(250));
    Ok(())
}

/// Takes a free port, trades it for the other player's over standard output and input, and waits for that player.
fn connect(player: PlayerHandle, latency: Duration) -> Result<P2PSession<Config>> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).context("cannot open a UDP port on 127.0.0.1")?;
    println!("{}", socket.local_addr()?.port());
    let line = io::stdin().lines().next().context("expected the other player's port on standard input")??;
    let port: NonZeroU16 = line.trim().parse().with_context(|| format!("`{line}` is not a port number"))?;
    let peer = SocketAddr::from((Ipv4Addr::LOCALHOST, port.get()));
    ensure!(peer != socket.local_addr()?, "{port} is this player's own port: give the one that the other printed");

    let mut session = SessionBuilder::new()
        .with_max_prediction_window(MAX_PREDICTION)
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(PATIENCE)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(peer), 1 - player)?
        .start_p2p_session(SlowLink::new(socket, peer, latency)?)?;

    let deadline = Instant::now() + PATIENCE;
    while session.current_state() != SessionState::Running {
        ensure!(Instant::now() < deadline, "nobody answers at {peer}");
        poll_until(&mut session, Instant::now() + STEP);
    }
    Ok(session)
}

fn check_events(session: &mut P2PSession<Config>) -> Result<()> {
    for event in session.events() {
        match event {
            GgrsEvent::DesyncDetected { frame, .. } => bail!("the players' checksums differ at frame {frame}"),
            GgrsEvent::Disconnected { addr } => bail!("the player at {addr} has gone"),
            _ => {}
        }
    }
    Ok(())
}

fn poll_until(session: &mut P2PSession<Config>, deadline: Instant) {
    while Instant::now() < deadline {
        session.poll_remote_clients();
        thread::sleep(Duration::from_millis(1));
    }
}
