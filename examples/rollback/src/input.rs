//! What a player sends each frame.

use ggrs::{Frame, PlayerHandle};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use space_battle::Rng;

/// The stick that steers a player's flagship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    x: i8,
    y: i8,
}

impl Input {
    /// Stands in for a person. The stick moves a few times a second, and each move makes the other side mispredict.
    pub fn scripted(player: PlayerHandle, frame: Frame) -> Self {
        let hold = [17, 23][player];
        let stick = Rng((frame / hold) as u64 * 2 + player as u64).jitter(127.0);
        Self { x: stick.x as i8, y: stick.y as i8 }
    }

    pub fn course(self) -> Vec2 {
        vec2(self.x.into(), self.y.into())
    }
}
