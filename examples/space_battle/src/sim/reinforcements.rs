//! Where ships come from, at the start and after every loss.

use ecs_registry::prelude::*;

use super::{Arena, Blueprints, Class, Fleet, Helm, Position, Rng, Ship, Target, Velocity, World};

/// Brings both fleets up to full strength.
pub fn reinforce(
    ships: View<World, (&Fleet, &Class)>,
    arena: Res<Arena>,
    blueprints: Res<Blueprints>,
    mut rng: ResMut<Rng>,
    mut commands: Commands<World>,
) {
    let mut alive = [[0; Class::ALL.len()]; Fleet::BOTH.len()];
    for (&fleet, &class) in ships {
        alive[fleet as usize][class as usize] += 1;
    }

    for fleet in Fleet::BOTH {
        for class in Class::ALL {
            for _ in alive[fleet as usize][class as usize]..arena.quota(fleet, class) {
                // In a registry full of bullets, the rest come with the next wave.
                let Ok(ship) = commands.try_spawn(blueprints.ship(class)) else { return };
                let position = Position(arena.entry_point(fleet, &mut rng));
                commands.insert(ship, (Ship, class, fleet, position, Velocity(rng.jitter(20.0)), Target(None)));
                if class == Class::Flagship {
                    commands.add(ship, Helm { course: None });
                }
            }
        }
    }
}
