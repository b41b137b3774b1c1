//! What the advisor and `differences` need beyond the public API. All of it only reads.

#[cfg(feature = "profile")]
pub use profile::*;
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use state::*;

#[cfg(feature = "profile")]
mod profile {
    use alloc::vec::Vec;

    use crate::base::memory::Layout;
    pub use crate::base::memory::words_for;
    pub use crate::base::strategy::{Variety, slots};
    use crate::declare::{ComponentOf, Declared, ItemVisitor};
    pub use crate::declare::{Counter, Usage, Written};
    use crate::state::{Core, core_of};
    use crate::storage::tracking::Tracker;

    /// What is known of a component beyond its row of `stats()`.
    pub struct Profile<'a> {
        /// The size and alignment of one value.
        pub value: core::alloc::Layout,
        /// Whether it is `Copy`.
        pub is_copy: bool,
        /// Whether the registry's memory is `Inline`.
        pub inline: bool,
        /// The bytes of its record of changes, if it is `Tracked`.
        pub record: usize,
        /// Its counters.
        pub usage: &'a Usage,
    }

    /// The profile of each component, in the order declared.
    pub fn profiles<R: Declared>(registry: &R) -> Vec<Profile<'_>> {
        let mut listing = Listing(core_of(registry), Vec::new());
        R::visit_components(&mut listing);
        listing.1
    }

    struct Listing<'a, R: Declared>(&'a Core<R>, Vec<Profile<'a>>);

    impl<R: Declared> ItemVisitor<R> for Listing<'_, R> {
        fn component<T: ComponentOf<R>>(&mut self) {
            self.1.push(Profile {
                value: core::alloc::Layout::new::<T>(),
                is_copy: T::ABILITIES.copy,
                inline: R::Layout::INLINE,
                record: self.0.column::<T>().tracker.bytes(),
                usage: &self.0.usages[T::ID],
            });
        }
    }
}

#[cfg(all(feature = "serde", feature = "alloc"))]
mod state {
    use crate::facade::Saveable;
    pub use crate::features::save::hash_value;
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
