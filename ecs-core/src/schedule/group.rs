use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::cell::Cell;
use core::ops::Range;
use core::time::Duration;

use super::phase::Phase;
use super::rate::{Interval, Rate};

/// A type that names some groups.
#[derive(PartialEq)]
pub struct GroupLabel {
    id: TypeId,
    pub name: &'static str,
}

impl GroupLabel {
    pub fn of<L: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<L>(), name: type_name::<L>() }
    }
}

/// The systems of one call to `add`, with their settings.
pub struct Group {
    pub phase: Phase,
    pub priority: i32,
    pub labels: Vec<GroupLabel>,
    /// The labels of the groups that it runs before, and after.
    pub before: Vec<GroupLabel>,
    pub after: Vec<GroupLabel>,
    pub rate: Rate,
    /// Its systems, then its conditions.
    pub tasks: Range<usize>,
    /// Whether the game has asked how far the time has come towards its next step.
    pub is_blended: Cell<bool>,
    /// The `Dt` of the current turn, or `None` if it sits this one out.
    pub dt: Option<Duration>,
    /// Whether no condition has refused the current turn.
    pub allowed: bool,
}

impl Group {
    pub fn new(phase: Phase, tasks: Range<usize>) -> Self {
        let (labels, before, after, is_blended) = Default::default();
        Self {
            phase,
            priority: 0,
            labels,
            before,
            after,
            rate: Rate::EachFrame,
            tasks,
            is_blended,
            dt: None,
            allowed: true,
        }
    }

    #[inline]
    pub fn begin_turn(&mut self, frame: Interval) {
        self.dt = self.rate.dt(frame);
        self.allowed = true;
    }
}
