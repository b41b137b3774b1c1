//! Telling one serde format from another, which its traits do not.
//!
//! Released files in RON need it: RON changes newtypes and bare words on their way into serde's buffer for tagged types.
//! The standard library does not promise the names of types, so the tests of the formats check them.

/// Whether the path of a type starts with this.
#[inline]
pub fn is_from<T>(prefix: &str) -> bool {
    core::any::type_name::<T>().starts_with(prefix)
}
