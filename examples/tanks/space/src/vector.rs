//! Plane geometry. It uses no sines, whose last bits differ between platforms.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A point, a displacement or, at length 1, a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2(pub f32, pub f32);

impl Vec2 {
    /// The direction of no turn.
    pub const AHEAD: Self = Self(1.0, 0.0);

    /// How far `other` lies along this direction.
    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    /// How far `other` lies to the left of this direction.
    pub fn cross(self, other: Self) -> f32 {
        self.0 * other.1 - self.1 * other.0
    }

    /// Its length.
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Its direction, or `AHEAD` if it has none.
    pub fn direction(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::AHEAD }
    }

    /// Turned as `AHEAD` would be to reach `facing`.
    pub fn rotated(self, facing: Self) -> Self {
        Self(self.0 * facing.0 - self.1 * facing.1, self.0 * facing.1 + self.1 * facing.0)
    }

    /// This direction, turned left by a small angle in radians.
    pub fn turned(self, angle: f32) -> Self {
        self.rotated(Self(1.0, angle)).direction()
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    fn mul(self, scale: f32) -> Self {
        Self(self.0 * scale, self.1 * scale)
    }
}
