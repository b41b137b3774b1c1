//! Every row: its work, its size and its goal.

use work::forest::Forest;
use work::frames::Script;
use work::frames::swarm::Tide;
use work::{ARRAYS, Churn, Health, KernelId, Scene, Work, kinds, picks};

use crate::outcome::Goal::{self, AtMost, Cost, Gain, Lead};
use crate::outcome::TIE;
use crate::score::Against::{self, Baseline, Library, Peers};
use crate::score::{Summary, geometric_means, growth, over_fields};

/// The work, and how many of the row's units one pass does.
pub type Input = fn() -> (Work, usize);

#[derive(Clone, Copy)]
pub enum Meter {
    Time(Input),
    /// Bytes taken from the allocator.
    Allocated(Input),
    /// Bytes that become resident in a new process.
    Resident(Input),
    /// The time of [`dense`] in a program built without optimisation.
    Unoptimised,
    CleanBuild,
    Declaration,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    pub unit: &'static str,
    pub meter: Meter,
    pub against: Against,
    pub goal: Goal,
    /// The goal of the case that is named `Split`.
    pub split: Goal,
}

/// Whether every library was built for AVX2.
pub const X86_64_V3: bool = cfg!(all(target_feature = "avx2", target_feature = "fma"));

/// A floor for the default build, and one for x86-64-v3.
const fn lead(default: f64, v3: f64) -> Goal {
    Lead(if X86_64_V3 { v3 } else { default })
}

/// A ratio that has no floor.
const PUBLISHED: Goal = Lead(0.0);

impl Row {
    fn new(name: &'static str, about: &'static str, goal: Goal, meter: Meter) -> Self {
        Self { name, about, unit: "ns/entity", meter, against: Peers, goal, split: goal }
    }

    fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    fn split(self, split: Goal) -> Self {
        Self { split, ..self }
    }

    fn against(self, against: Against) -> Self {
        Self { against, ..self }
    }

    /// Whether it runs cargo, and so owes nothing to the flags that this program was built with.
    pub fn compiles(&self) -> bool {
        matches!(self.meter, Meter::Unoptimised | Meter::CleanBuild | Meter::Declaration)
    }
}

fn timed(name: &'static str, about: &'static str, goal: Goal, input: Input) -> Row {
    Row::new(name, about, goal, Meter::Time(input))
}

pub fn all() -> Vec<Row> {
    [
        frames(),
        iteration(),
        by_kind(),
        kernels(),
        editing(),
        aged(),
        scale(),
        game_loop(),
        relations(),
        copies(),
        development(),
    ]
    .concat()
}

/// The frames of the mean. It leaves out the battle, which one peer plays, and whose time goes to the game's own code.
pub const FRAMES: &[&str] = &["town", "town-large", "town-small", "swarm", "arena", "effects", "waves"];
pub const BATTLE: &str = "battle";
pub const FRAME_MEAN: &str = "frame-mean";

const TOWN: Script = Script::Town(50_000);
const WAVES: Script = Script::Swarm(Tide::Waves);

fn frames() -> Vec<Row> {
    fn play(script: Script) -> (Work, usize) {
        (Work::Frames(script), script.frames() * 1_000)
    }
    let frame = |name, about, input| timed(name, about, PUBLISHED, input).split(lead(1.0, 0.9)).unit("µs/frame");
    vec![
        frame("town", "10 systems over 50,000 of 8 kinds", || play(TOWN)),
        frame("town-large", "the same with 500,000", || play(Script::Town(500_000))),
        frame("town-small", "the same with 1,000", || play(Script::Town(1_000))),
        frame("swarm", "20,000 with lookups; 2% die and spawn", || play(Script::Swarm(Tide::Steady))),
        frame("arena", "20,000 agents steer; 1% die and spawn", || play(Script::Arena)),
        frame("effects", "statuses come and go on 20,000 units", || play(Script::Effects)),
        frame("waves", "a swarm between 5,000 and 50,000", || play(WAVES)),
        frame(BATTLE, "4,000 ships, against hecs alone", || play(Script::Battle(4_000))),
    ]
}

fn by_kind() -> Vec<Row> {
    let placed = |name, about, meter| Row::new(name, about, Cost(1.2), meter).against(Baseline);
    let (time, resident) = (Meter::Time, Meter::Resident);
    vec![
        timed("half-by-kind", "half, with the subset fixed at spawn", lead(2.0, 0.9), || {
            moving(Scene::scattered(100_000, 0.5).by_kind())
        }),
        timed("rare-by-kind", "rare, likewise", lead(1.7, 0.9), || moving(Scene::scattered(100_000, 0.01).by_kind())),
        timed("without-by-kind", "without, likewise", lead(2.0, 0.9), || {
            moving(Scene::partly_frozen(100_000, 0.1).by_kind())
        }),
        placed(
            "spawn-by-kind",
            "10,000 of four kinds",
            time(|| (Work::SpawnKinds(kinds::interleaved(10_000, 4)), 10_000)),
        ),
        placed(
            "churn-by-kind",
            "destroy and spawn 1,000 of those",
            time(|| (Work::ChurnKinds(kinds::interleaved(10_000, 4), picks(64, 1_000, 10_000)), 1_000)),
        )
        .unit("ns/pair"),
        placed(
            "churn-at-edge",
            "one comes and goes beside 1,000 full pages",
            time(|| (Work::ChurnAtEdge { beside: 64_000, times: 1_000 }, 1_000)),
        )
        .unit("ns/pair"),
        timed("survivors", "town after 100,000 frames of churn", Cost(1.3), || (Work::Survivors, 1_000))
            .unit("µs/frame")
            .against(Baseline),
        placed(
            "get-by-kind",
            "100,000 shuffled handles of four kinds",
            time(|| (Work::GetKinds(kinds::interleaved(100_000, 4), picks(1, 100_000, 100_000).remove(0)), 100_000)),
        ),
        timed("many-kinds", "a view over one of 200 kinds", Cost(1.5), || {
            (Work::MoveOneKind { few: kinds::crowd(4, 0), many: kinds::crowd(200, 150) }, 2_000)
        })
        .against(Baseline),
        placed("town-resident", "resident memory of town", resident(|| (Work::HoldGame(TOWN), 1_000))).unit("kB"),
        placed("waves-resident", "that of waves at its peak", resident(|| (Work::HoldGame(WAVES), 1_000))).unit("kB"),
        placed("town-snapshot", "a snapshot of town", time(|| (Work::SnapshotGame(TOWN), 1_000))).unit("µs"),
        placed("waves-snapshot", "one of waves at its peak", time(|| (Work::SnapshotGame(WAVES), 1_000))).unit("µs"),
    ]
}

pub fn dense() -> (Work, usize) {
    moving(Scene::dense(10_000))
}

fn moving(scene: Scene) -> (Work, usize) {
    let matched = scene.movers().len();
    (Work::Move(scene), matched)
}

fn lookups(scene: Scene) -> (Work, usize) {
    let count = scene.bodies().len();
    (Work::Get(scene, picks(1, count, count).remove(0)), count)
}

fn iteration() -> Vec<Row> {
    vec![
        timed("dense", "pos += vel on 10,000", Lead(2.0), dense),
        timed("dense-large", "pos += vel on 1,000,000", Lead(1.5), || moving(Scene::dense(1_000_000))),
        timed("dense-for", "10,000 in a for loop", Lead(0.9), || (Work::MoveInForLoop(Scene::dense(10_000)), 10_000)),
        timed("slices", "10,000 as flat f32 slices", Lead(1.0), || (Work::MoveSlices(Scene::dense(10_000)), 10_000)),
        timed("fragmented", "10,000 with random subsets of 10 more", Lead(2.0), || moving(Scene::fragmented(10_000))),
        timed("small", "data *= 2 on 520 in 26 kinds", Lead(0.8), || {
            (Work::Small((0..520).map(|number| (Health(number as f32), number / 20)).collect()), 520)
        }),
        timed("half", "a random 50% of 100,000 move", Lead(0.75), || moving(Scene::scattered(100_000, 0.5))),
        timed("rare", "a random 1% of 100,000 move", Lead(0.45), || moving(Scene::scattered(100_000, 0.01))),
        timed("without", "a random 10% of 100,000 are skipped", Lead(0.8), || {
            moving(Scene::partly_frozen(100_000, 0.1))
        }),
    ]
}

fn kernels() -> Vec<Row> {
    fn kernel(id: KernelId) -> (Work, usize) {
        (Work::Kernel(id, 10_000), 10_000)
    }
    let row = |name, about, input| timed(name, about, Lead(0.9), input).split(PUBLISHED);
    vec![
        row("kernel-planar", "[f32; 2] on 10,000", || kernel(KernelId::Planar)),
        row("kernel-vec3", "glam::Vec3 on 10,000", || kernel(KernelId::Spatial)),
        row("kernel-bytes", "saturating bytes on 10,000", || kernel(KernelId::Bytes)),
        row("kernel-integer", "an integer hash on 10,000", || kernel(KernelId::Integer)),
        row("kernel-branch", "a branch on 10,000", || kernel(KernelId::Cooldown)),
        row("kernel-inverse", "a 4x4 inverse on 10,000", || kernel(KernelId::Matrix)),
        timed("kernel-store", "a branch that writes two components", Lead(1.0), || {
            (Work::Frames(Script::Rebound(10_000)), 10_000)
        })
        .split(Lead(2.0)),
        row("kernel-opaque", "64 bytes through a call", || kernel(KernelId::Opaque)),
        timed("parallel", "the inverse on 100,000, 2 threads", Gain(1.7), || (Work::Parallel(100_000), 100_000))
            .against(Baseline),
    ]
}

fn editing() -> Vec<Row> {
    fn churn(wide: bool) -> (Work, usize) {
        (Work::Churn(Churn::new(10_000, 1_000, wide)), 1_000)
    }
    vec![
        timed("get", "100,000 shuffled handles", Lead(1.8), || lookups(Scene::dense(100_000))),
        timed("add-remove", "a component on 10,000", Lead(1.8), || (Work::AddRemove(Scene::dense(10_000)), 10_000))
            .unit("ns/pair"),
        timed("toggle", "a marker on 10,000", Lead(2.0), || (Work::Toggle(Scene::dense(10_000)), 10_000))
            .unit("ns/pair"),
        timed("spawn", "10,000 of four components, one by one", Lead(0.9), || (Work::Spawn(10_000), 10_000)),
        timed("spawn-batch", "10,000 of four components at once", Lead(2.0), || (Work::SpawnBatch(10_000), 10_000)),
        timed("churn", "destroy and spawn 1,000 of 10,000", Lead(1.2), || churn(false)).unit("ns/pair"),
        timed("churn-wide", "churn with 128 components in use", Lead(1.0), || churn(true)).unit("ns/pair"),
        timed("retain", "2% of 20,000 expire", Lead(1.5), || (Work::Frames(Script::Swarm(Tide::Expiry)), 20_000)),
    ]
}

fn aged() -> Vec<Row> {
    const EDITS: usize = 1_000_000;
    vec![
        timed("aged-half", "half after 1,000,000 edits", Lead(0.75), || {
            moving(Scene::scattered(100_000, 0.5).aged(EDITS))
        }),
        timed("aged-get", "get after 1,000,000 edits", Lead(1.8), || {
            lookups(Scene::scattered(100_000, 0.5).aged(EDITS))
        }),
        timed("aged-add-remove", "add-remove after 1,000,000 edits", Lead(1.8), || {
            (Work::AddRemove(Scene::scattered(10_000, 0.5).aged(EDITS)), 10_000)
        })
        .unit("ns/pair"),
    ]
}

fn scale() -> Vec<Row> {
    let held = Meter::Allocated(|| (Work::Hold(Scene::dense(100_000)), 100_000));
    let resident = Meter::Resident(|| (Work::HoldInVast(Scene::dense(100)), 1_000));
    vec![
        Row::new("memory", "100,000 with 24 bytes of data", AtMost(29.0), held).unit("bytes/entity"),
        timed("vast", "100 entities in capacity 16 million", Cost(2.0), || (Work::MoveInVast(Scene::dense(100)), 100))
            .against(Baseline),
        Row::new("vast-resident", "their resident memory", AtMost(1_000.0), resident).unit("kB"),
        timed("few", "a Sparse<4> view among 1,000,000", Cost(TIE), || (Work::FewAmong(1_000, 1_000_000), 1))
            .unit("ns/view")
            .against(Baseline),
    ]
}

fn game_loop() -> Vec<Row> {
    vec![
        timed("systems", "100 trivial systems", Lead(1.0), || (Work::Systems(100), 100)).unit("ns/system"),
        timed("deferred", "spawn and destroy 1,000 by command", Lead(2.0), || {
            (Work::Deferred(Scene::dense(1_000)), 1_000)
        })
        .unit("ns/pair"),
        timed("changed", "change and find 0.1% of 100,000", Lead(5.0), || {
            (Work::Changed(Scene::dense(100_000), picks(64, 100, 100_000)), 100)
        })
        .unit("ns/change"),
        timed("par-run", "two heavy systems, 2 threads", Gain(1.7), || (Work::ParallelSystems(100_000), 200_000))
            .against(Baseline),
        timed("tag-lookup", "test and list a tag among 10,000 others", Cost(TIE), || {
            (Work::TagLookup { tagged: 1_000, others: 10_000 }, 1_000)
        })
        .against(Baseline),
        timed("tag-destroy", "destroy beside 10,000 other tags", Cost(TIE), || {
            (Work::TagDestroy { tagged: 1_000, others: 10_000 }, 1_000)
        })
        .against(Baseline),
    ]
}

fn relations() -> Vec<Row> {
    fn propagate(trees: usize, depth: usize, branches: usize) -> (Work, usize) {
        let forest = Forest { trees, depth, branches };
        (Work::Propagate(forest), forest.nodes())
    }
    vec![
        timed("propagate-wide", "transforms down 100 trees of 1,000", Lead(2.0), || propagate(100, 2, 999)),
        timed("propagate-5", "down 100,000 nodes, 5 deep", Lead(2.0), || propagate(293, 5, 4)),
        timed("propagate-100", "down 1,000 chains of 100", Lead(2.0), || propagate(1_000, 100, 1)),
        timed("relink", "move 10,000 children among 100 parents", Lead(3.0), || {
            (Work::Relink(Forest { trees: 100, depth: 2, branches: 100 }), 10_000)
        }),
        timed("cascade", "destroy 10,000 in trees, by their roots", Lead(3.0), || {
            let forest = Forest { trees: 30, depth: 5, branches: 4 };
            (Work::Fell(forest), Forest { trees: 29, ..forest }.nodes())
        }),
        timed("hooks", "add-remove with a hook that counts", Lead(5.0), || (Work::Hooks(Scene::dense(10_000)), 10_000))
            .unit("ns/pair"),
    ]
}

fn copies() -> Vec<Row> {
    vec![
        timed("snapshot", "copy 10,000 of 100 bytes", Cost(1.3), || (Work::Snapshot(10_000), 10_000))
            .against(Library(ARRAYS)),
        timed("restore", "copy them back", Cost(1.3), || (Work::Restore(10_000), 10_000)).against(Library(ARRAYS)),
        timed("save", "10,000 of 100 bytes to postcard", Lead(1.0), || (Work::Save(10_000), 10_000)),
        timed("save-large", "100,000 to postcard", Lead(1.0), || (Work::Save(100_000), 100_000)),
        timed("load", "10,000 of 100 bytes from postcard", Lead(1.0), || (Work::Load(10_000), 10_000)),
        timed("load-large", "100,000 from postcard", Lead(1.0), || (Work::Load(100_000), 100_000)),
    ]
}

fn development() -> Vec<Row> {
    vec![
        Row::new("debug", "dense at opt-level 0", Lead(1.0), Meter::Unoptimised),
        Row::new("clean-build", "the library, in release mode", Cost(2.5), Meter::CleanBuild).unit("s"),
        Row::new("declaration", "cargo check of 256 components and views", Cost(12.0), Meter::Declaration)
            .unit("s")
            .against(Baseline),
    ]
}

/// Counts as linear: it leaves room for the larger world to fall out of a cache.
const LINEAR: Goal = Cost(1.5);

const FIELDS: &str = "against arrays, split by hand";

pub const SUMMARIES: [Summary; 6] = [
    Summary { name: "town-fields", about: FIELDS, of: &["town"], score: |rows| over_fields(rows[0], Cost(1.2)) },
    Summary { name: "arena-fields", about: FIELDS, of: &["arena"], score: |rows| over_fields(rows[0], Cost(1.2)) },
    Summary {
        name: FRAME_MEAN,
        about: "geometric mean of the frames above",
        of: FRAMES,
        score: |rows| geometric_means(rows, lead(1.35, 1.1), lead(2.0, 1.6)),
    },
    Summary {
        name: "kernel-mean",
        about: "geometric mean of the six kernels",
        of: &["kernel-planar", "kernel-vec3", "kernel-bytes", "kernel-integer", "kernel-branch", "kernel-inverse"],
        score: |rows| geometric_means(rows, Lead(1.3), PUBLISHED),
    },
    Summary {
        name: "save-growth",
        about: "cost per entity at ten times the size",
        of: &["save", "save-large"],
        score: |rows| growth(rows, LINEAR).into_iter().collect(),
    },
    Summary {
        name: "load-growth",
        about: "cost per entity at ten times the size",
        of: &["load", "load-large"],
        score: |rows| growth(rows, LINEAR).into_iter().collect(),
    },
];
