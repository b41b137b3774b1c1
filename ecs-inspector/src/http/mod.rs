//! The server, on a thread of its own, so that no connection can hold up a frame.

mod assets;
mod guard;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener as StdListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};

use crate::link::Outbox;
use guard::Guard;
use routes::Routes;

/// Further connections wait, so that they cannot use up the game's file handles.
const CONNECTIONS: usize = 64;
/// A connection that sends no whole head in this time is closed.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);

/// What a page needs to know when the game restarts.
pub struct Run {
    /// Tells this run from the next.
    pub id: String,
    /// Whether the next will have the same address and token.
    pub returns: bool,
}

pub struct Server {
    pub run: Run,
    url: String,
    /// Dropping the sender ends the thread.
    running: Option<(oneshot::Sender<Infallible>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(port: u16, outbox: Outbox) -> io::Result<Self> {
        let listener = StdListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let message = format!("the inspector cannot listen on port {port}: {error}; give another, or 0 for any");
            io::Error::new(error.kind(), message)
        })?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        let url = guard.url();
        let run = Run { id: guard::random()?, returns: port != 0 && guard.is_token_given() };

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, Arc::new(Routes { guard, outbox })));
        let (stop, stopped) = oneshot::channel();
        let thread =
            thread::Builder::new().name("ecs-inspector".into()).spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self { run, url, running: Some((stop, thread)) })
    }

    pub fn url(&self) -> &str {
        &self.url
    }
}

/// The port is free again when this returns.
impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn accept(listener: TcpListener, routes: Arc<Routes>) {
    let room = Arc::new(Semaphore::new(CONNECTIONS));
    while let Ok(permit) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The process is out of file handles, say. That may pass.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            converse(stream, &routes).await;
            drop(permit);
        });
    }
}

async fn converse(stream: TcpStream, routes: &Routes) {
    _ = stream.set_nodelay(true);
    let service = service_fn(|request| async { Ok::<_, Infallible>(routes.respond(request).await) });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT);
    // A broken connection concerns only its page, which asks again.
    _ = http.serve_connection(TokioIo::new(stream), service).await;
}
