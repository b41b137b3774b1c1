//! From a parsed declaration to the emitters: the struct, its layers' items beside its own, and its memory.

/// Emits the struct, and parses the items in a scope of their own.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_struct {
    ({ [$($head:tt)*] $World:ident $settings:tt $($sections:tt)* } [$($own:tt)*] ($shared:meta) $closed:tt) => {
        $($own)* $($head)* $World {
            __core: $crate::__::Core<$World>,
        }

        #[$shared]
        const _: () = {
            $crate::__ecs_items! { __registry_parsed { $World $settings } $World $closed $($sections)* }
        };
    };
}

/// Looks again at the struct's attributes that came as a `meta`, now that they are open.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_parsed {
    ($state:tt [$($attr:tt)*] $($items:tt)*) => {
        $crate::__registry_lints! { __registry_layers { $state $($items)* } $($attr)* }
    };
}

/// Starts a chain of calls through the layers. Each adds its lines at the end and calls the next.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_layers {
    (
        {{ $World:ident { [$($(:: $($root:lifetime)?)? $($segment:ident)::+ $({ $($overrides:tt)* })?),* $(,)?] $($settings:tt)* } } $($items:tt)*}
        $own:tt ($shared:meta) $closed:tt
    ) => {
        #[$shared]
        const _: () = {
            $crate::__registry_layers! {
                @call $([$(:: $($root)?)? $($segment)::+::__declared_with_layer])* [$crate::__registry_gathered]
                { $World $($settings)* } { $($items)* } ($([$(:: $($root)?)? $($segment)::+] [$($($overrides)*)?])*)
            }
        };
    };
    (@call [$($first:tt)*] $($rest:tt)*) => {
        $($first)*! { $($rest)* }
    };
    ({{ $World:ident $settings:tt } $($items:tt)*} $($rest:tt)*) => {
        $crate::__registry_error!(
            $World "has malformed `layers`; write `[path::to::layer, other { Name: Strategy, Event: size }]`, with the "
            "commas; a macro passes a path on as `tt`s"
        );
    };
}

/// Joins the layers' items and the registry's own. From here on, an item's key is an alias of its type too.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_gathered {
    (
        { $World:ident $memory:tt $($settings:tt)* }
        {
            [$({ $c:ident $c_choice:ident $c_key:ident ($c_cfg:meta) $c_flag:tt $c_aliases:tt $hooks:tt [$C:ty $(, $c_:ident)?] $Strategy:tt })*]
            [$({ $r:ident $r_choice:ident $r_key:ident ($r_cfg:meta) $r_flag:tt $r_aliases:tt $tracked:tt [$R:ty $(, $r_:ident)?] $value:tt })*]
            [$({ $e:ident $e_choice:ident $e_key:ident ($e_cfg:meta) $e_flag:tt $e_aliases:tt [] [$E:ty $(, $e_:ident)?] $size:tt })*]
            [$({ $l:ident $l_choice:ident $l_key:ident ($l_cfg:meta) $l_flag:tt $l_aliases:tt [] [$L:ty $(, $l_:ident)?] $Kind:tt })*]
        }
        ($([$($path:tt)*] [$($overrides:tt)*])*)
        $({ $layer:ident $LayerMemory:ident [$($components:tt)*] [$($resources:tt)*] [$($events:tt)*] [$($relations:tt)*] })*
    ) => {
        $crate::__::paste! {
            enum __Layers { $([<$layer __is_the_name_of_two_layers__keep_one>],)* }
        }
        $(
            // An override defines the item's `choice` again, which hides the one from this import.
            use $($path)*::__items::*;
            $($path)*::__declared_with_layer! { @override $World [$($path)*] $($overrides)* }
        )*
        $(#[cfg($c_cfg)] type $c_key = $C;)*
        $(#[cfg($r_cfg)] type $r_key = $R;)*
        $(#[cfg($r_cfg)] $crate::__ecs_tracked! { $tracked $World $r_key })*
        $(#[cfg($e_cfg)] type $e_key = $E;)*
        $(#[cfg($l_cfg)] type $l_key = $L;)*
        $crate::__registry_memory! {
            $memory [$({ $layer $LayerMemory $($resources)* })*]
            $World $($settings)* [$(($c_cfg) $c $c_key,)*]
            [$($($components)*)* $({ [$crate::__::stringify!($c)] $c_key ($c_cfg) $c_flag $c_aliases $hooks [$C] $Strategy })*]
            [$($($resources)*)* $({ [$crate::__::stringify!($r)] $r_key ($r_cfg) $r_flag $r_aliases $tracked $value })*]
            [$($($events)*)* $({ [$crate::__::stringify!($e)] $e_key ($e_cfg) $e_flag $e_aliases $size })*]
            [$($($relations)*)* $({ [$crate::__::stringify!($l)] $l_key ($l_cfg) $l_flag $l_aliases $Kind })*]
        }
        // Its supertraits check that the layers that it needs are listed too.
        $(impl $($path)*::Layer for $World {})*
    };
}

/// Takes the last name given for the memory, and passes on how a registry in that memory is built.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_memory {
    ([Heap] $layers:tt $World:ident $($rest:tt)*) => {
        $crate::__::if_alloc!({
            $crate::__registry_structure! { Heap [] [on_heap] [Blank::blank_for] $World $($rest)* }
        } else {
            $crate::__::compile_error!($crate::__::concat!(
                "`", $crate::__::stringify!($World), "` needs an allocator; declare `memory: Inline`, or enable the feature `alloc`"
            ));
        });
    };
    ([Inline] [$($layer:tt)*] $World:ident $($rest:tt)*) => {
        $($crate::__layer_under_inline! { $World $layer })*
        $crate::__registry_structure! { Inline [const] [inline] [zeroed_for] $World $($rest)* }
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

/// Whether the placement is `ByKind`, which is the default.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_by_kind {
    ([Lowest]) => {
        false
    };
    ([$(ByKind)?]) => {
        true
    };
    ([$other:ident]) => {
        $crate::__::compile_error!($crate::__::concat!(
            "`",
            $crate::__::stringify!($other),
            "` is not a placement; write `placement: Lowest` or `placement: ByKind`"
        ))
    };
}
