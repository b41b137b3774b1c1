//! Plays a match of bots on the server, from its menu and with a pause, and has a client load it and show how it ended.

use std::error::Error;

use ecs_registry::prelude::*;
use rules::{Player, Screen, Steps};
use tanks::{Client, Server, banner, draw, frames, load_modded_units, presentation, simulation, tournament};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut server, mut schedule) = (tournament::<Server>(8, 12), simulation());
    load_modded_units(&mut server)?;
    let mut shown = None;
    for (frame, dt) in frames(50_000, 60).enumerate() {
        if [30, 600, 900].contains(&frame) {
            server.run(rules::press_button);
        }
        schedule.run(&mut server, dt);
        let screen = server.resource::<State<Screen>>().get();
        if shown.replace(screen) != Some(screen) {
            println!("frame {frame:>5}: {}", server.run(banner::<Server>));
        }
        if screen == Screen::GameOver {
            break;
        }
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
