//! Runs a match as three processes, and compares how they end.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

const PATIENCE: Duration = Duration::from_secs(30);

pub fn run() -> Result<()> {
    let mut server = Process::start(&["server"])?;
    let port = server.wait_for("listening ")?;
    let join = |seat: &str, how: &str| -> Result<Process> {
        let client = Process::start(&["client", &port, seat])?;
        println!("Seat {seat} {how}, and sees its own shell at tick {}.", client.wait_for("fired at tick ")?);
        thread::sleep(Duration::from_secs(2));
        Ok(client)
    };
    let first = join("0", "joins")?;
    let late = join("1", "joins late")?;
    drop(first);
    thread::sleep(Duration::from_secs(1));
    let again = join("0", "was killed, reconnects")?;

    drop(server.child.stdin.take());
    let entities: usize = server.wait_for("entities ")?.parse()?;
    let expected = server.finish()?;
    for (seat, client) in [again, late].into_iter().enumerate() {
        let of_seat = |lines: &[String]| {
            Vec::from_iter(lines.iter().filter(|line| line.starts_with(&format!("sees {seat} "))).cloned())
        };
        let (expected, held) = (of_seat(&expected), of_seat(&client.finish()?));
        if let Some(line) = (0..expected.len().max(held.len())).find(|&line| expected.get(line) != held.get(line)) {
            bail!("seat {seat} differs:\n  server: {:?}\n  client: {:?}", expected.get(line), held.get(line));
        }
        // One line has the resources.
        let seen = held.len().saturating_sub(1);
        ensure!(0 < seen && seen < entities, "seat {seat} sees {seen} of {entities} entities, which shows nothing");
        println!("Seat {seat} ends equal to what it may see: {seen} of the server's {entities} entities.");
    }
    Ok(())
}

/// This program in another role. Dropping it kills it.
struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) = (child.stdout.take().context("no output")?, mpsc::channel());
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    /// The rest of the next line that starts so.
    fn wait_for(&self, start: &str) -> Result<String> {
        loop {
            let line = self.lines.recv_timeout(PATIENCE).with_context(|| format!("no process printed `{start}`"))?;
            if let Some(rest) = line.strip_prefix(start) {
                return Ok(rest.into());
            }
        }
    }

    /// The lines that it prints until it ends.
    fn finish(mut self) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Timeout) => bail!("a process did not end"),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        ensure!(self.child.wait()?.success(), "a process failed");
        Ok(lines)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
