//! Plays a game of bots on the server, and has a client load it and show how it ended.

use std::error::Error;

use ecs_registry::prelude::*;
use rules::{Player, Steps};
use tanks::{Client, Server, draw, frames, load_modded_units, presentation, simulation, skirmish};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut server, mut schedule) = (skirmish::<Server>(8), simulation());
    load_modded_units(&mut server)?;
    for dt in frames(10_000, 60) {
        schedule.run(&mut server, dt);
    }

    let mut client: Client = serde_json::from_str(&serde_json::to_string(&server)?)?;
    presentation().run(&mut client, tanks::STEP);
    print!("{}", client.run(draw));

    let mut players = Vec::from_iter(client.view::<&Player>());
    players.sort_by_key(|player| (std::cmp::Reverse(player.kills), player.deaths));
    println!("tank  kills  deaths");
    for Player { seat, kills, deaths } in players {
        println!("{seat:>4}  {kills:>5}  {deaths:>6}");
    }
    let steps = server.resource::<Steps>().0;
    println!("after {steps} steps: server {:016x}, client {:016x}", server.checksum(), client.checksum());
    Ok(())
}
