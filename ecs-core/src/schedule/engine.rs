//! A schedule, for any registry.

use core::time::Duration;

use super::frame::Frame;
use super::home::Home;
use super::host::Host;
use super::plan::Plan;
use super::roster::Roster;

pub struct Engine {
    pub home: Home,
    pub roster: Roster,
    /// Made by the first run after an `edit`.
    plan: Option<Plan>,
}

impl Engine {
    pub fn new(home: Home) -> Self {
        Self { home, roster: Roster::default(), plan: None }
    }

    pub fn edit(&mut self) -> &mut Roster {
        self.plan = None;
        &mut self.roster
    }

    #[track_caller]
    pub fn run(&mut self, host: &mut dyn Host, dt: Duration) {
        let plan = planned(&mut self.plan, &self.roster);
        Frame::new(&mut self.roster, plan, &mut self.home, host, dt, |calls| calls.in_order()).run();
    }

    #[cfg(feature = "rayon")]
    #[track_caller]
    pub fn par_run(&mut self, host: &mut dyn Host, dt: Duration, strategies: &[crate::base::strategy::StrategyName]) {
        let plan = planned(&mut self.plan, &self.roster);
        plan.add_graphs(&self.roster, strategies);
        Frame::new(&mut self.roster, plan, &mut self.home, host, dt, |calls| calls.side_by_side()).run();
    }
}

#[track_caller]
fn planned<'p>(plan: &'p mut Option<Plan>, roster: &Roster) -> &'p mut Plan {
    match plan {
        Some(plan) => plan,
        None => plan.insert(Plan::of(roster)),
    }
}
