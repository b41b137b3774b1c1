//! Random games whose systems write down all that they see, and act by what they have written. Any difference in what
//! one of them is given therefore shows in the registry.

use std::hash::{DefaultHasher, Hash, Hasher};

use ecs_registry::Scheduled;
use serde::{Deserialize, Serialize};

use super::ledger::Dice;
use crate::*;

pub const STEP: Duration = ms(12);
pub const PHASES: [Phase; 6] =
    [Phase::FrameStart, Phase::Fixed, Phase::Simulation, Phase::PreRender, Phase::Render, Phase::FrameEnd];

/// A digest for each system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diaries(pub [u32; 24]);

impl Diaries {
    fn write(&mut self, own: usize, sights: impl IntoIterator<Item: Hash>) -> u32 {
        let mut hasher = DefaultHasher::new();
        (own, self.0[own]).hash(&mut hasher);
        sights.into_iter().for_each(|sight| sight.hash(&mut hasher));
        self.0[own] = hasher.finish() as u32;
        self.0[own]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gold(u32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ping(u32);

registry! {
    pub struct World {
        capacity: 64,
        components: { Health: Tracked<Dense> },
        resources: {
            Diaries: Diaries([0; _]), Paused: Paused(false), #[tracked] Gold: Gold(0), Level = State<u8>,
            Steps = u32, Pause = State<bool>,
        },
        events: { Hit, Ping },
    }
}

/// What a game may be made of.
#[derive(Clone, Copy)]
pub struct Rules {
    pub phases: &'static [Phase],
    /// Whether it reads what goes by turns and not by systems: in queued closures, in `on_enter` and `on_exit`, and the
    /// removals of values that it has not seen.
    pub reads_turns: bool,
    /// Whether a group may have a condition besides the pause.
    pub has_conditions: bool,
    /// Whether its systems change the level.
    pub has_levels: bool,
    /// Whether `Pause` pauses it, and not `Paused`.
    pub pauses_by_state: bool,
}

pub fn game(seed: u64, rules: Rules) -> Schedule<World> {
    let (dice, mut schedule) = (&mut Dice(seed), Schedule::new());
    schedule.set_step(STEP);
    schedule.on_error(|_| {});
    pausable(schedule.add(Phase::Fixed, |mut steps: ResMut<u32>| *steps += 1), rules);
    for own in 0..8 + dice.below(16) {
        let place = match dice.below(8) {
            0 => Place::Enter(dice.below(3) as u8),
            1 => Place::Exit(dice.below(3) as u8),
            2 => Place::Ping,
            _ => Place::In(dice.pick(rules.phases)),
        };
        let group =
            pausable(add_system(&mut schedule, place, own, dice, rules), rules).priority(dice.pick(&[-1, 0, 1]));
        let Place::In(_) = place else { continue };
        let group = match dice.below(8) {
            _ if !rules.has_conditions => group,
            0 => group.in_state(dice.below(3) as u8),
            1 => group.run_if(|hits: Events<Hit>| hits.len() > 1),
            2 => group.run_if(|gold: Res<Gold>| gold.is_changed()),
            3 => group.run_if(|steps: Res<u32>| steps.is_multiple_of(3)),
            _ => group,
        };
        group.every(ms(dice.pick(&[0, 0, 0, 25, 40])));
    }
    schedule
}

fn pausable(group: Scheduled<World>, rules: Rules) -> Scheduled<World> {
    if rules.pauses_by_state { group.in_state(false) } else { group.run_if(unpaused) }
}

#[derive(Clone, Copy)]
enum Place {
    In(Phase),
    Enter(u8),
    Exit(u8),
    Ping,
}

type Diary<'w> = ResMut<'w, Diaries>;
type New<'w, F> = View<'w, World, &'static Health, F>;

fn add_system<'s>(
    schedule: &'s mut Schedule<World>,
    place: Place,
    own: usize,
    dice: &mut Dice,
    rules: Rules,
) -> Scheduled<'s, World> {
    macro_rules! add {
        ($system:expr) => {
            add(schedule, place, $system)
        };
    }
    fn add<M: Send>(
        schedule: &mut Schedule<World>,
        place: Place,
        system: impl ecs_registry::Systems<World, M> + Send,
    ) -> Scheduled<'_, World> {
        match place {
            Place::In(phase) => schedule.add(phase, system),
            Place::Enter(level) => schedule.on_enter(level, system),
            Place::Exit(level) => schedule.on_exit(level, system),
            Place::Ping => schedule.on_event::<Ping>(system),
        }
    }
    let is_in_phase = matches!(place, Place::In(_));
    let may_read = is_in_phase || rules.reads_turns;
    match dice.below(14) {
        0 if may_read => add!(move |mut diary: Diary, hits: Events<Hit>, dt: Dt| {
            diary.write(own, hits.iter().map(|hit| (hit.0, dt)));
        }),
        1 if may_read && dice.one_in(2) => add!(move |mut diary: Diary, mut hits: EventsMut<Hit>| {
            diary.write(own, hits.drain().map(|hit| hit.0));
        }),
        2 if may_read => add!(move |mut diary: Diary, mut hits: EventsMut<Hit>| {
            if diary.write(own, [()]).is_multiple_of(3) {
                diary.write(own, hits.iter().map(|hit| hit.0));
            }
        }),
        3 | 4 => {
            add!(move |mut diary: Diary, all: View<World, (Entity, Mut<Health>)>, mut commands: Commands<World>| {
                let roll = diary.write(own, [all.count()]);
                match all.into_iter().nth(roll as usize % 12) {
                    Some((entity, _)) if roll.is_multiple_of(5) => commands.destroy(entity),
                    Some((_, mut health)) => health.0 = roll,
                    None => _ = commands.try_spawn((Health(roll),)),
                }
            })
        }
        5 => add!(move |mut diary: Diary,
                        added: New<Added<Health>>,
                        changed: New<Changed<Health>>,
                        lost: Removed<World, Health>| {
            diary.write(own, added.iter().chain(changed.iter()).map(|health| health.0));
            diary.write(own, lost.iter().filter(|_| rules.reads_turns));
        }),
        6 => add!(move |mut diary: Diary, mut gold: ResMut<Gold>| {
            let roll = diary.write(own, [(gold.0, gold.is_changed())]);
            roll.is_multiple_of(3).then(|| gold.0 = roll).ok_or("no gold")
        }),
        7 if may_read => add!(move |world: &mut World| {
            let sights = look_around(world);
            let roll = world.resource_mut::<Diaries>().write(own, sights);
            world.send(Hit(roll));
        }),
        8 if is_in_phase && rules.has_levels => add!(move |mut diary: Diary, mut level: ResMut<State<u8>>| {
            let roll = diary.write(own, [level.get()]);
            if roll.is_multiple_of(4) {
                level.set((roll % 3) as u8);
            }
        }),
        9 | 10 => add!(move |mut diary: Diary, mut pings: EventsMut<Ping>| {
            let strongest = if let Place::Ping = place { pings.iter().map(|ping| ping.0).max() } else { Some(3) };
            let roll = diary.write(own, [strongest]);
            if let Some(weaker) = strongest.and_then(|ping| ping.checked_sub(1 + roll % 4)) {
                pings.send(Ping(weaker));
            }
        }),
        11 if rules.reads_turns && rules.phases == [Phase::Fixed] && is_in_phase => {
            add!(move |mut commands: Commands<World>| {
                commands.queue(move |world: &mut World| {
                    let sights = look_around(world);
                    world.resource_mut::<Diaries>().write(own, sights);
                });
            })
        }
        _ => add!(move |mut diary: Diary, mut hits: EventsMut<Hit>| {
            let roll = diary.write(own, [()]);
            (0..roll % 3).for_each(|nth| hits.send(Hit(roll ^ nth)));
        }),
    }
}

fn look_around(world: &World) -> Vec<u32> {
    let changed = world.view::<&Health>().matching::<Changed<Health>>().into_iter().map(|health| health.0);
    world.events::<Hit>().iter().map(|hit| hit.0).chain(changed).collect()
}

/// All that the systems have computed.
pub fn outcome(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let healths = Vec::from_iter(world.view::<(Entity, &Health)>().iter().map(|(entity, health)| (entity, *health)));
    (world.resource::<Diaries>().clone(), *world.resource::<u32>(), *world.resource::<State<u8>>(), healths)
}
