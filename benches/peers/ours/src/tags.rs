//! Whether one tag's cost depends on the other tags in use.

use ecs_registry::prelude::*;
use work::*;

const TAG: &str = "enemy";

registry! {
    struct Labelled {
        capacity: 16_384,
        components: { Position: Dense },
    }
}

type State = (Labelled, Vec<Entity>);

pub fn lookup(tagged: usize, others: usize) -> Vec<Case> {
    with_and_without(others, |mut world| {
        let handles = enemies(&mut world, tagged);
        Case::reading((world, handles), |(world, handles)| {
            let found = handles.iter().filter(|&&entity| world.is_tagged(entity, TAG)).count();
            world.tagged(TAG).map(|entity| u64::from(entity.index())).sum::<u64>() + found as u64
        })
    })
}

pub fn destroy(tagged: usize, others: usize) -> Vec<Case> {
    with_and_without(others, |world| {
        Case::with_reset(
            (world, Vec::new()),
            move |(world, handles): &mut State| *handles = enemies(world, tagged),
            |(world, handles)| handles.iter().for_each(|&entity| _ = world.destroy(entity)),
            |(world, _)| (world.len() + world.tagged(TAG).count()) as u64,
        )
    })
}

/// Both registries hold `others` bystanders. In the second, each has a tag of its own.
fn with_and_without(others: usize, case: impl Fn(Labelled) -> Case) -> Vec<Case> {
    let (mut plain, mut busy) = (Labelled::new(), Labelled::new());
    for number in 0..others {
        plain.create();
        let entity = busy.create();
        busy.tag(entity, format!("name {number}").as_str());
    }
    vec![case(plain).named("no other tag").baseline(), case(busy)]
}

fn enemies(world: &mut Labelled, count: usize) -> Vec<Entity> {
    let spawn = |_| {
        let entity = world.spawn((Position::default(),));
        world.tag(entity, TAG);
        entity
    };
    (0..count).map(spawn).collect()
}
