//! The block to paste.

use ecs_registry::prelude::*;

mod physics {
    pub struct Body<T>(pub T);
}

struct Health;
struct Gizmo;

const FEW: usize = 3;

registry! {
    struct World {
        capacity: 256,
        components: {
            #[cfg(any())]
            Missing: Unordered,
            /// Comments are left behind.
            Body = physics::Body<f32>: Tracked<Unordered>,
            #[alias = "Hp"]
            #[alias = "Life"]
            Health: Sparse<FEW>,
            #[cfg(test)]
            #[cfg(feature = "profile")]
            #[transient]
            Gizmo: Dense,
        },
    }
}

#[test]
fn it_keeps_types_attributes_and_what_was_not_used() {
    let mut world = World::new();
    world.spawn_batch((0..200).map(|_| (physics::Body(0.0_f32),)));
    (0..10).for_each(|_| world.view_mut::<&mut physics::Body<f32>>().each(|body| body.0 += 1.0));

    let block = r#"components: {
    #[cfg(any())] Missing: Unordered,
    Body = physics::Body<f32>: Tracked<Dense>,
    #[alias = "Hp"] #[alias = "Life"] Health: Sparse<FEW>,
    #[cfg(all(test, feature = "profile"))] #[transient] Gizmo: Dense,
}"#;
    assert_eq!(world.advice().declaration(), block);
    assert!(world.advice().to_string().ends_with(block));
}

#[test]
fn a_registry_with_no_components_has_an_empty_block() {
    registry! { struct Bare { capacity: 1, memory: Inline, components: {} } }
    static BARE: Bare = Bare::new();
    assert!(BARE.advice().to_string().ends_with("components: {\n}"));
}
