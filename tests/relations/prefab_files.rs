//! Files of prefabs.

use ecs_registry::prelude::*;
use ecs_registry::{Prefab, Prefabs};
use serde::{Deserialize, Serialize};

use crate::probe::panic_text;
use crate::{Global, Local};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Armed;

ecs_registry::layer! { pub mod space { components: { Global: Dense } } }

registry! {
    struct World {
        capacity: 8,
        layers: [space],
        components: { Local: Dense, Armed: Empty },
        resources: { #[transient] Kinds = Prefabs<World> },
    }
}

fn toml(text: &str) -> Result<Prefabs<World>, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

fn json(text: &str) -> Result<Prefabs<World>, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_fails(outcome: Result<Prefabs<World>, String>, words: &[&str]) {
    let error = outcome.expect_err("an error");
    assert!(words.iter().all(|word| error.contains(word)), "{error:?} should mention {words:?}");
}

const TANKS: &str = r#"
[tank]
children = [{ extends = "turret", Local = 2 }, { extends = "turret", Armed = false, children = [{}] }]
Local = 60
extends = "vehicle"

[turret]
Local = 1
Armed = true

[vehicle]
Local = 10
space.Global = 3

[[vehicle.children]]
Global = 4
"#;

#[test]
fn extends_takes_components_and_children_whatever_the_order_of_the_file() {
    let with = |number| Blueprint::new().with(Local(number));
    let tank = Prefab::new(with(60).with(Global(3)))
        .with_child(Prefab::new(Blueprint::new().with(Global(4))))
        .with_child(Prefab::new(with(2).with(Armed)))
        .with_child(Prefab::new(with(1)).with_child(Prefab::default()));
    let prefabs = toml(TANKS).unwrap();
    assert_eq!((prefabs.get("tank"), prefabs.get("Tank")), (Some(&tank), None));
    let sizes = prefabs.iter().map(|(name, prefab)| (name, prefab.entity_count()));
    assert!(sizes.eq([("tank", 5), ("turret", 1), ("vehicle", 2)]));

    let value: serde_json::Value = toml::from_str(TANKS).unwrap();
    assert_eq!(json(&value.to_string()).as_ref(), Ok(&prefabs));
    let ron = r#"{ "a": { "Armed": true }, "b": { "extends": "a", "Armed": no, "children": [{ "Local": (1) }] } }"#;
    assert_eq!(ron::from_str::<Prefabs<World>>(ron).unwrap()["b"], Prefab::default().with_child(Prefab::new(with(1))));
    assert!(panic_text(|| _ = &prefabs["jeep"]).contains("no prefab `jeep`; the prefabs are `tank`, `turret`"));
}

#[test]
fn a_transient_resource_keeps_them_through_a_load() {
    let mut world = World::new();
    *world.resource_mut() = toml(TANKS).unwrap();
    world.load(serde_json::to_value(&world).unwrap(), LoadOptions::default()).unwrap();
    assert_eq!(world.resource::<Prefabs<World>>(), &toml(TANKS).unwrap());
}

#[test]
fn a_wrong_name_or_value_is_an_error_that_names_the_prefab_or_the_place() {
    assert_fails(toml(&TANKS.replace("turret\", A", "turet\", A")), &["prefab `tank`", "`turet`", "`turret`"]);
    assert_fails(toml(&TANKS.replace("Global = 4", "Globl = 4")), &["prefab `vehicle`", "`Globl`", "line 16"]);
    assert_fails(toml(&TANKS.replace("extends = \"v", "extend = \"v")), &["prefab `tank`", "`extend`", "`extends`"]);
    assert_fails(toml(&TANKS.replace("= 60", "= 'high'")), &["line 4", "expected i32"]);
    assert_fails(toml("[tank]\nchildren = ['turret']"), &["`extends`", "prefab `tank`"]);
    assert_fails(toml("[tank.children]\nLocal = 1"), &["a list of children", "prefab `tank`"]);
    assert_fails(json(r#"{ "tank": {}, "tank": {} }"#), &["`tank` is in the file twice"]);
    assert_fails(json(r#"{ "tank": { "children": [], "children": [] } }"#), &["`tank`", "`children` is there twice"]);
}

#[test]
fn a_cycle_is_spelt_out() {
    assert_fails(toml("a.extends = 'a'"), &["cycle: `a` -> `a`"]);
    assert_fails(toml("a.children = [{ children = [{ extends = 'a' }] }]"), &["cycle: `a` -> `a`"]);
    let file = "a.extends = 'b'\nb.extends = 'c'\nc.children = [{}, { extends = 'b' }]";
    assert_fails(toml(file), &["prefab `b`", "cycle: `b` -> `c` -> `b`"]);
}

/// Prefabs `p0` to `p{last}`, each with these keys, in which `BELOW` names the one before it.
fn ladder(last: usize, keys: &str) -> String {
    let rung = |n| format!(r#", "p{n}": {{ {} }}"#, keys.replace("BELOW", &format!("\"p{}\"", n - 1)));
    format!(r#"{{ "p0": {{ "Local": 7 }} {} }}"#, (1..=last).rev().map(rung).collect::<String>())
}

#[test]
fn children_nest_64_levels_and_no_more() {
    let child = r#""children": [{ "extends": BELOW }]"#;
    assert_eq!(json(&ladder(63, child)).unwrap()["p63"].entity_count(), 64);
    assert_fails(json(&ladder(10_000, child)), &["prefab `p64`", "past 64 levels"]);

    let nest = |levels| (1..levels).fold(serde_json::json!({}), |child, _| serde_json::json!({ "children": [child] }));
    let read = |levels| Prefabs::<World>::deserialize(serde_json::json!({ "deep": nest(levels) }));
    assert_eq!(read(64).unwrap()["deep"].entity_count(), 64);
    assert_fails(read(65).map_err(|error| error.to_string()), &["prefab `deep`", "past 64 levels"]);
    assert_fails(json(&format!(r#"{{ "deep": {}"#, r#"{ "children": ["#.repeat(100_000))), &["prefab `deep`"]);
}

#[test]
fn a_chain_of_extends_may_be_long() {
    assert_eq!(json(&ladder(20_000, r#""extends": BELOW"#)).unwrap()["p20000"].blueprint().get(), Some(&Local(7)));
}

#[test]
fn too_many_entities_are_refused_before_any_is_built() {
    let doubling = r#""extends": BELOW, "children": [{ "extends": BELOW }]"#;
    let largest = ladder(16, doubling);
    assert_eq!(json(&largest).unwrap()["p16"].entity_count(), 65_536);
    assert_fails(json(&ladder(60, doubling)), &["prefab `p17`", "more than 65,536 entities"]);
    let with = |more: &str| json(&largest.replacen('{', &format!("{{ {more}"), 1));
    assert_fails(with(r#""over": { "extends": "p16", "children": [{}] },"#), &["prefab `over`", "65,536"]);
    let copies: String = (0..100).map(|n| format!(r#""q{n}": {{ "extends": "p16" }},"#)).collect();
    assert_fails(with(&copies), &["the file has more than 1,048,576 entities"]);
}
