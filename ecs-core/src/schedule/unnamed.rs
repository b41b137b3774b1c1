//! Warning of two schedules from `Schedule::new` that take turns on one registry.

use crate::base::serial::serial;
use crate::state::progress::{Epoch, Progress};

#[cfg(feature = "std")]
static WARNING: std::sync::Once = std::sync::Once::new();

/// Tells a schedule that took its name by default from any other. One that first runs later is greater.
#[derive(Default)]
pub struct Unnamed(Option<Epoch>);

impl Unnamed {
    /// Notes that the schedule is about to use this progress. One that replaces another for good is no mistake.
    pub fn check_in(&mut self, progress: &mut Progress) {
        let id = *self.0.get_or_insert_with(serial);
        let [oldest, newest, last] = progress.users.unwrap_or([id; 3]);
        progress.users = Some([oldest.min(id), newest.max(id), id]);
        if id != last && (oldest..=newest).contains(&id) {
            #[cfg(feature = "std")]
            WARNING.call_once(|| {
                std::eprintln!(
                    "warning: two schedules from `Schedule::new()` take turns on one registry, so they share a clock \
                     and read positions; make one of them with `Schedule::named(..)`"
                );
            });
        }
    }
}
