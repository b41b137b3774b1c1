//! Range checks that run while a file is read, so that the error can point at the line.

use serde::de::{Deserialize, Deserializer, Error};

use super::Hull;

pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    // Small enough that no sum or square in the simulation overflows.
    up_to(1_000_000.0, deserializer)
}

pub fn hull_radius<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    up_to(Hull::MAX_RADIUS, deserializer)
}

pub fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        value if value >= 0.0 && value.is_finite() => Ok(value),
        value => Err(D::Error::custom(format!("{value} is out of range: give a finite number, 0 or more"))),
    }
}

fn up_to<'de, D: Deserializer<'de>>(max: f32, deserializer: D) -> Result<f32, D::Error> {
    match f32::deserialize(deserializer)? {
        value if value > 0.0 && value <= max => Ok(value),
        value => Err(D::Error::custom(format!("{value} is out of range: give a number above 0 and at most {max}"))),
    }
}
