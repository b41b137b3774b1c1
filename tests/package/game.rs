//! A user's whole program. `check.sh` builds it outside the checkout.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use ecs_replication::{Protocol, Publisher, Subscriber};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Height(i32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Heavy;

ecs_registry::registry! {
    struct World { capacity: 16, components: { Height: Dense, Heavy: Empty } }
}

ecs_registry::registry! {
    struct Pocket { capacity: 2, memory: Inline, components: { Height: Sparse<1> } }
}

fn fall(mut heights: View<World, &mut Height, With<Heavy>>) {
    heights.par_each(|height| height.0 -= 1);
}

fn main() {
    let mut world = World::new();
    let stone = world.spawn(&Blueprint::new().with(Height(10)).with(Heavy));
    world.tag(stone, "stone");

    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::Simulation, fall);
    (0..3).for_each(|_| schedule.par_run(&mut world, Duration::from_millis(16)));
    assert_eq!(world.get_height(stone), Some(&Height(7)));
    assert_eq!(world.checksum(), world.clone().checksum());

    for slot in ["slot.save", "slot.json", "slot.ron"] {
        let mut loaded = World::new();
        ecs_files::save(&world, slot).unwrap();
        ecs_files::load(&mut loaded, slot, LoadOptions::default()).unwrap();
        assert_eq!(loaded, world);
    }

    let mut pocket = Pocket::new();
    pocket.spawn((Height(1),));
    assert!(pocket.try_spawn((Height(2),)).is_err());

    let mut server = Publisher::new(Protocol::new().component::<Height>());
    let (mut copy, mut replica) = (Pocket::new(), Subscriber::new(Protocol::new().component::<Height>()));
    let client = server.connect();
    server.record(&world);
    replica.apply(&mut copy, server.update(client, |_| true)).unwrap();
    assert_eq!(copy.get_height(replica.local(stone).unwrap()), Some(&Height(7)));

    let mut inspector = Inspector::start(0).unwrap();
    let url = inspector.url().to_owned();
    let page = std::thread::spawn(move || {
        assert!(fetch(&url, "GET /", "").contains("<title>Inspector</title>"));
        assert!(fetch(&url, "GET /entities/list.js", "").contains("export function list"));
        fetch(&url, "POST /api", &format!(r#"{{ "op": "destroy", "entity": "{stone}" }}"#));
    });
    while !page.is_finished() {
        inspector.frame(&mut world, &schedule);
    }
    page.join().unwrap();
    assert!(!world.contains(stone));
}

fn fetch(url: &str, route: &str, body: &str) -> String {
    let (host, token) = url.trim_start_matches("http://").split_once("/?token=").unwrap();
    let head = format!("Host: {host}\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    let (mut stream, mut response) = (TcpStream::connect(host).unwrap(), String::new());
    write!(stream, "{route} HTTP/1.1\r\n{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}
