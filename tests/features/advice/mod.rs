//! The advisor.

mod choosing;
mod counting;
mod pasting;
mod placing;
mod splitting;

use ecs_registry::ComponentAdvice;
use ecs_registry::prelude::*;

/// The advice for the component that is declared first.
fn first(world: &impl Registry) -> ComponentAdvice {
    world.advice().iter().next().unwrap().clone()
}
