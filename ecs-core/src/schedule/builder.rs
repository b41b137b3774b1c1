//! The settings of systems that were just added.

use core::marker::PhantomData;
use core::time::Duration;

use super::group::Label;
use super::phase::Phase;
use super::rate::{FixedId, Rate, Stepping};
use super::roster::Roster;
use super::systems::{Checked, Condition};
use crate::declare::Declared;

/// The systems of one call to [`Schedule::add`](super::Schedule::add), already in the schedule. Its methods set when they run.
pub struct Scheduled<'s, R: 'static, Timer = ()> {
    /// They are its last group.
    roster: &'s mut Roster,
    timer: Timer,
    registry: PhantomData<fn(R) -> R>,
}

/// Marks a [`Scheduled`] group that has a fixed step.
pub struct Fixed(Duration);

impl<R: Declared, Timer> Scheduled<'_, R, Timer> {
    /// Places the systems within their phase: of those that no label holds back, the lowest runs next, and ties run in
    /// the order added. The default is 0.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 *= 10);
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).priority(-1);
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 10);
    /// ```
    pub fn priority(self, priority: i32) -> Self {
        self.roster.last_group().priority = priority;
        self
    }

    /// Names the systems by a type, for others to run [`before`](Self::before) or [`after`](Self::after). Groups may
    /// share a label, and a group may have several.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// struct Earning;
    ///
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 *= 10).after::<Earning>();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).label::<Earning>();
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 10);
    /// ```
    pub fn label<L: ?Sized + 'static>(self) -> Self {
        self.roster.last_group().labels.push(Label::of::<L>());
        self
    }

    /// Runs the systems before all those with the label `L`, which then see their commands applied.
    ///
    /// A label that nobody has is ignored. A cycle, or an order against that of the phases, panics in the first run.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// struct Census;
    ///
    /// schedule.add(Phase::Simulation, |all: View<World, Entity>| assert_eq!(all.count(), 1)).label::<Census>();
    /// schedule.add(Phase::Simulation, |mut commands: Commands<World>| _ = commands.spawn(())).before::<Census>();
    /// schedule.run(&mut world, ms(16));
    /// ```
    pub fn before<L: ?Sized + 'static>(self) -> Self {
        self.roster.last_group().before.push(Label::of::<L>());
        self
    }

    /// Runs the systems after all those with the label `L`, and after their commands. See [`before`](Self::before).
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// struct Spawning;
    ///
    /// schedule.add(Phase::Simulation, |mut commands: Commands<World>| _ = commands.spawn(())).label::<Spawning>();
    /// schedule.add(Phase::Simulation, |all: View<World, Entity>| assert_eq!(all.count(), 1)).after::<Spawning>();
    /// schedule.run(&mut world, ms(16));
    /// ```
    pub fn after<L: ?Sized + 'static>(self) -> Self {
        self.roster.last_group().after.push(Label::of::<L>());
        self
    }

    /// Runs the systems only when a condition holds. It is a system that returns `bool`, and is asked on the calling
    /// thread each time that they are due: once for a tuple, and once per fixed step. Of several conditions, each is
    /// asked and all must hold.
    ///
    /// A system that is skipped forfeits the events and removals that it would have seen. Changes wait for it.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule
    ///     .add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1)
    ///     .run_if(|score: Res<Score>| score.0 < 3);
    /// (0..10).for_each(|_| schedule.run(&mut world, ms(16)));
    /// assert_eq!(world.resource::<Score>().0, 3);
    /// ```
    pub fn run_if<P>(self, condition: impl Condition<R, P>) -> Self {
        let condition = const { Checked::condition::<R, P>() }.of(condition);
        condition.erase_condition(self.roster);
        self
    }

    /// While [`run_if`](Self::run_if) skips the systems, they keep the removals of the values that were there when they
    /// last ran, so that whatever they mirror is right afterwards. A long pause takes no more room than a short one.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// let ship = world.spawn((Health(9), Player));
    /// schedule
    ///     .add(Phase::Render, |lost: Removed<World, Health>, mut score: ResMut<Score>| score.0 += lost.len() as u32)
    ///     .run_if(|players: View<World, &Player>| !players.is_empty())
    ///     .keep_removals();
    /// schedule.run(&mut world, ms(16));
    /// world.destroy(ship);
    /// schedule.run(&mut world, ms(16)); // skipped
    /// world.spawn((Player,));
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 1);
    /// ```
    pub fn keep_removals(self) -> Self {
        self.roster.keep_removals();
        self
    }
}

impl<'s, R: Declared> Scheduled<'s, R> {
    pub(super) fn new(roster: &'s mut Roster) -> Self {
        Self { roster, timer: (), registry: PhantomData }
    }

    /// Runs the systems once in each frame that reaches a multiple of `period`. Their `Dt` is the whole periods that
    /// have elapsed since they were last due. A period of zero means every frame. In [`Phase::Fixed`], it
    /// counts the time of the steps taken instead of that of the frames.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).every(ms(250));
    /// (0..10).for_each(|_| schedule.run(&mut world, ms(100)));
    /// assert_eq!(world.resource::<Score>().0, 4);
    /// ```
    pub fn every(self, period: Duration) -> Self {
        self.roster.last_group().rate = if period.is_zero() { Rate::EachFrame } else { Rate::Every(period) };
        self
    }

    /// Repeats the systems, as a group, once for each `step` of time, and applies their commands after each. Their `Dt`
    /// is the step. Panics if it is zero, or in [`Phase::Fixed`], which has a step of its own.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).fixed(ms(8));
    /// schedule.run(&mut world, ms(20));
    /// assert_eq!(world.resource::<Score>().0, 2);
    /// ```
    #[track_caller]
    pub fn fixed(self, step: Duration) -> Scheduled<'s, R, Fixed> {
        assert!(!step.is_zero(), "a fixed step of zero never ends; give `fixed` a longer step");
        assert!(
            self.roster.last_group().phase != Phase::Fixed,
            "`Phase::Fixed` already runs once per step, so `fixed` cannot be used there; \
             change the step with `set_step`, or run less often with `every`"
        );
        Scheduled { roster: self.roster, timer: Fixed(step), registry: PhantomData }
            .max_steps(Stepping::default().max_steps)
    }
}

impl<R: Declared> Scheduled<'_, R, Fixed> {
    /// The most steps in one frame; the default is 8. Further steps are dropped, so that a slow frame does not make the
    /// next one slower. Panics if it is zero.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).fixed(ms(8)).max_steps(3);
    /// schedule.run(&mut world, ms(1000));
    /// assert_eq!(world.resource::<Score>().0, 3);
    /// ```
    #[track_caller]
    pub fn max_steps(self, max_steps: u32) -> Self {
        assert!(max_steps > 0, "a group with `max_steps(0)` never runs; allow at least 1");
        self.roster.last_group().rate = Rate::Fixed(Stepping { step: self.timer.0, max_steps });
        self
    }

    /// The group's name for [`Schedule::overstep`](super::Schedule::overstep).
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// let physics = schedule.add(Phase::Simulation, || {}).fixed(ms(8)).id();
    /// assert_eq!(schedule.overstep(&world, physics), 0.0);
    /// ```
    pub fn id(&self) -> FixedId {
        FixedId { step: self.timer.0, group: self.roster.groups.len() - 1 }
    }
}
