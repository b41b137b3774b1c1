//! Parsing a declaration.

/// Declares a registry: one struct that holds entities and their components, with a storage strategy for each.
///
/// ```
/// use ecs_registry::prelude::*;
///
/// pub struct Position([f32; 3]);
/// pub struct Player;
/// pub struct Health(u32);
/// pub struct Score(u32);
/// pub struct Killed(Entity);
///
/// registry! {
///     /// Docs, attributes and visibility pass through.
///     pub struct World {
///         capacity: 1024,                  // any constant from 1 to 2^31
///         memory: Heap,                    // optional; or Inline
///         version: 3,                      // optional; the game's own, written into saves
///         commands: 4096,                  // optional; bytes of deferred commands
///         components: {
///             Position: Dense,
///             Player: Sparse<4>,
///             #[alias = "Hp"]              // an older name that saves may use
///             Health: Tracked<Dense>,
///             Path = Vec<[f32; 3]>: Packed, // a path or a generic type gets a name
///             #[cfg(debug_assertions)]
///             #[transient]                 // left out of snapshots, saves and checksums
///             Label = String: Unordered,
///         },
///         resources: { Score: Score(0) },  // optional; with no value, the default
///         events: { Killed: 256 },         // optional; with no size, the queue grows
///     }
/// }
///
/// let mut world = World::new();
/// let hero = world.spawn((Position([0.0; 3]), Player));
/// world.add_health(hero, Health(100));
/// assert!(world.has_player(hero));
/// ```
///
/// The struct implements `Registry`, and `Has<T>` for each component. It is `Clone`, `Debug`, `PartialEq`, `Send` and
/// `Sync` when its contents are. Each component gets the accessors `add_name`, `get_name`, `get_name_mut`, `has_name`
/// and `remove_name`.
///
/// # What it expands to
///
/// A struct and small impls; the logic is ordinary generic code in the library. For
/// `struct World { capacity: 64, components: { Position: Dense } }`, shortened, and with its hidden names simplified:
///
/// ```text
/// struct World { core: Core<World> }
///
/// const _: () = {
///     const _: () = validate_component::<Position, Dense, Heap>("Position");
///
///     struct Columns { Position: ColumnOf<World, Position> }
///
///     unsafe impl Declared for World {
///         const DECLARATION: Declaration = Declaration { name: "World", .. };
///         type Columns = Columns;
///         fn visit_components(visitor: &mut impl ComponentVisitor<Self>) {
///             visitor.component::<Position>();
///         }
///     }
///
///     unsafe impl Has<Position> for World {
///         const ID: usize = 0;
///         const OFFSET: usize = offset_of!(Columns, Position);
///         type Storage = <Dense as Strategy>::Storage<Position, ..>;
///     }
///
///     impl Registry for World { .. }
///     impl Default for World { .. }
///     // Likewise `Debug`, `PartialEq`, and with that feature serde's traits.
///     impl Clone for World where /* each component, resource and event is Clone */ { .. }
///
///     impl World {
///         pub const CAPACITY: usize = 64;
///         pub fn new() -> Self { .. }
///
///         // Likewise `add_position`, `get_position_mut`, `has_position` and `remove_position`.
///         pub fn get_position(&self, entity: Entity) -> Option<&Position> {
///             Registry::get(self, entity)
///         }
///
///         // Likewise `spawn`, `run` and others: the added bound lets `cargo check` find a clash.
///         pub fn view_mut<Q: Query<Self> + Checked<Self>>(&mut self) -> View<'_, Self, Q, ..> {
///             Registry::view_mut(self)
///         }
///     }
/// };
/// ```
///
/// Only the struct's name enters your module, and a crate with `#![forbid(unsafe_code)]` can use the macro.
#[macro_export]
macro_rules! registry {
    (
        $(#[$attr:meta])*
        $vis:vis struct $World:ident {
            capacity: $capacity:expr,
            $(memory: $(::)? $($memory:ident)::+,)?
            $(version: $version:expr,)?
            $(commands: $commands:expr,)?
            components: {$(
                $(#[$(doc = $c_doc:tt)? $(cfg($c_cfg:meta))? $(transient $($c_mark:lifetime)?)? $(alias = $c_alias:literal)?])*
                $component:ident $(= $Component:ty)? : $Strategy:ty
            ),* $(,)?}
            $(, resources: {$(
                $(#[$(doc = $r_doc:tt)? $(cfg($r_cfg:meta))? $(transient $($r_mark:lifetime)?)? $(alias = $r_alias:literal)?])*
                $resource:ident $(= $Resource:ty)? $(: $value:expr)?
            ),* $(,)?})?
            $(, events: {$(
                $(#[$(doc = $e_doc:tt)? $(cfg($e_cfg:meta))? $(transient $($e_mark:lifetime)?)? $(alias = $e_alias:literal)?])*
                $event:ident $(= $Event:ty)? $(: $size:expr)?
            ),* $(,)?})?
            $(,)?
        }
    ) => {
        // Each item becomes `{ name [Type, ..] cfg transient [aliases] [the rest] }`. Where the user may leave something
        // out, its default follows it, and the emitters take the first.
        $crate::__registry_memory! {
            [Heap $($($memory)+)?]
            [$(#[$attr])* $vis struct] $World [$capacity] [$($version,)? 0] [$($commands)?]
            [$({
                $component [$($Component,)? $component] (all($($($c_cfg,)?)*))
                { false $($(|| true $($c_mark)?)?)* } [$($($c_alias,)?)*] [$Strategy]
            })*]
            [$($({
                $resource [$($Resource,)? $resource] (all($($($r_cfg,)?)*))
                { false $($(|| true $($r_mark)?)?)* } [$($($r_alias,)?)*] [$($value)?]
            })*)?]
            [$($({
                $event [$($Event,)? $event] (all($($($e_cfg,)?)*))
                { false $($(|| true $($e_mark)?)?)* } [$($($e_alias,)?)*] [$($size)?]
            })*)?]
        }
    };
    ($(#[$attr:meta])* $vis:vis struct $World:ident { $($sections:tt)* }) => {
        $crate::__registry_malformed! { $World [] $($sections)* }
    };
    ($($rest:tt)*) => {
        $crate::__::compile_error!(
            "`registry!` takes one struct with no generics, as in `struct World { capacity: 1024, components: { Position: Dense } }`"
        );
    };
}

/// Takes the last name given for the memory, and passes on how a registry in that memory is built.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_memory {
    ([Heap] $head:tt $World:ident $($rest:tt)*) => {
        $crate::__::if_alloc!({
            $crate::__registry_structure! { Heap [] [on_heap] [Blank::blank] $head $World $($rest)* }
        } else {
            $crate::__::compile_error!($crate::__::concat!(
                "`", $crate::__::stringify!($World), "` needs an allocator; declare `memory: Inline`, or enable the feature `alloc`"
            ));
        });
    };
    ([Inline] $($rest:tt)*) => {
        $crate::__registry_structure! { Inline [const] [inline] [zeroed] $($rest)* }
    };
    ([$other:ident] $($rest:tt)*) => {
        $crate::__::compile_error!($crate::__::concat!(
            "`", $crate::__::stringify!($other), "` is not a memory; write `memory: Heap` or `memory: Inline`"
        ));
    };
    ([$earlier:ident $($later:ident)+] $($rest:tt)*) => {
        $crate::__registry_memory! { [$($later)+] $($rest)* }
    };
}
