//! The backdrop: a haze behind each fleet, and stars.

use macroquad::prelude::*;
use space_battle::Rng;

use crate::light::spot;

pub const SPACE: Color = Color::from_hex(0x05060e);
const STARS: usize = 500;

/// Draws in screen coordinates, as light.
pub fn draw() {
    let screen = vec2(screen_width(), screen_height());
    spot(screen * vec2(0.1, 0.7), screen.x * 0.45, Color::from_hex(0x0f2c5c));
    spot(screen * vec2(0.92, 0.25), screen.x * 0.45, Color::from_hex(0x481430));

    // The same seed every frame puts the stars in the same places.
    let mut rng = Rng(0);
    for _ in 0..STARS {
        let place = screen * vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
        let brightness = rng.between(0.0, 1.0).powi(3);
        spot(place, 1.6 + 1.6 * brightness, WHITE.with_alpha(0.35 + 0.6 * brightness));
    }
}
