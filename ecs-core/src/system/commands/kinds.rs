//! What each command does when it is applied.

use core::marker::PhantomData;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::declare::Declared;
use crate::state::{Bundle, Command, Components, Core, Sendable};

pub struct Spawn<B>(pub Entity, pub Sendable<B>);
pub struct Insert<B>(pub Entity, pub Sendable<B>);
pub struct Strip<C>(pub Entity, pub PhantomData<fn() -> C>);
pub struct SetEnabled(pub Entity, pub bool);

/// A command that is dropped if it finds no room. Only a schedule's handler hears of that.
pub struct Lenient<C>(pub C);

impl<R: Declared, B: Bundle<R> + 'static> Command<R> for Spawn<B> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        core.spawn_reserved(self.0, self.1.into_inner()).inspect_err(|_| core.commands.note_unborn(self.0))
    }

    fn discard(self, core: &mut Core<R>) {
        core.cancel_reserved(self.0);
    }
}

impl<R: Declared, B: Bundle<R> + 'static> Command<R> for Insert<B> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        match core.insert(self.0, self.1.into_inner()).map_err(Error::from) {
            Err(Error::Dead { .. }) => Ok(()),
            outcome => outcome,
        }
    }
}

impl<R: Declared, C: Components<R> + 'static> Command<R> for Strip<C> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        if let Some(index) = core.entities.index_of(self.0) {
            C::strip(core, index);
        }
        Ok(())
    }
}

impl<R: Declared> Command<R> for SetEnabled {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        if let Some(index) = core.entities.index_of(self.0) {
            core.entities.set_enabled(index, self.1);
        }
        Ok(())
    }
}

impl<R: Declared, C: Command<R>> Command<R> for Lenient<C> {
    #[inline]
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        _ = self.0.apply(core).or_else(|error| core.report(error));
        Ok(())
    }

    fn discard(self, core: &mut Core<R>) {
        self.0.discard(core);
    }
}
