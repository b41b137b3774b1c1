use ecs_registry::prelude::*;
use ecs_registry::{HasRelation, Linked, Links, Prefab, Prefabs, Relations, TargetOf, Unlinked};

use crate::declaration::*;

#[test]
fn every_call_of_a_relation() {
    fn parent<R: HasRelation<ChildOf>>(world: &R, child: Entity) -> Option<Entity> {
        world.target::<ChildOf>(child)
    }
    let mut world = World::new();
    let [root, a, b] = [1, 2, 3].map(|at| world.spawn((Position(at),)));
    let () = world.link::<ChildOf>(a, root);
    let () = world.link_before::<ChildOf>(b, a);
    let refused: Result<(), Error> = world.try_link::<ChildOf>(root, a);
    assert!(matches!(refused, Err(Error::Cycle { .. })));
    assert!(matches!(world.try_link_before::<HeldBy>(a, b), Err(Error::Unlinked { .. })));
    assert!(world.sources::<ChildOf>(root).rev().eq([a, b]) && world.descendants::<ChildOf>(root).eq([b, a]));
    assert!(world.ancestors::<ChildOf>(a).eq(parent(&world, a)) && World::allows_cycles::<AimsAt>());

    world.view_mut::<&mut Position>().each_down::<ChildOf>(|above: Option<&Position>, at: &mut Position| {
        at.0 += above.map_or(0, |above| above.0);
    });
    world.run(
        |links: Links<World, ChildOf>,
         children: View<World, (TargetOf<ChildOf>, &Position), Linked<ChildOf>>,
         roots: View<World, &mut Position, Unlinked<ChildOf>>,
         mut commands: Commands<World>| {
            assert!(children.iter().eq([(root, &Position(3)), (root, &Position(4))]) && roots.count() == 1);
            assert!(links.sources(root).eq(links.descendants(root)) && links.ancestors(a).eq(links.target(a)));
            commands.link::<AimsAt>(a, b);
            commands.unlink::<ChildOf>(b);
            assert_eq!([commands.try_link::<HeldBy>(b, a), commands.try_unlink::<JointOf>(a)], [Ok(()); 2]);
        },
    );
    assert_eq!(world.unlink::<AimsAt>(a), Some(b));

    world.add(root, Patrol(vec![a]));
    let copy = world.duplicate(root);
    assert!(world.sources::<ChildOf>(copy).eq(world.get::<Patrol>(copy).unwrap().0.clone()));
    [root, copy].into_iter().for_each(|entity| _ = world.destroy(entity));
    assert!(world.entities().eq([b]));
}

#[test]
fn prefabs_from_code_and_from_a_file() {
    let mut world = World::new();
    let built = Prefab::new(Blueprint::new().with(Body(1))).with_child(Prefab::new(Blueprint::new()));
    let file =
        r#"{ "vehicle": { "Body": 2 }, "tank": { "extends": "vehicle", "children": [{ "space.Position": 3 }] } }"#;
    let prefabs: Prefabs<World> = serde_json::from_str(file).unwrap();
    let read: &Prefab<World> = prefabs.get("tank").unwrap();

    let first: Entity = world.spawn_prefab::<ChildOf>(&built);
    let second: Result<Entity, Error> = world.try_spawn_prefab::<HeldBy>(&prefabs["vehicle"]);
    let third: Entity = world.run(|mut commands: Commands<World>| commands.spawn_prefab::<ChildOf>(read));
    assert_eq!([first, second.unwrap(), third].map(|root| world.get::<Body>(root).unwrap().0), [1, 2, 2]);
    assert_eq!(world.len(), 5);
}
