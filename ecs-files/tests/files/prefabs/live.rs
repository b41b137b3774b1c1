//! What a reload does to the entities that are in the game.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;

#[test]
fn a_field_takes_the_new_value_unless_the_game_has_changed_it() {
    let file = |n: u8| {
        format!(
            "[a]\nHealth = {{ now = {n}, max = {n} }}\nOffset = [{n}, {n}]\nWeapon.Gun = {{ range = {n}, damage = {n} }}
             Hull = {{ armour = {{ front = {n}, rear = {n} }}, resists = {{ 0 = 1, {n} = 1 }}, flags = [{n}, 5, 6, 7, 8] }}"
        )
    };
    let mut game = Game::new(&file(1));
    let [fresh, worn, free] = [(); 3].map(|()| game.spawn("a"));
    game.world.set_enabled(fresh, false);
    game.world.remove::<FromPrefab>(free);
    game.world.get_mut::<Health>(worn).unwrap().now = 0;
    game.world.insert(worn, (Offset(f32::INFINITY, 1.0), Weapon::Gun { range: 1, damage: 0 }));
    let hull = game.world.get_mut::<Hull>(worn).unwrap();
    (hull.armour.rear, _) = (0, hull.resists.insert(0, 0.5));
    game.edit(&file(2));

    let new = game.spawn("a");
    assert_eq!(game.world.blueprint(fresh), game.world.blueprint(new));
    assert_eq!(game.world.get::<Health>(free).unwrap().max, 1);
    assert_eq!(game.world.get(worn), Some(&Health { now: 0, max: 2, regen: 0.0 }));
    assert_eq!(game.world.get(worn), Some(&Offset(f32::INFINITY, 2.0)));
    assert_eq!(game.world.get(worn), Some(&Weapon::Gun { range: 2, damage: 0 }));
    let hull = game.world.get::<Hull>(worn).unwrap();
    assert_eq!((&hull.armour, &hull.resists), (&Armour { front: 2, rear: 0 }, &[(0, 0.5), (2, 1.0)].into()));
    assert_eq!(hull.flags, [2, 5, 6, 7, 8].into());
}

#[test]
fn components_come_and_go_but_what_the_game_added_or_removed_stays_so() {
    let mut game = Game::new("a = { Armed = true, Loot = 1, Health = [1, 1] }");
    let [plain, own] = [(); 2].map(|()| game.spawn("a"));
    game.world.remove::<Loot>(own);
    game.world.insert(own, (Offset(5.0, 5.0), Rare(1)));
    game.world.end_frame(std::time::Duration::ZERO);
    game.edit("a = { Loot = 2, Offset = [1, 1], Health = [1, 1] }");

    let values = |entity| {
        let mut values = game.world.blueprint(entity).unwrap();
        (_, _) = (values.take::<FromPrefab>().unwrap(), values.take::<Health>().unwrap());
        values
    };
    assert_eq!(values(plain), Blueprint::new().with(Loot::Fixed(2)).with(Offset(1.0, 1.0)));
    assert_eq!(values(own), Blueprint::new().with(Offset(5.0, 5.0)).with(Rare(1)));
    assert_eq!(game.world.run(|changed: View<World, Entity, Changed<Health>>| changed.iter().count()), 0);
}

const REFIT: &str = r#"
[tank]
Health = { now = 60, max = 60 }
Aim = "@dish"
children = [
    { id = "mast", children = [{ id = "dish", Aim = "@turret", Gun = { range = 1, damage = 10 } }] },
    { id = "turret", Gun = { range = 5, damage = 3 } },
]
"#;

#[test]
fn children_come_and_go_in_their_own_relation_and_handles_follow_also_after_a_load() {
    let mut game = Game::new(TANKS);
    let (tank, towed) = (game.spawn("tank"), game.world.spawn_named::<TowedBy>("tank"));
    let (copy, wreck) = (game.world.duplicate(tank), game.spawn("tank"));
    game.world.destroy(children(&game.world, wreck)[0]);
    let save = serde_json::to_value(&game.world).unwrap();
    game.world.clear();
    game.world.load(save, LoadOptions::default()).unwrap();
    let turrets = [tank, copy].map(|tank| children(&game.world, tank)[0]);
    game.edit(REFIT);

    let world = &game.world;
    for (tank, turret) in [tank, copy].into_iter().zip(turrets) {
        let [_, dish, last] = world.descendants::<ChildOf>(tank).collect::<Vec<_>>()[..] else { panic!("three") };
        assert_eq!((last, world.get(tank), world.get(dish)), (turret, Some(&Aim(dish)), Some(&Aim(turret))));
    }
    assert_eq!((world.descendants::<TowedBy>(towed).count(), children(world, towed).len()), (3, 0));
    let [_, dish] = world.descendants::<ChildOf>(wreck).collect::<Vec<_>>()[..] else { panic!("no new turret") };
    assert_eq!((world.get(dish), world.resource::<Firepower>().0), (Some(&Aim(Entity::DANGLING)), 4 * 10 + 3 * 3));

    game.edit(TANKS);
    assert_eq!((game.world.len(), game.world.resource::<Firepower>().0), (7, 3 * 2));
    assert_eq!(game.world.get(tank), Some(&Aim(turrets[0])));
}

#[test]
fn the_entities_of_a_prefab_that_is_taken_away_stay_and_follow_it_when_it_returns() {
    let mut game = Game::new(TANKS);
    let ace = game.spawn("ace");
    let before = game.world.checksum();
    game.edit(&TANKS[..TANKS.find("[ace]").unwrap()]);
    assert_eq!((game.world.checksum(), game.world.try_spawn_named::<ChildOf>("ace").is_err()), (before, true));
    game.edit(&TANKS.replace("90", "99"));
    assert_eq!(game.world.get::<Health>(ace).unwrap().max, 99);
}

#[test]
fn a_reload_that_does_not_fit_changes_nothing_and_what_goes_makes_room() {
    let mut game = Game::new("a = { Loot = 1, children = [{ id = 'x', Rare = 1 }] }");
    (0..2).for_each(|_| _ = game.spawn("a"));
    game.world.spawn_batch([(); World::CAPACITY - 4]);
    let before = game.world.checksum();
    for (text, word) in [
        ("\na = { Loot = 2, Rare = 1, children = [{ id = 'x', Rare = 1 }] }", "`Rare` is full"),
        ("\na = { Loot = 2, children = [{}, {}] }", "`World` is full"),
    ] {
        assert_mentions(game.write("units.toml", text).unwrap_err(), &["units.toml:2: ", "prefab `a`", word]);
        assert_eq!((game.world.checksum(), root(&game.world, "a").get()), (before, Some(&Loot::Fixed(1))));
    }
    game.edit("a.children = [{ id = 'y', Rare = 2 }]");
    assert!(game.world.view::<&Rare>().iter().eq([&Rare(2); 2]));
}

#[test]
fn a_hook_that_panics_waits_until_the_reload_is_done() {
    let mut game = Game::new(TANKS);
    let tanks = [(); 2].map(|()| game.spawn("tank"));
    let jammed = REFIT.replace("range = 1", "range = 255").replace("range = 5", "range = 255");
    assert!(catch_unwind(AssertUnwindSafe(|| game.edit(&jammed))).is_err());
    assert_eq!((game.world.count::<FromPrefab>(), game.world.resource::<Firepower>().0), (8, 26));
    game.edit(TANKS);
    assert_eq!(
        (tanks.map(|tank| children(&game.world, tank).len()), game.world.resource::<Firepower>().0),
        ([1; 2], 4)
    );
}

#[test]
fn a_split_component_follows_field_by_field_and_comes_and_goes() {
    let speeds = |game: &Game| game.world.entities().map(|e| game.world.blueprint(e)?.take()).collect::<Vec<_>>();
    let mut game = Game::new("a.Speed = [1, 1]\n[b]");
    let [_, slowed, _] = ["a", "a", "b"].map(|name| game.spawn(name));
    game.world.insert(slowed, (Speed { forward: 0.5, back: 1.0 },));
    game.edit("a.Speed = [2, 3]\nb.Speed = [4, 5]");
    let mut found = speeds(&game);
    for (forward, back) in [(2.0, 3.0), (0.5, 3.0), (4.0, 5.0)] {
        found.remove(found.iter().position(|&speed| speed == Some(Speed { forward, back })).unwrap());
    }
    game.edit("[a]\n[b]");
    assert_eq!(speeds(&game), [None; 3]);
}

#[test]
fn a_save_that_was_loaded_into_a_new_registry_gets_the_prefabs_and_follows_the_next_edit() {
    let mut game = Game::new(TANKS);
    let (ace, slot) = (game.spawn("ace"), game.path("slot.save"));
    ecs_files::save(&game.world, &slot).unwrap();
    for is_edited in [false, true] {
        game.world = World::new();
        ecs_files::load(&mut game.world, &slot, LoadOptions::default()).unwrap();
        if is_edited {
            fs::write(game.path("units.toml"), TANKS.replace("90", "99")).unwrap();
        }
        assert_eq!([game.reload().unwrap(), game.reload().unwrap()], [true, false]);
        assert_eq!(game.world.get::<Health>(ace), root(&game.world, "ace").get());
    }
    assert_eq!(game.world.get::<Health>(ace).unwrap().max, 99);
}
