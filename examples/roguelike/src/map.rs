//! The dungeon: its walls, what starts in it, and its picture.

use crate::world::*;
use ecs_registry::prelude::*;

const MAP: [&str; 7] = [
    "#####################",
    "#@.!..#.....#.......#",
    "#.....#.....#.......#",
    "#./.r......g......T*#",
    "#.....#.....#.......#",
    "#.....#.!..r#.......#",
    "#####################",
];

fn tiles(y: usize) -> impl Iterator<Item = (Position, char)> {
    (0..).zip(MAP[y].chars()).map(move |(x, glyph)| (Position(x, y as i32), glyph))
}

pub fn is_floor(Position(x, y): Position) -> bool {
    MAP.get(y as usize).and_then(|row| row.chars().nth(x as usize)).is_some_and(|glyph| glyph != '#')
}

pub fn populate(world: &mut World) {
    for (at, glyph) in (0..MAP.len()).flat_map(tiles) {
        let looks = |name: &str| Looks { glyph, name: name.into() };
        match glyph {
            '@' => world.spawn((at, looks("hero"), Fighter { health: FULL_HEALTH, strength: 3 }, Hero)),
            'r' => world.spawn((at, looks("rat"), Fighter { health: 3, strength: 2 })),
            'g' => world.spawn((at, looks("goblin"), Fighter { health: 7, strength: 3 })),
            'T' => world.spawn((at, looks("troll"), Fighter { health: 11, strength: 6 })),
            '!' => world.spawn((at, looks("potion"), Item::Potion)),
            '/' => world.spawn((at, looks("sword"), Item::Sword)),
            '*' => world.spawn((at, looks("amulet"), Item::Amulet)),
            _ => continue,
        };
    }
}

pub fn draw(things: View<World, (&Position, &Looks, Option<&Fighter>)>) {
    for y in 0..MAP.len() {
        let row = tiles(y).map(|(tile, _)| {
            // A fighter hides the items under it.
            let top = things.iter().filter(|(at, ..)| **at == tile).max_by_key(|(.., fighter)| fighter.is_some());
            top.map_or(if is_floor(tile) { '.' } else { '#' }, |(_, looks, _)| looks.glyph)
        });
        println!("{}", String::from_iter(row));
    }
}
