//! A registry's queues and tracked columns, by their ids.

use super::Schedules;
use crate::base::memory::Layout;
use crate::base::queue::{AnyQueue, Position, Queue, Removal};
use crate::declare::{ComponentOf, Declaration, Declared, EventOf, ItemVisitor};
use crate::state::Core;
use crate::storage::tracking::{Clock, TrackedColumn, Tracker};

/// What readers need of a registry, whatever its type, so that their code is compiled once.
pub trait Sources {
    fn declaration(&self) -> &'static Declaration;
    fn capacity(&self) -> usize;
    fn clock(&mut self) -> &mut Clock;
    fn schedules(&mut self) -> &mut Schedules;
    /// The queue of an event, or the log of a tracked component.
    fn queue(&mut self, id: usize) -> Option<&mut dyn AnyQueue>;
    fn log(&self, component: usize) -> Option<&dyn Queue<Removal>>;
    fn with_column(&self, component: usize, visit: &mut dyn FnMut(&TrackedColumn<'_>));

    /// The position of a queue's next item.
    fn end_of(&mut self, queue: usize) -> Position {
        self.queue(queue).map_or(0, |queue| queue.positions().end())
    }
}

impl dyn Sources + '_ {
    /// Borrows the schedules beside the rest. They are taken out meanwhile, so `work` must run no user code.
    pub fn with_schedules<T>(&mut self, work: impl FnOnce(&mut Schedules, &mut dyn Sources) -> T) -> T {
        let mut schedules = core::mem::replace(self.schedules(), Schedules::NONE);
        let output = work(&mut schedules, self);
        *self.schedules() = schedules;
        output
    }
}

impl<R: Declared> Sources for Core<R> {
    fn declaration(&self) -> &'static Declaration {
        const { &R::DECLARATION }
    }

    fn capacity(&self) -> usize {
        R::Layout::CAPACITY
    }

    fn clock(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn schedules(&mut self) -> &mut Schedules {
        &mut self.schedules
    }

    fn queue(&mut self, id: usize) -> Option<&mut dyn AnyQueue> {
        let mut finding = Finding { core: Some(self), id, queue: None };
        if const { R::DECLARATION.any_tracked() } && id < R::DECLARATION.strategies.len() {
            R::visit_components(&mut finding)
        } else {
            R::visit_events(&mut finding)
        }
        finding.queue
    }

    fn log(&self, component: usize) -> Option<&dyn Queue<Removal>> {
        let found: &mut Option<LogOf<R>> = &mut None;
        each_tracked!(
            #[inline(always)]
            |component: usize, found: &mut Option<LogOf<R>>| if T::ID == component {
                *found = Some(|core| core.column::<T>().tracker.log());
            }
        );
        (*found)?(self)
    }

    fn with_column(&self, component: usize, visit: &mut dyn FnMut(&TrackedColumn<'_>)) {
        let core = self;
        each_tracked!(
            #[inline]
            |core: &Core<R>, component: usize, visit: &mut dyn FnMut(&TrackedColumn<'_>)| {
                if T::ID == component {
                    visit(&TrackedColumn {
                        words: core.entities.words(),
                        any_disabled: core.entities.any_disabled(),
                        disabled: &|word| core.entities.parts().2.words()[word],
                        holders: &|word| core.holders::<T>(word),
                        newer: &|word, bits, since| core.column::<T>().tracker.newer(word, bits, since),
                        entity_at: &|index| core.entities.entity_at(index),
                    });
                }
            }
        );
    }
}

struct Finding<'a, R: Declared> {
    core: Option<&'a mut Core<R>>,
    id: usize,
    queue: Option<&'a mut dyn AnyQueue>,
}

impl<R: Declared> ItemVisitor<R> for Finding<'_, R> {
    #[inline(always)]
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { T::Tracker::TRACKS }
            && let Some(core) = self.core.take_if(|_| T::ID == self.id)
        {
            self.queue = core.column_mut::<T>().tracker.log_mut().map(|log| log as _);
        }
    }

    #[inline(always)]
    fn event<T: EventOf<R>>(&mut self) {
        if let Some(core) = self.core.take_if(|_| T::ID == self.id) {
            self.queue = Some(core.ring_mut::<T>());
        }
    }
}

type LogOf<R> = fn(&Core<R>) -> Option<&dyn Queue<Removal>>;
