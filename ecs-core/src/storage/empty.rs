use super::Strategy;
use super::dense::DenseStorage;
use super::tracking::Untracked;
use crate::base::memory::Layout;
use crate::base::strategy::{StrategyName, Variety};

/// Presence bits only, for zero-sized markers. It takes `capacity` bits, and refuses a type that has data.
#[derive(Clone, Copy, Debug)]
pub struct Empty;

// SAFETY: both are built for `L`.
unsafe impl Strategy for Empty {
    const NAME: StrategyName = StrategyName::new(Variety::Empty, None);
    // An array of zero-sized values takes no memory, which leaves the bits.
    type Storage<T: 'static, L: Layout, const SLOTS: usize> = DenseStorage<T, L>;
    type Tracker<L: Layout> = Untracked;
}
