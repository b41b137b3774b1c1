//! Turns keys and real time into steps of the battle.

use std::time::{Duration, Instant};

use ecs_registry::prelude::*;
use macroquad::prelude::*;
use space_battle::{Arena, Battle, Blueprints, Fleet, MAX_SHIPS, Rng, STEP};

/// When the machine cannot keep up, the battle slows down instead of falling ever further behind.
const MAX_STEPS: f32 = 4.0;

pub struct Game {
    pub battle: Battle,
    pub paused: bool,
    pub close_up: bool,
    pub show_timings: bool,
    /// What a step takes, smoothed so that it can be read.
    pub step_time: Duration,
    /// Real time that has not been simulated yet, in steps.
    owed: f32,
}

impl Game {
    pub fn new(battle: Battle) -> Self {
        Self { battle, paused: false, close_up: false, show_timings: true, step_time: Duration::ZERO, owed: 0.0 }
    }

    pub fn update(&mut self) {
        self.read_keys();
        if self.paused {
            return;
        }
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        self.battle.steer(Fleet::Blue, vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down)));

        self.owed = (self.owed + get_frame_time() / STEP.as_secs_f32()).min(MAX_STEPS);
        while self.owed >= 1.0 {
            let start = Instant::now();
            self.battle.step();
            self.step_time = (self.step_time * 15 + start.elapsed()) / 16;
            self.owed -= 1.0;
        }
    }

    fn read_keys(&mut self) {
        self.paused ^= is_key_pressed(KeyCode::Space);
        self.close_up ^= is_key_pressed(KeyCode::Z);
        self.show_timings ^= is_key_pressed(KeyCode::T);

        let ships = self.battle.world.resource::<Arena>().ships();
        if is_key_pressed(KeyCode::M) && ships < MAX_SHIPS {
            self.restart((ships * 2).min(MAX_SHIPS));
        }
        if is_key_pressed(KeyCode::F) && ships > 2 {
            self.restart((ships / 2).max(2));
        }
    }

    /// The size of the arena follows from the number of ships, so a new number means a new battle.
    fn restart(&mut self, ships: usize) {
        let world = &self.battle.world;
        self.battle = Battle::new(ships, world.resource::<Rng>().0, world.resource::<Blueprints>().clone())
            .expect("the number is in range, and the blueprints are those of a running battle");
    }
}
