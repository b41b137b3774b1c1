//! Driving an object-oriented engine from a registry.
//!
//! The engine's objects live in a transient resource. Hooks create and free them, and a system moves
//! them, so game code only spawns, writes and destroys. They stay in step through a restore and a load too.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

/// What an engine might offer. Its objects are not `Send`, so the systems that touch them are local.
mod engine {
    use std::rc::Rc;

    pub struct Prefab {
        pub mesh: Rc<str>,
        pub falls: bool,
    }

    pub struct Object {
        pub mesh: Rc<str>,
        pub height: f32,
        falls: bool,
    }

    impl Prefab {
        pub fn instantiate(&self) -> Object {
            Object { mesh: self.mesh.clone(), height: 0.0, falls: self.falls }
        }
    }

    impl Object {
        pub fn update(&mut self) {
            if self.falls {
                self.height = (self.height - 1.0).max(0.0);
            }
        }
    }
}

/// The prefab that stands for an entity.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Model {
    Barrel,
    Lamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Height(f32);

#[derive(Default)]
struct Scene {
    prefabs: Vec<engine::Prefab>,
    objects: BTreeMap<Entity, engine::Object>,
}

registry! {
    struct World {
        capacity: 256,
        components: { #[on_add = create] #[on_remove = free] Model: Dense, Height: Dense },
        resources: { #[transient] Scene },
    }
}

fn create(entity: Entity, model: &Model, mut scene: ResMut<Scene>) {
    let object = scene.prefabs[*model as usize].instantiate();
    scene.objects.insert(entity, object);
}

fn free(entity: Entity, _: &Model, mut scene: ResMut<Scene>) {
    scene.objects.remove(&entity);
}

/// Gives each object the game's height, lets the engine move it, and takes the result back.
fn update(heights: View<World, (Entity, &mut Height), With<Model>>, mut scene: ResMut<Scene>) {
    for (entity, height) in heights {
        let object = scene.objects.get_mut(&entity).expect("the hooks keep an object for each model");
        object.height = height.0;
        object.update();
        height.0 = object.height;
    }
}

fn objects(world: &World) -> Vec<(&str, f32)> {
    world.resource::<Scene>().objects.values().map(|object| (&*object.mesh, object.height)).collect()
}

fn main() {
    let mut schedule = Schedule::<World>::new();
    schedule.add_local(Phase::PreRender, update);
    let mut frame = |world: &mut World| schedule.run(world, Duration::from_millis(16));

    let mut world = World::new();
    let mesh: Rc<str> = "cube".into();
    world.resource_mut::<Scene>().prefabs = vec![
        engine::Prefab { mesh: mesh.clone(), falls: true },
        engine::Prefab { mesh: "sphere".into(), falls: false },
    ];

    // From the engine to the registry: the barrel falls.
    let barrel = world.spawn((Model::Barrel, Height(5.0)));
    let lamp = world.spawn((Model::Lamp, Height(3.0)));
    frame(&mut world);
    assert_eq!(world.get(barrel), Some(&Height(4.0)));
    let (snapshot, save) = (world.snapshot(), serde_json::to_value(&world).unwrap());

    // From the registry to the engine: the game lifts the lamp, and turns the barrel into another.
    world.add(lamp, Height(9.0));
    world.add(barrel, Model::Lamp);
    frame(&mut world);
    assert_eq!(objects(&world), [("sphere", 4.0), ("sphere", 9.0)]);

    world.restore(&snapshot);
    frame(&mut world);
    assert_eq!(objects(&world), [("cube", 3.0), ("sphere", 3.0)]);

    world.spawn((Model::Barrel, Height(1.0)));
    world.load(save, LoadOptions::default()).unwrap();
    frame(&mut world);
    assert_eq!(objects(&world), [("cube", 3.0), ("sphere", 3.0)]);

    world.clear();
    assert_eq!(Rc::strong_count(&mesh), 2, "only this function and the prefab still hold the mesh");
    println!("every engine object was freed");
}
