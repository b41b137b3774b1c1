//! Making and breaking links, with the checks that keep a table true.

use super::{Links, on_destroy};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::declare::{Declared, RelationOf};
use crate::state::Core;

impl<R: Declared> Core<R> {
    #[inline(always)]
    pub(crate) fn links<L: RelationOf<R>>(&self) -> Links<'_, R, L> {
        Links::new(&self.entities, &self.side)
    }

    #[inline]
    pub(crate) fn link<L: RelationOf<R>>(&mut self, source: Entity, target: Entity) -> Result<(), Error> {
        let (source, target) = (self.live(source)?, self.live(target)?);
        self.refuse_cycle::<L>(source, target)?;
        let table = self.side.links.of_mut::<L>();
        table.cut(source);
        table.push(source, target);
        Ok(())
    }

    pub(crate) fn link_before<L: RelationOf<R>>(&mut self, source: Entity, sibling: Entity) -> Result<(), Error> {
        let unlinked = Error::Unlinked { relation: R::DECLARATION.items[L::ID].name, entity: sibling };
        let (source, sibling) = (self.live(source)?, self.live(sibling)?);
        let target = self.side.links.of::<L>().forest().target(sibling).ok_or(unlinked)?;
        self.refuse_cycle::<L>(source, target)?;
        if source != sibling {
            let table = self.side.links.of_mut::<L>();
            table.cut(source);
            table.insert_before(source, sibling, target);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn unlink<L: RelationOf<R>>(&mut self, source: Entity) -> Option<Entity> {
        let target = self.side.links.of_mut::<L>().cut(self.entities.index_of(source)?)?;
        Some(self.entities.entity_at(target))
    }

    #[inline(always)]
    fn refuse_cycle<L: RelationOf<R>>(&self, source: usize, target: usize) -> Result<(), Error> {
        if on_destroy::<R, L>().allows_cycles() || !self.side.links.of::<L>().forest().is_within(target, source) {
            return Ok(());
        }
        let (source, target) = (self.entities.entity_at(source), self.entities.entity_at(target));
        Err(Error::Cycle { relation: R::DECLARATION.items[L::ID].name, source, target })
    }
}
