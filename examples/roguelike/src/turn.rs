//! The systems that run after each of the player's actions.

use crate::map::is_floor;
use crate::world::*;
use ecs_registry::{TargetOf, prelude::*};
use std::time::Duration;

/// A schedule counts in time, so a turn is given a length.
pub const TURN: Duration = Duration::from_secs(1);

const SIGHT: u32 = 5;
const SWORD_BONUS: u8 = 4;

type Heroes<'w> = View<'w, World, (Entity, &'static Position), With<Hero>>;
type Monsters<'w> = View<'w, World, (Entity, &'static mut Position), (With<Fighter>, Without<Hero>)>;

pub fn schedule() -> Schedule<World> {
    let mut schedule = Schedule::new();
    // Commands are applied between phases, so a monster that the hero kills does not strike back.
    schedule.add(Phase::FrameStart, land_blows);
    schedule.add(Phase::Simulation, (hunt, land_blows));
    schedule.add(Phase::FrameEnd, recover).every(5 * TURN);
    // Only a save that was edited can make a system fail. The rest of the turn still runs.
    schedule.on_error(|error| eprintln!("error: {error}"));
    schedule
}

fn hunt(heroes: Heroes, mut monsters: Monsters, mut blows: EventsMut<Blow>) -> Result<(), &'static str> {
    let (hero, &goal) = heroes.single().ok_or("the hero is nowhere")?;
    let mut taken: Vec<Position> = monsters.iter().map(|(_, at)| *at).collect();
    for (index, (monster, at)) in monsters.iter_mut().enumerate() {
        let distance = at.distance(goal);
        if distance == 1 {
            blows.send(Blow { attacker: monster, target: hero });
        } else if distance <= SIGHT {
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| at.step(step));
            let closer =
                steps.into_iter().find(|to| to.distance(goal) < distance && is_floor(*to) && !taken.contains(to));
            *at = closer.unwrap_or(*at);
            taken[index] = *at;
        }
    }
    Ok(())
}

fn land_blows(
    mut blows: EventsMut<Blow>,
    mut fighters: View<World, (&Looks, &mut Fighter)>,
    carried: View<World, (&Item, TargetOf<HeldBy>)>,
    mut dice: ResMut<Dice>,
    mut news: ResMut<News>,
    mut commands: Commands<World>,
) -> Result<(), String> {
    // This system is in the schedule twice. With `iter`, each blow would land twice.
    for Blow { attacker, target } in blows.drain() {
        let [(attacker_looks, striker), (target_looks, victim)] = fighters
            .get_disjoint_mut([attacker, target])
            .ok_or_else(|| format!("{attacker} cannot hit {target}: each needs `Looks` and `Fighter`"))?;
        let armed = carried.iter().any(|held| held == (&Item::Sword, attacker));
        let damage = dice.roll(striker.strength.saturating_add(if armed { SWORD_BONUS } else { 0 }));
        news.0.push(format!("The {} hits the {} for {damage}.", attacker_looks.name, target_looks.name));
        if (1..=damage).contains(&victim.health) {
            news.0.push(format!("The {} dies.", target_looks.name));
            commands.destroy(target);
        }
        victim.health = victim.health.saturating_sub(damage);
    }
    Ok(())
}

fn recover(mut heroes: View<World, &mut Fighter, With<Hero>>) {
    heroes.each(|hero| hero.heal(1));
}
