//! The settings of systems that were just added.

use core::marker::PhantomData;
use core::time::Duration;

use super::group::{GroupLabel, StateValue};
use super::list::SystemList;
use super::systems::{ClashFree, Condition};
use crate::declare::{Declared, ResourceOf};
use crate::state::State;
use crate::system::Res;

/// The systems of one call to [`Schedule::add`](super::Schedule::add), already in the schedule. Its methods set when they run.
pub struct Scheduled<'s, R: 'static> {
    /// They are its last group.
    list: &'s mut SystemList,
    registry: PhantomData<fn(R) -> R>,
}

impl<'s, R: Declared> Scheduled<'s, R> {
    pub(super) fn new(list: &'s mut SystemList) -> Self {
        Self { list, registry: PhantomData }
    }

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
        self.list.last_group().priority = priority;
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
        self.list.last_group().labels.push(GroupLabel::of::<L>());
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
        self.list.last_group().before.push(GroupLabel::of::<L>());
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
        self.list.last_group().after.push(GroupLabel::of::<L>());
        self
    }

    /// Runs the systems only when a condition holds. It is a system that returns `bool`, and is asked on the calling
    /// thread in each frame, or in `Phase::Fixed` in each step. Of several conditions, each is asked and all must hold.
    ///
    /// A system that is skipped forfeits the events of that turn, and its timer stops. It keeps what it was owed before.
    /// Changes wait for it, and so do the removals of values that it had seen. Systems that are given the same function
    /// pause together, and lose none of each other's events even if the pause begins or ends between them.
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
        let condition = const { ClashFree::condition::<R, P>() }.of(condition);
        condition.erase_condition(self.list);
        self
    }

    /// Runs the systems only while a [`State`] has this value, as [`run_if`](Self::run_if) would.
    ///
    /// ```
    /// # use ecs_registry::prelude::*; use std::time::Duration;
    /// # #[derive(Clone, Copy, PartialEq)] enum Screen { Menu, Playing }
    /// # registry! { struct World { capacity: 8, components: {}, resources: { Mode = State<Screen>: State::new(Screen::Menu) } } }
    /// # let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    /// schedule.add(Phase::Simulation, || panic!("not in the menu")).in_state(Screen::Playing);
    /// schedule.run(&mut world, Duration::from_millis(16));
    /// ```
    pub fn in_state<S: Copy + PartialEq + 'static>(self, value: S) -> Self
    where
        State<S>: ResourceOf<R>,
    {
        let this = self.run_if(move |state: Res<State<S>>| state.get() == value);
        this.list.tasks.last_mut().expect("it was just added").state = Some(StateValue::new::<R, S>(value));
        this
    }

    /// Runs the systems once in each frame that reaches a multiple of `period`, not counting the time in which they are
    /// skipped. Their `Dt` is the whole periods that have elapsed since they were last due. A period of zero means every
    /// frame. In `Phase::Fixed`, it counts the time of the steps taken. It panics for systems that are in no phase.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1).every(ms(250));
    /// (0..10).for_each(|_| schedule.run(&mut world, ms(100)));
    /// assert_eq!(world.resource::<Score>().0, 4);
    /// ```
    #[track_caller]
    pub fn every(self, period: Duration) -> Self {
        let group = self.list.last_group();
        if let Some(trigger) = group.when.trigger() {
            panic!("systems that run `{trigger}` have no timer; remove `every`, or `add` them to a phase");
        }
        group.period = Some(period).filter(|period| !period.is_zero());
        self
    }
}
