use core::time::Duration;

/// A system parameter: the time that this run stands for.
///
/// It is the step in `Phase::Fixed`, the whole periods that have elapsed under `every`, and otherwise the frame's. Outside
/// a schedule, it is what the last `end_frame` was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dt(pub Duration);

impl Dt {
    /// The time in seconds.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.end_frame(std::time::Duration::from_millis(250));
    /// assert_eq!(world.run(|dt: Dt| dt.secs()), 0.25);
    /// ```
    #[inline]
    pub const fn secs(self) -> f32 {
        self.0.as_secs_f32()
    }
}
