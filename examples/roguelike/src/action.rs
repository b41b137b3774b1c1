//! What the player can do with a turn. An action that is refused changes nothing.

use crate::map::is_floor;
use crate::world::*;
use ecs_registry::{Relations, prelude::*};

const POTION_HEALTH: u8 = 10;

pub fn walk(world: &mut World, hero: Entity, to: Position) -> Result<(), String> {
    if !is_floor(to) {
        return Err("a wall is in the way".into());
    }
    match find::<Fighter>(world, to) {
        Some(target) => world.send(Blow { attacker: hero, target }),
        None => _ = world.add(hero, to),
    }
    Ok(())
}

pub fn take(world: &mut World, hero: Entity, at: Position) -> Result<(), String> {
    let item = find::<Item>(world, at).ok_or("there is nothing here to take")?;
    world.remove::<Position>(item);
    world.link::<HeldBy>(item, hero);
    Ok(())
}

pub fn put_down(world: &mut World, hero: Entity, name: &str, at: Position) -> Result<(), String> {
    let item = carried(world, hero, name)?;
    world.unlink::<HeldBy>(item);
    world.add(item, at);
    Ok(())
}

pub fn drink(world: &mut World, hero: Entity) -> Result<(), String> {
    let potion = carried(world, hero, "potion")?;
    world.destroy(potion);
    world.view_mut::<&mut Fighter>().with::<Hero>().each(|hero| hero.heal(POTION_HEALTH));
    Ok(())
}

fn find<T: 'static>(world: &World, tile: Position) -> Option<Entity>
where
    World: Has<T>,
{
    world.view::<(Entity, &Position)>().with::<T>().iter().find(|(_, at)| **at == tile).map(|(entity, _)| entity)
}

fn carried(world: &World, hero: Entity, name: &str) -> Result<Entity, String> {
    let found = inventory(world, hero).find(|(.., looks)| looks.name == name);
    found.map(|(item, ..)| item).ok_or_else(|| format!("you carry no {name}"))
}
