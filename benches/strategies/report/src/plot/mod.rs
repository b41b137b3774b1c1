//! Figures as SVG.

mod canvas;
mod lines;
mod winners;

pub use canvas::escape;
pub use lines::{memory, time};
pub use winners::winners;
