//! When each tracked value was added and changed.
//!
//! People edit the values of a save and leave these alone, so a stamp with no value is passed over, and a value with no
//! stamp is new.

use serde::de::{MapAccess, SeqAccess};

use super::Reader;
use super::seeds::{Key, ReadMap, ReadSeq, Seq};
use crate::base::mask::ones;
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::features::save::bookkeeping::{Count, History, history};
use crate::features::save::format::STAMP_BLOCK;

/// A map from the name of a component to its groups of stamps.
pub struct Changes<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadMap for Changes<'_, '_, R> {
    const EXPECTED: &'static str = "a map from component to stamps";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let resolve = |name: &str| history::<R>(R::DECLARATION.find(name, R::DECLARATION.components())?);
        while let Some(history) = map.next_key_seed(Key::name(resolve))? {
            map.next_value_seed(Seq(Groups(self.0, history)))?;
        }
        Ok(())
    }
}

struct Groups<'r, 'a, R: Declared>(&'r mut Reader<'a, R>, Option<History<R>>);

impl<R: Declared> ReadSeq for Groups<'_, '_, R> {
    const EXPECTED: &'static str = "a list of a block, a mask and two ticks";

    fn read<'de, A: SeqAccess<'de>>(self, mut groups: A) -> Result<(), A::Error> {
        while let Some((block, mask, Count(added), Count(changed))) = groups.next_element::<(u32, u32, _, _)>()? {
            let Some(history) = &self.1 else { continue };
            let first = (block as usize).saturating_mul(STAMP_BLOCK);
            let indices = ones(0, mask as _).map(|offset| first.saturating_add(offset));
            for index in indices.filter(|&index| index < R::Layout::CAPACITY) {
                (history.set_stamps)(self.0.core, index, [added, changed]);
            }
        }
        Ok(())
    }
}

/// A map from the name of a resource to its stamp.
pub struct ResourceChanges<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadMap for ResourceChanges<'_, '_, R> {
    const EXPECTED: &'static str = "a map from resource to tick";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let resolve = |name: &str| R::DECLARATION.find(name, R::DECLARATION.resources());
        while let Some(id) = map.next_key_seed(Key::name(resolve))? {
            let Count(stamp) = map.next_value()?;
            if let Some(id) = id {
                self.0.core.set_resource_stamp(id, stamp);
                self.0.stamped.insert(id);
            }
        }
        Ok(())
    }
}

impl<R: Declared> Reader<'_, R> {
    /// Once every value, stamp and system is in: gives the present to whatever has no stamp, or one from the future.
    pub fn settle_stamps(&mut self) {
        let core = &mut *self.core;
        #[cfg(feature = "alloc")]
        for system in core.schedules.all().iter().flat_map(|progress| &progress.systems) {
            core.clock.past = core.clock.past.max(system.last_run);
        }
        let now = core.clock.now();
        let settle = |stamp| if stamp == 0 { now } else { now.min(stamp) };
        for history in R::DECLARATION.components().filter_map(history::<R>) {
            for word in 0..core.entities.words() {
                for index in ones(word, (history.holders)(core, word)) {
                    (history.set_stamps)(core, index, (history.stamps)(core, index).map(settle));
                }
            }
        }
        for id in R::DECLARATION.resources() {
            let saved = core.resource_stamp(id).filter(|_| self.stamped.contains(id) && self.items.contains(id));
            core.set_resource_stamp(id, settle(saved.unwrap_or(0)));
        }
    }
}
