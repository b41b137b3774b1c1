//! A schedule, for any registry.

use core::time::Duration;

use super::frame::{Executor, Frame};
use super::host::Host;
use super::list::SystemList;
use super::phase::Phase;
use super::plan::Plan;
use super::rate::fraction;
use super::store::ProgressStore;
use crate::base::serial::serial;
use crate::state::progress::Schedules;

pub struct Engine {
    pub store: ProgressStore,
    pub list: SystemList,
    /// Set if the schedule took its name by default, to tell it from others that did.
    unnamed: Option<core::num::NonZeroUsize>,
    /// Made by the first run after an `edit`.
    plan: Option<Plan>,
}

impl Engine {
    pub fn new(store: ProgressStore) -> Self {
        Self { store, list: SystemList::default(), unnamed: None, plan: None }
    }

    pub fn unnamed() -> Self {
        Self { unnamed: Some(serial()), ..Self::new(ProgressStore::named("main".into())) }
    }

    pub fn edit(&mut self) -> &mut SystemList {
        self.plan = None;
        &mut self.list
    }

    #[track_caller]
    pub fn run(&mut self, host: &mut dyn Host, dt: Duration) {
        self.run_with(host, dt, |_, _| |calls| calls.in_order());
    }

    #[cfg(feature = "rayon")]
    #[track_caller]
    pub fn par_run(&mut self, host: &mut dyn Host, dt: Duration, strategies: &[crate::base::strategy::StrategyName]) {
        self.run_with(host, dt, |plan, list| {
            plan.add_graphs(list, strategies);
            |calls| calls.side_by_side()
        });
    }

    #[track_caller]
    fn run_with(
        &mut self,
        host: &mut dyn Host,
        dt: Duration,
        prepare: impl FnOnce(&mut Plan, &SystemList) -> Executor,
    ) {
        if let Some(id) = self.unnamed {
            assert!(
                self.store.progress(host).take_over(id.get()),
                "two schedules from `Schedule::new()` take turns on one registry, so they would share a clock and read \
                 positions; make one of them with `Schedule::named(..)`"
            );
        }
        let plan = if let Some(plan) = &mut self.plan { plan } else { self.plan.insert(Plan::of(&self.list)) };
        let execute = prepare(plan, &self.list);
        Frame::run(&mut self.list, plan, &mut self.store, host, dt, execute);
    }

    pub fn step_fraction(&self, schedules: &Schedules) -> f32 {
        let groups = &self.list.groups;
        let in_each_step =
            |&group: &usize| groups[group].phase == Phase::Fixed && groups[group].rate.period().is_none();
        self.fraction(schedules, self.list.stepping.step, (0..groups.len()).filter(in_each_step))
    }

    /// How far the time has come towards the next step of some groups. It stands still while they are all paused.
    fn fraction(&self, schedules: &Schedules, step: Duration, groups: impl Iterator<Item = usize> + Clone) -> f32 {
        let pausable = groups.clone().all(|group| self.list.has_conditions(group));
        groups.clone().for_each(|group| self.list.groups[group].is_blended.set(pausable));
        let pauses = self.store.find(schedules).map_or(&[][..], |progress| &progress.pauses);
        let pause =
            groups.map(|group| pauses.get(group).copied().flatten()).reduce(|a, b| a.zip(b).map(|(a, b)| a.max(b)));
        fraction(pause.flatten().unwrap_or_else(|| self.store.elapsed(schedules)), step)
    }
}
