//! How full each storage is, and how much memory it takes.

use core::fmt::{self, Write};

use crate::base::entity::{Allocator, Vacancies};
use crate::base::memory::Layout;
use crate::base::strategy::{StrategyName, slots};
use crate::declare::{ComponentOf, Declared, ItemVisitor, SideState};
use crate::state::Core;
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
    source: &'a dyn Measure,
    components: usize,
    entities: usize,
    capacity: usize,
    entity_bytes: usize,
}

/// A registry of any type.
trait Measure {
    fn measure(&self, id: usize) -> Option<ComponentStats>;
}

impl<R: Declared> Measure for Core<R> {
    fn measure(&self, id: usize) -> Option<ComponentStats> {
        let mut measuring = Measuring { core: self, id, found: None };
        R::visit_components(&mut measuring);
        let ((count, bytes), strategy) = (measuring.found?, R::DECLARATION.strategies[id]);
        let (name, limit) = (R::DECLARATION.items[id].name, slots(strategy, R::Layout::CAPACITY));
        Some(ComponentStats { name, strategy, count, limit, bytes })
    }
}

struct Measuring<'a, R: Declared> {
    core: &'a Core<R>,
    id: usize,
    /// The count and the bytes.
    found: Option<(usize, usize)>,
}

impl<R: Declared> ItemVisitor<R> for Measuring<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if T::ID == self.id {
            let column = self.core.column::<T>();
            self.found = Some((self.core.count::<T>(), column.storage.bytes() + column.tracker.bytes()));
        }
    }
}

impl<'a> Stats<'a> {
    pub(crate) fn of<R: Declared>(core: &'a Core<R>) -> Self {
        Self {
            source: core,
            components: R::DECLARATION.strategies.len(),
            entities: core.entities.len(),
            capacity: R::Layout::CAPACITY,
            entity_bytes: Allocator::<R::Layout>::BYTES + Vacancies::<R::Layout>::BYTES + core.side.bytes(),
        }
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
        let source = self.source;
        (0..self.components).filter_map(move |id| source.measure(id))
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
