//! Loop bodies of other shapes than `pos += vel`, to show whether a lead is general.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use glam::Vec3;

const STEP: f32 = 0.015625;

/// The component that a kernel writes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Target<T>(pub T);

/// The component that a kernel reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Source<T>(pub T);

pub trait Kernel: Pod + Send + Sync {
    fn random(rng: &mut Rng) -> Self;
    fn apply(target: &mut Target<Self>, source: &Source<Self>);

    fn inputs(count: usize) -> Vec<(Target<Self>, Source<Self>)> {
        let mut rng = crate::seeded();
        (0..count).map(|_| (Target(Self::random(&mut rng)), Source(Self::random(&mut rng)))).collect()
    }
}

pub type Planar = [f32; 2];
pub type Spatial = Vec3;
pub type Bytes = [u8; 4];
pub type Integer = u32;
pub type Cooldown = f32;
pub type Matrix = [f32; 16];

/// Its kernel is not inlined, so it needs the address of each whole value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Opaque([f32; 16]);

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum KernelId {
    Planar,
    Spatial,
    Bytes,
    Integer,
    Cooldown,
    Matrix,
    Opaque,
}

/// Runs `$body` with `$kernel` naming the type that a [`KernelId`] stands for.
#[macro_export]
macro_rules! with_kernel {
    ($id:expr, |$kernel:ident| $body:expr) => {
        $crate::with_kernel!($id, $kernel, $body, Planar Spatial Bytes Integer Cooldown Matrix Opaque)
    };
    ($id:expr, $kernel:ident, $body:expr, $($name:ident)*) => {
        match $id {$(
            $crate::KernelId::$name => {
                type $kernel = $crate::kernels::$name;
                $body
            }
        )*}
    };
}

impl Kernel for Planar {
    fn random(rng: &mut Rng) -> Self {
        from_fn(|_| rng.f32())
    }

    #[inline]
    fn apply(Target(position): &mut Target<Self>, Source(velocity): &Source<Self>) {
        position[0] += velocity[0] * STEP;
        position[1] += velocity[1] * STEP;
    }
}

impl Kernel for Spatial {
    fn random(rng: &mut Rng) -> Self {
        Vec3::from_array(from_fn(|_| rng.f32()))
    }

    #[inline]
    fn apply(Target(position): &mut Target<Self>, Source(velocity): &Source<Self>) {
        *position += *velocity * STEP;
    }
}

impl Kernel for Bytes {
    fn random(rng: &mut Rng) -> Self {
        from_fn(|_| rng.u8(..64))
    }

    #[inline]
    fn apply(Target(colour): &mut Target<Self>, Source(glow): &Source<Self>) {
        for (channel, glow) in colour.iter_mut().zip(glow) {
            *channel = channel.saturating_add(*glow);
        }
    }
}

impl Kernel for Integer {
    fn random(rng: &mut Rng) -> Self {
        rng.u32(..)
    }

    #[inline]
    fn apply(Target(state): &mut Target<Self>, Source(salt): &Source<Self>) {
        *state = (*state ^ (*state >> 7)).wrapping_mul(31).wrapping_add(*salt);
    }
}

impl Kernel for Cooldown {
    fn random(rng: &mut Rng) -> Self {
        rng.f32() * 8.0 * STEP
    }

    #[inline]
    fn apply(Target(left): &mut Target<Self>, Source(period): &Source<Self>) {
        if *left > 0.0 {
            *left -= STEP;
        } else {
            *left = *period;
        }
    }
}

impl Kernel for Matrix {
    /// The heavy diagonal makes it invertible.
    fn random(rng: &mut Rng) -> Self {
        from_fn(|cell| rng.f32() + if cell % 5 == 0 { 4.0 } else { 0.0 })
    }

    /// The adjugate over the determinant, both from the 2x2 minors of the upper and the lower two rows.
    #[inline]
    fn apply(Target(inverse): &mut Target<Self>, Source(matrix): &Source<Self>) {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = *matrix;
        let up = [a * f - b * e, a * g - c * e, a * h - d * e, b * g - c * f, b * h - d * f, c * h - d * g];
        let low = [i * n - j * m, i * o - k * m, i * p - l * m, j * o - k * n, j * p - l * n, k * p - l * o];
        let determinant =
            up[0] * low[5] - up[1] * low[4] + up[2] * low[3] + up[3] * low[2] - up[4] * low[1] + up[5] * low[0];
        let scale = 1.0 / determinant;
        *inverse = [
            (f * low[5] - g * low[4] + h * low[3]) * scale,
            (c * low[4] - b * low[5] - d * low[3]) * scale,
            (n * up[5] - o * up[4] + p * up[3]) * scale,
            (k * up[4] - j * up[5] - l * up[3]) * scale,
            (g * low[2] - e * low[5] - h * low[1]) * scale,
            (a * low[5] - c * low[2] + d * low[1]) * scale,
            (o * up[2] - m * up[5] - p * up[1]) * scale,
            (i * up[5] - k * up[2] + l * up[1]) * scale,
            (e * low[4] - f * low[2] + h * low[0]) * scale,
            (b * low[2] - a * low[4] - d * low[0]) * scale,
            (m * up[4] - n * up[2] + p * up[0]) * scale,
            (j * up[2] - i * up[4] - l * up[0]) * scale,
            (f * low[1] - e * low[3] - g * low[0]) * scale,
            (a * low[3] - b * low[1] + c * low[0]) * scale,
            (n * up[1] - m * up[3] - o * up[0]) * scale,
            (i * up[3] - j * up[1] + k * up[0]) * scale,
        ];
    }
}

impl Kernel for Opaque {
    fn random(rng: &mut Rng) -> Self {
        Self(from_fn(|_| rng.f32()))
    }

    #[inline(never)]
    fn apply(Target(Self(sums)): &mut Target<Self>, Source(Self(rates)): &Source<Self>) {
        sums.iter_mut().zip(rates).for_each(|(sum, rate)| *sum += rate * STEP);
    }
}

#[test]
fn the_matrix_kernel_inverts() {
    for (mut inverse, matrix) in Matrix::inputs(100) {
        Matrix::apply(&mut inverse, &matrix);
        assert!(glam::Mat4::from_cols_array(&matrix.0).inverse().abs_diff_eq(bytemuck::cast(inverse), 1e-5));
    }
}
