//! When each tracked value was added and changed.
//!
//! People edit the values of a save and leave these alone, so a stamp with no value is passed over, and a value with no
//! stamp is new.

use serde::de::{MapAccess, SeqAccess};

use super::Reader;
use super::seeds::{ReadMap, ReadSeq, Seq, next_name};
use super::sink::{Entry, Sink};
use crate::base::mask::ones;
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::features::save::bookkeeping::{Count, history};
use crate::features::save::format::STAMP_BLOCK;
use crate::storage::tracking::Tick;

/// A map from the name of a component to its groups of stamps.
pub struct Changes<'r>(pub &'r mut dyn Sink);

impl ReadMap for Changes<'_> {
    const EXPECTED: &'static str = "a map from component to stamps";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let declaration = self.0.state().declaration;
        while let Some(id) = next_name(&mut map, false, &mut |name| declaration.find(name, declaration.components()))? {
            self.0.put(Entry::Column(id))?;
            map.next_value_seed(Seq(Groups(self.0)))?;
        }
        Ok(())
    }
}

struct Groups<'r>(&'r mut dyn Sink);

impl ReadSeq for Groups<'_> {
    const EXPECTED: &'static str = "a list of a block, a mask and two ticks";

    fn read<'de, A: SeqAccess<'de>>(self, mut groups: A) -> Result<(), A::Error> {
        while let Some((block, mask, Count(added), Count(changed))) = groups.next_element::<(u32, u32, _, _)>()? {
            self.0.put(Entry::Stamps { block, mask, stamps: [added, changed] })?;
        }
        Ok(())
    }
}

/// A map from the name of a resource to its stamp.
pub struct ResourceChanges<'r>(pub &'r mut dyn Sink);

impl ReadMap for ResourceChanges<'_> {
    const EXPECTED: &'static str = "a map from resource to tick";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let declaration = self.0.state().declaration;
        while let Some(id) = next_name(&mut map, false, &mut |name| declaration.find(name, declaration.resources()))? {
            let Count(stamp) = map.next_value()?;
            if let Some(id) = id {
                self.0.put(Entry::ResourceStamp(id, stamp))?;
            }
        }
        Ok(())
    }
}

impl<R: Declared> Reader<'_, R> {
    /// Stamps some neighbours in the column that is being read.
    pub fn stamp(&mut self, block: u32, mask: u32, stamps: [Tick; 2]) {
        let Some(history) = &self.history else { return };
        for offset in ones(0, mask as _) {
            let index = (block as usize).saturating_mul(STAMP_BLOCK).saturating_add(offset);
            if index < R::Layout::CAPACITY {
                (history.set_stamps)(self.core, index, stamps);
            }
        }
    }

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
            let saved =
                core.resource_stamp(id).filter(|_| self.state.stamped.contains(id) && self.state.items.contains(id));
            core.set_resource_stamp(id, settle(saved.unwrap_or(0)));
        }
    }
}
