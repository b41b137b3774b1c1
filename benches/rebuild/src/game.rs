//! The source of one game, written for each library as its manual teaches.

const COMPONENTS: usize = 80;
const SYSTEMS: usize = 40;
/// Each kind of entity has this many neighbouring components.
const KIND: usize = 5;

#[derive(Clone, Copy)]
pub enum Library {
    Ours,
    Hecs,
}

/// How far the developer has got.
#[derive(Clone, Copy, Default)]
pub struct Edits {
    /// Components added, in the middle of the list.
    pub added: usize,
    /// Changes to a number in one system.
    pub tuned: usize,
}

pub fn files(library: Library, edits: Edits) -> [(&'static str, String); 5] {
    let mut numbers: Vec<_> = (0..COMPONENTS).collect();
    numbers.splice(COMPONENTS / 2..COMPONENTS / 2, COMPONENTS..COMPONENTS + edits.added);
    let (world, saves) = match library {
        Library::Ours => (our_world(&numbers), OUR_SAVES.into()),
        Library::Hecs => (HECS_WORLD.into(), hecs_saves(&numbers)),
    };
    [
        ("main.rs", main(library)),
        ("components.rs", components(&numbers)),
        ("systems.rs", systems(library, edits.tuned)),
        ("world.rs", world),
        ("saves.rs", saves),
    ]
}

fn each(numbers: impl IntoIterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    numbers.into_iter().map(line).collect()
}

fn components(numbers: &[usize]) -> String {
    let types = each(numbers.iter().copied(), |n| {
        let fields = ["", "pub y: f32", "pub count: u32, pub on: bool", "pub name: String"][n % 4];
        format!("#[derive(Clone, Default, Serialize, Deserialize)]\npub struct C{n} {{ pub x: f32, {fields} }}\n")
    });
    format!("use serde::{{Deserialize, Serialize}};\n{types}")
}

fn systems(library: Library, tuned: usize) -> String {
    let functions = each(0..SYSTEMS, |n| {
        let [a, b, c] = [0, 1, 2].map(|step| 2 * n / KIND * KIND + (2 * n + step) % KIND);
        let query = format!("(&mut C{a}, &C{b}, &C{c})");
        let body = format!("a.x += b.x * c.x + {}.5", if n == SYSTEMS / 2 { tuned } else { 0 });
        match library {
            Library::Ours => {
                format!("fn system_{n}(mut view: View<World, {query}>) {{ view.each(|(a, b, c)| {body}); }}\n")
            }
            Library::Hecs => format!(
                "fn system_{n}(world: &mut World) {{ for (a, b, c) in world.query_mut::<{query}>() {{ {body}; }} }}\n"
            ),
        }
    });
    let frame = match library {
        Library::Ours => format!(
            "use ecs_registry::prelude::*;
            pub fn frame(world: &mut World) {{
                let mut schedule = Schedule::<World>::new();
                {}
                schedule.run(world, std::time::Duration::from_millis(16));
            }}",
            each(0..SYSTEMS, |n| format!("schedule.add(Phase::Simulation, system_{n});\n"))
        ),
        Library::Hecs => {
            format!("pub fn frame(world: &mut World) {{ {} }}", each(0..SYSTEMS, |n| format!("system_{n}(world);\n")))
        }
    };
    format!("use crate::components::*;\nuse crate::world::World;\n{frame}\n{functions}")
}

/// Spawns each kind, plays a frame, passes through a save in each format, and prints a sum.
fn main(library: Library) -> String {
    let spawns = each((0..COMPONENTS).step_by(KIND), |first| {
        format!("world.spawn(({}));\n", each(first..first + KIND, |n| format!("C{n}::default(), ")))
    });
    let last = format!("&C{}", COMPONENTS - 2);
    let values = match library {
        Library::Ours => format!("world.view::<{last}>()"),
        Library::Hecs => format!("world.query_mut::<{last}>()"),
    };
    format!(
        "mod components; mod saves; mod systems; mod world;
        use components::*;
        use world::*;
        fn main() {{
            let mut world = World::new();
            {spawns}
            systems::frame(&mut world);
            world = saves::through_ron(&saves::through_json(&world));
            println!(\"{{}} {{}}\", world.len(), {values}.into_iter().map(|value| value.x).sum::<f32>());
        }}"
    )
}

fn our_world(numbers: &[usize]) -> String {
    let lines = each(numbers.iter().copied(), |n| format!("C{n}: {},\n", ["Dense", "Dense", "Packed"][n % 3]));
    format!(
        "pub use ecs_registry::prelude::*;
        use crate::components::*;
        registry! {{ pub struct World {{ capacity: 4096, components: {{\n{lines}}} }} }}"
    )
}

const OUR_SAVES: &str = "
use crate::world::World;
pub fn through_json(world: &World) -> World { serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap() }
pub fn through_ron(world: &World) -> World { ron::from_str(&ron::to_string(world).unwrap()).unwrap() }
";

const HECS_WORLD: &str = "pub use hecs::World;";

/// Rows, which are the form that hecs offers for readable formats.
fn hecs_saves(numbers: &[usize]) -> String {
    let all = |line: fn(usize) -> String| each(numbers.iter().copied(), line);
    let ids = all(|n| format!("C{n},"));
    let writes = all(|n| format!("row::try_serialize::<C{n}, _, _>(&entity, &Id::C{n}, &mut map)?;\n"));
    let reads = all(|n| format!("Id::C{n} => {{ entity.add::<C{n}>(map.next_value()?); }}\n"));
    format!(
        "use hecs::{{EntityBuilder, EntityRef, World, serialize::row}};
        use serde::{{Deserialize, Deserializer, Serialize, Serializer, de::MapAccess, ser::SerializeMap}};
        use crate::components::*;
        #[derive(Serialize, Deserialize)]
        enum Id {{ {ids} }}
        struct Context;
        impl row::SerializeContext for Context {{
            fn serialize_entity<S: SerializeMap>(&mut self, entity: EntityRef<'_>, mut map: S) -> Result<S::Ok, S::Error> {{
                {writes}
                map.end()
            }}
        }}
        impl row::DeserializeContext for Context {{
            fn deserialize_entity<'de, M: MapAccess<'de>>(&mut self, mut map: M, entity: &mut EntityBuilder) -> Result<(), M::Error> {{
                while let Some(id) = map.next_key()? {{ match id {{ {reads} }} }}
                Ok(())
            }}
        }}
        struct Saved<'a>(&'a World);
        impl Serialize for Saved<'_> {{
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {{ row::serialize(self.0, &mut Context, to) }}
        }}
        struct Loaded(World);
        impl<'de> Deserialize<'de> for Loaded {{
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {{ row::deserialize(&mut Context, from).map(Self) }}
        }}
        pub fn through_json(world: &World) -> World {{
            serde_json::from_str::<Loaded>(&serde_json::to_string(&Saved(world)).unwrap()).unwrap().0
        }}
        pub fn through_ron(world: &World) -> World {{
            ron::from_str::<Loaded>(&ron::to_string(&Saved(world)).unwrap()).unwrap().0
        }}"
    )
}
