use core::cmp::Ordering;

/// A part of a frame. The phases run and compare in this order, and commands are applied at the end of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Input, and whatever else the simulation needs first.
    FrameStart = 0,
    /// What must not depend on the frame rate. The whole phase runs once for each
    /// [step](super::Schedule::set_step) of time, and commands are applied after each.
    Fixed = 5,
    /// The part of the game that runs once a frame.
    Simulation = 1,
    /// Cameras, interpolation and culling.
    PreRender = 2,
    /// Drawing.
    Render = 3,
    /// Tidying up. The schedule's elapsed time already includes the frame.
    FrameEnd = 4,
}

impl Phase {
    pub(super) const ALL: [Self; 6] =
        [Self::FrameStart, Self::Fixed, Self::Simulation, Self::PreRender, Self::Render, Self::FrameEnd];

    /// Its place in a frame, which its discriminant is not.
    pub(super) fn place(self) -> usize {
        match self {
            Self::FrameStart => 0,
            Self::Fixed => 1,
            later => later as usize + 1,
        }
    }
}

impl Ord for Phase {
    fn cmp(&self, other: &Self) -> Ordering {
        self.place().cmp(&other.place())
    }
}

impl PartialOrd for Phase {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
