use ecs_registry::Relations;

use crate::*;

mod joints {
    use ecs_registry::prelude::*;

    pub struct JointOf;

    ecs_registry::layer! {
        pub mod rigging { memory: Inline, relations: { JointOf: Cascade } }
    }

    pub fn join<R: rigging::Layer>(world: &mut R, body: Entity) -> Entity {
        let joint = world.create();
        world.link::<JointOf>(joint, body);
        joint
    }
}

registry! {
    struct Rigged {
        capacity: 8,
        memory: Inline,
        placement: ByKind,
        layers: [joints::rigging],
        components: {},
        relations: { #[cfg(any())] Absent: Tree, HeldBy: Tree },
    }
}

#[test]
fn a_layers_relation_works_beside_the_games_and_is_saved_under_its_full_name() {
    let mut world = Rigged::new();
    let (body, hand) = (world.create(), world.create());
    let joint = joints::join(&mut world, body);
    world.link::<HeldBy>(hand, joint);
    assert!(serde_json::to_value(&world).unwrap()["relations"]["rigging.JointOf"].is_object());
    world.destroy(body);
    assert!(world.entities().eq([hand]) && world.target::<HeldBy>(hand).is_none());
}
