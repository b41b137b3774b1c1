//! The bounds that generic code needs for what only some registries can do.

use super::Registry;
use crate::declare::Walk;
#[cfg(feature = "serde")]
use crate::features::save::{LoadsContents, SavesContents, SavesEvents};
use crate::features::snapshot::Copying;

/// A registry whose contents are all `Clone` or `#[transient]`: the bound that generic code needs for snapshots.
pub trait Restorable: Registry + for<'a> Walk<Copying<'a, Self, false>> {}

impl<R: Registry + for<'a> Walk<Copying<'a, R, false>>> Restorable for R {}

/// A registry whose components and resources are all `Serialize` or `#[transient]`: the bound that generic code needs
/// for [`checksum`](Registry::checksum).
#[cfg(feature = "serde")]
pub trait Saveable: Registry + SavesContents {}

#[cfg(feature = "serde")]
impl<R: Registry + SavesContents> Saveable for R {}

/// A registry whose contents are all `Deserialize` or `#[transient]`, and whose events are `Serialize` too: the bound that
/// generic code needs for [`load`](Registry::load), and with [`Saveable`] for writing a save.
#[cfg(feature = "serde")]
pub trait Loadable: Registry + LoadsContents + SavesEvents {}

#[cfg(feature = "serde")]
impl<R: Registry + LoadsContents + SavesEvents> Loadable for R {}
