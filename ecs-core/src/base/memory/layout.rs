use core::marker::PhantomData;

use super::{Blank, Buffer, Inline, Memory, Store};

const BITS: usize = usize::BITS as usize;

/// The slots that a kind takes at a time. Handles depend on it, so it is the same on every platform.
pub const PAGE: usize = 64;

/// Above this many components, `destroy` asks which ones an entity may have before it visits them.
const NARROW: usize = 16;

/// The sizes of one registry's arrays. Stable Rust cannot derive an array length from a generic constant, so the
/// declaration works them out and names them in a [`Shape`].
pub trait Layout: 'static {
    /// The most entities alive at once.
    const CAPACITY: usize;
    /// Words in a mask of `CAPACITY` bits.
    const WORDS: usize;
    /// Words in the summary of a mask; none under `placement: Lowest`.
    const SUMMARY: usize;
    /// Pages in `CAPACITY` slots.
    const PAGES: usize;
    /// Rows in the table of kinds; none under `placement: Lowest`.
    const KINDS: usize;
    /// Whether the declaration says `placement: ByKind`.
    const BY_KIND: bool = Self::KINDS > 0;
    /// Whether entities record which bands of components they have.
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
    type Bands: Buffer<u32>;
    /// A slot per entity if a component is transient, else none.
    type Births: Buffer<[u32; 2]>;
    /// A slot per entity, or more if the memory allocates.
    type Log<T: 'static>: Store<T>;
    /// A bit per component.
    type Signature: AsRef<[usize]> + AsMut<[usize]> + Blank + Copy + Eq + Send + Sync + 'static;
    /// A slot per page.
    type PerPage<T: 'static>: Buffer<T>;
    /// A slot per row of the table of kinds.
    type PerKind<T: 'static>: Buffer<T>;
    /// The same in the registry itself, where a spawn finds it with no pointer to follow.
    type PerKindInPlace<T: 'static>: Buffer<T>;
    /// A byte per page if `BY_KIND`, else none.
    type Owners: Buffer<u8>;
    /// At least a bit per page.
    type PageBits: AsRef<[usize]> + AsMut<[usize]> + Blank + Copy + Eq + Send + Sync + 'static;
    /// The words of a mask, with its summary.
    type MaskWords: Buffer<usize>;
}

/// The one `Layout`.
pub struct Shape<
    M,
    const CAPACITY: usize,
    const WORDS: usize,
    const SUMMARY: usize,
    const GROUPS: usize,
    const SIGNATURE: usize,
    const PAGES: usize,
    const KINDS: usize,
    const OWNERS: usize,
    const MASK_WORDS: usize,
    const BIRTHS: usize = 0,
>(PhantomData<M>);

impl<
    M: Memory,
    const C: usize,
    const W: usize,
    const S: usize,
    const G: usize,
    const B: usize,
    const P: usize,
    const K: usize,
    const O: usize,
    const MW: usize,
    const BI: usize,
> Layout for Shape<M, C, W, S, G, B, P, K, O, MW, BI>
{
    const CAPACITY: usize = C;
    const WORDS: usize = W;
    const SUMMARY: usize = MW - W;
    const PAGES: usize = P;
    const KINDS: usize = K;
    const WIDE: bool = G > 0;

    type Memory = M;
    type PerEntity<T: 'static> = M::Buffer<T, C>;
    type PerWord<T: 'static> = M::Buffer<T, W>;
    type Summary = M::Buffer<usize, S>;
    type Bands = M::Buffer<u32, G>;
    type Births = M::Buffer<[u32; 2], BI>;
    type Log<T: 'static> = M::Open<T, C>;
    type Signature = [usize; B];
    type PerPage<T: 'static> = M::Buffer<T, P>;
    type PerKind<T: 'static> = M::Buffer<T, K>;
    type PerKindInPlace<T: 'static> = <Inline as Memory>::Buffer<T, K>;
    type Owners = M::Buffer<u8, O>;
    type PageBits = [usize; S];
    type MaskWords = M::Buffer<usize, MW>;
}

/// The words that hold `bits` bits.
pub const fn words_for(bits: usize) -> usize {
    bits.div_ceil(BITS)
}

/// The pages that hold `capacity` slots.
pub const fn pages_for(capacity: usize) -> usize {
    capacity.div_ceil(PAGE)
}

/// `Layout::KINDS` under `ByKind`: two rows that are set aside, and one for each kind that can have a page, as far as a
/// byte can number them.
pub const fn kinds_for(capacity: usize, components: usize) -> usize {
    let kinds = if components < 8 { 1 << components } else { 254 };
    2 + if pages_for(capacity) < kinds { pages_for(capacity) } else { kinds }
}

/// The length of `Layout::Bands`.
pub const fn banded_slots(capacity: usize, components: usize) -> usize {
    if components > NARROW { capacity } else { 0 }
}
