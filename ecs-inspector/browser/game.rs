//! The tanks with a few awkward items, for the browser tests. It answers each line of its input with a line of JSON, so
//! that a test can see the game's state without going through the inspector.

use std::collections::{BTreeMap, BTreeSet};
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

#[derive(Clone, Serialize, Deserialize)]
enum Order {
    Wait,
    Patrol { stops: Vec<u8>, rest: Option<f32> },
}
#[derive(Clone, Serialize, Deserialize)]
struct Prices(BTreeMap<String, u32>);
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Skin {
    scale: f32,
    #[serde(skip)]
    texture: u32,
}
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Drift([f32; 2]);
#[derive(Clone, Serialize, Deserialize)]
struct Fuse(u8);
#[derive(Clone, Serialize, Deserialize)]
struct Map {
    route: Vec<(u8, u8)>,
    known: BTreeSet<(u8, u8)>,
}
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Weather {
    Fair,
    Storm,
}
#[derive(Clone, Serialize, Deserialize)]
struct Thunder;

registry! {
    struct Tanks {
        capacity: 1 << 15,
        layers: [space, physics, rules],
        components: {
            Name: Packed,
            Flag: Sparse<1>,
            #[transient] Sprite: Empty,
            Order: Packed,
            Prices: Packed,
            Skin: Packed,
            Drift: Split,
            #[on_add = light] Fuse: Packed,
        },
        resources: {
            Records: Records { seed: u64::MAX, ratio: f32::NAN, best: f64::INFINITY, laps: vec![3] },
            Map: Map { route: vec![(1, 2)], known: [(1, 2), (3, 4)].into() },
            Sky = State<Weather>: State::new(Weather::Fair),
        },
        events: { Thunder: 4 },
    }
}

fn light(_: Entity, fuse: &Fuse) {
    assert!(fuse.0 > 0, "the fuse is too short");
}

/// Fills its queue, and then fails.
fn rumble(mut thunder: EventsMut<Thunder>) -> Result<(), &'static str> {
    (0..5).try_for_each(|_| thunder.try_send(Thunder)).map_err(|_| MARKUP)
}

fn take_cover() {}

fn flinch(_: Events<Thunder>) {}

fn paint() {}

fn schedules() -> [Schedule<Tanks>; 2] {
    let mut simulation = tanks::simulation();
    simulation.add(Phase::Simulation, rumble).in_state(Weather::Storm);
    simulation.on_enter(Weather::Storm, take_cover);
    simulation.on_event::<Thunder>(flinch);
    simulation.on_error(drop);
    let mut presentation = Schedule::transient();
    presentation.add(Phase::Render, paint);
    [simulation, presentation]
}

const MARKUP: &str = "<img src=x onerror=alert(1)><b>bold</b>";

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, [mut schedule, mut presentation]) = (tanks::skirmish::<Tanks>(6), schedules());
    let idler = rules::join(&mut world);
    schedule.run(&mut world, tanks::STEP);
    let tank = rules::tank_of(&world, idler).ok_or("no tank")?;
    // Nobody plays this one, and it must outlast a test.
    world.add(tank, rules::Health(1_000_000_000));
    let banner = world.spawn((Name(MARKUP.into()), Flag { rival: Some(idler) }, Sprite));
    world.tag(banner, MARKUP);
    let order = Order::Patrol { stops: vec![10, 20, 30, 40], rest: Some(2.5) };
    let prices = Prices([("bread".into(), 3), (MARKUP.into(), 5)].into());
    let pedlar = world.spawn((order, prices, Skin { scale: 1.0, texture: 42 }, Drift([1.0, 2.0]), Fuse(3)));
    world.spawn_batch((0..500).map(|n| (Name(format!("crate {n}")),)));

    let (sender, commands) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let mut inspector = Inspector::start(env::args().nth(1).map_or(Ok(0), |port| port.parse())?)?;
    // So that the page prints a frame with a comma.
    (0..6000).for_each(|_| _ = inspector.frame(&mut world, &schedule));
    println!("{}", inspector.url());

    let mut hangs = false;
    loop {
        if !hangs && inspector.frame_with(&mut world, &[&schedule, &presentation]) {
            schedule.run(&mut world, tanks::STEP);
            presentation.run(&mut world, tanks::STEP);
        }
        let answer = match commands.recv_timeout(tanks::STEP).as_deref() {
            Err(mpsc::RecvTimeoutError::Timeout) => continue,
            Err(_) => return Ok(()),
            Ok("cast") => json!({ "idler": idler, "tank": tank, "banner": banner, "pedlar": pedlar, "markup": MARKUP }),
            Ok("state") => json!(world),
            Ok("systems") => schedule.timings().iter().map(|timing| timing.name).collect(),
            Ok("checksum") => json!(world.checksum().to_string()),
            Ok("records") => json!(format!("{:?}", world.resource::<Records>())),
            Ok("strip") => json!(world.remove::<Name>(banner)),
            Ok("destroy") => json!(world.destroy(banner)),
            Ok("texture") => json!(world.get::<Skin>(pedlar).map(|skin| skin.texture)),
            Ok("dismiss") => json!(world.destroy(idler)),
            Ok("move on") => match world.get_mut(pedlar) {
                Some(Order::Patrol { stops, .. }) => json!(stops.remove(0)),
                _ => json!(null),
            },
            Ok("flood") => {
                world.spawn_batch((0..21_000).map(|_| ()));
                json!(world.spawn((Order::Patrol { stops: (0..200).collect(), rest: None },)))
            }
            Ok("hang") => json!(std::mem::replace(&mut hangs, true)),
            Ok("go on") => json!(std::mem::replace(&mut hangs, false)),
            Ok(other) => return Err(format!("no command `{other}`").into()),
        };
        println!("{answer}");
    }
}
