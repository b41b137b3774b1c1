use core::marker::PhantomData;

use super::Storage;
use super::tracking::{History, Tracker};
use crate::base::memory::Layout;
use crate::base::strategy::StrategyName;

/// How a component is stored: the word after its name in a declaration.
///
/// # Safety
///
/// It is not for users to implement. Its storage and tracker are built for the layout that it is given.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a storage strategy",
    label = "use `Dense`, `Split`, `Sparse<N>`, `Empty`, `Unordered`, `Packed`, `Packed<N>`, or `Tracked<..>` around one of those"
)]
pub unsafe trait Strategy: 'static {
    /// What the declaration says.
    const NAME: StrategyName;
    /// Whether it is `Tracked`.
    const TRACKED: bool = Self::NAME.tracked;
    /// What holds the values. `SLOTS` is `reserved_slots` of this strategy.
    type Storage<T: 'static, L: Layout, const SLOTS: usize>: Storage<Value = T>;
    /// What records their changes.
    type Tracker<L: Layout>: Tracker;
}

/// Strategy `S`, plus a record of when each value was added, changed and removed.
///
/// [`Added`](crate::api::Added), [`Changed`](crate::api::Changed) and [`Removed`](crate::api::Removed) need it. It
/// costs 16 bytes per entity of capacity, and a write to the record with each mutable access.
#[derive(Clone, Copy, Debug)]
pub struct Tracked<S>(PhantomData<S>);

// SAFETY: both are built for `L`.
unsafe impl<S: Strategy> Strategy for Tracked<S> {
    const NAME: StrategyName = StrategyName { tracked: true, ..S::NAME };
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = S::Storage<T, L, SLOTS>;
    type Tracker<L: Layout> = History<L>;
}
