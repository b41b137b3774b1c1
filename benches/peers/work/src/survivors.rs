//! A town that ages. Its 30 kinds rise and fall with the seasons, and a few of their members never die.

use crate::frames::town::{Dweller, Kind, dwellers};
use crate::seeded;

const FRAMES: usize = 100_000;
const SEASON: usize = 2_000;
const KINDS: usize = 30;
/// With lives of up to `LONGEST_LIFE` frames, these births a frame keep 20,000 alive.
const BIRTHS: usize = 40;
const LONGEST_LIFE: usize = 1_000;
const IMMORTALS: usize = 2_000;

/// A dweller, and which of four markers it has. The two make its kind.
pub type Resident = (Dweller, usize);

/// Plays the churn, and gives those who are left, in the order of their birth.
pub fn age<W, H>(world: &mut W, spawn: impl Fn(&mut W, Resident) -> H, destroy: impl Fn(&mut W, H)) -> Vec<Resident> {
    let (mut rng, models) = (seeded(), Vec::from_iter(dwellers(4_096)));
    let mut deaths = Vec::from_iter((0..LONGEST_LIFE).map(|_| Vec::new()));
    let (mut lots, mut left) = (Vec::new(), Vec::new());
    for frame in 0..FRAMES {
        if frame % SEASON == 0 {
            lots = (0..KINDS).flat_map(|kind| std::iter::repeat_n(kind, rng.usize(..100))).collect();
        }
        deaths[frame % LONGEST_LIFE].drain(..).for_each(|entity| destroy(world, entity));
        for birth in 0..BIRTHS {
            let kind = lots[rng.usize(..lots.len())];
            let resident = (Dweller { kind: Kind::ALL[kind % 8], ..models[rng.usize(..models.len())] }, kind / 8);
            let (entity, death) = (spawn(world, resident), frame + rng.usize(1..LONGEST_LIFE));
            if death >= FRAMES || birth == 0 && frame % (FRAMES / IMMORTALS) == 0 {
                left.push(resident);
            } else {
                deaths[death % LONGEST_LIFE].push(entity);
            }
        }
    }
    left
}
