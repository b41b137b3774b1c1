/// A part of a frame. The phases run in this order, and commands are applied at the end of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Input, and whatever else the simulation needs first.
    FrameStart,
    /// The game itself.
    Simulation,
    /// Cameras, interpolation and culling.
    PreRender,
    /// Drawing.
    Render,
    /// Tidying up. The schedule's elapsed time already includes the frame.
    FrameEnd,
}

impl Phase {
    pub(super) const ALL: [Self; 5] =
        [Self::FrameStart, Self::Simulation, Self::PreRender, Self::Render, Self::FrameEnd];
}
