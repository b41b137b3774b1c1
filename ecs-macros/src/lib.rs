//! The macros of `ecs-registry`. Depend on that crate; only what it exports is stable.
//!
//! `grammar` and `layer` parse a declaration, and `items` puts its items into one normal form. `gather` joins a
//! registry's items with those of its layers, and the other modules each emit one piece. All logic is ordinary Rust in
//! `ecs-core`.

#![no_std]

mod contents;
mod gather;
mod grammar;
mod hooks;
mod items;
mod layer;
mod layer_module;
mod lints;
mod malformed;
mod methods;
mod params;
mod saves;
mod structure;
mod traits;

/// Every name that an expansion uses, so that it needs no imports and cannot be shadowed.
#[doc(hidden)]
pub mod __ {
    pub use core::clone::Clone;
    pub use core::cmp::PartialEq;
    pub use core::convert::Into;
    pub use core::default::Default;
    pub use core::iter::{IntoIterator, Iterator};
    pub use core::mem::offset_of;
    pub use core::ops::{FnMut, FnOnce};
    pub use core::option::Option;
    pub use core::primitive::{bool, str, u8, usize};
    pub use core::result::Result;
    pub use core::{cfg, compile_error, concat, fmt, stringify};

    pub use ecs_core::api::*;
    pub use ecs_core::expansion::*;
    pub use ecs_core::{if_alloc, if_profile, if_serde};
    // `paste` is archived upstream. This is the one place to swap it.
    pub use paste::paste;

    /// `Blank::blank_for` under `Inline`, where nothing can fail.
    #[inline]
    pub const fn zeroed_for<T: Blank>(_owner: &Owner) -> T {
        zeroed()
    }

    // What a layer that is not `Inline` is checked against.
    if_alloc!({ pub type RoomiestMemory = Heap; } else { pub type RoomiestMemory = Inline; });

    pub use self::any::AnyRegistry;

    #[allow(dead_code, unused_imports, non_camel_case_types, reason = "lints pass over a macro only in other crates")]
    #[allow(clippy::extra_unused_lifetimes, reason = "likewise")]
    mod any {
        crate::registry! {
            /// What `Self` stands for while a layer is checked on its own.
            pub struct AnyRegistry { capacity: 1, memory: Inline, components: {} }
        }
    }

    /// A strategy that overrides a layer's, which was tracked or not.
    pub trait KeepTracking<const TRACKED: bool> {
        /// `Self`, tracked if the layer's was.
        type Strategy;
    }

    impl<S> KeepTracking<false> for S {
        type Strategy = S;
    }

    impl<S> KeepTracking<true> for S {
        type Strategy = Tracked<S>;
    }
}
