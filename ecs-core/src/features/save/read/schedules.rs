//! The map from a schedule's name to its elapsed time.

use core::time::Duration;

use serde::de::MapAccess;

use super::Reader;
use super::seeds::ReadMap;
use crate::declare::Declared;

pub struct Schedules<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadMap for Schedules<'_, '_, R> {
    const EXPECTED: &'static str = "a map from schedule name to elapsed time";

    #[cfg(feature = "alloc")]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        use crate::features::save::error::{Fault, Name};

        // Sorted first, because the registry's list is slow to fill in any other order.
        let mut times = alloc::collections::BTreeMap::new();
        while let Some((name, elapsed)) = map.next_entry::<alloc::string::String, Duration>()? {
            if times.contains_key(&name) {
                return Err(self.0.fail(Fault::RepeatedName(Name::new(&name))));
            }
            times.insert(name, elapsed);
        }
        for (name, time) in times {
            // Formats 1 and 2 have no `progress`, and give the time of the steps that were dropped under a longer name.
            if let Some(name) = name.strip_suffix(" (dropped steps)").filter(|_| self.0.format < 3) {
                let progress = self.0.core.schedules.entry(name);
                progress.stepped = progress.elapsed.saturating_sub(time);
            } else {
                let progress = self.0.core.schedules.entry(&name);
                (progress.elapsed, progress.stepped) = (time, time);
            }
        }
        Ok(())
    }

    /// With no allocator there are no schedules for the times to matter to.
    #[cfg(not(feature = "alloc"))]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(_reader) = self;
        while map.next_key_seed(super::seeds::Key::name(|_: &str| ()))?.is_some() {
            map.next_value::<Duration>()?;
        }
        Ok(())
    }
}
