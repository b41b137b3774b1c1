//! The settings of systems that were just added.

use core::marker::PhantomData;
use core::time::Duration;

use super::rate::{FixedId, Rate};
use super::roster::Roster;
use super::systems::Condition;
use crate::declare::Declared;

const DEFAULT_MAX_STEPS: u32 = 8;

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
    /// Places the systems within their phase: lower runs first, and ties run in the order added. The default is 0.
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
        self.roster.place_last_group();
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
        condition.erase_condition(self.roster);
        self
    }
}

impl<'s, R: Declared> Scheduled<'s, R> {
    pub(super) fn new(roster: &'s mut Roster) -> Self {
        Self { roster, timer: (), registry: PhantomData }
    }

    /// Runs the systems once in each frame that reaches a multiple of `period`. Their `Dt` is the whole periods that
    /// have elapsed since they were last due. A period of zero means every frame.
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
    /// is the step. Panics if it is zero.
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
        Scheduled { roster: self.roster, timer: Fixed(step), registry: PhantomData }.max_steps(DEFAULT_MAX_STEPS)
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
        self.roster.last_group().rate = Rate::Fixed { step: self.timer.0, max_steps };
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
        FixedId { step: self.timer.0 }
    }
}
