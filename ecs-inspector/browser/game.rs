//! The tanks with a few awkward items, for the browser tests. It answers each line of its input with a line of JSON, so
//! that a test can see the game's state without going through the inspector.

use std::error::Error;
use std::sync::mpsc;
use std::{env, io, thread};

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Clone, Serialize, Deserialize)]
struct Name(String);
#[derive(Clone, Serialize, Deserialize)]
struct Flag {
    rival: Option<Entity>,
}
struct Sprite;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Records {
    seed: u64,
    ratio: f32,
    best: f64,
    laps: Vec<u8>,
}

registry! {
    struct Tanks {
        capacity: 4096,
        layers: [space, physics, rules],
        components: { Name: Packed, Flag: Sparse<1>, #[transient] Sprite: Empty },
        resources: { Records: Records { seed: u64::MAX, ratio: f32::NAN, best: f64::INFINITY, laps: vec![3] } },
    }
}

const MARKUP: &str = "<img src=x onerror=alert(1)><b>bold</b>";

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, mut schedule) = (tanks::skirmish::<Tanks>(6), tanks::simulation());
    let idler = rules::join(&mut world);
    schedule.run(&mut world, tanks::STEP);
    let tank = rules::tank_of(&world, idler).ok_or("no tank")?;
    // Nobody plays this one, and it must outlast a test.
    world.add(tank, rules::Health(1_000_000_000));
    let banner = world.spawn((Name(MARKUP.into()), Flag { rival: Some(idler) }, Sprite));
    world.tag(banner, MARKUP);
    world.spawn_batch((0..500).map(|n| (Name(format!("crate {n}")),)));

    let (sender, commands) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let mut inspector = Inspector::start(env::args().nth(1).map_or(Ok(0), |port| port.parse())?)?;
    println!("{}", inspector.url());

    let mut hangs = false;
    loop {
        if !hangs && inspector.frame(&mut world, &schedule) {
            schedule.run(&mut world, tanks::STEP);
        }
        let answer = match commands.recv_timeout(tanks::STEP).as_deref() {
            Err(mpsc::RecvTimeoutError::Timeout) => continue,
            Err(_) => return Ok(()),
            Ok("cast") => json!({ "idler": idler, "tank": tank, "banner": banner, "markup": MARKUP }),
            Ok("state") => json!(world),
            Ok("systems") => schedule.timings().iter().map(|timing| timing.name).collect(),
            Ok("checksum") => json!(world.checksum().to_string()),
            Ok("records") => json!(format!("{:?}", world.resource::<Records>())),
            Ok("strip") => json!(world.remove::<Name>(banner)),
            Ok("destroy") => json!(world.destroy(banner)),
            Ok("hang") => json!(std::mem::replace(&mut hangs, true)),
            Ok("go on") => json!(std::mem::replace(&mut hangs, false)),
            Ok(other) => return Err(format!("no command `{other}`").into()),
        };
        println!("{answer}");
    }
}
