//! Visiting a view's matches down a tree.

use super::validate_tree;
use crate::base::mask::{bit, ones};
use crate::declare::{Declared, RelationOf};
use crate::query::{Filter, Query};
use crate::state::links::Step;
use crate::view::{Scope, View};

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    /// Calls `visit` for every match, after it has been called for any above it in the relation `L`: roots in ascending
    /// index, each depth first, passing through entities that do not match.
    ///
    /// The first argument is the target's item as [`get`](Self::get) gives it, or `None` if there is no target or it does
    /// not match. `Added` and `Changed` choose items, not parents. It does not compile for a `Loose` relation.
    ///
    /// ```
    /// # use sample::*; use ecs_registry::Relations;
    /// # struct ChildOf;
    /// # registry! { struct World { capacity: 8, components: { Ammo: Dense }, relations: { ChildOf: Cascade } } }
    /// # let mut world = World::new();
    /// let (turret, tank) = (world.spawn((Ammo(1),)), world.spawn((Ammo(10),)));
    /// world.link::<ChildOf>(turret, tank);
    /// world.view_mut::<&mut Ammo>().each_down::<ChildOf>(|parent, ammo| ammo.0 += parent.map_or(0, |ammo| ammo.0));
    /// assert_eq!(world.get::<Ammo>(turret).unwrap().0, 11);
    /// ```
    #[inline]
    pub fn each_down<L: RelationOf<R>>(
        &mut self,
        mut visit: impl for<'a> FnMut(Option<Q::Shared<'a, 'a>>, Q::Item<'a>),
    ) {
        const { validate_tree::<R, L>() };
        let (entities, side) = self.structure();
        let (table, mut matches) = (side.links.of::<L>(), self.in_any_order());
        let forest = table.forest();
        for word in 0..entities.words() {
            let (unlinked, targeted) = (!table.linked.words()[word], table.targeted.words()[word]);
            for root in ones(word, unlinked & (targeted | matches.among(word, unlinked & !targeted))) {
                matches.go_under(None);
                forest.walk_down(
                    root,
                    targeted & bit(root) != 0,
                    #[inline(always)]
                    |step| match step {
                        Step::Branch(index) => matches.visit(index, true, &mut visit),
                        Step::Leaf(index) => matches.visit(index, false, &mut visit),
                        Step::BackUnder(target) => matches.go_under(target),
                    },
                );
            }
        }
    }
}
