//! A game with awkward types, whose loop runs while a test waits for an answer.

use std::collections::HashMap;
use std::num::NonZeroU8;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use ecs_inspector::Inspector;
use ecs_registry::prelude::*;
use ecs_registry::{Loadable, Saveable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::client::{Client, Response};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name(pub String);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crown;
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fuse(pub u8);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Extremes {
    pub big: u64,
    pub huge: i128,
    pub nan: f32,
    pub far: f64,
    pub small: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Wait,
    Follow(Entity),
    Patrol { stops: Vec<(i8, i8)>, laps: NonZeroU8, rest: Option<f32> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Shape {
    Circle { radius: f32, order: Order },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chain {
    Link(Box<Chain>),
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prices(pub HashMap<(u8, u8), u32>);
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ticks(pub u64);
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tiles(pub Vec<u64>);
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticked;
/// Neither `Send` nor serialisable.
pub struct Sprite(#[expect(dead_code)] pub Rc<()>);
pub struct ChildOf;
pub struct AimsAt;

fn light(_: Entity, fuse: &Fuse) {
    assert_ne!(fuse.0, 0, "the fuse is too short");
}

registry! {
    pub struct World {
        capacity: 4096,
        placement: Lowest,
        version: 2,
        components: {
            Name: Packed,
            Crown: Sparse<1>,
            Extremes: Split,
            Order: Unordered,
            Shape: Packed,
            Chain: Packed,
            #[on_add = light] Fuse: Dense,
            #[transient] Sprite: Dense,
        },
        resources: { Ticks, Prices, Tiles, #[transient] Window = Rc<()> },
        events: { Ticked: 8 },
        relations: { ChildOf: Cascade, AimsAt: Loose },
    }
}

fn tick(mut ticks: ResMut<Ticks>, mut ticked: EventsMut<Ticked>) {
    ticks.0 += 1;
    ticked.send(Ticked);
}

fn draw() {}

pub struct Game<R: Registry = World> {
    pub world: R,
    pub schedule: Schedule<R>,
    pub inspector: Inspector,
    pub client: Client,
}

impl Game {
    pub fn running() -> Self {
        let mut game = Self::of(World::new());
        game.schedule.add(Phase::Render, draw);
        game.schedule.add(Phase::Simulation, tick);
        game
    }

    pub fn paused() -> Self {
        let mut game = Self::running();
        game.ask(json!({ "op": "pause" }));
        game
    }

    pub fn ticks(&self) -> u64 {
        self.world.resource::<Ticks>().0
    }
}

impl<R: Saveable + Loadable> Game<R> {
    pub fn of(world: R) -> Self {
        let inspector = Inspector::start(0).unwrap();
        Self { world, schedule: Schedule::new(), client: Client::new(inspector.url()), inspector }
    }

    /// One turn of the game's loop. Returns whether a frame ran.
    pub fn turn(&mut self) -> bool {
        let runs = self.inspector.frame(&mut self.world, &self.schedule);
        if runs {
            self.schedule.run(&mut self.world, Duration::from_millis(16));
            thread::sleep(Duration::from_millis(1));
        }
        runs
    }

    pub fn send(&mut self, request: String) -> Response {
        let client = self.client.clone();
        let asking = thread::spawn(move || client.send(&request));
        while !asking.is_finished() {
            self.turn();
        }
        asking.join().unwrap()
    }

    pub fn post(&mut self, path: &str, body: &str) -> Response {
        self.send(self.client.post(path, body))
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        let response = self.post("/api", &request.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        response.json()
    }

    /// Checks that a request is refused for this cause, and changes nothing.
    #[track_caller]
    pub fn refuses(&mut self, request: Value, cause: &str) {
        self.refuses_at("/api", &request.to_string(), cause);
    }

    #[track_caller]
    pub fn refuses_at(&mut self, path: &str, body: &str, cause: &str) {
        let before = self.world.checksum();
        let response = self.post(path, body);
        assert_eq!(response.status, 422, "{}", response.body);
        assert!(response.json()["error"].as_str().unwrap().contains(cause), "{}", response.body);
        assert_eq!(self.world.checksum(), before);
    }

    pub fn steps(&mut self, count: usize) {
        for _ in 0..count {
            self.ask(json!({ "op": "step" }));
        }
    }
}

/// One field of each element of a list.
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|element| element[field].clone()).collect()
}
