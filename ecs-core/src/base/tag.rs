use core::fmt;

/// A run-time tag. Calls that take one accept a `&str` or a `u64`; `"7"` and `7` are different tags.
///
/// Numbers sort before names.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let ship = world.create();
/// world.tag(ship, "boss");
/// assert_eq!(world.tags(ship).next(), Some(Tag::Name("boss")));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tag<'a> {
    /// A tag given as a `u64`.
    Number(u64),
    /// A tag given as a `&str`.
    Name(&'a str),
}

impl From<u64> for Tag<'_> {
    #[inline]
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for Tag<'a> {
    #[inline]
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

#[cfg(feature = "alloc")]
impl<'a> From<&'a alloc::string::String> for Tag<'a> {
    #[inline]
    fn from(name: &'a alloc::string::String) -> Self {
        Self::Name(name)
    }
}

impl fmt::Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Prints as it is written in code: `7` or `"boss"`.
impl fmt::Debug for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
