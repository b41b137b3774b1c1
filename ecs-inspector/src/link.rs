//! The way from the server's thread to the game's. The game's side never waits for the server's.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use tokio::sync::oneshot;

use crate::protocol::{Answer, Request};

/// The most requests that wait for the game.
const QUEUE: usize = 256;
/// A page still counts as open for this long after its last request, so that reloading it loses nothing.
const GRACE: Duration = Duration::from_secs(3);
/// How long a request waits for a frame to take it.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn open() -> (Outbox, Inbox) {
    let (sender, receiver) = mpsc::sync_channel(QUEUE);
    let visits = Arc::new(AtomicUsize::new(0));
    (Outbox { jobs: sender, visits: visits.clone() }, Inbox { jobs: receiver, visits })
}

/// A request on its way to the game.
pub struct Job {
    request: Request,
    /// Fails to send if the server has given up, which it then reports as "nothing was changed".
    taken: oneshot::Sender<()>,
    reply: oneshot::Sender<Answer>,
}

impl Job {
    pub fn answer(self, answer: impl FnOnce(Request) -> Answer) {
        if self.taken.send(()).is_ok() {
            _ = self.reply.send(answer(self.request));
        }
    }
}

/// The game's end.
pub struct Inbox {
    jobs: Receiver<Job>,
    visits: Arc<AtomicUsize>,
}

impl Inbox {
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.visits.load(Relaxed) != 0
    }

    pub fn next(&self, wait: Option<Duration>) -> Option<Job> {
        match wait {
            Some(time) => self.jobs.recv_timeout(time).ok(),
            None => self.jobs.try_recv().ok(),
        }
    }
}

/// The server's end.
pub struct Outbox {
    jobs: SyncSender<Job>,
    visits: Arc<AtomicUsize>,
}

/// A page counts as open while this lives.
pub struct Visit {
    _ends_on_drop: oneshot::Sender<Infallible>,
}

impl Outbox {
    pub fn visit(&self) -> Visit {
        let (sender, ended) = oneshot::channel();
        let visits = self.visits.clone();
        visits.fetch_add(1, Relaxed);
        tokio::spawn(async move {
            _ = ended.await;
            tokio::time::sleep(GRACE).await;
            visits.fetch_sub(1, Relaxed);
        });
        Visit { _ends_on_drop: sender }
    }

    /// The game's answer, or `None` if no frame took the request in time. Then none ever will.
    pub async fn ask(&self, request: Request) -> Option<Answer> {
        let _visit = self.visit();
        let ((taken, mut was_taken), (reply, answer)) = (oneshot::channel(), oneshot::channel());
        self.jobs.try_send(Job { request, taken, reply }).ok()?;
        if tokio::time::timeout(PATIENCE, &mut was_taken).await.is_err() {
            was_taken.close();
            was_taken.try_recv().ok()?;
        }
        answer.await.ok()
    }
}
