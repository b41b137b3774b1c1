use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

const PATIENCE: Duration = Duration::from_secs(30);

/// This program in another role. Dropping it kills it.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (output, (sender, lines)) = (child.stdout.take().context("no output")?, mpsc::channel());
        thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    pub fn tell(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_ref().context("no input")?, "{line}")?)
    }

    /// The rest of the next line that starts so.
    pub fn wait_for(&self, start: &str) -> Result<String> {
        loop {
            let line = self.lines.recv_timeout(PATIENCE).with_context(|| format!("no process printed `{start}`"))?;
            if let Some(rest) = line.strip_prefix(start) {
                return Ok(rest.into());
            }
        }
    }

    /// Closes its input, and gives the lines that it prints until it ends.
    pub fn finish(mut self) -> Result<Vec<String>> {
        drop(self.child.stdin.take());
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
