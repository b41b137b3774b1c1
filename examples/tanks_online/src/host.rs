//! Runs a match as processes over a bad link, and checks what they report.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::link::{DELAY, Link, PERCENT_LOST};
use crate::process::Process;
use crate::score::Counts;

const SPELL: Duration = Duration::from_secs(3);

pub fn run() -> Result<()> {
    let link = Link::open()?;
    println!("The link takes {:?} there and back, and loses {PERCENT_LOST}% each way.", 2 * DELAY);
    let serve = || -> Result<Process> {
        let server = Process::start(&["server"])?;
        link.lead_to(Some(server.wait_for("listening ")?.parse()?));
        Ok(server)
    };
    let start = |seat: u8| Process::start(&["client", &link.port.to_string(), &seat.to_string()]);
    let follows = |client: &Process, how: &str| -> Result<()> {
        println!("{how}, and sees its own shell at tick {}.", client.wait_for("fired at tick ")?);
        Ok(())
    };

    let server = serve()?;
    let first = start(0)?;
    follows(&first, "Seat 0 joins")?;
    thread::sleep(SPELL);
    let late = start(1)?;
    follows(&late, "Seat 1 joins late")?;
    thread::sleep(SPELL);

    link.lead_to(None);
    drop(server);
    let mut server = serve()?;
    follows(&first, "The server is killed and restarted. Seat 0 recovers")?;
    follows(&late, "Seat 1 recovers")?;

    let victim = start(2)?;
    follows(&victim, "Seat 2 joins")?;
    drop(victim);
    server.tell("watch 2")?;
    println!("Seat 2 is killed, and its tank stands still {} ticks later.", server.wait_for("still after ")?);
    let again = start(2)?;
    follows(&again, "Seat 2 reconnects")?;
    thread::sleep(SPELL);

    server.tell("end")?;
    let entities = server.wait_for("entities ")?.parse()?;
    let reports = [first.finish()?, late.finish()?, again.finish()?];
    ensure!(start(3)?.finish()? == ["the match is over"], "a client that came too late was not told");
    println!("Seat 3 joins after the end, and is told so.");
    let expected = server.finish()?;
    let mut predictions = 0;
    for (seat, report) in reports.iter().enumerate() {
        predictions += judge(seat, report, &expected, entities)?.exact.all;
    }
    ensure!(predictions > 0, "no tank was ever left alone, so no prediction was checked");
    Ok(())
}

fn judge(seat: usize, report: &[String], expected: &[String], entities: usize) -> Result<Counts> {
    let of_seat = |lines: &[String]| {
        Vec::from_iter(lines.iter().filter(|line| line.starts_with(&format!("sees {seat} "))).cloned())
    };
    let (expected, held) = (of_seat(expected), of_seat(report));
    if let Some(line) = (0..expected.len().max(held.len())).find(|&line| expected.get(line) != held.get(line)) {
        bail!("seat {seat} differs:\n  server: {:?}\n  client: {:?}", expected.get(line), held.get(line));
    }
    // One line has the resources.
    let seen = held.len().saturating_sub(1);
    ensure!(0 < seen && seen < entities, "seat {seat} sees {seen} of {entities} entities, which shows nothing");
    println!("Seat {seat} ends equal to what it may see: {seen} of the server's {entities} entities.");

    let counts = report.iter().find_map(|line| line.strip_prefix("counts ")).context("a client gave no counts")?;
    let counts @ Counts { answered, exact, moved } = counts.parse()?;
    println!("  Its tank answered in the same frame: {answered} frames.");
    println!("  Its prediction was exact: {exact} ticks in which nothing else touched the tank.");
    println!("  The other tanks moved: {moved} times that one was drawn.");
    ensure!(answered.all > 0 && moved.all > 0, "seat {seat} drew nothing");
    ensure!(answered.is_at_least(100) && exact.is_at_least(100), "seat {seat} predicts wrongly");
    // A busy machine can stall a process for longer than the interpolator's delay.
    ensure!(moved.is_at_least(98), "seat {seat} stutters");
    Ok(counts)
}
