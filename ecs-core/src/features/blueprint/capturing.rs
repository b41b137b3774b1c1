//! From an entity to a blueprint.

use super::Blueprint;
use crate::base::message::fail;
use crate::declare::{ComponentOf, Declared, ItemVisitor};
use crate::state::Core;

impl<R: Declared> Core<R> {
    pub(crate) fn blueprint(&self, index: usize) -> Blueprint<R> {
        let mut blueprint = Blueprint::new();
        R::visit_components(&mut Capturing { blueprint: &mut blueprint, core: self, index });
        blueprint
    }
}

struct Capturing<'a, R: Declared> {
    blueprint: &'a mut Blueprint<R>,
    core: &'a Core<R>,
    index: usize,
}

impl<R: Declared> ItemVisitor<R> for Capturing<'_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        const {
            let info = &R::DECLARATION.items[T::ID];
            if T::ABILITIES.clone.is_none() && !info.transient {
                fail(&[
                    "`",
                    info.name,
                    "` is not `Clone`, so an entity that may have it cannot be copied; derive `Clone`",
                ]);
            }
        }
        self.blueprint.adopt(self.core.value::<T>(self.index));
    }
}
