use ecs_registry::prelude::*;
use ecs_registry::{ComponentAdvice, LoadError, Loadable, Restorable, Saveable, StrategyName};

use crate::declaration::*;

#[test]
fn snapshots_and_checksums() {
    fn rewinds<R: Has<Position> + Restorable + Saveable>(mut world: R) {
        let mut snapshot: Snapshot<R> = world.snapshot();
        world.spawn((Position(1),));
        let () = world.snapshot_into(&mut snapshot);
        let checksum: u64 = world.checksum();
        world.clear();
        let () = world.restore(&snapshot.clone());
        assert_eq!(world.checksum(), checksum);
    }
    rewinds(World::new());
    rewinds(Pocket::new());
}

#[test]
fn saves() {
    fn load<R: Loadable>(world: &mut R, text: &str) -> Result<Loaded, LoadError<serde_json::Error>> {
        world.load(&mut serde_json::Deserializer::from_str(text), LoadOptions::default().skip_unknown(true))
    }
    let mut world = World::new();
    world.spawn((Position(1), Health(2)));
    let text = serde_json::to_string(&world).unwrap();
    assert_eq!(serde_json::from_str::<World>(&text.replace("Health", "Hp")).unwrap(), world);

    let Loaded { version, skipped, .. } = load(&mut world, &text.replace("Health", "Mana")).unwrap();
    assert_eq!((version, skipped), (3u32, vec!["Mana".to_owned()]));
    assert!(load(&mut world, "{").unwrap_err().into_inner().is_eof());
}

#[test]
fn appending() -> Result<(), Error> {
    let (mut world, mut level) = (World::new(), World::new());
    world.create();
    let old = level.spawn((Position(1),));
    let map: EntityMap = world.append(&mut level)?;
    let new: Entity = map.get(old).unwrap();
    assert!(map.iter().eq([(old, new)]));
    assert_eq!((map.len(), map.is_empty(), world.get(new)), (1, false, Some(&Position(1))));
    Ok(())
}

#[test]
fn advice() {
    let mut world = World::new();
    world.spawn((Position(1),));
    let advice: Advice = world.advice();
    let ComponentAdvice { name, current, recommended, reason, warning, peak, .. } = advice.iter().next().unwrap();
    let _: (&StrategyName, &String, &Option<String>) = (recommended, reason, warning);
    assert_eq!((*name, current.to_string().as_str(), *peak), ("Position", "Dense", 1usize));
    assert!(advice.declaration().contains("components: {") && advice.to_string().contains("Position"));
}
