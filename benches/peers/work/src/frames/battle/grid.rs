use glam::UVec2;

use super::*;

const TILE: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Contact<H> {
    pub ship: H,
    pub place: Vec2,
    pub hull: Hull,
    tile: u32,
}

/// Every ship, sorted by fleet, row, column and serial number.
pub struct Grid<H> {
    tiles: UVec2,
    starts: Vec<u32>,
    unsorted: Vec<Contact<H>>,
    contacts: Vec<Contact<H>>,
}

impl<H: Copy> Grid<H> {
    pub fn new(arena: &Arena) -> Self {
        let tiles = (arena.size / TILE).ceil().as_uvec2();
        let starts = vec![0; 2 * tiles.element_product() as usize + 1];
        Self { tiles, starts, unsorted: Vec::new(), contacts: Vec::new() }
    }

    /// Notes a ship for the next [`sort`](Self::sort).
    #[inline]
    pub fn note(&mut self, ship: H, place: &Place, &hull: &Hull, &fleet: &Fleet) {
        let tile = self.tile_at(place.0);
        self.unsorted.push(Contact { ship, place: place.0, hull, tile: self.index(fleet, tile.x, tile.y) as u32 });
    }

    /// Replaces the ships with those noted since the last call.
    pub fn sort(&mut self) {
        self.starts.fill(0);
        self.unsorted.iter().for_each(|contact| self.starts[contact.tile as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.contacts.clone_from(&self.unsorted);
        for contact in self.unsorted.drain(..) {
            let start = &mut self.starts[contact.tile as usize];
            *start -= 1;
            self.contacts[*start as usize] = contact;
        }
        for tile in self.contacts.chunk_by_mut(|a, b| a.tile == b.tile) {
            tile.sort_unstable_by_key(|contact| contact.hull.serial);
        }
    }

    /// The ships of a fleet within `reach` of `centre`, and some a little further off.
    #[inline]
    pub(super) fn near(&self, fleet: Fleet, centre: Vec2, reach: f32) -> impl Iterator<Item = &Contact<H>> {
        let (first, last) = (self.tile_at(centre - reach), self.tile_at(centre + reach));
        (first.y..last.y + 1).flat_map(move |row| {
            let start = self.starts[self.index(fleet, first.x, row)];
            let end = self.starts[self.index(fleet, last.x, row) + 1];
            &self.contacts[start as usize..end as usize]
        })
    }

    #[inline]
    fn tile_at(&self, point: Vec2) -> UVec2 {
        (point / TILE).as_uvec2().min(self.tiles - 1)
    }

    #[inline]
    fn index(&self, fleet: Fleet, column: u32, row: u32) -> usize {
        ((u32::from(fleet.0) * self.tiles.y + row) * self.tiles.x + column) as usize
    }
}
