//! What the advisor, `differences`, access by name and `ecs-files` need beyond the public API.

#[cfg(feature = "profile")]
pub use profile::*;
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use state::*;

#[cfg(feature = "serde")]
pub use crate::base::mask::{BITS, MaskWord, Word, bit, from_bit, ones};
#[cfg(feature = "serde")]
pub use crate::features::{
    by_id,
    save::{Name, list},
};

#[cfg(feature = "profile")]
mod profile {
    use alloc::vec::Vec;

    use bitvec::vec::BitVec;

    use crate::base::mask::{BITS, Word};
    use crate::base::memory::Layout;
    pub use crate::base::memory::words_for;
    pub use crate::base::strategy::{Variety, slots};
    use crate::declare::Declared;
    pub use crate::declare::{Counter, Usage, Written};
    use crate::state::{Core, core_of};
    pub use crate::storage::pieces::piece_size_for;
    use crate::storage::tracking::Tracker;

    /// What is known of a component beyond its row of `stats()`.
    pub struct Profile<'a> {
        /// The size and alignment of one value.
        pub value: core::alloc::Layout,
        /// Whether it is `Copy`.
        pub is_copy: bool,
        /// Whether the registry's memory is `Inline`.
        pub inline: bool,
        /// Whether its placement is `ByKind`.
        pub by_kind: bool,
        /// The bytes of its record of changes, if it is `Tracked`.
        pub record: usize,
        /// Where its values lie now.
        pub spread: Spread,
        /// Its counters.
        pub usage: &'a Usage,
    }

    /// The words of a mask that are not empty.
    #[derive(Clone, Copy, Default)]
    pub struct Spread {
        /// The indices that they cover.
        pub indices: usize,
        /// The runs of neighbours among them.
        pub runs: usize,
    }

    fn spread(words: usize, holders: &dyn Fn(usize) -> Word) -> Spread {
        let used: BitVec = (0..words).map(|word| holders(word) != 0).collect();
        let runs = used.iter_ones().filter(|&word| word == 0 || !used[word - 1]).count();
        Spread { indices: used.count_ones() * BITS, runs }
    }

    /// The profile of each component, in the order declared.
    pub fn profiles<R: Declared>(registry: &R) -> Vec<Profile<'_>> {
        let (core, mut all) = (core_of(registry), Vec::new());
        let found = &mut all;
        each_component!(|found: &mut Vec<Found>, core: &Core<R>| {
            let spread = spread(core.entities.words(), &|word| core.holders::<T>(word));
            found.push((
                core::alloc::Layout::new::<T>(),
                T::ABILITIES.copy,
                core.column::<T>().tracker.bytes(),
                spread,
            ));
        });
        with_usages(all, &core.usages, R::Layout::BY_KIND, R::Layout::INLINE)
    }

    type Found = (core::alloc::Layout, bool, usize, Spread);

    fn with_usages(all: Vec<Found>, usages: &[Usage], by_kind: bool, inline: bool) -> Vec<Profile<'_>> {
        let profile = |((value, is_copy, record, spread), usage)| Profile {
            value,
            is_copy,
            by_kind,
            inline,
            record,
            spread,
            usage,
        };
        all.into_iter().zip(usages).map(profile).collect()
    }
}

#[cfg(all(feature = "serde", feature = "alloc"))]
mod state {
    use crate::facade::Saveable;
    pub use crate::features::prefab::live as prefabs;
    pub use crate::features::save::{each_saved, hash_value, read_copy, too_new};
    use crate::features::snapshot::Snapshot;

    /// A side of `differences`: a `Saveable` registry, or a snapshot of one.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no checksum, so it has no differences",
        label = "give a registry whose contents are all `Serialize` or `#[transient]`, or a `Snapshot` of one"
    )]
    pub trait Comparable {
        /// A snapshot's has no transient resources, and panics if it is asked for one.
        #[doc(hidden)]
        fn compared_state(&self) -> &impl Saveable;
    }

    impl<R: Saveable> Comparable for R {
        fn compared_state(&self) -> &impl Saveable {
            self
        }
    }

    impl<R: Saveable> Comparable for Snapshot<R> {
        fn compared_state(&self) -> &impl Saveable {
            self.state()
        }
    }
}
