use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    pub struct Position(pub i32);
    pub struct Velocity(pub i32);
    pub struct Health(pub u32);
    pub struct Bullet(pub u8);
    pub struct Player;
    pub struct Gravity;
    pub struct Gizmo;
    pub struct Settings { pub visible: bool }
    pub struct Score(pub u32);
    pub struct Killed(pub u32);
    pub struct Spoke;
}

pub mod physics {
    use super::*;
    data! { pub struct Body<T>(pub T); }
}

const CAPACITY: usize = 128;

registry! {
    /// Every section, strategy and attribute.
    #[must_use]
    pub struct World {
        capacity: CAPACITY * 2,
        memory: Heap,
        placement: Lowest,
        version: 3,
        commands: 4096,
        components: {
            /// A documented component.
            Position: Dense,
            Velocity: Packed,
            Bullet: Packed<{ CAPACITY / 2 }>,
            Player: Sparse<1>,
            Gravity: Empty,
            Name = String: Unordered,
            #[alias = "Hp"]
            #[alias = "Life"]
            Health: Tracked<Dense>,
            RigidBody = physics::Body<f32>: Tracked<Sparse<4>>,
            #[cfg(test)]
            #[transient]
            Gizmo: Unordered,
            #[cfg(not(test))]
            Missing: Dense,
        },
        resources: {
            Settings,
            #[alias = "Points"]
            Score: Score(7),
            #[transient] Art = Option<u8>,
            Prefab = Blueprint<World>: Blueprint::new().with(Bullet(1)),
            #[cfg(not(test))] Missing,
        },
        events: { Killed: 2, Spoke, #[transient] Sound = u16: 8, #[cfg(not(test))] Missing },
    }
}

registry! {
    pub(crate) struct Pocket {
        capacity: 4,
        memory: Inline,
        commands: 64,
        components: { Position: Tracked<Dense>, Velocity: Packed<2>, Player: Sparse<1>, Gravity: Empty },
        resources: { Score: Score(0) },
        events: { Killed: 1 }
    }
}

#[test]
fn the_least_that_can_be_declared() {
    ecs_registry::registry! { struct Bare { capacity: 1, components: {} } }
    let _: [usize; Bare::CAPACITY] = [<Bare as Registry>::CAPACITY];
    assert!(Bare::default().is_empty());
}

#[test]
fn an_inline_registry_is_a_constant() {
    static POCKET: std::sync::Mutex<Pocket> = std::sync::Mutex::new(Pocket::new());
    const _: Blueprint<Pocket> = Blueprint::new();
    assert_eq!(POCKET.lock().unwrap().spawn((Player,)).to_string(), "0v1");
}

#[test]
fn a_registry_has_the_traits_of_its_contents() {
    fn has_all<
        R: Clone + std::fmt::Debug + Default + PartialEq + Send + Sync + Serialize + for<'de> Deserialize<'de>,
    >() {
    }
    has_all::<World>();
    has_all::<Pocket>();
    has_all::<Blueprint<World>>();
    assert_eq!(World::new().resource::<Score>(), &Score(7));
}

#[test]
fn each_component_has_named_accessors() {
    let mut world = World::new();
    let entity = world.create();
    let _: &mut physics::Body<f32> = world.add_rigid_body(entity, physics::Body(1.0));
    let _: Option<&mut physics::Body<f32>> = world.get_rigid_body_mut(entity);
    assert_eq!((world.has_rigid_body(entity), world.get_rigid_body(entity)), (true, Some(&physics::Body(1.0))));
    assert_eq!(world.remove_rigid_body(entity), Some(physics::Body(1.0)));
}
