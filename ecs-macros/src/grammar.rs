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
///         placement: ByKind,               // optional; or Lowest
///         version: 3,                      // optional; the game's own, written into saves
///         commands: 4096,                  // optional; bytes of deferred commands
///         layers: [],                      // optional; see `layer!`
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
///     const _: () = validate::component::<Position, Dense, Heap>("Position");
///
///     struct Columns { Position: ColumnOf<World, Position> }
///
///     unsafe impl Declared for World {
///         const DECLARATION: Declaration = Declaration { name: "World", .. };
///         type Columns = Columns;
///         fn visit_components(visitor: &mut impl ItemVisitor<Self>) {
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
///         // Likewise `retain`, `run` and others: the added bound lets `cargo check` find a clash.
///         pub fn view_mut<Q: Query<Self> + Checked<Self>>(&mut self) -> View<'_, Self, Q, ..> {
///             Registry::view_mut(self)
///         }
///     }
/// };
/// ```
///
/// Only the struct's name enters your module. The expansion allows no lint, so a crate can forbid any, `unsafe_code`
/// included. An `allow` or a `cfg` on the struct covers all of it.
#[macro_export]
macro_rules! registry {
    (
        $(#[$($attr:tt)*])*
        $vis:vis struct $World:ident {
            capacity: $capacity:expr,
            $(memory: $(::)? $($memory:ident)::+,)?
            $(placement: $placement:ident,)?
            $(version: $version:expr,)?
            $(commands: $commands:expr,)?
            $(layers: [$($layers:tt)*],)?
            components: { $($components:tt)* }
            $(, resources: { $($resources:tt)* })?
            $(, events: { $($events:tt)* })?
            $(, relations: { $($relations:tt)* })?
            $(,)?
        }
    ) => {
        $crate::__registry_lints! {
            __registry_struct {
                [$(#[$($attr)*])* $vis struct] $World
                { [$($($layers)*)?] [Heap $($($memory)+)?] [$($placement)?] [$capacity] [$($version,)? 0] [$($commands)?] }
                { $($components)* } { $($($resources)*)? } { $($($events)*)? } { $($($relations)*)? }
            }
            $([$($attr)*])*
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
