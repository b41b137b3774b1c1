use ecs_registry::prelude::*;
use glam::vec2;
use space_battle::{Battle, Blueprints, Fleet, Grid, Position, Rng, Ship};

use crate::play;

#[test]
fn the_grid_finds_what_a_search_of_every_ship_finds() {
    let world = play(Battle::new(400, 1, Blueprints::standard()).unwrap(), 1).world;
    let grid = world.resource::<Grid>();
    let mut rng = Rng(1);
    let mut found = 0;

    for fleet in Fleet::BOTH.into_iter().cycle().take(500) {
        // Some of these lie outside the arena.
        let centre = vec2(rng.between(-100.0, 1700.0), rng.between(-100.0, 1000.0));
        let reach = rng.between(0.0, 300.0);
        let ships = world.view::<(Entity, Val<Position>, &Fleet)>().with::<Ship>().into_iter();
        let mut in_reach: Vec<(f32, Entity)> = ships
            .filter(|&(_, position, &owner)| owner == fleet && position.0.distance(centre) < reach)
            .map(|(ship, position, _)| (position.0.distance_squared(centre), ship))
            .collect();
        in_reach.sort_by(|a, b| a.0.total_cmp(&b.0));

        assert_eq!(grid.nearest(fleet, centre, reach), in_reach.first().map(|&(_, ship)| ship));
        for (_, ship) in in_reach {
            assert_eq!(grid.near(fleet, centre, reach).filter(|contact| contact.ship == ship).count(), 1);
            found += 1;
        }
    }
    assert!(found > 1000, "the searches found only {found} ships");
}
