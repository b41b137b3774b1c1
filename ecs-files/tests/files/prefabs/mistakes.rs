//! Whatever a file says is used or refused, with its file and line.

use super::*;

/// A component in each format's syntax, and what the error says. An empty one is not tried.
const VALUES: &[(&str, [&str; 3], &[&str])] = &[
    ("Helth", ["1", "1", "1"], &["unknown component `Helth`", "did you mean `Health`?"]),
    ("extend", ["'a'", r#""a""#, r#""a""#], &["did you mean `extends`?"]),
    ("Health", ["{ regan = 9 }", r#"{ "regan": 9 }"#, "(regan: 9)"], &["field `regan`", "did you mean `regen`?"]),
    ("Health", ["{ max = 1, most = 2 }", r#"{ "max": 1, "max": 2 }"#, "(max: 1, most: 2)"], &["twice"]),
    ("Health", ["{ max = -1 }", r#"{ "max": 4294967296 }"#, "(max: 1.5)"], &["does not fit", "0 to 4294967295"]),
    ("Health", ["{ regen = 1e39 }", r#"{ "regen": -1e39 }"#, "(regen: 1e-50)"], &["does not fit an f32"]),
    ("Health", ["{ max = '1' }", r#"{ "max": null }"#, "(max: full)"], &["expected u32"]),
    ("Health", ["{ max = 1.000 }", r#"{ "max": 60.0 }"#, ""], &["with no point"]),
    ("Health", ["[1, 2, 3, 4]", "[1, 2, 3, 4]", ""], &["too many items; write 3"]),
    ("Offset", ["[1,5, 2,5]", "[1,5, 2,5]", "(1,5, 2,5)"], &["too many items; write 2"]),
    ("Offset", ["[1]", "[1]", "(1)"], &["2 elements"]),
    ("Weapon", ["{ Twin = [1, 2, 3] }", r#"{ "Twin": [1, 2, 3] }"#, "Twin(1, 2, 3)"], &["2"]),
    ("Weapon", ["{ Lazer = 1 }", r#"{ "Lazer": 1 }"#, "Lazer(1)"], &["did you mean `Laser`?"]),
    ("Weapon", ["{ Gun.rnage = 1 }", r#"{ "Gun": { "rnage": 1 } }"#, "Gun(rnage: 1)"], &["did you mean `range`?"]),
    (
        "Weapon",
        ["{ Gun.damage = 1 }", r#"{ "Gun": { "damage": 1 } }"#, "Gun(damage: 1)"],
        &["missing field `range`", "write it whole"],
    ),
    ("Hull", ["{ decals = [{ frnt = 1 }] }", r#"{ "spare": { "frnt": 1 } }"#, "(armour: (frnt: 1))"], &["`front`?"]),
    (
        "Hull",
        ["{ resists = { 1 = 1, 01 = 2 } }", r#"{ "resists": { "1": 1, "1": 2 } }"#, "(resists: { 1: 1, 1: 2 })"],
        &["twice"],
    ),
    ("Gun", ["{ range = 1 }", r#"{ "range": 1 }"#, "(range: 1)"], &["prefab `b`", "`Gun`", "missing field `damage`"]),
    ("Armed", ["", "null", "None"], &["`true`", "`false`"]),
    (
        "Engine",
        ["{ kind = 'Steam', power = 1, smok = 1 }", "", r#"(kind: "Steam", power: 1, smok: 1)"#],
        &["`smok`", "`smoke`?"],
    ),
    ("Engine", ["{ kind = 'Steam', power = 1e39 }", "", ""], &["does not fit an f32"]),
    ("Paint", ["{ type = 'Camo', of.spot = 1 }", "", "(type: Camo, of: (spot: 1))"], &["field `spot`", "`spots`?"]),
    ("Loot", ["{ least = 1, mots = 2 }", "", "(least: 1, mots: 2)"], &["field `mots`", "`most`?"]),
    ("Crew", ["{ size = 1, skill = 1, vest.front = 1, skil = 2 }", "", ""], &["field `skil`"]),
    ("Crew", ["{ size = 1, skill = 1, vest = { front = 1, raer = 2 } }", "", ""], &["field `raer`", "`rear`?"]),
    ("Aim", ["'@turet'", r#""@turet""#, r#"("@turet")"#], &["`@turet` names no child", "did you mean `turret`?"]),
    ("Aim", ["'turret'", "", ""], &["\"@turret\""]),
    ("Unmapped", ["'@turret'", r#""@turret""#, r#"("@turret")"#], &["`MapEntities`"]),
    ("children", ["[]", "[]", "[]"], &["write `without = [\"@turret\"]`"]),
    ("children", ["[{ id = 'x' }, { id = 'x' }]", r#"[{ "id": "x" }, { "id": "x" }]"#, ""], &["two children"]),
    ("children", ["[{ id = 'turet', Gun.range = 1 }]", "", ""], &["missing field", "did you mean `turret`?"]),
    ("Aim", ["'@..'", "", ""], &["above the root"]),
    ("children", ["[{ id = '@turret' }]", "", ""], &["no `@`"]),
    ("children", ["[{ extends = 'tnak' }]", r#"[{ "extends": "tnak" }]"#, r#"[{ "extends": "tnak" }]"#], &["`tank`?"]),
    ("children", ["[{ extends = 'b' }]", r#"[{ "extends": "b" }]"#, r#"[{ "extends": "b" }]"#], &["cycle"]),
    ("without", ["['Gun']", r#"["Gun"]"#, r#"["Gun"]"#], &["`Gun` is not inherited"]),
    ("without", ["['@turet']", r#"["@turet"]"#, r#"["@turet"]"#], &["did you mean `turret`?"]),
    ("without", ["['turret']", "", ""], &["write `@turret`"]),
    ("without", ["'Aim'", "", ""], &["a list"]),
    ("id", ["'b'", "", ""], &["only a child"]),
    ("FromPrefab", ["{}", "", ""], &["`spawn_named`"]),
];

#[test]
fn each_mistake_is_refused_in_each_format_with_its_file_and_line() {
    let mut wrong = Vec::new();
    for &(key, values, words) in VALUES {
        for (name, value) in ["b.toml", "b.json", "b.ron"].into_iter().zip(values).filter(|pair| !pair.1.is_empty()) {
            let text = match name {
                "b.toml" => format!("[b]\nextends = 'tank'\n\n{key} = {value}\n\n[c]\n"),
                _ => format!("{{\n\"b\": {{\n\"extends\": \"tank\",\n\"{key}\": {value}\n}},\n\"c\": {{}}\n}}"),
            };
            let error = from_sources(&[("a.toml", TANKS), (name, &text), ("c.toml", "[d]")]).err();
            let error = error.map(|error| error.to_string()).unwrap_or_default();
            if !error.starts_with(&format!("{name}:4: ")) || !words.iter().all(|word| error.contains(word)) {
                wrong.push(format!("{name}: {key} = {value} gave {error:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_patch_for_a_misspelt_prefab_suggests_the_nearest() {
    let error = from_sources(&[("a.toml", TANKS), ("b.toml", "[tnak]\nHealth.max = 1")]).unwrap_err();
    assert_mentions(error, &["b.toml:2: ", "missing field `now`", "did you mean `tank`?"]);
}

#[test]
fn a_mistake_deep_in_a_long_value_has_its_own_line() {
    for (name, text) in [
        ("a.toml", "[a.Hull]\ndecals = []\n[a.Hull.armour]\nrear = 300\nfront = 1\n"),
        ("a.json", "{ \"a\": { \"Hull\": {\n\"armour\": {\n\"front\": 1,\n\"rear\": 300\n}\n}}}"),
        ("a.ron", "{ \"a\": { \"Hull\": (\narmour: (\nfront: 1,\nrear: 300\n)\n)}}"),
    ] {
        assert_eq!(from_sources(&[(name, text)]).unwrap_err().line(), Some(4), "{name}");
    }
}

#[test]
fn broken_text_and_a_name_that_is_there_twice_are_refused() {
    for (name, text, word) in [
        ("a.toml", "[a]\n[b]\n[a]\n", "duplicate key, in `[a]`"),
        ("a.json", "{\n\"a\": {},\n\"a\": {}\n}", "`a` is in the file twice"),
        ("a.ron", "{\n\"a\": {},\n\"a\": {}\n}", "`a` is in the file twice"),
        ("a.toml", "[a]\n\nArmed = tru\n", "tru"),
        ("a.json", "{}\n\n{}", "trailing"),
        ("a.ron", "{}\n\n{}", "trailing"),
    ] {
        assert_mentions(from_sources(&[(name, text)]).unwrap_err(), &[&format!("{name}:3: "), word]);
    }
    assert_mentions(from_sources(&[("a.json", "")]).unwrap_err(), &["a.json:1: ", "empty"]);
    assert_mentions(from_sources(&[("a.yaml", "")]).unwrap_err(), &["a.yaml", ".toml, .json or .ron"]);
}

#[test]
fn copies_of_a_long_text_count_towards_the_limit() {
    let orders = format!("{{ text = '{}', unit = '0v1', call = '' }}", "x".repeat(100_000));
    let double = |n| format!("p{n}.children = [{{ extends = 'p{0}' }}, {{ extends = 'p{0}' }}]\n", n - 1);
    let file = |last| format!("p0.Orders = {orders}\n{}", (1..=last).map(double).collect::<String>());
    assert_eq!(toml(&file(5)).resource::<Prefabs<World>>()["p5"].entity_count(), 63);
    assert_mentions(from_sources(&[("a.toml", &file(12))]).unwrap_err(), &["a.toml:10: ", "prefab `p9`", "64 MiB"]);
}
