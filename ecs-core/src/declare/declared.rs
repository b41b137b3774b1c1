//! The traits that `registry!` implements.

use super::sets::Set;
use super::{Abilities, Hooks, ItemVisitor, Likeness};
use crate::base::memory::{Blank, Layout, Store};
use crate::base::strategy::StrategyName;
use crate::storage::Storage;
use crate::storage::tracking::{ResourceStamp, Tracker};

/// A declaration as data.
pub struct Declaration {
    /// The struct's name.
    pub name: &'static str,
    /// The game's own version, written into saves.
    pub version: u32,
    /// The components, then the resources, then the events, then the relations. An item's id is its position here.
    pub items: &'static [Info],
    /// The strategy of each component.
    pub strategies: &'static [StrategyName],
    /// How many of the items are resources.
    pub resource_count: usize,
    /// How each relation was declared.
    pub relations: &'static [OnDestroy],
}

impl Declaration {
    /// The id of the first relation, or with none the number of items.
    pub const fn first_relation(&self) -> usize {
        self.items.len() - self.relations.len()
    }

    /// Whether a component is `Tracked`.
    pub(crate) const fn any_tracked(&self) -> bool {
        let mut id = 0;
        while id < self.strategies.len() && !self.strategies[id].tracked {
            id += 1;
        }
        id < self.strategies.len()
    }
}

/// What becomes of a relation's sources when their target is destroyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDestroy {
    /// They are destroyed first.
    Cascade,
    /// They lose the link.
    Tree,
    /// They lose the link, and cycles are allowed.
    Loose,
}

impl OnDestroy {
    pub(crate) const fn allows_cycles(self) -> bool {
        matches!(self, Self::Loose)
    }
}

#[cfg(any(feature = "serde", feature = "alloc"))]
impl Declaration {
    /// The ids of the components.
    pub fn components(&self) -> core::ops::Range<usize> {
        0..self.strategies.len()
    }

    /// The ids of the resources.
    pub fn resources(&self) -> core::ops::Range<usize> {
        self.strategies.len()..self.strategies.len() + self.resource_count
    }

    /// The ids of the tracked components and the events, ascending.
    #[cfg(feature = "alloc")]
    pub(crate) fn queues(&self) -> impl Iterator<Item = usize> {
        self.components().filter(|&id| self.strategies[id].tracked).chain(self.resources().end..self.first_relation())
    }

    /// The ids of the events.
    #[cfg(any(feature = "alloc", feature = "serde"))]
    pub(crate) fn events(&self) -> core::ops::Range<usize> {
        self.resources().end..self.first_relation()
    }

    /// Those of `ids` that are not transient.
    #[cfg(feature = "serde")]
    pub(crate) fn saved(&self, ids: core::ops::Range<usize>) -> impl Iterator<Item = usize> + Clone {
        ids.filter(|&id| !self.items[id].transient)
    }

    /// Which of `ids` has this name, or else this alias.
    pub fn find(&self, name: &str, mut ids: core::ops::Range<usize>) -> Option<usize> {
        let named = ids.clone().find(|&id| self.items[id].name == name);
        named.or_else(|| ids.find(|&id| self.items[id].aliases.contains(&name)))
    }
}

/// One declared component, resource, event or relation.
pub struct Info {
    /// The name before the colon.
    pub name: &'static str,
    /// Older names that saves may use.
    pub aliases: &'static [&'static str],
    /// Whether snapshots, saves and checksums leave it out.
    pub transient: bool,
    /// Whether it is a `#[tracked]` resource.
    pub tracked: bool,
}

/// How many of the items are `#[tracked]` resources.
pub const fn count_tracked(mut items: &[Info]) -> usize {
    let mut count = 0;
    while let [item, rest @ ..] = items {
        (count, items) = (count + item.tracked as usize, rest);
    }
    count
}

/// How to change a resource that is a `State`, whatever its type.
pub struct Switch<R> {
    pub(crate) id: usize,
    pub(crate) is_waiting: fn(&R) -> bool,
    /// Makes the change that is waiting, or calls it off.
    pub(crate) settle: fn(&mut R, bool),
}

/// Whether any of the first `count` items is transient.
pub const fn any_transient(items: &[Info], mut count: usize) -> bool {
    while count > 0 && !items[count - 1].transient {
        count -= 1;
    }
    count > 0
}

/// The hidden half of `Registry`. A new item here or in `Has` needs a name that no trait of a game would have, or
/// `R::Name` becomes ambiguous there.
///
/// # Safety
///
/// `Self` holds an aligned `Core<Self>` at `CORE_OFFSET`, and the visitors reach each component and event once.
/// `ResourceStamps` is an array with a stamp for each `#[tracked]` resource.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a registry",
    label = "name a struct declared with `registry!` first, as in `View<World, &Position>`; in generic code, bound it by `Registry`"
)]
#[doc(hidden)]
pub unsafe trait Declared: Sized + 'static {
    /// What was declared.
    const DECLARATION: Declaration;
    /// Whether any component has a hook. If none has, a restore or a load builds no code for them.
    const ANY_HOOK_FNS: bool = false;
    /// How to take and restore a snapshot, if it can be. Only a tool reads this, so no other program builds the function.
    const SNAPSHOT_FN: Option<super::CopyFn<Self>> = None;
    /// For each resource, how to change it if it is a `State`.
    const STATE_SWITCHES: &'static [Option<Switch<Self>>];
    /// How to compare the fields of its components, if they are `Serialize`. Only a reload of prefabs reads this.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    const COMPONENT_CAPTURE_FN: Option<super::CaptureFn> = None;
    /// Where the core is.
    const CORE_OFFSET: usize;

    /// The sizes of its arrays.
    type Layout: Layout;
    /// A struct with a field per component, resource and event.
    type Columns: 'static;
    /// A struct with a field per component, of the component's own type.
    type Values: 'static;
    /// An array with a `T` for each relation.
    type PerRelation<T: Blank + 'static>: Blank + AsRef<[T]> + AsMut<[T]> + 'static;
    /// When each `#[tracked]` resource was changed.
    type ResourceStamps: Blank + AsRef<[ResourceStamp]> + AsMut<[ResourceStamp]> + 'static;
    /// Room for deferred commands.
    type CommandBytes: Store<u8>;
    /// `Flag<true>` if there is any such room.
    type Defers;

    /// Room for the counters of each component.
    #[cfg(feature = "profile")]
    type Usages: crate::base::memory::Buffer<crate::declare::Usage>;
    /// The lines under `components`.
    #[cfg(feature = "profile")]
    const WRITTEN: &'static [crate::declare::Written];

    /// An empty registry with its resources at their initial values.
    fn initial_registry() -> Self;

    /// An empty registry whose resources have no values yet, to be filled by a copy.
    fn vacant_registry() -> Self;

    /// Visits each component in the order declared.
    fn visit_components(visitor: &mut impl ItemVisitor<Self>);

    /// Visits each event in the order declared.
    fn visit_events(visitor: &mut impl ItemVisitor<Self>);
}

/// Defines a `Has` trait from the side of `T`. As a bound on a method, `Self: Has<T>` would let a lone where-clause in
/// the caller decide what `T` is.
macro_rules! mirror {
    ($mirror:ident of $has:ident $(, $assoc:ident: [$($bound:tt)*])* $(; $constant:ident: $Type:ty)*) => {
        #[doc = concat!("`R: ", stringify!($has), "<Self>`.")]
        ///
        /// # Safety
        ///
        /// It has no impl but the one in `facade`, which forwards to that trait.
        pub unsafe trait $mirror<R>: Sized + 'static {
            #[doc(hidden)]
            const ID: usize;
            #[doc(hidden)]
            type Only: Set;
            $(#[doc(hidden)] const $constant: $Type;)*
            $(#[doc(hidden)] type $assoc: $($bound)*;)*
        }
    };
}

mirror!(ComponentOf of Has, Storage: [Storage<Value = Self>], Tracker: [Tracker]; OFFSET: usize; VALUE_OFFSET: usize; ABILITIES: Abilities<Self>; LIKENESS: Likeness<Self>; HOOKS: Hooks<R, Self>);
mirror!(ResourceOf of HasResource; OFFSET: usize; LIKENESS: Likeness<Self>; MAP: Option<super::MapFn<Self>>);
mirror!(EventOf of HasEvent, Store: [Store<Self>]; OFFSET: usize);
mirror!(RelationOf of HasRelation);
