//! A relay on 127.0.0.1 that delays and loses datagrams, as the internet would.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::protocol::HOST;

/// Each way.
pub const DELAY: Duration = Duration::from_millis(50);
pub const PERCENT_LOST: u8 = 5;

/// Clients connect to its port. It stops when it is dropped.
pub struct Link {
    pub port: u16,
    /// The server's port, or zero while there is none.
    server: Arc<AtomicU16>,
}

impl Link {
    pub fn open() -> io::Result<Self> {
        let (front, server) = (bind()?, Arc::new(AtomicU16::new(0)));
        let link = Self { port: front.local_addr()?.port(), server: server.clone() };
        thread::spawn(move || relay(&front, &server).expect("the relay failed"));
        Ok(link)
    }

    pub fn lead_to(&self, server: Option<u16>) {
        self.server.store(server.unwrap_or(0), Ordering::Relaxed);
    }
}

fn bind() -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind((HOST, 0))?;
    socket.set_nonblocking(true).map(|()| socket)
}

struct Flying {
    due: Instant,
    client: SocketAddr,
    is_to_server: bool,
    bytes: Vec<u8>,
}

fn relay(front: &UdpSocket, server: &Arc<AtomicU16>) -> io::Result<()> {
    // The server tells clients apart by their addresses, so each has a socket of its own here.
    let (mut backs, mut flying) = (HashMap::<SocketAddr, UdpSocket>::new(), VecDeque::new());
    let (mut rng, mut buffer) = (fastrand::Rng::with_seed(1), [0; 2048]);
    while Arc::strong_count(server) > 1 {
        let mut launch = |client, is_to_server, bytes: &[u8]| {
            if rng.u8(..100) >= PERCENT_LOST {
                flying.push_back(Flying { due: Instant::now() + DELAY, client, is_to_server, bytes: bytes.into() });
            }
        };
        while let Ok((len, client)) = front.recv_from(&mut buffer) {
            if let Entry::Vacant(entry) = backs.entry(client) {
                entry.insert(bind()?);
            }
            launch(client, true, &buffer[..len]);
        }
        for (&client, back) in &backs {
            while let Ok(len) = back.recv(&mut buffer) {
                launch(client, false, &buffer[..len]);
            }
        }
        while let Some(Flying { client, is_to_server, bytes, .. }) =
            flying.pop_front_if(|next| next.due <= Instant::now())
        {
            // A datagram that cannot be sent is one more that is lost.
            match (is_to_server, server.load(Ordering::Relaxed)) {
                (true, 0) => {}
                (true, port) => _ = backs[&client].send_to(&bytes, (HOST, port)),
                (false, _) => _ = front.send_to(&bytes, client),
            }
        }
        thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}
