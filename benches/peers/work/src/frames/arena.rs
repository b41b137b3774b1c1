//! 20,000 agents that chase, flee from and rest beside one another. Each lives for 1 to 199 frames, so 1% die in a frame.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
pub use glam::Vec3;

use super::swarm::Life;
use super::{Game, SIZE, any_way, anywhere, run};
use crate::seeded;

const BIRTHS: usize = 200;
/// An agent is after one of this many latest agents, which may have died.
const TARGETS: usize = 4_096;
/// Where an agent goes whose target is dead.
pub const MIDDLE: Vec3 = Vec3::splat(SIZE / 2.0);

/// A transform of 40 bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: [f32; 4],
    pub scale: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pace(pub Vec3);

/// Where its target was last seen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Goal(pub Vec3);

#[derive(Clone, Copy)]
pub enum Mind {
    Resting { frames: u32 },
    Chasing,
    Fleeing { frames: u32 },
}

/// The first agent has no target.
#[derive(Clone, Copy)]
pub struct Prey<H>(pub Option<H>);

pub type Agent<H> = (Pose, Pace, Goal, Mind, Life, Prey<H>);

/// The agents that are spawned in each frame.
pub struct Recruits<H> {
    rng: Rng,
    latest: Vec<Option<H>>,
    count: usize,
}

impl<H: Copy> Recruits<H> {
    /// Calls `spawn` for each agent of this frame.
    #[inline]
    pub fn each(&mut self, mut spawn: impl FnMut(Agent<H>) -> H) {
        for _ in 0..BIRTHS {
            let rng = &mut self.rng;
            let pose = Pose { translation: anywhere(rng).0.into(), rotation: [0.0, 0.0, 0.0, 1.0], scale: Vec3::ONE };
            let (pace, mind) = (Pace(any_way(rng).0.into()), Mind::Resting { frames: rng.u32(..20) });
            let (life, prey) = (Life(rng.u32(1..200)), Prey(self.latest[rng.usize(..TARGETS)]));
            self.latest[self.count % TARGETS] = Some(spawn((pose, pace, Goal(MIDDLE), mind, life, prey)));
            self.count += 1;
        }
    }
}

/// A frame plays `systems`, then has `expire` destroy what [`age`](super::swarm::age) says is over, then calls `spawn`.
pub fn game<W: 'static, H: Copy + 'static>(
    world: W,
    mut systems: impl FnMut(&mut W) + 'static,
    mut expire: impl FnMut(&mut W) + 'static,
    mut spawn: impl FnMut(&mut W, &mut Recruits<H>) + 'static,
    digest: fn(&mut W) -> u64,
) -> Game<W> {
    let mut recruits = Recruits { rng: seeded(), latest: vec![None; TARGETS], count: 0 };
    let frame = move |world: &mut W| {
        systems(world);
        run(&mut expire, world);
        run(&mut |world: &mut W| spawn(world, &mut recruits), world);
    };
    Game::new(world, frame, digest)
}

/// The [`Game`] of an arena in `$world`. `$track` calls [`sight`] for each agent.
#[macro_export]
macro_rules! arena {
    ($world:ident, $system:ident, $track:expr, $expire:expr, $spawn:expr) => {{
        use $crate::frames::arena::*;
        let mut track = $track;
        let mut others = $crate::systems! { $system, $world:
            think(Mind, pose: Pose, goal: Goal);
            steer(Pace, mind: Mind, pose: Pose, goal: Goal);
            travel(Pose, pace: Pace);
        };
        let systems = move |world: &mut _| {
            $crate::frames::run(&mut track, world);
            others(world);
        };
        let digest = $crate::digest!($system, $world: Pose, Pace, Goal, Life);
        game($world, systems, $expire, $spawn, digest)
    }};
}

/// `target` is where the agent's prey is, if that lives.
#[inline]
pub fn sight(goal: &mut Goal, target: Option<Vec3>) {
    goal.0 = target.unwrap_or(MIDDLE);
}

#[inline]
pub fn think(mind: &mut Mind, pose: &Pose, goal: &Goal) {
    let is_near = pose.translation.distance_squared(goal.0) < 200.0 * 200.0;
    *mind = match *mind {
        Mind::Resting { frames: 0 } => Mind::Chasing,
        Mind::Resting { frames } => Mind::Resting { frames: frames - 1 },
        Mind::Chasing if is_near => Mind::Fleeing { frames: 15 },
        Mind::Chasing => Mind::Chasing,
        Mind::Fleeing { frames: 0 } => Mind::Resting { frames: 10 },
        Mind::Fleeing { frames } => Mind::Fleeing { frames: frames - 1 },
    };
}

#[inline]
pub fn steer(pace: &mut Pace, mind: &Mind, pose: &Pose, goal: &Goal) {
    let speed = match mind {
        Mind::Resting { .. } => 0.0,
        Mind::Chasing => 8.0,
        Mind::Fleeing { .. } => -12.0,
    };
    let wanted = (goal.0 - pose.translation).normalize_or_zero() * speed;
    pace.0 += (wanted - pace.0) * 0.125;
}

#[inline]
pub fn travel(pose: &mut Pose, pace: &Pace) {
    pose.translation += pace.0;
}

#[test]
fn a_pose_has_forty_bytes() {
    assert_eq!(size_of::<Pose>(), 40);
}
