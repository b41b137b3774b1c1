//! What becomes of links when their entities are destroyed, copied or compared.

use core::any::Any;
use core::fmt::{Debug, from_fn};

use super::Table;
use crate::base::entity::Allocator;
use crate::base::memory::blank_struct;
use crate::base::record::{Record, Refusal, Sink};
use crate::declare::{Declared, SideState};

/// The table of each relation, in the order declared.
pub struct Tables<R: Declared> {
    tables: R::PerRelation<Table<R::Layout>>,
}

blank_struct!([R: Declared] Tables<R> { tables });

impl<R: Declared> Tables<R> {
    #[inline(always)]
    pub(super) fn all(&self) -> &[Table<R::Layout>] {
        self.tables.as_ref()
    }

    #[inline(always)]
    pub(super) fn all_mut(&mut self) -> &mut [Table<R::Layout>] {
        self.tables.as_mut()
    }

    /// Each table with its relation's name.
    pub(super) fn named(&self) -> impl Iterator<Item = (&'static str, &Table<R::Layout>)> {
        R::DECLARATION.items[R::DECLARATION.first_relation()..].iter().map(|item| item.name).zip(self.all())
    }
}

impl<R: Declared> SideState<R> for Tables<R> {
    #[inline(always)]
    fn part<P: Any>(&self) -> Option<&P> {
        <dyn Any>::downcast_ref(self)
    }

    #[inline(always)]
    fn part_mut<P: Any>(&mut self) -> Option<&mut P> {
        <dyn Any>::downcast_mut(self)
    }

    #[inline(always)]
    fn dependent(&mut self, root: usize, from: usize) -> Option<(usize, usize)> {
        self.deepest_source(root, from)
    }

    #[inline(always)]
    fn forget(&mut self, index: usize) {
        self.all_mut().iter_mut().for_each(|table| table.forget(index));
    }

    fn clear(&mut self, words: usize) {
        self.all_mut().iter_mut().for_each(|table| table.clear(words));
    }

    fn copy_from(&mut self, source: &Self, words: usize) {
        self.all_mut().iter_mut().zip(source.all()).for_each(|(table, source)| table.copy_from(source, words));
    }

    /// A copy's links depend on what else is copied, so [`Family`](super::Family) makes them.
    fn duplicate(&mut self, _original: usize, _copy: usize) {}

    fn append(&mut self, source: &Self, original: usize, moved: &dyn Fn(usize) -> usize) {
        for (table, source) in self.all_mut().iter_mut().zip(source.all()) {
            source.forest().sources(Some(original)).for_each(|linked| table.push(moved(linked), moved(original)));
        }
    }

    fn same(&self, other: &Self, words: usize) -> bool {
        self.all().iter().zip(other.all()).all(|(table, other)| table.same(other, words))
    }

    fn describe(&self, index: usize, entities: &Allocator<R::Layout>, report: &mut dyn FnMut(&str, &dyn Debug)) {
        for (name, table) in self.named() {
            let (target, sources) = (table.forest().target(index), table.forest().sources(Some(index)));
            let sources = sources.map(|source| entities.entity_at(source));
            let links = from_fn(|f| {
                let mut links = f.debug_map();
                if let Some(target) = target {
                    links.entry(&format_args!("target"), &entities.entity_at(target));
                }
                if table.targeted.contains(index) {
                    links.entry(
                        &format_args!("sources"),
                        &from_fn(|f| f.debug_list().entries(sources.clone()).finish()),
                    );
                }
                links.finish()
            });
            if target.is_some() || table.targeted.contains(index) {
                report(name, &links);
            }
        }
    }

    fn save<'a>(&'a self, sink: &mut dyn Sink<'a>) {
        (R::DECLARATION.first_relation()..).zip(self.all()).for_each(|(id, table)| sink.links(id, &table.forest()));
    }

    fn load(&mut self, record: Record<'_>) -> Result<bool, Refusal> {
        let Record::Link { relation, source, target } = record else { return Ok(false) };
        self.load_link(relation, source, target).map(|()| true)
    }

    fn check_loaded(&mut self, words: usize) -> Result<(), Refusal> {
        self.refuse_cycles(words)
    }

    fn bytes(&self) -> usize {
        self.all().len() * Table::<R::Layout>::BYTES
    }
}
