use core::marker::PhantomData;

use bitvec::view::BitViewSized;

use super::{Buffer, Memory, Store};

const BITS: usize = usize::BITS as usize;

/// Above this many components, `destroy` asks which ones an entity may have before it visits them.
const NARROW: usize = 16;

/// The sizes of one registry's arrays. Stable Rust cannot derive an array length from a generic constant, so the
/// declaration works them out and names them in a [`Shape`].
pub trait Layout: 'static {
    /// The most entities alive at once.
    const CAPACITY: usize;
    /// Words in a mask of `CAPACITY` bits.
    const WORDS: usize;
    /// Whether entities record which groups of components they have.
    const WIDE: bool;
    /// Whether every array is in place, and so valid as zeros.
    const INLINE: bool = !<Self::Memory as Memory>::ALLOCATES;

    /// Where the arrays live.
    type Memory: Memory;
    /// A slot per entity.
    type PerEntity<T: 'static>: Buffer<T>;
    /// A slot per word of a mask.
    type PerWord<T: 'static>: Buffer<T>;
    /// A bit per word of a mask.
    type Summary: Buffer<usize>;
    /// A slot per entity if `WIDE`, else none.
    type Groups: Buffer<u32>;
    /// A slot per entity, or more if the memory allocates.
    type Log<T: 'static>: Store<T>;
    /// A bit per component.
    type Signature: BitViewSized<Store = usize> + Copy + Send + Sync;
}

/// The one `Layout`.
pub struct Shape<
    M,
    const CAPACITY: usize,
    const WORDS: usize,
    const SUMMARY: usize,
    const GROUPS: usize,
    const SIGNATURE: usize,
>(PhantomData<M>);

impl<M: Memory, const C: usize, const W: usize, const S: usize, const G: usize, const B: usize> Layout
    for Shape<M, C, W, S, G, B>
{
    const CAPACITY: usize = C;
    const WORDS: usize = W;
    const WIDE: bool = G > 0;

    type Memory = M;
    type PerEntity<T: 'static> = M::Buffer<T, C>;
    type PerWord<T: 'static> = M::Buffer<T, W>;
    type Summary = M::Buffer<usize, S>;
    type Groups = M::Buffer<u32, G>;
    type Log<T: 'static> = M::Open<T, C>;
    type Signature = [usize; B];
}

/// The words that hold `bits` bits.
pub const fn words_for(bits: usize) -> usize {
    bits.div_ceil(BITS)
}

/// The length of `Layout::Groups`.
pub const fn grouped_slots(capacity: usize, components: usize) -> usize {
    if components > NARROW { capacity } else { 0 }
}
