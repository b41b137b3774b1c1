//! ggrs's test of determinism: in every frame it rolls back, plays the same frames again, and compares checksums.

use anyhow::{Result, ensure};
use ecs_registry::{Comparable, Differences, Registry};
use ggrs::{Frame, GgrsRequest, SessionBuilder};
use space_battle::Rng;

use crate::game::{self, Config, Game, MAX_PREDICTION};
use crate::input::Input;

const DISTANCE: usize = MAX_PREDICTION - 1;
/// How many differences a failure prints.
const SHOWN: usize = 10;

/// In the frame `fault`, the game does what no replay will.
pub fn run(frames: Frame, mut fault: Option<Frame>) -> Result<()> {
    let mut session = SessionBuilder::<Config>::new()
        .with_max_prediction_window(MAX_PREDICTION)
        .with_check_distance(DISTANCE)
        .start_synctest_session()?;

    println!("sync test: playing {frames} frames, each {} times", DISTANCE + 1);
    let mut game = Game::new()?;
    let mut checksums = Vec::new();
    for frame in 0..frames {
        for player in 0..2 {
            session.add_local_input(player, Input::scripted(player, frame))?;
        }
        for request in session.advance_frame()? {
            // ggrs would notice a frame later, when the state that it differs from has been overwritten.
            if let GgrsRequest::SaveGameState { frame, .. } = request {
                if fault.take_if(|fault| *fault == frame).is_some() {
                    game.battle.world.resource_mut::<Rng>().0 ^= 1;
                }
                let checksum = game.battle.world.checksum();
                match checksums.get(frame as usize) {
                    None => checksums.push(checksum),
                    Some(&first) => ensure!(
                        checksum == first,
                        "frame {frame} came out differently when it was played again (before != now):\n{}",
                        first_differences(game.saved(frame), &game)
                    ),
                }
            }
            game.handle(request);
        }
    }

    let (outcome, straight) = (game.outcome(), game::play_straight(frames)?);
    ensure!(
        outcome == straight.outcome(),
        "rolling back changed the battle (without != with):\n{}",
        first_differences(&straight.battle.world, &game)
    );
    println!("sync test passed with {} rollbacks of {DISTANCE} frames\n{outcome}", game.rollbacks);
    Ok(())
}

fn first_differences(expected: &impl Comparable, game: &Game) -> Differences {
    Differences::first(SHOWN, expected, &game.battle.world)
}
