//! Under random edits, saves and snapshots, an instance that the game has not touched is like a new one.

use fastrand::Rng;

use super::*;

/// The keys of an entity. Every root has a child `a` to aim at.
fn keys(rng: &mut Rng, depth: u32) -> String {
    let mut children = Vec::new();
    for id in ["id = 'z', ", "id = 'a', ", "id = 'b', ", ""] {
        if depth == 0 && id.contains('a') || depth < 2 && rng.bool() {
            children.push(format!("{{ {id}{} }}", keys(rng, depth + 1)));
        }
    }
    let components = [
        format!("Gun = [{}, {}], ", rng.u8(..2), rng.u8(..3)),
        format!("Aim = '{}', ", if depth > 0 && rng.bool() { "@.." } else { "@a" }),
        format!("Weapon = {}, ", ["'None'", "{ Laser = 1 }", "{ Gun.range = 1 }"][rng.usize(..3)]),
        "Armed = true, ".into(),
    ];
    let components: String = components.into_iter().filter(|_| rng.bool()).collect();
    format!("{components}children = [{}]", children.join(", "))
}

/// Each entity's values and parent, with positions for handles.
fn outline(world: &World, root: Entity) -> Vec<(Blueprint<World>, [Option<usize>; 2])> {
    let all: Vec<_> = [root].into_iter().chain(world.descendants::<ChildOf>(root)).collect();
    let describe = |&entity: &Entity| {
        let mut values = world.blueprint(entity).unwrap();
        let named = [values.take::<Aim>().map(|aim| aim.0), world.target::<ChildOf>(entity)];
        (values, named.map(|named| named.map(|named| all.iter().position(|&one| one == named).unwrap())))
    };
    all.iter().map(describe).collect()
}

#[test]
fn an_untouched_instance_is_like_a_new_one() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let mut game = Game::new(&format!("unit = {{ {} }}", keys(rng, 0)));
        let first = game.spawn("unit");
        let roots = [first, game.world.duplicate(first)];
        for round in 0..20 {
            let text = &format!("unit = {{ {} }} # {round}", keys(rng, 0));
            // Some are refused, where `@a` could be either of two.
            if let Err(error) = game.write("units.toml", text) {
                assert_mentions(error, &["several children"]);
            }
            let snapshot = game.world.snapshot();
            let new = game.spawn("unit");
            for root in roots {
                assert_eq!(outline(&game.world, root), outline(&game.world, new), "seed {seed}, round {round}");
            }
            let damage = game.world.view::<&Gun>().iter().map(|gun| u32::from(gun.damage)).sum();
            assert_eq!(
                (game.world.resource::<Firepower>().0, game.world.len()),
                (damage, 3 * outline(&game.world, new).len())
            );
            game.world.restore(&snapshot);
            if rng.bool() {
                game.world.load(serde_json::to_value(&game.world).unwrap(), LoadOptions::default()).unwrap();
            }
        }
    }
}
