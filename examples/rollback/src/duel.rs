//! Starts both players as processes of their own, and checks that they end alike.

use std::env;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ggrs::Frame;
use space_battle::STEP;

use crate::game;

pub fn run(frames: Frame, latency: Duration) -> Result<()> {
    let mut blue = Player::start("blue", frames, latency)?;
    let mut red = Player::start("red", frames, latency)?;
    blue.tell(&red.hear()?)?;
    red.tell(&blue.hear()?)?;

    let expected = game::play_straight(frames)?.outcome().to_string();
    println!("offline  {expected}");
    for player in [&mut blue, &mut red] {
        let (outcome, rollbacks) = (player.hear()?, player.hear()?.parse::<usize>()?);
        println!("{:8} {outcome}; {rollbacks} rollbacks", player.name);
        ensure!(rollbacks > 0 || latency < 2 * STEP, "{} never rolled back, so this shows nothing", player.name);
        ensure!(outcome == expected, "{} did not end as the offline battle did", player.name);
        ensure!(player.process.wait()?.success(), "{} failed", player.name);
    }
    println!("both processes end as the offline battle does");
    Ok(())
}

struct Player {
    name: &'static str,
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Player {
    fn start(name: &'static str, frames: Frame, latency: Duration) -> Result<Self> {
        let mut process = Command::new(env::current_exe()?)
            .args([name, "--frames", &frames.to_string(), "--latency", &latency.as_millis().to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {name}"))?;
        let lines = BufReader::new(process.stdout.take().expect("piped")).lines();
        Ok(Self { name, process, lines })
    }

    fn hear(&mut self) -> Result<String> {
        Ok(self.lines.next().with_context(|| format!("{} stopped early", self.name))??)
    }

    fn tell(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.process.stdin.as_ref().expect("piped"), "{line}")?)
    }
}

/// If one player fails, the other is not left running.
impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
