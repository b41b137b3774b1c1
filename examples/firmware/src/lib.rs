//! A turret shoots at falling rocks. The board and the host play the same game, and print how it ends.

#![no_std]
#![forbid(unsafe_code)]

use core::fmt::{self, Write};
use core::time::Duration;

use ecs_registry::{TargetOf, prelude::*};

/// The field's width and height. The turret stands at `y = 0`.
const FIELD: i16 = 512;
const FRAMES: u32 = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Position(i16, i16);
#[derive(Clone, Copy, Debug)]
pub struct Fall(i16);
#[derive(Clone, Copy, Debug)]
pub struct Rock(u8);
#[derive(Clone, Copy, Debug)]
pub struct Shot;
#[derive(Clone, Copy, Debug)]
pub struct Turret;

/// From the turret to a rock. The link goes when the rock does.
pub struct AimsAt;

#[derive(Debug)]
pub struct Hit(Entity);

#[derive(Debug)]
pub struct Dice(u32);

#[derive(Debug)]
pub struct Score {
    smashed: u32,
    landed: u32,
}

registry! {
    pub struct World {
        capacity: 96,
        memory: Inline,
        commands: 512,
        components: { Position: Dense, Fall: Dense, Rock: Tracked<Packed<48>>, Shot: Empty, Turret: Sparse<1> },
        // Every value is zero, so a static registry takes no flash.
        resources: { Dice: Dice(0), Score: Score { smashed: 0, landed: 0 }, Boulder = Blueprint<World>: Blueprint::new() },
        events: { Hit: 8 },
        relations: { AimsAt: Loose },
    }
}

impl Dice {
    fn roll(&mut self, sides: i16) -> i16 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 17) as i16 % sides
    }
}

fn drop_rocks(boulder: Res<Blueprint<World>>, mut dice: ResMut<Dice>, mut commands: Commands<World>) {
    // A crowded sky just gets no new rock.
    if dice.roll(8) == 0
        && let Ok(rock) = commands.try_spawn(&*boulder)
    {
        commands.add(rock, Position(dice.roll(FIELD), FIELD));
    }
}

type Gunner = (Entity, &'static mut Position, Option<TargetOf<AimsAt>>);

fn aim_and_fire(
    mut turret: View<World, Gunner, (With<Turret>, Without<Rock>)>,
    rocks: View<World, (Entity, &Position), With<Rock>>,
    mut dice: ResMut<Dice>,
    mut commands: Commands<World>,
) {
    let Some((gunner, turret, target)) = turret.single_mut() else { return };
    let lowest = || rocks.iter().min_by_key(|(_, at)| at.1);
    let Some((rock, at)) = target.map_or_else(lowest, |rock| rocks.get(rock)) else { return };
    commands.link::<AimsAt>(gunner, rock);
    turret.0 += (at.0 - turret.0).clamp(-24, 24);
    if dice.roll(3) != 0 {
        _ = commands.try_spawn((*turret, Fall(-12), Shot));
    }
}

fn fall(
    mut bodies: View<World, (Entity, &mut Position, &Fall)>,
    mut score: ResMut<Score>,
    mut commands: Commands<World>,
) {
    bodies.each(|(body, position, fall)| {
        position.1 -= fall.0;
        if !(0..=FIELD).contains(&position.1) {
            score.landed += u32::from(position.1 < 0);
            commands.destroy(body);
        }
    });
}

fn collide(
    shots: View<World, (Entity, &Position), With<Shot>>,
    rocks: View<World, (Entity, &Position), With<Rock>>,
    mut hits: EventsMut<Hit>,
    mut commands: Commands<World>,
) {
    for (shot, at) in &shots {
        let struck = rocks.iter().find(|(_, rock)| rock.0.abs_diff(at.0) < 10 && rock.1.abs_diff(at.1) < 10);
        if struck.is_some_and(|(rock, _)| hits.try_send(Hit(rock)).is_ok()) {
            commands.destroy(shot);
        }
    }
}

fn chip(hits: Events<Hit>, mut rocks: View<World, &mut Rock>) {
    for hit in hits.iter() {
        if let Some(rock) = rocks.get_mut(hit.0) {
            rock.0 = rock.0.saturating_sub(1);
        }
    }
}

fn smash(
    chipped: View<World, (Entity, &Rock), Changed<Rock>>,
    mut score: ResMut<Score>,
    mut commands: Commands<World>,
) {
    for (rock, _) in chipped.iter().filter(|(_, rock)| rock.0 == 0) {
        score.smashed += 1;
        commands.destroy(rock);
    }
}

/// Plays a game in an empty registry, and writes every entity, component and resource that it ends with.
pub fn play(world: &mut World, out: &mut impl Write) -> fmt::Result {
    *world.resource_mut::<Blueprint<World>>() = Blueprint::new().with(Rock(2)).with(Fall(2));
    world.spawn((Turret, Position(FIELD / 2, 0)));
    for _ in 0..FRAMES {
        world.run(drop_rocks);
        world.run(aim_and_fire);
        world.run(fall);
        world.run(collide);
        world.run(chip);
        world.run(smash);
        world.end_frame(Duration::from_millis(20));
    }
    let Score { smashed, landed } = world.resource();
    assert!(*smashed > 0, "the turret hit nothing");
    writeln!(out, "{FRAMES} frames: {smashed} rocks smashed, {landed} landed, {} entities left", world.len())?;
    writeln!(out, "{world:?}")
}
