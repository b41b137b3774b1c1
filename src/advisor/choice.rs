//! Weighing time against memory.

use alloc::vec::Vec;

use ecs_core::tools::Variety;

use super::cost::time;
use super::memory::{Extent, PAGE};
use super::work::Work;
use crate::StrategyName;

/// The model cannot tell apart times within this ratio.
pub const TIE: f64 = 1.1;
/// A slower strategy is chosen only if it takes at most this part of the memory,
const SAVING: usize = 4;
/// and takes at most this many times as long,
const SLOWDOWN: f64 = 1.5;
/// or adds at most this share to the time of all components together.
const NEGLIGIBLE: f64 = 0.01;
/// An `N` is at least this many times the peak.
const HEADROOM: usize = 2;

/// A strategy that a component could have.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub strategy: StrategyName,
    pub time: f64,
    pub used: usize,
}

/// The candidates of one component, fastest first. There is at least one.
pub struct Ranking(Vec<Candidate>);

impl Ranking {
    /// If the game takes the values as a slice, only the current kind will do: no other gives them in the same order.
    pub fn new(current: StrategyName, extent: &Extent, work: &Work, sliced: bool) -> Self {
        let room = extent.peak.saturating_mul(HEADROOM).max(4).checked_next_power_of_two().unwrap_or(usize::MAX);
        // The counts cannot tell `Split` from `Dense`, so a game that has chosen it keeps it.
        let array = match current.kind {
            _ if extent.size == 0 => Variety::Empty,
            Variety::Split => Variety::Split,
            _ => Variety::Dense,
        };
        let options = [
            (array, None),
            (Variety::Sparse, Some(room.min(extent.capacity))),
            (Variety::Packed, (room < extent.capacity).then_some(room)),
            (Variety::Unordered, None),
        ];
        let allowed = |kind| if sliced { kind == current.kind } else { kind != Variety::Unordered || !extent.inline };
        let candidate = |(kind, limit)| {
            let strategy = StrategyName { kind, limit, ..current };
            Candidate { strategy, time: time(kind, work), used: extent.used(strategy) }
        };
        let mut candidates: Vec<_> = options.into_iter().filter(|&(kind, _)| allowed(kind)).map(candidate).collect();
        candidates.sort_by(|a, b| a.time.total_cmp(&b.time));
        Self(candidates)
    }

    pub fn fastest(&self) -> Candidate {
        self.0[0]
    }

    /// The choice on time alone. A tie goes to an array, which cannot fill up and never allocates.
    pub fn favourite(&self) -> Candidate {
        let mut tied = self.0.iter().copied().filter(|candidate| candidate.time <= self.fastest().time * TIE);
        tied.find(|candidate| matches!(candidate.strategy.kind, Variety::Dense | Variety::Empty | Variety::Split))
            .unwrap_or(self.fastest())
    }

    /// The fastest of the others.
    pub fn rival_of(&self, chosen: Candidate) -> Option<Candidate> {
        self.0.iter().copied().find(|candidate| candidate.strategy != chosen.strategy)
    }

    /// The favourite, unless one that the game can afford takes far less memory. `total` is the time of all components.
    pub fn choose(&self, total: f64, inline: bool) -> Candidate {
        let fastest = self.fastest();
        let budget = (fastest.time * SLOWDOWN).max(fastest.time + total * NEGLIGIBLE);
        self.0.iter().filter(|candidate| candidate.time <= budget).fold(self.favourite(), |best, &next| {
            let saves = next.used <= best.used / SAVING && (inline || best.used - next.used >= PAGE);
            if saves { next } else { best }
        })
    }
}
