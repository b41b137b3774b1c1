//! A random schedule whose readers check all that they see against the ledger.

use std::collections::BTreeSet;
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex};

use ecs_registry::{Scheduled, params};

use super::ledger::{Account, Dice, Ledger};
use crate::*;

registry! {
    pub struct World {
        capacity: 150,
        components: { Health: Tracked<Dense> },
        resources: { Ledger },
        events: { Hit },
    }
}

const STEP: Duration = ms(12);
const MAX_STEPS: u32 = 3;
const ALL_PHASES: [Phase; 6] =
    [Phase::FrameStart, Phase::Fixed, Phase::Simulation, Phase::PreRender, Phase::Render, Phase::FrameEnd];

#[derive(Clone, Copy)]
pub enum Rate {
    EachFrame,
    EachStep,
    Every(Duration),
}

impl Rate {
    fn roll(dice: &mut Dice) -> (Phase, Self) {
        let (phase, period) = (dice.pick(&ALL_PHASES), ms(dice.pick(&[4, 15, 40])));
        let timers = [Self::EachFrame, Self::Every(period)];
        (phase, if phase == Phase::Fixed { Self::EachStep } else { dice.pick(&timers) })
    }

    fn apply(self, group: Scheduled<World>) {
        match self {
            Self::EachFrame | Self::EachStep => {}
            Self::Every(period) => _ = group.every(period),
        }
    }

    /// A timer's clock is behind by the time that it was `idle`.
    pub fn turns(self, elapsed: Duration, idle: Duration, dt: Duration) -> u128 {
        let start = if let Self::Every(_) = self { elapsed - idle } else { elapsed };
        let multiples = |of: Duration| (start + dt).as_nanos() / of.as_nanos() - start.as_nanos() / of.as_nanos();
        match self {
            Self::EachFrame => 1,
            Self::EachStep => multiples(STEP).min(MAX_STEPS.into()),
            Self::Every(period) => multiples(period).min(1),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Snapshot,
    Restore,
    Panic,
}

/// What a planned panic carries.
pub struct Planned;

/// The test's hold on the systems. It is outside the registry, so a restore leaves it alone.
#[derive(Default)]
pub struct Director {
    /// What to do at which point of this frame.
    pub cue: Option<(usize, Deed)>,
    pub snapshot: Option<Snapshot<World>>,
    /// If it is there, a save takes the place of the snapshot. It is empty until one is made.
    #[cfg(feature = "serde")]
    pub save: Option<Vec<u8>>,
    /// Whether the frame has been added to the ledger's time.
    pub counted: bool,
}

impl Director {
    pub fn perform(&mut self, deed: Deed, world: &mut World) {
        #[cfg(feature = "serde")]
        if let Some(save) = &mut self.save {
            if deed == Deed::Snapshot {
                *save = postcard::to_allocvec(world).unwrap();
            } else if !save.is_empty() {
                world.load(&mut postcard::Deserializer::from_bytes(save), LoadOptions::default()).unwrap();
            }
            return;
        }
        match deed {
            Deed::Snapshot => self.snapshot = Some(world.snapshot()),
            Deed::Restore => self.snapshot.iter().for_each(|snapshot| world.restore(snapshot)),
            Deed::Panic => unreachable!("it has systems of its own"),
        }
    }
}

pub struct Game {
    pub schedule: Schedule<World>,
    /// Of each reader.
    pub rates: Vec<Rate>,
    pub accounts: Vec<Account>,
    pub director: Arc<Mutex<Director>>,
    /// How many points a frame has for cues. The first and the last are at its edges.
    pub points: usize,
}

impl Game {
    pub fn roll(dice: &mut Dice) -> Self {
        let mut game =
            Self { schedule: Schedule::new(), rates: vec![], accounts: vec![], director: Arc::default(), points: 0 };
        game.schedule.set_step(STEP);
        game.schedule.set_max_steps(MAX_STEPS);
        let director = game.director.clone();
        let count = move |dt: Dt, mut ledger: ResMut<Ledger>| {
            ledger.elapsed += dt.0;
            director.lock().unwrap().counted = true;
        };
        game.schedule.add(Phase::FrameEnd, count).priority(i32::MIN);
        // With this, the fixed phase is never paused whole, and its steps follow from the elapsed time.
        game.schedule.add(Phase::Fixed, || {});
        game.schedule.add(dice.pick(&ALL_PHASES), read_whole);
        game.add_point(Phase::FrameStart, i32::MIN);
        for _ in 0..4 + dice.below(12) {
            let (phase, rate) = Rate::roll(dice);
            match dice.below(6) {
                0 => rate.apply(game.schedule.add(phase, write)),
                1 => rate.apply(game.schedule.add(phase, |mut commands: Commands<World>| commands.queue(meddle))),
                2 => game.add_point(phase, 0),
                _ => game.add_reader(phase, rate, dice),
            }
        }
        game.add_point(Phase::FrameEnd, i32::MAX);
        game
    }

    fn add_point(&mut self, phase: Phase, priority: i32) {
        let (point, director) = (self.points, self.director.clone());
        let take = move |panics: bool| {
            director.lock().unwrap().cue.take_if(|&mut (at, deed)| at == point && (deed == Deed::Panic) == panics)
        };
        let (take_panic, director) = (take.clone(), self.director.clone());
        let fail = move || {
            if take_panic(true).is_some() {
                resume_unwind(Box::new(Planned));
            }
        };
        let act = move |world: &mut World| {
            take(false).into_iter().for_each(|(_, deed)| director.lock().unwrap().perform(deed, world));
        };
        self.schedule.add(phase, (fail, act)).priority(priority);
        self.points += 1;
    }

    fn add_reader(&mut self, phase: Phase, rate: Rate, dice: &mut Dice) {
        let reader = Reader { nth: self.rates.len(), sees_disabled: dice.one_in(4), can_pause: !dice.one_in(3) };
        let group = match dice.below(7) {
            6 => self.schedule.add(phase, move |world: &mut World| {
                let hits = Vec::from_iter(world.events::<Hit>().iter().map(|hit| hit.0));
                world.resource_mut::<Ledger>().accounts[reader.nth].hits.check(&hits);
                world.run(|sights: Sights| reader.check(sights));
            }),
            0 => self.schedule.add(phase, move |mut sights: Sights, mut hits: EventsMut<Hit>| {
                sights.ledger.drained(reader.nth, &Vec::from_iter(hits.drain().map(|hit| hit.0)));
                reader.check(sights);
            }),
            1 => self.schedule.add(phase, move |mut sights: Sights, mut hits: EventsMut<Hit>| {
                sights.ledger.accounts[reader.nth].hits.check(&Vec::from_iter(hits.iter().map(|hit| hit.0)));
                reader.check(sights);
            }),
            _ => self.schedule.add(phase, move |mut sights: Sights, hits: Events<Hit>| {
                sights.ledger.accounts[reader.nth].hits.check(&Vec::from_iter(hits.iter().map(|hit| hit.0)));
                reader.check(sights);
            }),
        };
        let (awake, can_pause) = (move |ledger: Res<Ledger>| !ledger.accounts[reader.nth].paused, reader.can_pause);
        let group = if can_pause { group.run_if(awake) } else { group };
        self.accounts.push(Account { can_pause, idle: Some(Duration::ZERO), ..Account::default() });
        rate.apply(group);
        self.rates.push(rate);
    }
}

params! {
    struct Sights<'w> {
        ledger: ResMut<'w, Ledger>,
        holders: View<'w, World, Entity, With<Health>>,
        added: View<'w, World, Entity, Added<Health>>,
        changed: View<'w, World, Entity, Changed<Health>>,
        removed: Removed<'w, World, Health>,
    }
}

#[derive(Clone, Copy)]
struct Reader {
    nth: usize,
    sees_disabled: bool,
    can_pause: bool,
}

impl Reader {
    fn check(self, Sights { mut ledger, holders, added, changed, removed }: Sights) {
        let (added, changed) =
            if self.sees_disabled { (added.include_disabled(), changed.include_disabled()) } else { (added, changed) };
        let Ledger { accounts, disabled, .. } = &mut *ledger;
        let account = &mut accounts[self.nth];
        account.runs += 1;
        let is_visible = |entity: &Entity| self.sees_disabled || !disabled.contains(entity);
        assert_eq!(BTreeSet::from_iter(added.iter()), account.added.extract_if(.., is_visible).collect());
        assert_eq!(BTreeSet::from_iter(changed.iter()), account.changed.extract_if(.., is_visible).collect());

        if self.can_pause {
            removed.iter().for_each(|entity| _ = account.mirror.remove(&entity));
            account.mirror.extend(added.iter());
            let holders = holders.include_disabled();
            assert!(account.mirror.iter().all(|&entity| holders.contains(entity)));
            assert!(holders.iter().filter(is_visible).all(|entity| account.mirror.contains(&entity)));
        } else {
            account.removals.check(&Vec::from_iter(removed));
        }
    }
}

fn read_whole(world: &mut World) {
    let news = world.events::<Hit>().len() + world.view::<Entity>().matching::<Changed<Health>>().count();
    world.resource_mut::<Ledger>().news += news + world.run(|removed: Removed<World, Health>| removed.len());
}

pub fn write(mut ledger: ResMut<Ledger>, mut hits: EventsMut<Hit>, all: View<World, (Entity, Mut<Health>)>) {
    (0..ledger.dice.below(3)).for_each(|_| hits.send(ledger.hit()));
    for (entity, mut health) in all.include_disabled() {
        if ledger.dice.one_in(12) {
            health.0 += 1;
            ledger.changed(entity, false);
        }
    }
}

/// Makes a few structural changes.
pub fn meddle(world: &mut World) {
    let mut ledger = std::mem::take(world.resource_mut::<Ledger>());
    for _ in 0..4 {
        let found = world.view::<Entity>().include_disabled().iter().nth(ledger.dice.below(100));
        let Some(entity) = found.or_else(|| world.try_spawn(()).ok()) else { continue };
        let had_health = world.has::<Health>(entity);
        match ledger.dice.below(6) {
            0 | 1 => {
                world.add(entity, Health(0));
                ledger.changed(entity, !had_health);
            }
            2 => _ = world.remove::<Health>(entity),
            3 => _ = world.destroy(entity),
            _ => {
                let enables = ledger.disabled.remove(&entity);
                ledger.disabled.extend((!enables).then_some(entity));
                world.set_enabled(entity, enables);
            }
        }
        if had_health && !world.has::<Health>(entity) {
            ledger.removed(entity);
        }
    }
    *world.resource_mut() = ledger;
}
