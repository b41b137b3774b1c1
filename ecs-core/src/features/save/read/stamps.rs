//! When each tracked value was added and changed.
//!
//! People edit the values of a save and leave these alone, so a stamp with no value is passed over, and a value with no
//! stamp is new.

use super::Reader;
use super::input::{Input, Read, Want};
use super::sink::{Entry, Sink};
use crate::base::mask::ones;
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::features::save::bookkeeping::history;
use crate::features::save::format::STAMP_BLOCK;
use crate::storage::tracking::Tick;

/// A map from the name of a component to its groups of stamps.
pub fn changes(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    let declaration = sink.state().declaration;
    input.map("a map from component to stamps", &mut |entry| {
        sink.put(Entry::Column(entry.text(Want::Name, |name| declaration.find(name, declaration.components()))?))?;
        entry.list("a list of stamps", &mut |input| {
            input.tuple(4, "a block, a mask and two ticks", &mut |parts| {
                sink.put(Entry::Stamps {
                    block: parts.u32()?,
                    mask: parts.u32()?,
                    stamps: [parts.count()?, parts.count()?],
                })
            })
        })
    })
}

/// A map from the name of a resource to its stamp.
pub fn resource_changes(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    let declaration = sink.state().declaration;
    input.map("a map from resource to tick", &mut |entry| {
        let (id, stamp) =
            (entry.text(Want::Name, |name| declaration.find(name, declaration.resources()))?, entry.count()?);
        id.map_or(Ok(()), |id| sink.put(Entry::ResourceStamp(id, stamp)))
    })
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
        for last_run in core.schedules.last_runs() {
            core.clock.past = core.clock.past.max(last_run);
        }
        let now = core.clock.now();
        let settle = |stamp| if stamp == 0 { now } else { now.min(stamp) };
        for id in R::DECLARATION.components() {
            let Some(history) = history::<R>(id) else { continue };
            for word in 0..core.entities.words() {
                for index in ones(word, (history.holders)(core, word)) {
                    let [added, changed] = (history.stamps)(core, index);
                    (history.set_stamps)(core, index, [settle(added), settle(changed)]);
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
