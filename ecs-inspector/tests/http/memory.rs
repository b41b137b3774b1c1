//! The history's limit, against what is really allocated.

use ecs_registry::prelude::*;
use serde_json::json;

use crate::game::Game;
use crate::odd::Odd;

#[test]
fn the_history_of_a_game_with_tags_stays_within_its_limit() {
    const LIMIT: i64 = 8 << 20;
    for tags in [1, 4000] {
        let mut game = Game::of(Odd::new());
        let birds: Vec<_> = (0..4000).map(|_| game.world.spawn((1_u8,))).collect();
        game.inspector.set_memory_limit(LIMIT as usize);
        let held = allocation_counter::measure(|| {
            game.ask(json!({ "op": "pause" }));
            for frame in 0..40 {
                for (number, &bird) in birds.iter().enumerate().skip(frame % 2).step_by(2) {
                    game.world.untag(bird, ((number + frame.saturating_sub(2)) % tags) as u64);
                    game.world.tag(bird, ((number + frame) % tags) as u64);
                }
                game.steps(1);
            }
        });
        assert!((LIMIT / 2..=LIMIT).contains(&held.bytes_current), "{tags} tags: {} bytes", held.bytes_current);
    }
}
