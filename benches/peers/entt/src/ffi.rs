//! The functions of `cpp/rows.cpp`.
//!
//! EnTT checks little, so they are sound only as the rows call them: with live handles of the same world, slots
//! within the handles, and components added only where absent and removed only where present.

use std::marker::PhantomData;
use std::ptr::NonNull;

use bytemuck::Pod;
use work::{KernelId, Position, Velocity, checksum};

pub type Entity = u32;

/// Owns a C++ `World`.
pub struct World(NonNull<()>);

/// A borrowed [`World`].
#[repr(transparent)]
pub struct Borrowed<'a>(NonNull<()>, PhantomData<&'a mut World>);

impl World {
    pub fn new() -> Self {
        Self(entt_new())
    }

    pub fn get(&mut self) -> Borrowed<'_> {
        Borrowed(self.0, PhantomData)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `entt_new`, and nothing else owns it.
        unsafe { entt_free(self.0) }
    }
}

/// A slice as C++ sees it. `B` is the borrow that it stands for.
#[repr(C)]
pub struct Span<B>(*const (), usize, PhantomData<B>);

impl<'a, T> From<&'a [T]> for Span<&'a [T]> {
    fn from(slice: &'a [T]) -> Self {
        Self(slice.as_ptr().cast(), slice.len(), PhantomData)
    }
}

impl<'a, T> From<&'a mut [T]> for Span<&'a mut [T]> {
    fn from(slice: &'a mut [T]) -> Self {
        Self(slice.as_mut_ptr().cast(), slice.len(), PhantomData)
    }
}

impl Span<&[u8]> {
    /// The checksum of the `T`s that these bytes spell.
    pub fn checksum<T: Pod>(self) -> u64 {
        // SAFETY: unless it is empty, a span points at that many bytes for as long as its borrow lasts.
        let bytes = if self.1 == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0.cast(), self.1) } };
        checksum(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>))
    }
}

// SAFETY: the signatures match the definitions, and the rows keep to the rules at the top of this file.
#[allow(improper_ctypes, reason = "the lint takes the borrows in `PhantomData` for fields")]
unsafe extern "C" {
    safe fn entt_new() -> NonNull<()>;
    fn entt_free(world: NonNull<()>);
    pub safe fn entt_clear(world: Borrowed);

    pub safe fn entt_create(world: Borrowed) -> Entity;
    pub safe fn entt_destroy(world: Borrowed, entity: Entity);
    pub safe fn entt_add_position(world: Borrowed, entity: Entity, value: &Position);
    pub safe fn entt_add_extra(world: Borrowed, entity: Entity, number: u32);
    pub safe fn entt_set_velocity(world: Borrowed, entity: Entity, value: Option<&Velocity>);

    pub safe fn entt_move(world: Borrowed);
    pub safe fn entt_move_unfrozen(world: Borrowed);
    pub safe fn entt_move_in_for_loop(world: Borrowed);
    pub safe fn entt_move_pages(world: Borrowed);
    pub safe fn entt_double(world: Borrowed);
    pub safe fn entt_sum_keys(world: Borrowed, entities: Span<&[Entity]>) -> u64;

    pub safe fn entt_add_health(world: Borrowed, entities: Span<&[Entity]>, value: f32);
    pub safe fn entt_remove_health(world: Borrowed, entities: Span<&[Entity]>);
    pub safe fn entt_freeze(world: Borrowed, entities: Span<&[Entity]>);
    pub safe fn entt_thaw(world: Borrowed, entities: Span<&[Entity]>);
    pub safe fn entt_count_frozen(world: Borrowed) -> u64;

    pub safe fn entt_spawn(world: Borrowed, actor: &[f32; 25]) -> Entity;
    pub safe fn entt_spawn_each(world: Borrowed, count: u32);
    pub safe fn entt_spawn_batch(world: Borrowed, count: u32);
    pub safe fn entt_destroy_slots(world: Borrowed, handles: Span<&[Entity]>, slots: Span<&[u32]>);
    pub safe fn entt_fill_slots(world: Borrowed, handles: Span<&mut [Entity]>, slots: Span<&[u32]>, seed: u32);

    pub safe fn entt_spawn_operands(world: Borrowed, id: KernelId, target: Span<&[u8]>, source: Span<&[u8]>);
    pub safe fn entt_run_kernel(world: Borrowed, id: KernelId);

    pub safe fn entt_read_targets(world: Borrowed<'_>, id: KernelId) -> Span<&[u8]>;
    pub safe fn entt_read_positions(world: Borrowed<'_>) -> Span<&[u8]>;
    pub safe fn entt_read_healths(world: Borrowed<'_>) -> Span<&[u8]>;
    pub safe fn entt_read_actors(world: Borrowed<'_>) -> Span<&[u8]>;
}
