//! Where a view came from, and what narrows it at run time.

use crate::base::mask::Word;

/// The last parameter of a view. Unlike a filter it is a value, and borrows no component.
pub trait Scope: Copy + Send + Sync {
    /// The entities of a word that it lets through. Calls come in ascending order.
    #[inline(always)]
    fn word(&mut self, _word: usize) -> Word {
        Word::MAX
    }

    /// Whether it lets one entity through. Calls come in ascending order.
    #[inline(always)]
    fn holds(&mut self, _index: usize) -> bool {
        true
    }
}

/// The scope of a view that borrows the whole registry, and so may take more filters.
#[diagnostic::on_unimplemented(
    message = "a system's view cannot take more filters",
    label = "name the filter in the parameter's type, as in `View<World, &Position, With<Ship>>`"
)]
pub trait Whole: Scope {}

/// Marks a view that was taken straight from a registry. `into()` turns it into a plain `View`.
#[derive(Clone, Copy, Debug)]
pub struct FromRegistry;

/// The scope of a plain `View`, which may share its registry with others.
#[derive(Clone, Copy, Debug)]
pub struct InSystem;

impl Scope for FromRegistry {}
impl Scope for InSystem {}
#[diagnostic::do_not_recommend]
impl Whole for FromRegistry {}
