//! Telling two values apart by whichever of `PartialEq` and `Debug` their type has. Both see what serde skips.

use core::fmt::{self, Debug, Formatter, Write};

use super::Probe;

pub type Print<T> = fn(&T, &mut Formatter<'_>) -> fmt::Result;

/// It is apart from `Abilities`, so that only a game that asks compiles these functions.
pub struct Likeness<T> {
    /// `PartialEq::eq`, if it has one.
    pub eq: Option<fn(&T, &T) -> bool>,
    /// `Debug::fmt`, if it has one.
    pub debug: Option<Print<T>>,
}

impl<T: PartialEq> Probe<T> {
    /// How to compare two.
    pub const EQ: Option<fn(&T, &T) -> bool> = Some(T::eq);
}

impl<T: Debug> Probe<T> {
    /// How to print one.
    pub const DEBUG: Option<Print<T>> = Some(T::fmt);
}

impl<T> Likeness<T> {
    /// `None` if the type has no way to tell.
    pub fn are_alike(&self, own: &T, other: &T) -> Option<bool> {
        // A NaN makes a value unequal to itself.
        let equal = self.eq.filter(|eq| eq(own, own)).map(|eq| eq(own, other));
        let printed = |print: Print<T>, value| digest(format_args!("{:?}", fmt::from_fn(|f| print(value, f))));
        let prints_alike = self.debug.map(|print| printed(print, own) == printed(print, other));
        equal.into_iter().chain(prints_alike).reduce(|a, b| a && b)
    }
}

/// A hash of the pieces of a text in any order, since a `HashMap` prints in any.
fn digest(text: fmt::Arguments<'_>) -> u64 {
    struct Sum(u64);

    impl Write for Sum {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            self.0 = self.0.wrapping_add(piece.bytes().fold(1, mix));
            Ok(())
        }
    }

    let mut sum = Sum(0);
    _ = sum.write_fmt(text);
    sum.0
}
