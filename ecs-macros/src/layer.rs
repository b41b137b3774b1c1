//! Parsing a layer.

/// Declares a layer: a part of a registry's declaration that another module or crate owns.
///
/// ```
/// use ecs_registry::layer;
/// use ecs_registry::prelude::*;
///
/// pub struct Height(f32);
/// pub struct Speed(f32);
/// pub struct Gravity(f32);
/// pub struct Landed(Entity);
///
/// layer! { pub mod space { components: { Height: Dense } } }
///
/// layer! {
///     /// Docs, attributes and visibility pass through.
///     pub mod physics {
///         memory: Inline,                       // optional; it then fits both memories
///         needs: [space],                       // optional; other layers, by path
///         components: { Speed: Dense },         // the sections of `registry!`, each optional
///         resources: { Gravity: Gravity(9.8) },
///         events: { Landed: 16 },
///     }
/// }
///
/// fn fall<R: physics::Layer>(mut bodies: View<R, (&mut Height, &mut Speed)>, gravity: Res<Gravity>) {
///     bodies.each(|(height, speed)| {
///         speed.0 += gravity.0;
///         height.0 -= speed.0;
///     });
/// }
///
/// registry! {
///     struct World {
///         capacity: 1024,
///         layers: [space, physics { Speed: Sparse<8>, Landed: 64 }], // braces override strategies and sizes
///         components: {},
///     }
/// }
///
/// fn main() {
///     let mut world = World::new();
///     let ball = world.spawn((Height(9.8), Speed(0.0)));
///     world.run(fall::<World>);
///     assert_eq!(world.get::<Height>(ball).unwrap().0, 0.0);
///     assert!(world.signature(ball).unwrap().names().eq(["space.Height", "physics.Speed"]));
/// }
/// ```
///
/// It makes a module with one trait, `Layer`, which every registry that lists the layer implements. That bound implies
/// `Registry`, each `Has` trait of the layer's items, and the layers that it needs.
///
/// Names resolve as in a module that starts with `use super::*`, so the types cannot be local to a function. Each must
/// be `pub`; keep one from the game by putting it in a private module. In a type after `=`, and in that item's initial
/// value, `Self` is the game's registry, as in `Kinds = Prefabs<Self>`.
#[macro_export]
macro_rules! layer {
    ($(#[$attr:meta])* $vis:vis mod $layer:ident { $($section:ident: $value:tt),* $(,)? }) => {
        $(#[$attr])*
        $vis mod $layer {
            use super::*;

            $crate::__layer_sections! { $layer [$vis] $($section: $value,)* }
        }
    };
    ($(#[$attr:meta])* $vis:vis mod $layer:ident { $($sections:tt)* }) => {
        $crate::__layer_malformed! { $layer $($sections)* }
    };
    ($($rest:tt)*) => {
        $crate::__::compile_error!("`layer!` takes one module, as in `pub mod physics { components: { Body: Dense } }`");
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __layer_sections {
    (
        $layer:ident $vis:tt
        $(memory: $Memory:ident,)?
        $(needs: [$($(:: $($root:lifetime)?)? $($segment:ident)::+),* $(,)?],)?
        $(components: { $($components:tt)* },)?
        $(resources: { $($resources:tt)* },)?
        $(events: { $($events:tt)* },)?
        $(relations: { $($relations:tt)* },)?
    ) => {
        $crate::__ecs_items! {
            __layer_parsed { $layer [$($Memory)? Heap] [$($([$(:: $($root)?)? $($segment)::+])*)?] } $layer [$vis]
            { $($($components)*)? } { $($($resources)*)? } { $($($events)*)? } { $($($relations)*)? }
        }
    };
    ($layer:ident $vis:tt $($sections:tt)*) => {
        $crate::__layer_malformed! { $layer $($sections)* }
    };
}

/// Puts the items in one list, with the condition of each before it.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_parsed {
    (
        $state:tt [$vis:tt]
        [$({ $c:ident $c_choice:ident $c_key:ident (all($($($c_cfg:tt)+)?)) $($c_rest:tt)* })*]
        [$({ $r:ident $r_choice:ident $r_key:ident (all($($($r_cfg:tt)+)?)) $($r_rest:tt)* })*]
        [$({ $e:ident $e_choice:ident $e_key:ident (all($($($e_cfg:tt)+)?)) $($e_rest:tt)* })*]
        [$({ $l:ident $l_choice:ident $l_key:ident (all($($($l_cfg:tt)+)?)) $($l_rest:tt)* })*]
    ) => {
        $crate::__layer_conditions! {
            [$state $vis]
            $($((all($($c_cfg)+)))? { component $c $c_choice $c_key $($c_rest)* })*
            $($((all($($r_cfg)+)))? { resource $r $r_key $($r_rest)* })*
            $($((all($($e_cfg)+)))? { event $e $e_choice $e_key $($e_rest)* })*
            $($((all($($l_cfg)+)))? { relation $l $l_key $($l_rest)* })*
        }
    };
}

/// Keeps or drops the next item that has a `cfg`. Left to the registry, it would test the features of the game's crate.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_conditions {
    ([{ $layer:ident [Inline Heap] $needs:tt } $vis:tt] $({ $($item:tt)* })*) => {
        $crate::__layer_module! { $layer Inline [const] Inline $needs $vis $({ $($item)* })* }
    };
    ([{ $layer:ident [$(Heap)+] $needs:tt } $vis:tt] $({ $($item:tt)* })*) => {
        $crate::__layer_module! { $layer Heap [] RoomiestMemory $needs $vis $({ $($item)* })* }
    };
    ([{ $layer:ident [$other:ident Heap] $needs:tt } $vis:tt] $({ $($item:tt)* })*) => {
        $crate::__registry_memory! { [$other] }
    };
    ($state:tt $({ $($before:tt)* })* ($cfg:meta) { $($item:tt)* } $($after:tt)*) => {
        #[cfg($cfg)]
        $crate::__layer_conditions! { $state $({ $($before)* })* { $($item)* } $($after)* }
        #[cfg(not($cfg))]
        $crate::__layer_conditions! { $state $({ $($before)* })* $($after)* }
    };
}
