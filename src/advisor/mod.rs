//! The advisor: counts how each component is used, and recommends a strategy from measured costs.
//!
//! The counting is in `ecs-core`, behind the feature. The counts do not depend on the strategies, so every declaration of
//! one game gets the same advice, except that `Split` stays where `Dense` would be advised.

mod advice;
mod choice;
mod cost;
mod counted;
#[allow(clippy::approx_constant, reason = "a measured cost may happen to be near one")]
mod fitted;
mod line;
mod memory;
mod printing;
mod reason;
mod splitting;
mod work;

pub use advice::{Advice, ComponentAdvice};

use crate::Registry;

/// The advisor, which every registry has. It is in the prelude.
pub trait Advise: Registry {
    /// A strategy for each component, from how this registry has been used so far. It prints as a table, and ends
    /// with a block to paste into the declaration. Play the largest scene first: every `N` follows from the peak.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// struct Camera([f32; 16]);
    /// registry! { struct World { capacity: 10_000, components: { Camera: Dense } } }
    ///
    /// let mut world = World::new();
    /// world.spawn_batch((0..9_000).map(|_| ()));
    /// world.spawn((Camera([0.0; 16]),));
    /// for _frame in 0..100 {
    ///     world.view_mut::<&mut Camera>().each(|camera| camera.0[12] += 1.0);
    /// }
    /// println!("{}", world.advice());
    /// assert!(world.advice().declaration().contains("Camera: Sparse<4>,"));
    /// ```
    fn advice(&self) -> Advice {
        Advice::of(self)
    }
}

impl<R: Registry> Advise for R {}
