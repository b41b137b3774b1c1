//! A web page that shows, edits and rewinds a running game built on `ecs-registry`.
//!
//! ```
//! use ecs_inspector::Inspector;
//! use ecs_registry::prelude::*;
//!
//! registry! { struct World { capacity: 1024, components: { Health = u32: Dense } } }
//!
//! let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
//! let mut inspector = Inspector::start(0)?;
//! println!("{}", inspector.url());
//! for _ in 0..3 {
//!     if inspector.frame(&mut world, &schedule) {
//!         schedule.run(&mut world, std::time::Duration::from_millis(16));
//!     }
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The feature `profile` adds the advisor's advice to the page. The manual is `docs/inspector.md` in the repository.

// `http` runs on a thread of its own and never sees the registry. It sends each `protocol::Request` over the `link`.
// Inside `Inspector::frame`, `answer` replies from the registry and the `session`, with values as `value` trees.

#![forbid(unsafe_code)]

mod answer;
mod http;
mod inspector;
mod link;
mod protocol;
mod refusal;
mod session;
mod value;

pub use inspector::Inspector;

/// What the inspector asks of a registry.
trait Game: ecs_registry::Saveable + ecs_registry::Loadable {}

impl<R: ecs_registry::Saveable + ecs_registry::Loadable> Game for R {}
