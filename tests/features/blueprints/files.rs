//! Blueprints through serde: the files that a designer writes, and saves.

use std::collections::BTreeMap;

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Position {
    x: f32,
}
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Health(u32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Boss;
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Unique(u32);
#[derive(Clone, Debug, PartialEq)]
struct Sprite;

registry! {
    struct World {
        capacity: 8,
        components: {
            Position: Dense,
            #[alias = "Hp"] Health: Packed,
            Boss: Empty,
            Unique: Sparse<1>,
            #[transient] Sprite: Empty,
        },
        resources: { Prefab = Blueprint<World> },
    }
}

fn dragon() -> Blueprint<World> {
    Blueprint::new().with(Position { x: 1.0 }).with(Health(9)).with(Boss)
}

fn json(text: &str) -> Result<Blueprint<World>, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn ron(text: &str) -> Result<Blueprint<World>, String> {
    ron::from_str(text).map_err(|error| error.to_string())
}

fn toml(text: &str) -> Result<Blueprint<World>, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn it_reads_from_each_format_with_keys_in_any_order_and_aliases() {
    assert_eq!(json(r#"{ "Boss": true, "Position": { "x": 1 }, "Health": 9 }"#), Ok(dragon()));
    assert_eq!(ron(r#"{ "Hp": Health(9), "Position": (x: 1), "Boss": true }"#), Ok(dragon()));
    let file = "[dragon]\r\nPosition = { x = 1 }\r\nHp = 9\r\nBoss = true\r\n[nothing]\r\n";
    let all: BTreeMap<String, Blueprint<World>> = toml::from_str(file).unwrap();
    assert_eq!(all.into_values().collect::<Vec<_>>(), [dragon(), Blueprint::new()]);
}

#[test]
fn what_it_writes_reads_back() {
    let text = serde_json::to_string(&dragon().with(Sprite)).unwrap();
    assert_eq!(text, r#"{"Boss":true,"Health":9,"Position":{"x":1.0}}"#);
    assert_eq!(json(&text), Ok(dragon()));
    assert_eq!(ron(&ron::to_string(&dragon()).unwrap()), Ok(dragon()));
    assert_eq!(toml(&toml::to_string(&dragon()).unwrap()), Ok(dragon()));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&dragon()).unwrap()), Ok(dragon()));
}

#[test]
fn a_marker_is_true_or_anything_empty_and_false_leaves_it_out() {
    let boss = || Ok(Blueprint::new().with(Boss));
    ["true", "{}", "[]"].iter().for_each(|value| assert_eq!(json(&format!(r#"{{"Boss":{value}}}"#)), boss()));
    ["true", "()", "Boss", "{}"].iter().for_each(|value| assert_eq!(ron(&format!(r#"{{"Boss":{value}}}"#)), boss()));
    ["Boss = true", "Boss = {}", "[Boss]"].iter().for_each(|text| assert_eq!(toml(text), boss()));
    assert_eq!(toml("Boss = false"), Ok(Blueprint::new()));
    assert!(json(r#"{"Boss":null}"#).unwrap_err().contains("write `true` to have it, or `false`"));
    for data in ["1", "\"yes\"", "{ size = 1 }", "[1]"] {
        assert!(toml(&format!("Boss = {data}")).unwrap_err().contains("this component has no data"));
    }
}

#[test]
fn a_zero_sized_component_that_is_not_a_unit_keeps_its_own_form() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Round,
    }
    registry! { struct World { capacity: 1, components: { Shape: Empty, Maybe = Option<u8>: Dense } } }
    let blueprint = Blueprint::<World>::new().with(Shape::Round).with(None::<u8>);
    let text = serde_json::to_string(&blueprint).unwrap();
    assert_eq!(text, r#"{"Maybe":null,"Shape":"Round"}"#);
    assert_eq!(serde_json::from_str::<Blueprint<World>>(&text).unwrap(), blueprint);
}

#[test]
fn an_unknown_name_is_named_beside_the_right_ones() {
    for error in [json(r#"{"Helth": 9}"#), ron(r#"{"Helth": (9)}"#), toml("Helth = 9")].map(Result::unwrap_err) {
        let expected = "unknown component `Helth`; the components are `Position`, `Health`, `Boss`, `Unique`";
        assert!(error.contains(expected) && !error.contains("Sprite"), "{error}");
    }
    assert!(toml("Prefab = {}").unwrap_err().contains("unknown component `Prefab`"));
}

#[test]
fn what_a_blueprint_cannot_take_is_an_error_that_says_why() {
    for (text, why) in [
        (r#"{"Health": 1, "Health": 2}"#, "`Health` is in this blueprint twice"),
        (r#"{"Health": 1, "Hp": 2}"#, "`Health` is in this blueprint twice"),
        (r#"{"Boss": false, "Boss": true}"#, "`Boss` is in this blueprint twice"),
        (r#"{"Sprite": true}"#, "`Sprite` is `#[transient]`"),
        (r#"{"Unique": 1}"#, "`Unique` is not `Clone`"),
        (r#"{"Health": "full"}"#, "expected u32"),
        (r#"["Health"]"#, "a map from component name to value"),
    ] {
        let error = json(text).unwrap_err();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn an_unknown_field_is_an_error_in_a_file_and_is_dropped_from_a_save() {
    assert!(toml("Position = { x = 1, y = 2 }").unwrap_err().contains("unknown field `y`"));
    assert!(toml("Position = [1,5]").unwrap_err().contains("too many items"));
    assert!(json(r#"{"Position": {"x": 1e39}}"#).unwrap_err().contains("does not fit an f32"));
    assert!(ron(r#"{"Position": (z: 1)}"#).unwrap_err().contains("unknown field `z`"));

    let mut world = World::new();
    *world.resource_mut() = dragon();
    let older = serde_json::to_string(&world).unwrap().replace(r#""x":1.0"#, r#""x":1.0,"y":2.0"#);
    assert!(older.contains(r#""y""#));
    assert_eq!(serde_json::from_str::<World>(&older).unwrap(), world);
}

#[test]
fn a_blueprint_inside_a_component_is_as_strict() {
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    struct Nest(Vec<Blueprint<Nesting>>);
    registry! { struct Nesting { capacity: 1, components: { Nest: Dense, Position: Dense, Boss: Empty } } }
    let read = |egg| serde_json::from_str::<Blueprint<Nesting>>(&format!(r#"{{ "Nest": [{{ {egg} }}] }}"#));
    let egg = Blueprint::new().with(Boss).with(Position { x: 1.0 });
    assert_eq!(read(r#""Boss": true, "Position": { "x": 1 }"#).unwrap().get(), Some(&Nest(vec![egg])));
    for (egg, why) in
        [(r#""Position": { "x": 1, "y": 2 }"#, "`y`"), (r#""Boss": null"#, "`null`"), (r#""Bos": 1"#, "`Boss`?")]
    {
        assert!(read(egg).unwrap_err().to_string().contains(why), "{egg}");
    }
}

#[test]
fn a_registry_saves_the_blueprint_in_its_resource() {
    let mut world = World::new();
    *world.resource_mut() = dragon();
    assert_eq!(serde_json::from_str::<World>(&serde_json::to_string(&world).unwrap()).unwrap(), world);
    assert_eq!(postcard::from_bytes::<World>(&postcard::to_allocvec(&world).unwrap()).unwrap(), world);
}

#[test]
fn a_checksum_covers_a_blueprint_whatever_the_order_declared() {
    registry! {
        struct Reordered {
            capacity: 8,
            memory: Inline,
            components: { Unique: Dense, Boss: Dense, Health: Dense, Position: Dense },
            resources: { Prefab = Blueprint<Reordered>: Blueprint::new() },
        }
    }
    let (mut world, mut reordered) = (World::new(), Reordered::new());
    *world.resource_mut() = dragon();
    assert_ne!(world.checksum(), reordered.checksum());
    *reordered.resource_mut() = Blueprint::<Reordered>::new().with(Boss).with(Health(9)).with(Position { x: 1.0 });
    assert_eq!(world.checksum(), reordered.checksum());
}

#[test]
fn a_bare_word_in_ron_is_yes_or_no_or_an_error_that_names_it() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Kind {
        #[serde(flatten)]
        blueprint: Blueprint<World>,
    }
    let readers =
        [ron, |text: &str| ron::from_str(text).map(|Kind { blueprint }| blueprint).map_err(|e| e.to_string())];
    for read in readers {
        let read = |word| read(&format!(r#"{{ "Boss": {word} }}"#));
        ["True", "yes", "ON"].into_iter().for_each(|word| assert_eq!(read(word), Ok(Blueprint::new().with(Boss))));
        ["false", "False", "no", "OFF"].into_iter().for_each(|word| assert_eq!(read(word), Ok(Blueprint::new())));
        for word in ["flase", "None", "Health", "nope"] {
            assert!(read(word).unwrap_err().contains(&format!("`{word}` is neither yes nor no; `Boss` takes")));
        }
        ["1", "(1)", "[true]", "Some(false)"]
            .into_iter()
            .for_each(|data| assert!(read(data).unwrap_err().contains("no data")));
    }
}

mod layers {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Body(u8);
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Mass(u8);
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Hull(u8);
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Shield(u8);
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Life(u8);

    ecs_registry::layer! { pub mod physics { components: { Body: Dense, #[alias = "old.Weight"] Mass: Dense, Health = Hull: Dense } } }
    ecs_registry::layer! { pub mod combat { components: { Body = Shield: Dense } } }
    registry! { struct Game { capacity: 4, layers: [physics, combat], components: { Health = Life: Dense } } }

    fn toml(text: &str) -> Result<Blueprint<Game>, String> {
        toml::from_str(text).map_err(|error| error.to_string())
    }

    #[test]
    fn an_item_goes_by_its_full_name_a_nested_one_or_a_bare_one_that_is_clear() {
        for text in ["'physics.Mass' = 1", "physics.Mass = 1", "[physics]\nMass = 1", "Mass = 1", "old.Weight = 1"] {
            assert_eq!(toml(text), Ok(Blueprint::new().with(Mass(1))), "{text}");
        }
        let all = Blueprint::new().with(Life(1)).with(Hull(2)).with(Body(3)).with(Shield(4));
        assert_eq!(toml("Health = 1\nphysics = { Health = 2, Body = 3 }\ncombat.Body = 4").as_ref(), Ok(&all));
        assert_eq!(toml(&toml::to_string(&all).unwrap()).as_ref(), Ok(&all));
        assert_eq!(ron::from_str(&ron::to_string(&all).unwrap()), Ok(all));
    }

    #[test]
    fn a_name_that_is_unclear_unknown_or_repeated_is_an_error() {
        for (text, why) in [
            ("Body = 1", "`Body` is in more than one layer; write one of `physics.Body`, `combat.Body`"),
            ("combat.Mass = 1", "unknown component `combat.Mass`"),
            ("Weight = 1", "unknown component `Weight`"),
            ("physics.physics.Mass = 1", "unknown component `physics.physics`"),
            ("physics = 1", "the components of the layer `physics`"),
            ("Mass = 1\nphysics.Mass = 2", "`physics.Mass` is in this blueprint twice"),
        ] {
            let error = toml(text).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }

    #[test]
    fn a_registry_with_layers_saves_full_names() {
        let mut game = Game::new();
        game.spawn((Body(1), Shield(2)));
        let save = ron::to_string(&game).unwrap();
        assert!(save.starts_with("(format:3,") && save.contains(r#""combat.Body":{"0v1":(2)}"#), "{save}");
        assert_eq!(ron::from_str(&save), Ok(game));
    }
}
