//! The links of every relation, by entity index.
//!
//! A relation is four indices an entity, in a [`Table`]. Every walk finds its way back through them, so nothing recurses
//! or allocates, and a snapshot is a copy.

mod cascade;
mod family;
mod forest;
mod table;

pub use family::Family;
pub use forest::{Forest, Node, Step};
pub use table::Table;

use crate::base::memory::blank_struct;
use crate::declare::{Declared, RelationOf};

/// The table of each relation, in the order declared.
pub struct Tables<R: Declared>(R::PerRelation<Table<R::Layout>>);

blank_struct!([R: Declared] Tables<R> { 0 });

/// A relation's place among those of its registry.
#[inline(always)]
pub const fn number_of<R: Declared, L: RelationOf<R>>() -> usize {
    const { L::ID - R::DECLARATION.first_relation() }
}

impl<R: Declared> Tables<R> {
    #[inline(always)]
    pub fn all(&self) -> &[Table<R::Layout>] {
        self.0.as_ref()
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [Table<R::Layout>] {
        self.0.as_mut()
    }

    #[inline(always)]
    pub fn of<L: RelationOf<R>>(&self) -> &Table<R::Layout> {
        &self.all()[number_of::<R, L>()]
    }

    #[inline(always)]
    pub fn of_mut<L: RelationOf<R>>(&mut self) -> &mut Table<R::Layout> {
        &mut self.all_mut()[number_of::<R, L>()]
    }

    /// The links of each relation, with its name.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, Forest<'_>)> {
        let names = R::DECLARATION.items[R::DECLARATION.first_relation()..].iter().map(|item| item.name);
        names.zip(self.all().iter().map(Table::forest))
    }
}
