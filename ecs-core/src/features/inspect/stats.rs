//! How full each storage is, and how much memory it takes.

use core::any::Any;
use core::fmt::{self, Write};

use crate::base::entity::{Allocator, Vacancies};
use crate::base::memory::Layout;
use crate::base::strategy::{StrategyName, slots};
use crate::declare::Declared;
use crate::state::Core;
use crate::state::links::Table;
use crate::storage::Storage;
use crate::storage::tracking::Tracker;

/// One row of [`Stats`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComponentStats {
    /// The component's name in the declaration.
    pub name: &'static str,
    /// Its strategy.
    pub strategy: StrategyName,
    /// How many entities have it.
    pub count: usize,
    /// How many can.
    pub limit: usize,
    /// The memory reserved for it, not counting what the values themselves own. On the heap, a page that was never
    /// written costs only address space.
    pub bytes: usize,
}

/// The count, limit and memory of each component of a registry. It prints as a table.
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    core: &'a dyn Any,
    /// The row of the component with an id, if there is one.
    measure: fn(&dyn Any, usize) -> Option<ComponentStats>,
    entities: usize,
    capacity: usize,
    entity_bytes: usize,
}

fn measure<R: Declared>(core: &dyn Any, id: usize) -> Option<ComponentStats> {
    let (core, strategy) = (core.downcast_ref::<Core<R>>()?, *R::DECLARATION.strategies.get(id)?);
    let (name, limit) = (R::DECLARATION.items[id].name, slots(strategy, R::Layout::CAPACITY));
    let row = &mut ComponentStats { name, strategy, count: 0, limit, bytes: 0 };
    each_component!(|core: &Core<R>, id: usize, row: &mut ComponentStats| {
        if T::ID == id {
            let column = core.column::<T>();
            (row.count, row.bytes) = (core.count::<T>(), column.storage.bytes() + column.tracker.bytes());
        }
    });
    Some(*row)
}

impl<'a> Stats<'a> {
    pub(crate) fn of<R: Declared>(core: &'a Core<R>) -> Self {
        let links = R::DECLARATION.relations.len() * Table::<R::Layout>::BYTES;
        let entity_bytes = Allocator::<R::Layout>::BYTES + Vacancies::<R::Layout>::BYTES + links;
        Self { core, measure: measure::<R>, entities: core.entities.len(), capacity: R::Layout::CAPACITY, entity_bytes }
    }

    /// A row per component, in the order declared.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Player,));
    /// let full = world.stats().iter().filter(|row| row.count == row.limit);
    /// assert!(full.map(|row| row.name).eq(["Player"]));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = ComponentStats> + use<'a> {
        let Self { core, measure, .. } = *self;
        (0..).map_while(move |id| measure(core, id))
    }

    /// The memory reserved for the entities and all their components.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.stats().bytes() > World::CAPACITY * size_of::<Position>());
    /// ```
    pub fn bytes(&self) -> usize {
        self.entity_bytes + self.iter().map(|row| row.bytes).sum::<usize>()
    }
}

/// The characters that a value prints as.
fn width(value: impl fmt::Display) -> usize {
    struct Counter(usize);

    impl Write for Counter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }

    let mut counter = Counter(0);
    _ = write!(counter, "{value}");
    counter.0
}

impl fmt::Display for Stats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.iter().map(|row| width(row.name)).fold("(entities)".len(), usize::max);
        let strategies = self.iter().map(|row| width(row.strategy)).fold("strategy".len(), usize::max);
        let mut line = |name: &str, strategy: &dyn fmt::Display, [count, limit, bytes]: [&dyn fmt::Display; 3], end| {
            let padding = strategies - width(strategy);
            write!(f, "{name:names$}  {strategy}{:padding$} {count:>10} {limit:>10} {bytes:>12}{end}", "")
        };
        line("component", &"strategy", [&"count", &"limit", &"bytes"], "\n")?;
        for row in self.iter() {
            line(row.name, &row.strategy, [&row.count, &row.limit, &row.bytes], "\n")?;
        }
        line("(entities)", &"", [&self.entities, &self.capacity, &self.entity_bytes], "\n")?;
        line("total", &"", [&"", &"", &self.bytes()], "")
    }
}

impl fmt::Debug for Stats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
