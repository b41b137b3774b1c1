//! ggrs's test of determinism: in every frame it rolls back, plays the same frames again, and compares checksums.

use anyhow::{Result, ensure};
use ggrs::{Frame, SessionBuilder};

use crate::game::{self, Config, Game, MAX_PREDICTION};
use crate::input::Input;

const DISTANCE: usize = MAX_PREDICTION - 1;

pub fn run(frames: Frame) -> Result<()> {
    let mut session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(MAX_PREDICTION)
        .with_check_distance(DISTANCE)
        .start_synctest_session()?;

    println!("sync test: playing {frames} frames, each {} times", DISTANCE + 1);
    let mut game = Game::new()?;
    for frame in 0..frames {
        for player in 0..2 {
            session.add_local_input(player, Input::scripted(player, frame))?;
        }
        for request in session.advance_frame()? {
            game.handle(request);
        }
    }

    let (outcome, expected) = (game.outcome(), game::play_straight(frames)?);
    ensure!(outcome == expected, "rolling back changed the battle\n  with:    {outcome}\n  without: {expected}");
    println!("sync test passed with {} rollbacks of {DISTANCE} frames\n{outcome}", game.rollbacks);
    Ok(())
}
