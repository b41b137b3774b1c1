//! A simulation and its presentation as two registries, kept in step by one system.
//!
//! The simulation has integers and a fixed step. The presentation has pixels, and entities of its own that the
//! simulation never hears of.

use std::collections::HashMap;
use std::time::Duration;

use ecs_registry::prelude::*;

const TILE_PIXELS: f32 = 32.0;
const LAST_TILE: u32 = 9;
const FRAME: Duration = Duration::from_millis(20);

struct Tile(u32);

struct Sprite {
    x: f32,
}

/// The time left to a sprite whose walker has gone.
struct Fading(Duration);

registry! {
    struct Presentation {
        capacity: 64,
        components: { Sprite: Dense, Fading: Packed },
    }
}

/// A registry is a plain value, so one can be a resource of another.
#[derive(Default)]
struct Screen {
    presentation: Presentation,
    /// From the simulation's entities to the presentation's.
    twins: HashMap<Entity, Entity>,
}

registry! {
    struct Simulation {
        capacity: 16,
        components: { Tile: Tracked<Dense> },
        resources: { #[transient] Screen },
    }
}

fn walk(walkers: View<Simulation, (Entity, &mut Tile)>, mut commands: Commands<Simulation>) {
    for (walker, tile) in walkers {
        tile.0 += 1;
        if tile.0 > LAST_TILE {
            commands.destroy(walker);
        }
    }
}

/// It visits only what has changed since it last ran, however many steps ago that was.
fn sync(
    moved: View<Simulation, (Entity, &Tile), Changed<Tile>>,
    gone: Removed<Simulation, Tile>,
    mut screen: ResMut<Screen>,
) {
    let Screen { presentation, twins } = &mut *screen;
    for twin in gone.iter().filter_map(|walker| twins.remove(&walker)) {
        presentation.add(twin, Fading(5 * FRAME));
    }
    for (walker, tile) in moved {
        let twin = *twins.entry(walker).or_insert_with(|| presentation.create());
        presentation.add(twin, Sprite { x: tile.0 as f32 * TILE_PIXELS });
    }
}

fn fade(fading: View<Presentation, (Entity, &mut Fading)>, dt: Dt, mut commands: Commands<Presentation>) {
    for (sprite, left) in fading {
        left.0 = left.0.saturating_sub(dt.0);
        if left.0.is_zero() {
            commands.destroy(sprite);
        }
    }
}

fn main() {
    let mut simulate = Schedule::<Simulation>::new();
    simulate.set_step(Duration::from_millis(50));
    simulate.add(Phase::Fixed, walk);
    simulate.add(Phase::PreRender, sync);
    let mut present = Schedule::<Presentation>::new();
    present.add(Phase::PreRender, fade);

    let mut simulation = Simulation::new();
    simulation.spawn_batch([0, 4, 8].map(|tile| (Tile(tile),)));

    let mut frames_with_a_fade = 0;
    for _ in 0..30 {
        simulate.run(&mut simulation, FRAME);
        present.run(&mut simulation.resource_mut::<Screen>().presentation, FRAME);

        let Screen { presentation, twins } = simulation.resource();
        for (walker, tile) in simulation.view::<(Entity, &Tile)>() {
            assert_eq!(presentation.get_sprite(twins[&walker]).unwrap().x, tile.0 as f32 * TILE_PIXELS);
        }
        assert_eq!(presentation.len() - presentation.count::<Fading>(), simulation.len());
        frames_with_a_fade += usize::from(presentation.count::<Fading>() > 0);
    }

    assert!(simulation.is_empty() && simulation.resource::<Screen>().presentation.is_empty());
    assert_eq!(frames_with_a_fade, 3 * 4, "each sprite outlives its walker by four frames");
    println!("three walkers crossed the screen and faded out");
}
