/// A part of a frame. The phases run and compare in this order, and commands are applied at the end of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Input, and whatever else the simulation needs first.
    FrameStart,
    /// What must not depend on the frame rate. The whole phase runs once for each
    /// [step](super::Schedule::set_step) of time, and commands are applied after each.
    Fixed,
    /// The part of the game that runs once a frame.
    Simulation,
    /// Cameras, interpolation and culling.
    PreRender,
    /// Drawing.
    Render,
    /// Tidying up. The schedule's elapsed time already includes the frame.
    FrameEnd,
}

impl Phase {
    pub(super) const ALL: [Self; 6] =
        [Self::FrameStart, Self::Fixed, Self::Simulation, Self::PreRender, Self::Render, Self::FrameEnd];
}
