//! What a prefab inherits, and what it replaces.

use super::*;

#[test]
fn fields_merge_at_any_depth_and_lists_and_variants_are_replaced_in_each_format() {
    let toml = r#"
        [a]
        Hull = { armour = { front = 1, rear = 2 }, spare = { front = 3, rear = 4 }, decals = [{ front = 5, rear = 6 }], resists = { 1 = 0.5 } }
        Weapon.Gun = { range = 1, damage = 2 }
        Offset = [1, 2]
        [b]
        extends = "a"
        Hull = { armour.rear = 7, spare.front = 8, decals = [{ front = 9 }], resists.2 = 1 }
        Weapon.Gun.range = 3
        [c]
        extends = "b"
        Weapon.Twin = [4, 5]
        [d]
        extends = "b"
        Weapon = "None"
        Hull.resists = {}
    "#;
    let json = toml::from_str::<serde_json::Value>(toml).unwrap().to_string();
    let ron = r#"{
        "a": {
            "Hull": (armour: (front: 1, rear: 2), spare: Some((front: 3, rear: 4)), decals: [(front: 5, rear: 6)], resists: { 1: 0.5 }),
            "Weapon": Gun(range: 1, damage: 2),
            "Offset": Offset(1, 2),
        },
        "b": {
            "Hull": Hull(armour: (rear: 7), spare: (front: 8), decals: [(front: 9)], resists: { 2: 1 }),
            "Weapon": Gun(range: 3),
            "extends": "a",
        },
        "c": { "extends": "b", "Weapon": Twin(4, 5) },
        "d": { "extends": "b", "Weapon": None, "Hull": (resists: {}) },
    }"#;
    let hull = Hull {
        armour: Armour { front: 1, rear: 7 },
        spare: Some(Armour { front: 8, rear: 4 }),
        decals: vec![Armour { front: 9, rear: 0 }],
        resists: [(1, 0.5), (2, 1.0)].into(),
        flags: HashSet::new(),
    };
    let b = Blueprint::new().with(hull.clone()).with(Weapon::Gun { range: 3, damage: 0 }).with(Offset(1.0, 2.0));
    for source in [("a.toml", toml), ("a.json", &json), ("a.RON", ron)] {
        let world = from_sources(&[source]).unwrap();
        assert_eq!(root(&world, "b"), &b);
        assert_eq!(root(&world, "c"), &b.clone().with(Weapon::Twin(4, 5)));
        assert_eq!(root(&world, "d"), &b.clone().with(Weapon::None).with(Hull { resists: [].into(), ..hull.clone() }));
    }
}

#[test]
fn a_later_text_patches_a_prefab_in_any_format_and_those_that_extend_it_follow() {
    let ron = r#"{ "tank": { "Health": (regen: 2), "Weapon": Laser(1) }, "scout": { "extends": "jeep" } }"#;
    let json = r#"{ "tank": { "Health": { "now": 1 } }, "jeep": { "Armed": true } }"#;
    let world = from_sources(&[("a.toml", TANKS), ("b.ron", ron), ("c.json", json)]).unwrap();
    assert_eq!(root(&world, "ace").get(), Some(&Health { now: 1, max: 90, regen: 2.0 }));
    assert_eq!((root(&world, "hulk").get(), root(&world, "scout").get()), (Some(&Weapon::Laser(1)), Some(&Armed)));
}

#[test]
fn a_field_is_the_same_by_its_alias_or_its_place_in_a_list() {
    let world =
        toml("a.Health = [1, 2, 3]\nb = { extends = 'a', Health.max = 4 }\nc = { extends = 'b', Health.most = 5 }");
    assert_eq!(root(&world, "b").get(), Some(&Health { now: 1, max: 4, regen: 3.0 }));
    assert_eq!(root(&world, "c").get(), Some(&Health { now: 1, max: 5, regen: 3.0 }));
}

#[test]
fn tagged_and_untagged_enums_are_replaced_whole_and_flattened_structs_merge() {
    let toml = r#"
        [a]
        Engine = { kind = "Diesel", power = 1, smoke = 2 }
        Paint = { type = "Camo", of.spots = 3 }
        Loot = { least = 1, most = 2 }
        Crew = { size = 1, skill = 2, vest = { front = 3, rear = 4 }, sidearm.Laser = 5 }
        [b]
        extends = "a"
        Engine = { kind = "Steam", power = 3 }
        Paint = { type = "Stripes", of = {} }
        Loot.least = 7
        Crew = { vest.front = 6, sidearm.Gun.range = 7 }
        [c]
        extends = "b"
        Paint = { type = "Plain", of = [1, 2] }
        Crew = {}
    "#;
    let ron = r#"{
        "a": {
            "Engine": (kind: "Diesel", power: 1, smoke: 2), "Paint": (type: Camo, of: (spots: 3)), "Loot": (least: 1, most: 2),
            "Crew": { "size": 1, "skill": 2, "vest": (front: 3, rear: 4), "sidearm": Some(Laser(5)) },
        },
        "b": {
            "extends": "a", "Engine": (kind: "Steam", power: 3), "Paint": (type: Stripes, of: ()), "Loot": (least: 7),
            "Crew": { "vest": (front: 6), "sidearm": Some(Gun(range: 7)) },
        },
        "c": { "extends": "b", "Paint": (type: Plain, of: (1, 2)), "Crew": {} },
    }"#;
    let sidearm = Some(Weapon::Gun { range: 7, damage: 0 });
    let crew = Crew { size: 1, more: Training { skill: 2, vest: Armour { front: 6, rear: 4 }, sidearm } };
    let b = Blueprint::new().with(Engine::Steam { power: 3.0, smoke: 0 }).with(Loot::Least { least: 7 }).with(crew);
    let json = toml::from_str::<serde_json::Value>(toml).unwrap().to_string();
    for source in [("a.toml", toml), ("a.json", &json), ("a.ron", &ron.replace("of: ()", "of: (spots: 0)"))] {
        let world = from_sources(&[source]).unwrap();
        assert_eq!(root(&world, "b"), &b.clone().with(Paint::Stripes { spots: 0 }));
        assert_eq!(root(&world, "c"), &b.clone().with(Paint::Plain(Offset(1.0, 2.0))));
    }
}

#[test]
fn without_takes_a_component_away_so_that_it_can_start_afresh() {
    let world = toml(
        "a = { Armed = true, Health = { now = 1, max = 2, regen = 3 } }
         b = { extends = 'a', Armed = false, without = ['Health'], Health = { now = 4, max = 5 } }",
    );
    assert_eq!(root(&world, "b"), &Blueprint::new().with(Health { now: 4, max: 5, regen: 0.0 }));
}

#[test]
fn components_need_not_be_serialize() {
    #[derive(Clone, Deserialize)]
    struct Speed(u8);
    registry! { struct Plain { capacity: 1, components: { Speed: Dense }, resources: { Kinds = Prefabs<Plain> } } }
    let mut world = Plain::new();
    let mut files = PrefabFiles::from_sources(&mut world, [("a.json", "\u{feff}{ \"a\": { \"Speed\": 3 } }")]).unwrap();
    assert!(!files.reload(&mut world).unwrap());
    assert_eq!(world.resource::<Prefabs<Plain>>()["a"].blueprint().get::<Speed>().unwrap().0, 3);
}

#[test]
fn a_mod_may_take_from_a_base_what_another_prefab_does_without() {
    let units = format!("{TANKS}[tank.Armed]\n[truck]\nextends = 'tank'\nwithout = ['Armed']");
    for without in ["'Aim', '@turret'", "'Aim', 'children'"] {
        let patch = format!("tank = {{ Armed = false, without = [{without}] }}\nace.without = ['@turret']");
        let world = from_sources(&[("a.toml", &units), ("b.toml", &patch)]).unwrap();
        let prefabs = world.resource::<Prefabs<World>>();
        assert_eq!([&prefabs["hulk"], &prefabs["truck"]], [&prefabs["tank"]; 2]);
    }
    let twice = format!("{TANKS}[wreck]\nextends = 'hulk'\nwithout = ['Aim']");
    assert_mentions(from_sources(&[("a.toml", &twice)]).unwrap_err(), &["`Aim` is not inherited"]);
}
