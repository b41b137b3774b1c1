//! `placements [FILTER]..`: times each strategy under both placements, for a component that a random share of the
//! entities is spawned with. A component that is added later lies alike under both, and `grid` has measured that.

use std::time::Duration;

use anyhow::{Result, ensure};
use common::axes::{CAPACITIES, Contender, Occupancy, Operation, Spread};
use common::scene::Scene;
use common::table::{Table, figure};
use common::timing::{Job, Plan, job, race};
use ecs_registry::Restorable;
use ecs_registry::prelude::*;

const ENTITIES: usize = CAPACITIES[1];
const PLAN: Plan = Plan { rounds: 12, round: Duration::from_micros(800), budget: Duration::from_millis(25) };
const OPERATIONS: [Operation; 4] = [Operation::Join, Operation::Get, Operation::Snapshot, Operation::Destroy];
const OCCUPANCIES: [Occupancy; 4] = [Occupancy::Handful, Occupancy::Hundredth, Occupancy::Tenth, Occupancy::Half];

#[derive(Clone, Copy)]
struct Value([u32; 16]);
#[derive(Clone, Copy)]
struct Anchor(u32);

const HOLDER: (Anchor, Value) = (Anchor(1), Value([1; 16]));

type Build = for<'a> fn(Operation, &'a Scene) -> Job<'a>;

macro_rules! strategies {
    ($($Contender:ident: $Strategy:ty),*) => {
        [$((Contender::$Contender, [strategies!(@ Lowest $Strategy), strategies!(@ ByKind $Strategy)])),*]
    };
    (@ $placement:ident $Strategy:ty) => {{
        registry! {
            struct World { capacity: 1 << 17, placement: $placement, components: { Value: $Strategy, Anchor: Dense } }
        }
        build::<World> as Build
    }};
}

fn build<R: Has<Value> + Has<Anchor> + Restorable>(operation: Operation, scene: &Scene) -> Job<'_> {
    let mut world = R::new();
    let spawn = |number| match scene.holders.binary_search(&number) {
        Ok(_) => world.spawn(HOLDER),
        Err(_) => world.spawn((Anchor(1),)),
    };
    let mut handles: Vec<_> = (0..scene.capacity as u32).map(spawn).collect();
    let mut batches = scene.hits.iter().cycle();
    match operation {
        Operation::Join => job(world, |world| {
            let (mut view, mut sum) = (world.view_mut::<(&mut Value, &Anchor)>(), 0u32);
            view.each(|(value, anchor)| sum = sum.wrapping_add(touch(value) ^ anchor.0));
            sum
        }),
        Operation::Get => job(world, move |world| {
            let batch = batches.next().into_iter().flatten();
            batch.map(|&number| world.update(handles[number as usize], touch).unwrap_or(0)).fold(0, u32::wrapping_add)
        }),
        Operation::Snapshot => job((world.snapshot(), world), |(snapshot, world)| {
            world.snapshot_into(snapshot);
            0
        }),
        _ => job(world, move |world| {
            let batch = batches.next().into_iter().flatten().map(|&number| number as usize);
            let destroyed = batch.clone().filter(|&number| world.destroy(handles[number])).count();
            batch.for_each(|number| handles[number] = world.spawn(HOLDER));
            world.end_frame(Duration::ZERO);
            destroyed as u32
        }),
    }
}

#[inline(always)]
fn touch(value: &mut Value) -> u32 {
    value.0[0] = value.0[0].wrapping_add(1);
    value.0[0]
}

fn main() -> Result<()> {
    let mut strategies = strategies!(
        Dense: Dense, Split: Split, Sparse: Sparse<ENTITIES>, Packed: Packed, Unordered: Unordered,
        Tracked: Tracked<Dense>
    )
    .to_vec();
    // The words are those of `grid`, which has checked them and has more axes.
    let mut filter = common::filter::Filter::new(std::env::args().skip(1));
    let (operations, occupancies) = (filter.pick(OPERATIONS), filter.pick(OCCUPANCIES));
    let chosen = filter.pick(strategies.iter().map(|&(contender, _)| contender));
    strategies.retain(|(contender, _)| chosen.contains(contender));

    let title = format!("Nanoseconds per item under Lowest, then ByKind: 64B, spawned interleaved among {ENTITIES}");
    let mut table = Table::new(title, &["operation", "occupancy"], chosen);
    for operation in operations {
        for &occupancy in &occupancies {
            let scene = Scene::new(ENTITIES, occupancy, Spread::Scattered);
            let mut cells = Vec::new();
            for (contender, builds) in &strategies {
                let mut jobs = builds.map(|build| build(operation, &scene));
                ensure!(jobs[0](3) == jobs[1](3), "`{operation}` on {contender} depends on the placement");
                let items = operation.items(scene.holders.len()) as f64;
                let times: Vec<_> = race(&mut jobs, PLAN).into_iter().map(|step| figure(step / items)).collect();
                cells.push(times.join(" / "));
            }
            table.push(&[&operation, &occupancy], cells);
        }
    }
    println!("{table}");
    Ok(())
}
