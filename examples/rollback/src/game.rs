//! All that rollback asks of a game: save, load, and advance by one frame.

use std::net::SocketAddr;

use anyhow::Result;
use ecs_registry::prelude::*;
use ggrs::{Frame, GgrsRequest};
use space_battle::{Battle, Blueprints, Fleet, Outcome, World};

use crate::input::Input;

/// How many frames a player may run ahead of the other's inputs, and so the longest rollback.
pub const MAX_PREDICTION: usize = 8;

pub struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// ggrs would drop each state that it replaces. `Game` keeps the snapshots itself, to use their buffers again.
    type State = ();
    type Address = SocketAddr;
}

pub struct Game {
    pub battle: Battle,
    /// A ring with a slot for each frame that ggrs may still go back to.
    snapshots: [Snapshot<World>; MAX_PREDICTION + 1],
    pub rollbacks: usize,
}

impl Game {
    pub fn new() -> Result<Self> {
        let battle = Battle::new(400, 1, Blueprints::standard())?;
        let snapshots = std::array::from_fn(|_| battle.world.snapshot());
        Ok(Self { battle, snapshots, rollbacks: 0 })
    }

    pub fn handle(&mut self, request: GgrsRequest<Config>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.battle.world.snapshot_into(&mut self.snapshots[slot(frame)]);
                cell.save(frame, None, Some(self.battle.world.checksum().into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.rewind(frame);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0]),
        }
    }

    /// The state that was last saved for a recent frame.
    pub fn saved(&self, frame: Frame) -> &Snapshot<World> {
        &self.snapshots[slot(frame)]
    }

    /// Handles, resources, events and the schedule's timers all go back.
    pub fn rewind(&mut self, frame: Frame) {
        self.battle.world.restore(&self.snapshots[slot(frame)]);
    }

    pub fn advance(&mut self, inputs: [Input; 2]) {
        for (fleet, input) in Fleet::BOTH.into_iter().zip(inputs) {
            self.battle.steer(fleet, input.course());
        }
        self.battle.step();
    }

    pub fn outcome(&self) -> Outcome {
        self.battle.outcome()
    }
}

fn slot(frame: Frame) -> usize {
    frame as usize % (MAX_PREDICTION + 1)
}

/// The scripted game, played with no network and no rollback: what every other way of playing it must reach.
pub fn play_straight(frames: Frame) -> Result<Game> {
    let mut game = Game::new()?;
    for frame in 0..frames {
        game.advance([0, 1].map(|player| Input::scripted(player, frame)));
    }
    Ok(game)
}
