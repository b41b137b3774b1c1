//! Narrowing a view by a tag.

use super::Tag;
use crate::base::mask::{BITS, MaskWord, Word, bit};
use crate::state::tags::Tags;
use crate::view::{FromRegistry, InSystem, Scope, Whole};

/// The last parameter of a view after `tagged` or `not_tagged`. It wraps the one before, so a view with no tags
/// carries nothing.
///
/// A function that takes a view narrowed by one tag names it, and `into()` gets there from a registry's view:
///
/// ```
/// # use sample::*; let mut world = World::new();
/// fn count(view: View<World, &Position, (), ecs_registry::Tagged>) -> usize {
///     view.count()
/// }
/// assert_eq!(count(world.view::<&Position>().tagged("boss").into()), 0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tagged<'w, S = InSystem> {
    inner: S,
    /// The tag's blocks that the pass has not left behind.
    ahead: &'w [MaskWord],
    /// All ones for `not_tagged`.
    invert: Word,
}

impl<'w, S> Tagged<'w, S> {
    #[inline]
    pub(crate) fn new(inner: S, tags: &'w Tags, tag: Tag<'_>, wanted: bool) -> Self {
        Self { inner, ahead: tags.members(tag).blocks(), invert: if wanted { 0 } else { Word::MAX } }
    }

    #[inline(always)]
    fn passing(&mut self, word: usize) -> Word {
        // A loop over every word steps one block at a time; a lookup leaps.
        self.ahead = match self.ahead {
            [_, next, ..] if next.word < word => &self.ahead[self.ahead.partition_point(|block| block.word < word)..],
            [first, rest @ ..] if first.word < word => rest,
            ahead => ahead,
        };
        self.invert ^ self.ahead.first().filter(|block| block.word == word).map_or(0, |block| block.bits)
    }
}

impl<'w> Tagged<'w, FromRegistry> {
    #[inline]
    pub(crate) fn plain(self) -> Tagged<'w> {
        Tagged { inner: InSystem, ahead: self.ahead, invert: self.invert }
    }
}

impl<S: Scope> Scope for Tagged<'_, S> {
    #[inline(always)]
    fn word(&mut self, word: usize) -> Word {
        self.passing(word) & self.inner.word(word)
    }

    #[inline(always)]
    fn holds(&mut self, index: usize) -> bool {
        self.passing(index / BITS) & bit(index) != 0 && self.inner.holds(index)
    }
}

#[diagnostic::do_not_recommend]
impl<S: Whole> Whole for Tagged<'_, S> {}
