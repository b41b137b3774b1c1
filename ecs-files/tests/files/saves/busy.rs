//! A game in which something is always waiting: events, removals, changes, timers and states.
//!
//! The fixtures of format 3 are saves of [`played`]. So its types and the names of its systems must not change.

use std::time::Duration;

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health(pub u8);
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    degrees: f32,
    rises: u8,
}
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reward(pub u8);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bell;
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gold(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    Playing,
    Paused,
}

/// All that the systems have seen, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen(pub Vec<(char, u64)>);

impl Seen {
    fn note(&mut self, what: char, numbers: impl IntoIterator<Item = u64>) {
        self.0.extend(numbers.into_iter().map(|number| (what, number)));
    }
}

pub struct Follows;

registry! {
    pub struct World {
        capacity: 200,
        components: { Health: Tracked<Packed>, Heat: Tracked<Split> },
        resources: { Seen, #[tracked] Gold, Mode = State<Screen>: State::new(Screen::Playing) },
        events: { Reward: 256, Bell: 256 },
        relations: { Follows: Loose },
    }
}

pub const STEP: Duration = Duration::from_millis(10);

fn collect(rewards: Events<Reward>, mut gold: ResMut<Gold>, mut seen: ResMut<Seen>) {
    for Reward(coins) in rewards.iter() {
        gold.0 = gold.0.wrapping_add(u64::from(*coins));
        seen.note('e', [u64::from(*coins)]);
    }
}

fn welcome(new: View<World, Entity, Added<Health>>, mut seen: ResMut<Seen>) {
    seen.note('a', new.into_iter().map(Entity::to_bits));
}

fn watch(changed: View<World, Entity, Changed<Health>>, dt: Dt, mut seen: ResMut<Seen>) {
    seen.note('c', changed.into_iter().map(Entity::to_bits).chain([dt.0.as_millis() as u64]));
}

fn mourn(gone: Removed<World, Health>, mut seen: ResMut<Seen>) {
    seen.note('r', gone.iter().map(|entity| entity.to_bits()));
}

fn age(mut all: View<World, Mut<Health>>, mut rewards: EventsMut<Reward>, mut bells: EventsMut<Bell>) {
    all.each(|mut health| {
        if health.0 % 4 != 0 {
            health.0 -= 1;
            _ = rewards.try_send(Reward(health.0));
        }
    });
    _ = bells.try_send(Bell);
}

fn warm(mut all: View<World, Mut<Heat>>) {
    all.each(|mut heat| {
        if heat.rises > 0 {
            *heat = Heat { degrees: heat.degrees + 0.1, rises: heat.rises - 1 };
        }
    });
}

fn feel(changed: View<World, Val<Heat>, Changed<Heat>>, mut seen: ResMut<Seen>) {
    seen.note('h', changed.into_iter().map(|heat| heat.degrees.to_bits().into()));
}

fn count_bells(bells: Events<Bell>, mut seen: ResMut<Seen>) {
    seen.note('b', [bells.len() as u64]);
}

fn react(rewards: Events<Reward>, mut seen: ResMut<Seen>) {
    seen.note('o', [rewards.len() as u64]);
}

fn has_new_gold(gold: Res<Gold>) -> bool {
    gold.is_changed()
}

fn draw_gold(gold: Res<Gold>, mut seen: ResMut<Seen>) {
    seen.note('g', [gold.0]);
}

fn begin(mut seen: ResMut<Seen>) {
    seen.note('s', [0]);
}

fn audit(world: &mut World) {
    let rows = Vec::from_iter(world.storage::<Health>().as_slice().iter().map(|health| health.0.into()));
    let rewards = world.events::<Reward>().len() as u64;
    world.resource_mut::<Seen>().note('w', rows.into_iter().chain([rewards]));
}

pub fn schedule() -> Schedule<World> {
    let mut schedule = Schedule::named("busy");
    schedule.set_step(STEP);
    schedule.add(Phase::FrameStart, (collect, mourn, feel)).in_state(Screen::Playing);
    schedule.add(Phase::FrameStart, count_bells).every(7 * STEP);
    schedule.add(Phase::Fixed, (welcome, age, warm)).in_state(Screen::Playing);
    schedule.add(Phase::Fixed, watch).every(3 * STEP).in_state(Screen::Playing);
    schedule.add(Phase::Simulation, audit).every(4 * STEP);
    schedule.add(Phase::Render, draw_gold).run_if(has_new_gold);
    schedule.on_event::<Reward>(react);
    schedule.on_enter(Screen::Playing, begin);
    schedule
}

/// What a player does between two frames, by two numbers.
pub fn act(world: &mut World, action: u8, amount: u8) {
    let someone = world.entities().nth(usize::from(amount) % world.len().max(1));
    match (action % 8, someone) {
        (0, _) => _ = world.try_spawn((Health(amount),)),
        (1, _) => _ = world.try_spawn((Health(amount), Heat { degrees: amount.into(), rises: amount % 8 })),
        (2, Some(entity)) => _ = world.destroy(entity),
        (3, Some(entity)) => world.set_enabled(entity, !world.is_enabled(entity)),
        (4, Some(entity)) => world.get_mut::<Health>(entity).into_iter().for_each(|health| health.0 = amount),
        (5, _) => _ = world.try_send(Reward(amount)),
        (6, _) => world.resource_mut::<State<Screen>>().set([Screen::Playing, Screen::Paused][usize::from(amount % 2)]),
        _ => {}
    }
}

/// Paused, with a reward, a removal, a disabled change and a new value that the systems have yet to see.
pub fn played() -> World {
    let (mut world, mut schedule) = (World::new(), schedule());
    let turns: [&[(u8, u8)]; 4] = [&[(0, 8), (0, 12), (0, 16), (1, 23)], &[(4, 1), (3, 1)], &[(6, 1)], &[(2, 0)]];
    for (actions, millis) in turns.into_iter().zip([35, 22, 10, 4]) {
        actions.iter().for_each(|&(action, amount)| act(&mut world, action, amount));
        schedule.run(&mut world, Duration::from_millis(millis));
    }
    act(&mut world, 0, 40);
    act(&mut world, 5, 100);
    let dead = world.spawn((Heat { degrees: 0.0, rises: 0 },));
    world.destroy(dead);
    let [first, second] = [0, 1].map(|nth| world.entities().nth(nth).unwrap());
    world.link::<Follows>(first, second);
    world.tag(first, "boss");
    world.tag(second, 7);
    world.resource_mut::<Seen>().0.clear();
    world
}
