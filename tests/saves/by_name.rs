//! Reading, setting and finding by name.

use ecs_registry::prelude::*;
use ecs_registry::{ByName, NameError, Relations};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::Serializer as ToJson;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    x: i32,
    y: i32,
}
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Crown;
#[derive(Clone, Debug, PartialEq)]
struct Sprite;
#[derive(Clone, Debug, Default, PartialEq)]
struct Log(Vec<String>);
struct ChildOf;
struct AimsAt;

ecs_registry::layer! { mod map { components: { Spot: Dense } } }

fn added(_: Entity, health: &u32, mut log: ResMut<Log>) {
    log.0.push(format!("+{health}"));
}

fn removed(_: Entity, health: &u32, mut log: ResMut<Log>) {
    log.0.push(format!("-{health}"));
}

registry! {
    struct World {
        capacity: 4096,
        placement: Lowest,
        layers: [map],
        components: {
            #[alias = "Hp"] #[on_add = added] #[on_remove = removed]
            Health = u32: Tracked<Packed>,
            Crown: Sparse<1>,
            Mass = u8: Unordered,
            #[transient] Sprite: Empty,
        },
        resources: { Score = u64, #[transient] Log },
        relations: { ChildOf: Cascade, AimsAt: Loose },
    }
}

#[test]
fn the_declaration_is_listed_with_full_names() {
    let world = World::new();
    let mut components: Vec<_> = world.declared_components().map(|item| (item.name, item.transient)).collect();
    components.sort_unstable();
    assert_eq!(
        components,
        [("Crown", false), ("Health", false), ("Mass", false), ("Sprite", true), ("map.Spot", false)]
    );
    assert!(world.declared_resources().map(|item| (item.name, item.transient)).eq([("Score", false), ("Log", true)]));
    assert!(world.declared_relations().map(|item| item.name).eq(["ChildOf", "AimsAt"]));
}

#[test]
fn values_pass_through_any_format() {
    let mut world = World::new();
    let hero = world.create();
    world.set_enabled(hero, false);
    world.deserialize_component(hero, "map.Spot", &mut ron::Deserializer::from_str("(x: 1, y: -2)").unwrap()).unwrap();
    assert_eq!(world.get(hero), Some(&Spot { x: 1, y: -2 }));
    assert_eq!(world.serialize_component(hero, "map.Spot", ToJson).unwrap(), json!({ "x": 1, "y": -2 }));

    let bytes = postcard::to_allocvec(&u64::MAX).unwrap();
    world.deserialize_resource("Score", &mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
    assert_eq!(*world.resource::<u64>(), u64::MAX);
    assert_eq!(world.serialize_resource("Score", ToJson).unwrap(), u64::MAX);
}

#[test]
fn setting_and_stripping_run_hooks_and_are_tracked() {
    let mut world = World::new();
    let hero = world.spawn((1_u32, Sprite));
    world.end_frame(Default::default());
    world.deserialize_component(hero, "Hp", json!(2)).unwrap();
    assert_eq!(world.run(|changed: View<World, Entity, Changed<u32>>| changed.iter().count()), 1);

    assert!(world.strip_component(hero, "Health").unwrap());
    assert!(!world.strip_component(hero, "Health").unwrap());
    assert!(world.strip_component(hero, "Sprite").unwrap() && !world.has::<Sprite>(hero));
    assert_eq!(world.run(|removed: Removed<World, u32>| removed.iter().count()), 1);
    assert_eq!(world.resource::<Log>().0, ["+1", "-1", "+2", "-2"]);
}

#[test]
fn a_failed_call_names_the_cause_and_changes_nothing() {
    let mut world = World::new();
    let (king, page, dead) = (world.spawn((Crown, 5_u32)), world.create(), world.create());
    world.destroy(dead);
    let before = world.clone();

    let mut set = |entity, name, value| world.deserialize_component(entity, name, value).unwrap_err().to_string();
    assert!(set(king, "Health", json!(-1)).starts_with("`Health`: invalid value: integer `-1`"));
    assert!(set(dead, "Health", json!(1)).starts_with("entity 2v1 is dead"));
    assert!(set(page, "Crown", json!(null)).starts_with("`Crown` is full"));
    assert!(set(page, "Sprite", json!(null)).starts_with("`Sprite` is `#[transient]`"));
    let unknown = set(page, "Score", json!(1));
    assert!(
        unknown.starts_with("no component is named `Score`; the components are ") && unknown.contains("`map.Spot`")
    );

    let error = world.deserialize_resource("Health", json!(1)).unwrap_err();
    assert_eq!(error.to_string(), "no resource is named `Health`; the resources are `Score`, `Log`");
    assert!(matches!(world.deserialize_resource("Score", json!("many")), Err(NameError::Value { name: "Score", .. })));
    assert!(matches!(world.serialize_resource("Log", ToJson), Err(NameError::Transient { .. })));
    assert!(matches!(world.serialize_component(page, "Health", ToJson), Err(NameError::Missing { .. })));
    assert!(matches!(world.serialize_component(Entity::DANGLING, "Health", ToJson), Err(NameError::Registry(_))));
    assert!(matches!(world.strip_component(dead, "Health"), Err(NameError::Registry(Error::Dead { .. }))));
    assert!(world.find_entities(&[], &["Mana"]).is_err() && world.links_named("Health").is_err());

    assert!(world.check_component("Health", json!(3)).is_ok() && world.check_resource("Score", json!(3)).is_ok());
    assert!(world.check_component("Health", json!("x")).is_err());
    assert_eq!(world, before);
}

#[test]
fn finding_agrees_with_asking_each_entity() {
    let mut world = World::new();
    let all: Vec<_> = (0..3000).map(|_| world.create()).collect();
    for (n, &entity) in all.iter().enumerate() {
        _ = (n % 2 == 0).then(|| _ = world.add(entity, 1_u32));
        _ = (n % 3 == 0).then(|| _ = world.add(entity, 1_u8));
        _ = (n % 5 == 0).then(|| _ = world.add(entity, Sprite));
        _ = (n % 7 == 0).then(|| world.tag(entity, "seventh"));
        world.set_enabled(entity, n % 11 != 0);
        _ = (n % 13 == 0 || (1000..2200).contains(&n)).then(|| world.destroy(entity));
    }
    let has = |entity, name: &&str| world.signature(entity).unwrap().names().any(|had| had == *name);
    let cases: [(&[&str], &[&str]); 4] =
        [(&[], &[]), (&["Health", "Mass"], &["Sprite"]), (&[], &["Health"]), (&["Mass"], &["Mass"])];
    for (have, lack) in cases {
        for (slots, tagged) in
            [(0..usize::MAX, false), (63..65, false), (64..2561, true), (70..100, false), (9..9, true)]
        {
            let mut expected: Vec<_> = world.entities().collect();
            expected.retain(|&e| have.iter().all(|name| has(e, name)) && !lack.iter().any(|name| has(e, name)));
            expected.retain(|&e| slots.contains(&(e.index() as usize)) && (!tagged || world.is_tagged(e, "seventh")));

            let found = world.find_entities(have, lack).unwrap().within(slots);
            let found = if tagged { found.tagged("seventh") } else { found };
            assert_eq!(found.clone().collect::<Vec<_>>(), expected);
            assert_eq!(found.clone().count(), expected.len());
            assert!(found.step_by(37).eq(expected.into_iter().step_by(37)));
        }
    }
}

#[test]
fn links_are_read_by_name() {
    let mut world = World::new();
    let [tank, turret, flag] = [(); 3].map(|()| world.create());
    world.link::<ChildOf>(flag, tank);
    world.link::<ChildOf>(turret, tank);
    world.link::<AimsAt>(tank, tank);

    let [children, aims] = ["ChildOf", "AimsAt"].map(|name| world.links_named(name).unwrap());
    assert!(children.sources(tank).eq([flag, turret]) && children.sources(Entity::DANGLING).eq([]));
    assert_eq!([children.target(turret), children.target(tank), aims.target(tank)], [Some(tank), None, Some(tank)]);
    assert!(aims.allows_cycles() && !children.allows_cycles());
}
