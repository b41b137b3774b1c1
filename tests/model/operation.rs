//! One random step, as plain data.

use crate::probe::Fault;
use crate::worlds::COLUMNS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Create,
    Spawn,
    SpawnBatch,
    Destroy,
    Add,
    Insert,
    GetOrInsert,
    Write,
    Remove,
    Take,
    Strip,
    SetEnabled,
    Join,
    Filter,
    Chunks,
    Retain,
    RemoveAll,
    Clear,
    Clone,
    CloneFrom,
    Defer,
    EndFrame,
    Audit,
}

const WEIGHTS: [(Kind, u64); 23] = [
    (Kind::Create, 30),
    (Kind::Spawn, 40),
    (Kind::SpawnBatch, 6),
    (Kind::Destroy, 70),
    (Kind::Add, 90),
    (Kind::Insert, 50),
    (Kind::GetOrInsert, 20),
    (Kind::Write, 20),
    (Kind::Remove, 30),
    (Kind::Take, 20),
    (Kind::Strip, 15),
    (Kind::SetEnabled, 15),
    (Kind::Join, 12),
    (Kind::Filter, 6),
    (Kind::Chunks, 6),
    (Kind::Retain, 3),
    (Kind::RemoveAll, 2),
    (Kind::Clear, 1),
    (Kind::Clone, 1),
    (Kind::CloneFrom, 2),
    (Kind::Defer, 10),
    (Kind::EndFrame, 6),
    (Kind::Audit, 2),
];

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub kind: Kind,
    /// The component to act on. A bundle or a join also takes the ones declared after it.
    pub column: usize,
    /// Picks a slot among those used so far.
    pub slot: u32,
    /// Added to the slot's latest generation, to make a stale or a premature handle.
    pub age: i32,
    /// The size of a batch; for other kinds, a choice among variants.
    pub amount: u32,
    /// The call that panics, and how many are spared before it.
    pub fault: Option<(Fault, usize)>,
}

impl Operation {
    /// A random operation, of a kind whose bit is set in `kinds`, or `Create`.
    pub fn draw(random: &mut Random, kinds: u64) -> Self {
        let kind = loop {
            let (kind, weight) = WEIGHTS[random.below(WEIGHTS.len() as u64) as usize];
            if (kinds | 1) >> kind as u32 & 1 == 1 && random.below(100) < weight {
                break kind;
            }
        };
        let (odds, spared) = match kind {
            Kind::SpawnBatch | Kind::Retain | Kind::RemoveAll | Kind::Clear | Kind::Clone | Kind::CloneFrom => (3, 60),
            _ => (30, 2),
        };
        let fault = [Fault::Drop, Fault::Clone][random.below(2) as usize];
        let most = if random.below(300) == 0 { 5_000 } else { 140 };
        Self {
            kind,
            column: random.below(COLUMNS as u64) as usize,
            slot: random.below(1 << 16) as u32,
            age: [-1, 1].get(random.below(20) as usize).copied().unwrap_or(0),
            amount: random.below(most) as u32,
            fault: (random.below(odds) == 0 && kind != Kind::Defer).then(|| (fault, random.below(spared) as usize)),
        }
    }
}

/// SplitMix64, so that a seed names the same sequence whatever the version of any dependency.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.bits() % bound
    }
}
