use core::fmt;

use crate::base::entity::{Entity, Generations};
use crate::declare::Declared;
use crate::state::core_of;
use crate::state::links::Forest;

/// The links of one relation, from `ByName::links_named`. A dead entity has none.
#[derive(Clone, Copy)]
pub struct NamedLinks<'w> {
    name: &'static str,
    allows_cycles: bool,
    forest: Forest<'w>,
    generations: Generations<'w>,
}

impl<'w> NamedLinks<'w> {
    #[doc(hidden)]
    pub fn new<R: Declared>(registry: &'w R, id: usize) -> Self {
        let (core, number) = (core_of(registry), id - R::DECLARATION.first_relation());
        Self {
            name: R::DECLARATION.items[id].name,
            allows_cycles: R::DECLARATION.relations[number].allows_cycles(),
            forest: core.side.links.all()[number].forest(),
            generations: core.entities.generations(),
        }
    }

    /// Whether the relation is `Loose`, so that a walk along it may never end.
    pub fn allows_cycles(&self) -> bool {
        self.allows_cycles
    }

    /// The entity that `source` is linked to.
    pub fn target(&self, source: Entity) -> Option<Entity> {
        Some(self.generations.entity_at(self.forest.target(self.generations.index_of(source)?)?))
    }

    /// The entities that are linked to `target`, in the order linked.
    pub fn sources(&self, target: Entity) -> impl DoubleEndedIterator<Item = Entity> + Clone + use<'w> {
        let generations = self.generations;
        self.forest.sources(generations.index_of(target)).map(move |index| generations.entity_at(index))
    }
}

impl fmt::Debug for NamedLinks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NamedLinks({})", self.name)
    }
}
