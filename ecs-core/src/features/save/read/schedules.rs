//! The map from a schedule's name to its elapsed time.

use core::time::Duration;

use serde::de::MapAccess;

use super::seeds::ReadMap;
use super::sink::Sink;

pub struct Schedules<'r>(pub &'r mut dyn Sink);

impl ReadMap for Schedules<'_> {
    const EXPECTED: &'static str = "a map from schedule name to elapsed time";

    #[cfg(feature = "alloc")]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        use crate::features::save::error::{Fault, Name};

        // Sorted first, because the registry's list is slow to fill in any other order.
        let mut times = alloc::collections::BTreeMap::new();
        while let Some((name, elapsed)) = map.next_entry::<alloc::string::String, Duration>()? {
            if times.contains_key(&name) {
                return Err(self.0.state().fail(Fault::RepeatedName(Name::new(&name))));
            }
            times.insert(name, elapsed);
        }
        for (name, time) in times {
            // Formats 1 and 2 have no `progress`, and give the time of the steps that were dropped under a longer name.
            if let Some(name) = name.strip_suffix(" (dropped steps)").filter(|_| self.0.state().format < 3) {
                let progress = self.0.schedules().entry(name);
                progress.stepped = progress.elapsed.saturating_sub(time);
            } else {
                let progress = self.0.schedules().entry(&name);
                (progress.elapsed, progress.stepped) = (time, time);
            }
        }
        Ok(())
    }

    /// With no allocator there are no schedules for the times to matter to.
    #[cfg(not(feature = "alloc"))]
    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(_sink) = self;
        while super::seeds::next_name(&mut map, false, &mut |_| ())?.is_some() {
            map.next_value::<Duration>()?;
        }
        Ok(())
    }
}
