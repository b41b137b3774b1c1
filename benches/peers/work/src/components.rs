macro_rules! components {
    ($($name:ident($field:ty);)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[repr(transparent)]
        pub struct $name(pub $field);
    )*};
}
pub(crate) use components;

components! {
    Position([f32; 3]);
    Velocity([f32; 3]);
    Rotation([f32; 3]);
    Transform([f32; 16]);
    Health(f32);
}

#[derive(Clone, Copy, Default)]
pub struct Frozen;

/// As many more component types as a row needs.
#[derive(Clone, Copy, Default)]
pub struct Extra<const N: usize>(pub f32);

/// Runs `$body` with `$extra` bound to an [`Extra`] whose number is known only at run time.
#[macro_export]
macro_rules! with_extra {
    ($number:expr, below $bound:literal, |$extra:ident| $body:expr) => {
        $crate::seq!(N in 0..$bound {
            match $number {
                #(N => {
                    let $extra = $crate::Extra::<N>(1.0);
                    let _ = $body;
                })*
                number => panic!("no extra component {number}"),
            }
        })
    };
}

pub const HEALTHY: Health = Health(100.0);

/// Four components, 100 bytes.
pub type Actor = (Position, Velocity, Rotation, Transform);

/// Computed rather than read from a table, whose cache misses would hide the cost of spawning.
#[inline(always)]
pub fn actor(seed: u32) -> Actor {
    let x = seed as f32;
    let transform = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
    (Position([x, 0.0, 0.0]), Velocity([1.0, x, 0.0]), Rotation([0.0, 0.0, x]), Transform(transform))
}

/// An actor's bytes, for a checksum.
pub fn actor_bytes(position: &Position, velocity: &Velocity, rotation: &Rotation, transform: &Transform) -> [f32; 25] {
    [&position.0[..], &velocity.0, &rotation.0, &transform.0].concat().try_into().expect("3 + 3 + 3 + 16 floats")
}

impl Position {
    /// An integer to add up: a chain of float additions would be slower than the lookups that it checks.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.0[0].to_bits().into()
    }
}

/// Inlined even without optimisation, so that the debug row times the library and not this call.
#[inline(always)]
pub fn advance(position: &mut Position, velocity: &Velocity) {
    position.0[0] += velocity.0[0];
    position.0[1] += velocity.0[1];
    position.0[2] += velocity.0[2];
}

#[inline]
pub fn advance_flat(positions: &mut [f32], velocities: &[f32]) {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        *position += velocity;
    }
}

#[inline]
pub fn double(health: &mut Health) {
    health.0 *= 2.0;
}
