use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

use ecs_registry::{Entity, Has};

use crate::subscriber::Subscriber;
use crate::wire::Stamp;

/// How many ticks it keeps besides those of its delay.
const SPARE_FRAMES: usize = 8;
/// The share of the clock's error that is put right in each tick. At most it runs half as fast again, or half as fast.
const CORRECTION: f64 = 0.1;

/// The last few ticks of one component, for drawing entities between two of them.
///
/// Its clock runs a little behind the newest tick, so that there is a later one to move towards when some are lost.
pub struct Interpolator<T> {
    delay: u32,
    /// Oldest first.
    frames: VecDeque<Frame<T>>,
    /// The moment to draw, in the server's ticks.
    clock: f64,
}

struct Frame<T> {
    stamp: Stamp,
    /// In ascending handle.
    values: Vec<(Entity, T)>,
}

impl<T> Frame<T> {
    fn tick(&self) -> f64 {
        self.stamp.moment.tick as f64
    }

    fn get(&self, entity: Entity) -> Option<&T> {
        Some(&self.values[self.values.binary_search_by_key(&entity, |entry| entry.0).ok()?].1)
    }
}

impl<T: Clone + 'static> Interpolator<T> {
    /// One that draws `delay` ticks behind the newest. It draws further behind while ticks come further apart.
    pub fn new(delay: u32) -> Self {
        Self { delay, frames: VecDeque::new(), clock: 0.0 }
    }

    /// Keeps the values of a new tick, if `world` has one, and moves the clock on. Call it once a frame, with the
    /// frame's length in ticks.
    pub fn update<R: Has<T>>(&mut self, replica: &Subscriber<R>, world: &R, ticks: f32) {
        if let Some(stamp) = replica.connection.held {
            self.keep(stamp, world);
        }
        let (Some(oldest), Some(newest)) = (self.frames.front(), self.frames.back()) else { return };
        let spacing = (newest.tick() - oldest.tick()) / (self.frames.len() - 1).max(1) as f64;
        let error = newest.tick() - f64::from(self.delay).max(2.0 * spacing) - (self.clock + f64::from(ticks));
        let speed = 1.0 + (error * CORRECTION).clamp(-0.5, 0.5);
        self.clock = (self.clock + f64::from(ticks) * speed).min(newest.tick());
    }

    fn keep<R: Has<T>>(&mut self, stamp: Stamp, world: &R) {
        match self.frames.back().map(|newest| newest.stamp) {
            Some(newest) if newest == stamp => return,
            // A client that has connected again keeps its entities.
            Some(newest) if newest.publisher == stamp.publisher && newest.moment.tick <= stamp.moment.tick => {}
            _ => {
                self.frames.clear();
                self.clock = stamp.moment.tick as f64 - f64::from(self.delay) - 1.0;
            }
        }
        let is_full = self.frames.len() >= self.delay as usize + SPARE_FRAMES;
        let mut values = self.frames.pop_front_if(|_| is_full).map_or(Vec::new(), |oldest| oldest.values);
        values.clear();
        world.view::<(Entity, &T)>().include_disabled().each(|(entity, value)| values.push((entity, value.clone())));
        self.frames.push_back(Frame { stamp, values });
        if is_full {
            self.clock = self.clock.max(self.frames[0].tick());
        }
    }

    /// An entity's values in the ticks before and after the clock, and how far that is from the first to the second,
    /// from 0 to 1. It is `None` until the clock reaches the first tick that gave the entity a value.
    pub fn get(&self, entity: Entity) -> Option<(&T, &T, f32)> {
        let next = self.frames.partition_point(|frame| frame.tick() <= self.clock);
        let before = &self.frames[next.checked_sub(1)?];
        let from = before.get(entity)?;
        Some(match self.frames.get(next).and_then(|after| Some((after, after.get(entity)?))) {
            Some((after, to)) => (from, to, ((self.clock - before.tick()) / (after.tick() - before.tick())) as f32),
            None => (from, from, 0.0),
        })
    }
}

impl<T> fmt::Debug for Interpolator<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interpolator").field("clock", &self.clock).field("ticks", &self.frames.len()).finish()
    }
}
