//! A tile grid that finds the ships near a point at a cost that does not grow with the battle.

use ecs_registry::prelude::*;
use glam::{UVec2, Vec2};

use super::{Arena, Fleet, Hull, Position, World};

const TILE: f32 = 2.0 * Hull::MAX_RADIUS;

/// A copy of what a search needs to know of a ship, so that it reads one array and never the registry.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub ship: Entity,
    pub position: Vec2,
    pub radius: f32,
}

/// Every ship, sorted by fleet, then row, then column. Tiles side by side are thus one slice, and a search for enemies
/// never reads a friend.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    tiles: UVec2,
    /// Tile `t` holds `contacts[starts[t]..starts[t + 1]]`.
    starts: Vec<u32>,
    contacts: Vec<Contact>,
}

impl Grid {
    /// The ships of a fleet within `reach` of `centre`, and some a little further off.
    pub fn near(&self, fleet: Fleet, centre: Vec2, reach: f32) -> impl Iterator<Item = &Contact> {
        let (first, last) = (self.tile_at(centre - reach), self.tile_at(centre + reach));
        (first.y..last.y + 1).flat_map(move |row| {
            let start = self.starts[self.index(fleet, first.x, row)];
            let end = self.starts[self.index(fleet, last.x, row) + 1];
            &self.contacts[start as usize..end as usize]
        })
    }

    /// The ship of a fleet that is nearest to `centre`, if any is within `reach`.
    pub fn nearest(&self, fleet: Fleet, centre: Vec2, reach: f32) -> Option<Entity> {
        let (mut nearest, mut least) = (None, reach * reach);
        self.near(fleet, centre, reach).for_each(|contact| {
            let distance = contact.position.distance_squared(centre);
            if distance < least {
                (nearest, least) = (Some(contact.ship), distance);
            }
        });
        nearest
    }

    /// A point outside the arena belongs to the nearest tile on its edge.
    fn tile_at(&self, point: Vec2) -> UVec2 {
        (point / TILE).as_uvec2().min(self.tiles - 1)
    }

    fn index(&self, fleet: Fleet, column: u32, row: u32) -> usize {
        ((fleet as u32 * self.tiles.y + row) * self.tiles.x + column) as usize
    }

    fn index_at(&self, fleet: Fleet, point: Vec2) -> usize {
        let tile = self.tile_at(point);
        self.index(fleet, tile.x, tile.y)
    }
}

/// Fills the grid by a counting sort, into the buffers of the frame before.
pub fn map_ships(
    ships: View<World, (Entity, Val<Position>, &Hull, &Fleet)>,
    arena: Res<Arena>,
    mut grid: ResMut<Grid>,
) {
    let grid = &mut *grid;
    grid.tiles = (arena.size() / TILE).ceil().as_uvec2();
    grid.starts.clear();
    grid.starts.resize(Fleet::BOTH.len() * (grid.tiles.x * grid.tiles.y) as usize + 1, 0);

    for (_, position, _, &fleet) in &ships {
        let tile = grid.index_at(fleet, position.0);
        grid.starts[tile] += 1;
    }

    // Running totals give where each tile ends. Placing its ships then counts that down to where it starts.
    let mut total = 0;
    for start in &mut grid.starts {
        total += *start;
        *start = total;
    }

    grid.contacts.resize(total as usize, Contact { ship: Entity::DANGLING, position: Vec2::ZERO, radius: 0.0 });
    for (ship, Position(position), &Hull { radius }, &fleet) in &ships {
        let tile = grid.index_at(fleet, position);
        grid.starts[tile] -= 1;
        grid.contacts[grid.starts[tile] as usize] = Contact { ship, position, radius };
    }
}
