//! Driving an object-oriented engine from a registry.
//!
//! The engine's objects live in a resource. `Added` creates them from prefabs, `Changed` pushes the game's writes to
//! them, and `Removed` frees them, so game code only spawns, writes and destroys.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use ecs_registry::prelude::*;
use slotmap::{DefaultKey, SlotMap};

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
        pub fn instantiate(&self, height: f32) -> Object {
            Object { mesh: self.mesh.clone(), height, falls: self.falls }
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

/// The name of the prefab that stands for an entity.
struct Model(&'static str);

#[derive(Debug, PartialEq)]
struct Height(f32);

#[derive(Default)]
struct Scene {
    prefabs: HashMap<&'static str, engine::Prefab>,
    objects: SlotMap<DefaultKey, engine::Object>,
    /// Kept here, not in a component, because it is needed after the entity has gone.
    keys: HashMap<Entity, DefaultKey>,
}

impl Scene {
    fn object(&mut self, entity: Entity) -> Option<&mut engine::Object> {
        self.objects.get_mut(*self.keys.get(&entity)?)
    }
}

registry! {
    struct World {
        capacity: 256,
        components: { Model: Tracked<Dense>, Height: Tracked<Dense> },
        resources: { #[transient] Scene },
    }
}

fn free(removed: Removed<World, Model>, mut scene: ResMut<Scene>) {
    for entity in removed {
        // An entity that came and went between two frames never had an object.
        if let Some(key) = scene.keys.remove(&entity) {
            scene.objects.remove(key);
        }
    }
}

fn create(added: View<World, (Entity, &Model, &Height), Added<Model>>, mut scene: ResMut<Scene>) {
    for (entity, model, height) in added {
        let object = scene.prefabs[model.0].instantiate(height.0);
        let key = scene.objects.insert(object);
        scene.keys.insert(entity, key);
    }
}

fn push(changed: View<World, (Entity, &Height), Changed<Height>>, mut scene: ResMut<Scene>) {
    for (entity, height) in changed {
        if let Some(object) = scene.object(entity) {
            object.height = height.0;
        }
    }
}

fn update(mut scene: ResMut<Scene>) {
    scene.objects.values_mut().for_each(engine::Object::update);
}

/// With `Mut`, only what the engine has moved counts as changed.
fn pull(heights: View<World, (Entity, Mut<Height>)>, mut scene: ResMut<Scene>) {
    for (entity, mut height) in heights {
        if let Some(object) = scene.object(entity).filter(|object| object.height != height.0) {
            height.0 = object.height;
        }
    }
}

fn main() {
    let mut schedule = Schedule::<World>::new();
    // Freeing comes first, for an entity that lost its model and gained another.
    schedule.add_local(Phase::PreRender, (free, create, push, update, pull));
    let mut frame = |world: &mut World| schedule.run(world, Duration::from_millis(16));

    let mut world = World::new();
    let mesh: Rc<str> = "cube".into();
    let prefabs = &mut world.resource_mut::<Scene>().prefabs;
    prefabs.insert("barrel", engine::Prefab { mesh: mesh.clone(), falls: true });
    prefabs.insert("lamp", engine::Prefab { mesh: "sphere".into(), falls: false });

    // From the engine to the registry: the barrel falls.
    let barrel = world.spawn((Model("barrel"), Height(5.0)));
    let lamp = world.spawn((Model("lamp"), Height(3.0)));
    frame(&mut world);
    assert_eq!(world.get(barrel), Some(&Height(4.0)));

    // From the registry to the engine: the game lifts the lamp, and turns the barrel into another.
    world.add(lamp, Height(9.0));
    world.remove::<Model>(barrel);
    world.add(barrel, Model("lamp"));
    frame(&mut world);
    let objects = world.resource::<Scene>().objects.values();
    assert!(objects.map(|object| (&*object.mesh, object.height)).eq([("sphere", 4.0), ("sphere", 9.0)]));

    // Indices are reused, and some entities never see a frame.
    for round in 0..100 {
        world.spawn_batch((0..5).map(|nth| (Model("barrel"), Height(((round + nth) % 7) as f32))));
        world.retain::<&Height>(|height| height.0 > 0.0);
        frame(&mut world);
        assert_eq!(world.resource::<Scene>().objects.len(), world.len());
    }

    world.clear();
    frame(&mut world);
    let scene = world.resource::<Scene>();
    assert!(scene.objects.is_empty() && scene.keys.is_empty());
    assert_eq!(Rc::strong_count(&mesh), 2, "only this function and the prefab still hold the mesh");
    println!("every engine object was freed");
}
