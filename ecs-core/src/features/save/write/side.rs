//! The sections for what is kept beside the columns: sets of entities, and links.

use super::part::{Emit, Part};
use super::source::{List, Slots, Source, words};
use crate::base::mask::ones;
use crate::state::links::Forest;

/// A map from tag to entities, for the tags that are numbers or else for the names, in ascending order.
#[cfg(feature = "alloc")]
pub fn sets(source: &dyn Source, numbers: bool, is_readable: bool, emit: Emit<'_>) {
    use super::handles::handles;
    use crate::base::tag::Tag;

    let sets = source.sets();
    emit(Part::Map(&|emit| {
        for (tag, words) in &sets {
            match *tag {
                Tag::Number(number) if numbers => emit(Part::U64(number)),
                Tag::Name(name) if !numbers => emit(Part::Text(name)),
                _ => continue,
            }
            let words = || words.iter().map(|one| (one.word, one.bits));
            emit(Part::List(&|emit| handles(source.slots(), is_readable, &mut words(), emit)));
        }
    }));
}

/// Sets need an allocator.
#[cfg(not(feature = "alloc"))]
pub fn sets(_: &dyn Source, _numbers: bool, _is_readable: bool, emit: Emit<'_>) {
    emit(Part::Map(&|_| {}));
}

/// The name and the links of each relation that has a link.
pub fn relations(source: &dyn Source) -> impl Iterator<Item = (&'static str, Relation<'_>)> {
    let declaration = source.declaration();
    let all = declaration.items[declaration.first_relation()..].iter().enumerate();
    let all =
        all.map(|(number, item)| (item.name, Relation { entities: source.slots(), links: source.forest(number) }));
    all.filter(|(_, relation)| relation.targets().next().is_some())
}

/// A map from each target to its sources, in the order linked.
pub struct Relation<'a> {
    entities: &'a dyn Slots,
    pub links: Forest<'a>,
}

impl Relation<'_> {
    /// The indices of the entities that have sources, ascending.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        let indices = words(self.entities, List::Live).flat_map(|(word, bits)| ones(word, bits));
        indices.filter(|&index| self.links.first(index).is_some())
    }

    pub fn describe(&self, emit: Emit<'_>) {
        let entity = |index| Part::Entity(self.entities.handle(index).expect("a linked entity is alive"));
        for target in self.targets() {
            emit(entity(target));
            emit(Part::List(&|emit| self.links.sources(Some(target)).for_each(|source| emit(entity(source)))));
        }
    }
}
