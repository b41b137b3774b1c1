//! The components that the benchmark runs. To measure one of your own, add a line:
//!
//! ```text
//! component!("name", Type = first value, |value| work on the value that gives a u32),
//! ```
//!
//! The type must be `Clone`. End the line with `, Split` to time that too, if it is `Copy`. Add its crate to `grid/Cargo.toml`.

use std::hint::black_box;

use crate::component::{Component, component};

pub fn all() -> Vec<Component> {
    vec![
        // With nothing to touch, a loop would collapse into a count.
        component!("0B", () = (), |_marker| black_box(1), Empty),
        component!("4B", [u32; 1] = [1], |words| bump(words)),
        component!("12B", [f32; 3] = [0.0, 0.5, 9.0], |mover| bounce(mover), Split),
        component!("64B", [u32; 16] = [1; 16], |words| bump(words), Split),
        component!("1024B", [u32; 256] = [1; 256], |words| bump(words), Split),
    ]
}

/// Changes a word in each cache line.
#[inline(always)]
fn bump(words: &mut [u32]) -> u32 {
    for line in words.chunks_mut(16) {
        line[0] = line[0].wrapping_add(1);
    }
    words[0]
}

/// Uses every field, and has a branch.
#[inline(always)]
fn bounce([place, speed, limit]: &mut [f32; 3]) -> u32 {
    if place.abs() > *limit {
        *speed = -*speed;
    }
    *place += *speed;
    place.to_bits()
}
