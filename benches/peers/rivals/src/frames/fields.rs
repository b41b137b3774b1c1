//! The limit for `town` and `arena`: a table for each kind, with every field in an array of its own.

use work::frames::arena::{self, Goal, Mind, Pace, Pose, Recruits, Vec3};
use work::frames::swarm::{Life, age};
use work::frames::town::{self, Animation, Dweller, Fuel, Glow, Growth, Hunger, Kind, Purse, Sprite, Wage};
use work::frames::{Game, Script};
use work::*;

pub fn cases(script: Script) -> Vec<Case> {
    let case = match script {
        Script::Town(count) => Game::new(build_town(count), play_town, town_digest).case(script),
        Script::Arena => arena::game(Agents::default(), play_arena, expire, recruit, arena_digest).case(script),
        _ => return Vec::new(),
    };
    vec![case.named(A_FIELD_EACH)]
}

/// Runs the body for each row that has all of these fields. As parameters, the slices are known not to overlap.
macro_rules! each {
    ($table:ident, $($written:ident: $Written:ty),*; $($read:ident: $Read:ty),* => $body:block) => {{
        #[inline(never)]
        #[allow(clippy::too_many_arguments, reason = "one for each field")]
        fn run($($written: &mut [$Written],)* $($read: &[$Read],)*) {
            let len = usize::MAX $(.min($written.len()))* $(.min($read.len()))*;
            for row in 0..len {
                $(let $written = &mut $written[row];)*
                $(let $read = $read[row];)*
                $body
            }
        }
        run($(&mut $table.$written,)* $(&$table.$read,)*);
    }};
}

/// Calls a rule on a value that is made of these fields, and stores them back.
macro_rules! apply {
    ($rule:path, $Value:ident($fields:tt) $(, $read:expr)*) => {{
        let mut value = $Value(apply!(@ $fields).into());
        $rule(&mut value $(, &$read)*);
        apply!(@ $fields) = value.0.into();
    }};
    (@ [$($field:ident),*]) => { [$(*$field),*] };
    (@ $field:ident) => { *$field };
}

/// The arrays of the fields that its kind lacks stay empty.
#[derive(Default)]
struct Table {
    x: Vec<f32>,
    y: Vec<f32>,
    z: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    vz: Vec<f32>,
    image: Vec<u32>,
    frame: Vec<u16>,
    visible: Vec<u16>,
    frames: Vec<u16>,
    size: Vec<f32>,
    rate: Vec<f32>,
    health: Vec<f32>,
    hunger: Vec<f32>,
    purse: Vec<u32>,
    wage: Vec<u32>,
    glow: Vec<f32>,
    fuel: Vec<f32>,
}

macro_rules! push {
    ($table:ident, $($field:ident: $value:expr),*) => {{ $($table.$field.push($value);)* }};
}

fn build_town(count: usize) -> [Table; 8] {
    use Kind::*;
    let mut tables = <[Table; 8]>::default();
    for d @ Dweller { kind, position: Position([x, y, z]), velocity: Velocity([vx, vy, vz]), .. } in
        town::dwellers(count)
    {
        let table = &mut tables[kind as usize];
        push!(table, x: x, y: y, z: z, image: d.sprite.image, frame: d.sprite.frame, visible: d.sprite.visible);
        if matches!(kind, Citizen | Guard | Animal | Cart) {
            push!(table, vx: vx, vy: vy, vz: vz);
        }
        if matches!(kind, House | Citizen | Guard) {
            push!(table, purse: d.purse.0, wage: d.wage.0);
        }
        match kind {
            Rock => {}
            Tree => push!(table, size: d.growth.size, rate: d.growth.rate),
            Lamp => push!(table, glow: d.glow.0),
            House => push!(table, health: d.health.0),
            Guard => push!(table, health: d.health.0, frames: d.animation.0),
            Citizen | Animal => push!(table, health: d.health.0, frames: d.animation.0, hunger: d.hunger.0),
            Cart => push!(table, fuel: d.fuel.0),
        }
    }
    tables
}

/// Each system in turn, over every table.
#[allow(clippy::useless_conversion, reason = "`apply!` also serves the values that are vectors")]
fn play_town(tables: &mut [Table; 8]) {
    macro_rules! system {
        ($($fields:tt)*) => { for table in &mut *tables { each!(table, $($fields)*) } };
    }
    system!(x: f32, y: f32, z: f32; vx: f32, vy: f32, vz: f32 => {
        apply!(advance, Position([x, y, z]), Velocity([vx, vy, vz]));
    });
    system!(vx: f32, vy: f32, vz: f32; x: f32, y: f32, z: f32 => {
        apply!(town::turn_back, Velocity([vx, vy, vz]), Position([x, y, z]));
    });
    system!(fuel: f32; x: f32, y: f32, z: f32, vx: f32, vy: f32, vz: f32 => {
        apply!(town::burn_fuel, Fuel(fuel), Position([x, y, z]), Velocity([vx, vy, vz]));
    });
    system!(hunger: f32; => { apply!(town::starve, Hunger(hunger)); });
    system!(health: f32; hunger: f32 => { apply!(town::recover, Health(health), Hunger(hunger)); });
    system!(purse: u32; wage: u32 => { apply!(town::earn, Purse(purse), Wage(wage)); });
    system!(size: f32; rate: f32 => {
        let mut growth = Growth { size: *size, rate };
        town::grow(&mut growth);
        *size = growth.size;
    });
    system!(glow: f32; x: f32, y: f32, z: f32 => { apply!(town::flicker, Glow(glow), Position([x, y, z])); });
    system!(frame: u16; image: u32, visible: u16, frames: u16 => {
        let mut sprite = Sprite { image, frame: *frame, visible };
        town::animate(&mut sprite, &Animation(frames));
        *frame = sprite.frame;
    });
    system!(visible: u16; image: u32, frame: u16, x: f32, y: f32, z: f32 => {
        let mut sprite = Sprite { image, frame, visible: *visible };
        town::cull(&mut sprite, &Position([x, y, z]));
        *visible = sprite.visible;
    });
}

fn vectors<'a>(x: &'a [f32], y: &'a [f32], z: &'a [f32]) -> impl Iterator<Item = [f32; 3]> + 'a {
    (0..x.len()).map(|row| [x[row], y[row], z[row]])
}

fn town_digest(tables: &mut [Table; 8]) -> u64 {
    let sums = tables.iter().flat_map(|t| {
        let sprite = |row: usize| Sprite { image: t.image[row], frame: t.frame[row], visible: t.visible[row] };
        [
            checksum(vectors(&t.x, &t.y, &t.z).chain(vectors(&t.vx, &t.vy, &t.vz))),
            checksum([&t.fuel, &t.hunger, &t.health, &t.glow].into_iter().flatten().copied()),
            checksum(t.purse.iter().copied()),
            checksum(t.size.iter().zip(&t.rate).map(|(&size, &rate)| Growth { size, rate })),
            checksum((0..t.image.len()).map(sprite)),
        ]
    });
    sums.fold(0, u64::wrapping_add)
}

#[derive(Clone, Copy)]
struct Handle {
    slot: u32,
    generation: u32,
}

/// The last row fills the place of one that dies, and a handle finds its row through a slot.
#[derive(Default)]
struct Agents {
    x: Vec<f32>,
    y: Vec<f32>,
    z: Vec<f32>,
    /// The rest of the pose, which no system reads.
    rest: Vec<([f32; 4], Vec3)>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    vz: Vec<f32>,
    gx: Vec<f32>,
    gy: Vec<f32>,
    gz: Vec<f32>,
    /// The variant of the mind, and its field.
    state: Vec<u32>,
    frames: Vec<u32>,
    life: Vec<Life>,
    prey: Vec<Option<Handle>>,
    slot: Vec<u32>,
    /// The generation and the row of each slot.
    slots: Vec<(u32, u32)>,
    free: Vec<u32>,
    over: Vec<usize>,
}

#[inline]
fn mind(state: u32, frames: u32) -> Mind {
    match state {
        0 => Mind::Resting { frames },
        1 => Mind::Chasing,
        _ => Mind::Fleeing { frames },
    }
}

#[inline]
fn fields_of(mind: Mind) -> (u32, u32) {
    match mind {
        Mind::Resting { frames } => (0, frames),
        Mind::Chasing => (1, 0),
        Mind::Fleeing { frames } => (2, frames),
    }
}

#[inline]
fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose { translation: Vec3::new(x, y, z), rotation: [0.0; 4], scale: Vec3::ONE }
}

fn play_arena(agents: &mut Agents) {
    let Agents { x, y, z, gx, gy, gz, prey, slots, .. } = agents;
    for (((gx, gy), gz), prey) in gx.iter_mut().zip(gy).zip(gz).zip(&*prey) {
        let target = prey.and_then(|prey| {
            let (generation, row) = slots[prey.slot as usize];
            (generation == prey.generation).then(|| Vec3::new(x[row as usize], y[row as usize], z[row as usize]))
        });
        let mut goal = Goal(Vec3::ZERO);
        arena::sight(&mut goal, target);
        [*gx, *gy, *gz] = goal.0.into();
    }
    each!(agents, state: u32, frames: u32; x: f32, y: f32, z: f32, gx: f32, gy: f32, gz: f32 => {
        let mut mind = mind(*state, *frames);
        arena::think(&mut mind, &at(x, y, z), &Goal(Vec3::new(gx, gy, gz)));
        (*state, *frames) = fields_of(mind);
    });
    each!(agents, vx: f32, vy: f32, vz: f32; state: u32, x: f32, y: f32, z: f32, gx: f32, gy: f32, gz: f32 => {
        apply!(arena::steer, Pace([vx, vy, vz]), mind(state, 0), at(x, y, z), Goal(Vec3::new(gx, gy, gz)));
    });
    each!(agents, x: f32, y: f32, z: f32; vx: f32, vy: f32, vz: f32 => {
        let mut pose = at(*x, *y, *z);
        arena::travel(&mut pose, &Pace(Vec3::new(vx, vy, vz)));
        [*x, *y, *z] = pose.translation.into();
    });
}

fn expire(agents: &mut Agents) {
    for (row, life) in agents.life.iter_mut().enumerate() {
        if age(life) {
            agents.over.push(row);
        }
    }
    // From the last, so that no row that is yet to go has moved.
    while let Some(row) = agents.over.pop() {
        let (slot, last) = (agents.slot[row], agents.slot[agents.slot.len() - 1]);
        agents.slots[last as usize].1 = row as u32;
        agents.slots[slot as usize].0 += 1;
        agents.free.push(slot);
        macro_rules! remove {
            ($($field:ident),*) => { $(agents.$field.swap_remove(row);)* };
        }
        remove!(x, y, z, rest, vx, vy, vz, gx, gy, gz, state, frames, life, prey, slot);
    }
}

fn recruit(agents: &mut Agents, recruits: &mut Recruits<Handle>) {
    recruits.each(|(pose, Pace(pace), Goal(goal), mind, life, prey)| {
        let slot = agents.free.pop().unwrap_or_else(|| {
            agents.slots.push((0, 0));
            agents.slots.len() as u32 - 1
        });
        agents.slots[slot as usize].1 = agents.slot.len() as u32;
        let (Pose { translation: place, rotation, scale }, (state, frames)) = (pose, fields_of(mind));
        push!(agents, x: place.x, y: place.y, z: place.z, rest: (rotation, scale), vx: pace.x, vy: pace.y, vz: pace.z);
        push!(agents, gx: goal.x, gy: goal.y, gz: goal.z, state: state, frames: frames);
        push!(agents, life: life, prey: prey.0, slot: slot);
        Handle { slot, generation: agents.slots[slot as usize].0 }
    });
}

fn arena_digest(a: &mut Agents) -> u64 {
    let pose = |(place, &(rotation, scale)): ([f32; 3], _)| Pose { translation: place.into(), rotation, scale };
    let sums = [
        checksum(vectors(&a.x, &a.y, &a.z).zip(&a.rest).map(pose)),
        checksum(vectors(&a.vx, &a.vy, &a.vz).chain(vectors(&a.gx, &a.gy, &a.gz))),
        checksum(a.life.iter().copied()),
    ];
    sums.into_iter().fold(0, u64::wrapping_add)
}
