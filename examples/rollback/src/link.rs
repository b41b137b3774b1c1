//! A slow network on one machine. The socket that comes with ggrs listens on every interface and has no delay.

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use ggrs::{Message, NonBlockingSocket};

/// Talks to one peer, and holds each packet back for `latency` before sending it.
pub struct SlowLink {
    socket: UdpSocket,
    peer: SocketAddr,
    latency: Duration,
    held: VecDeque<(Instant, Vec<u8>)>,
}

impl SlowLink {
    pub fn new(socket: UdpSocket, peer: SocketAddr, latency: Duration) -> io::Result<Self> {
        socket.connect(peer)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, peer, latency, held: VecDeque::new() })
    }
}

// A packet that cannot be sent or read counts as lost. ggrs sends it again, or reports that the peer has gone.
impl NonBlockingSocket<SocketAddr> for SlowLink {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        if let Ok(packet) = postcard::to_allocvec(message) {
            self.held.push_back((Instant::now() + self.latency, packet));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        while let Some((_, packet)) = self.held.pop_front_if(|(due, _)| *due <= Instant::now()) {
            let _ = self.socket.send(&packet);
        }
        let mut messages = Vec::new();
        let mut packet = [0; 4096];
        while let Ok(len) = self.socket.recv(&mut packet) {
            messages.extend(postcard::from_bytes(&packet[..len]).map(|message| (self.peer, message)));
        }
        messages
    }
}
