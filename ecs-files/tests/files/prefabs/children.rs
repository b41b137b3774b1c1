//! Ids, handles that name them, and spawning by name.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;

type Spawn = fn(&mut World, &str) -> Entity;

const SPAWNS: [Spawn; 4] = [
    |world, name| world.spawn_named::<ChildOf>(name),
    |world, name| world.run(|mut commands: Commands<World>| commands.spawn_named::<ChildOf>(name)),
    |world, name| world.spawn_prefab::<ChildOf>(&world.resource::<Prefabs<World>>()[name].clone()),
    |world, name| world.run(|all: Res<Prefabs<World>>, mut to: Commands<World>| to.spawn_prefab::<ChildOf>(&all[name])),
];

#[test]
fn a_child_is_patched_or_removed_by_its_id_and_each_instance_aims_at_its_own() {
    for spawn in SPAWNS {
        let mut world = toml(TANKS);
        for (name, range) in [("tank", 5), ("ace", 8), ("tank", 5)] {
            let tank = spawn(&mut world, name);
            let [turret] = children(&world, tank)[..] else { panic!("one turret") };
            assert_eq!((world.get(tank), world.get(turret)), (Some(&Aim(turret)), Some(&Gun { range, damage: 2 })));
        }
        let hulk = spawn(&mut world, "hulk");
        assert_eq!((world.len(), world.has::<Aim>(hulk), world.has::<Health>(hulk)), (7, false, true));
    }
}

const CONVOY: &str = r#"
[convoy]
Orders = { text = "@all", unit = "@rear/turret", call = "@front" }
children = [
    { id = "front", extends = "tank" },
    { id = "rear", extends = "ace", children = [{ id = "flag", Aim = "@.." }] },
    { Aim = "@flag" },
    { Aim = "@front" },
]

[pair]
extends = "convoy"
without = ["children", "Orders"]
children = [{ id = "front", extends = "ace", children = [{ id = "turret", extends = "hulk" }] }]
"#;

#[test]
fn a_handle_names_the_nearest_entity_with_an_id_or_follows_a_path_and_a_text_stays_a_text() {
    for spawn in SPAWNS {
        let mut world = from_sources(&[("a.toml", TANKS), ("b.toml", CONVOY)]).unwrap();
        let convoy = spawn(&mut world, "convoy");
        let all: Vec<_> = world.descendants::<ChildOf>(convoy).collect();
        let [front, front_turret, rear, rear_turret, flag, third, fourth] = all[..] else { panic!("{all:?}") };
        let aims = [front, rear, flag, third, fourth].map(|entity| world.get::<Aim>(entity).unwrap().0);
        assert_eq!(aims, [front_turret, rear_turret, rear, flag, front]);
        let to = Addressed { unit: rear_turret, call: "@front".into() };
        assert_eq!(world.get(convoy), Some(&Orders { text: "@all".into(), to }));
    }
    let unclear = from_sources(&[("a.toml", TANKS), ("b.toml", &CONVOY.replace("@rear/turret", "@turret"))]);
    assert_mentions(unclear.unwrap_err(), &["b.toml:3: ", "several children are `turret`"]);
}

#[test]
fn an_inherited_child_that_extends_another_prefab_starts_from_that() {
    let mut world = from_sources(&[("a.toml", TANKS), ("b.toml", CONVOY)]).unwrap();
    let pair = world.spawn_named::<ChildOf>("pair");
    let [_, turret] = world.descendants::<ChildOf>(pair).collect::<Vec<_>>()[..] else { panic!("two") };
    assert_eq!((world.has::<Gun>(turret), world.has::<Health>(turret)), (false, true));
}

#[test]
fn handles_stay_true_when_a_prefab_becomes_a_child_in_code() {
    let mut world = toml(TANKS);
    let tank = world.resource::<Prefabs<World>>()["tank"].clone();
    let top = world.spawn_prefab::<ChildOf>(&tank.clone().with_child(tank));
    for tank in [top, children(&world, top)[1]] {
        assert_eq!(world.get(tank), Some(&Aim(children(&world, tank)[0])));
    }
}

#[test]
fn spawning_by_name_says_where_each_entity_came_from() {
    for spawn in &SPAWNS[..2] {
        let mut world = from_sources(&[("a.toml", TANKS), ("b.toml", CONVOY)]).unwrap();
        let convoy = spawn(&mut world, "convoy");
        let from = |entity| world.get::<FromPrefab>(entity).unwrap();
        let paths: Vec<_> = world.descendants::<ChildOf>(convoy).map(|entity| from(entity).child().unwrap()).collect();
        assert_eq!(paths, ["front", "front/turret", "rear", "rear/turret", "rear/flag", "#0", "#1"]);
        assert_eq!((from(convoy).name(), from(convoy).child()), ("convoy", None));
    }
}

#[test]
fn an_unknown_name_or_a_lack_of_room_spawns_nothing() {
    let mut world = toml(&format!("{TANKS}\n[rare]\nRare = 1\nchildren = [{{ Rare = 2 }}, {{ Rare = 3 }}]"));
    assert_mentions(world.try_spawn_named::<ChildOf>("tnak").unwrap_err(), &["`tnak`", "did you mean `tank`?"]);
    for (name, word) in [("tnak", "did you mean `tank`?"), ("rare", "`Rare` is full"), (&"é".repeat(99), "no prefab")]
    {
        for spawn in &SPAWNS[..2] {
            let panic = catch_unwind(AssertUnwindSafe(|| spawn(&mut world, name))).unwrap_err();
            assert_mentions(panic.downcast::<String>().unwrap(), &[word]);
            assert_eq!((world.len(), world.vacancies()), (0, World::CAPACITY));
        }
    }
    world.spawn_batch([(); World::CAPACITY - 2]);
    let last = SPAWNS[1](&mut world, "tank");
    assert_eq!((children(&world, last).len(), world.vacancies()), (1, 0));
}

#[test]
fn a_hook_that_panics_leaves_the_whole_prefab_with_every_hook_run() {
    let file =
        "[a]\nGun = { range = 255, damage = 1 }\nRare = 1\nchildren = [{ Gun = { range = 255, damage = 2 } }, {}]";
    for spawn in SPAWNS {
        let mut world = toml(file);
        assert!(catch_unwind(AssertUnwindSafe(|| spawn(&mut world, "a"))).is_err());
        assert_eq!((world.len(), world.resource::<Firepower>().0), (3, 3));
        world.destroy(world.view::<(Entity, &Rare)>().iter().next().unwrap().0);
        assert_eq!((world.len(), world.resource::<Firepower>().0), (0, 0));
    }
}

#[test]
fn a_handle_reaches_any_entity_of_a_large_prefab_from_any_other() {
    let paths: Vec<_> =
        ["a", "b", "c"].iter().flat_map(|id| ["", "/x", "/x/y", "/z"].map(|end| format!("{id}{end}"))).collect();
    for path in &paths {
        let aim = format!("Aim = '@{path}'");
        let branch = |id| {
            format!(
                "{{ id = '{id}', {aim}, children = [{{ id = 'x', {aim}, children = [{{ id = 'y', {aim} }}] }}, {{ id = 'z', {aim} }}] }}"
            )
        };
        let mut world = toml(&format!("level.children = [{}]", ["a", "b", "c"].map(branch).join(", ")));
        world.spawn_named::<ChildOf>("level");
        let aimed_at = |aim: &Aim| world.get::<FromPrefab>(aim.0).unwrap().child().unwrap();
        assert_eq!(world.view::<&Aim>().iter().map(aimed_at).collect::<Vec<_>>(), [path; 12]);
    }
}
