//! What a layer's module holds: its types under their keys, its trait, and a macro that gives a registry its lines.

#[doc(hidden)]
#[macro_export]
macro_rules! __layer_module {
    (
        $layer:ident $Memory:ident $const:tt $Fits:ident $needs:tt $vis:tt
        $({
            component $c:ident $c_choice:ident $c_key:ident $c_transient:tt $c_aliases:tt
            [$entities:tt $on_add:tt $on_remove:tt] [$C:ty $(, $c_name:ident)?] [$Strategy:ty]
        })*
        $({ resource $r:ident $r_key:ident $r_transient:tt $r_aliases:tt $tracked:tt [$R:ty $(, $r_name:ident)?] $value:tt })*
        $({ event $e:ident $e_choice:ident $e_key:ident $e_transient:tt $e_aliases:tt [] [$E:ty $(, $e_name:ident)?] $size:tt })*
        $({ relation $l:ident $l_key:ident $l_transient:tt $l_aliases:tt [] [$L:ty $(, $l_name:ident)?] $Kind:tt })*
    ) => {
        // A registry reaches everything through this module, so the game imports nothing and private things stay so.
        #[doc(hidden)]
        pub mod __items {
            use super::super::*;

            type __Memory = $crate::__::$Fits;
            pub enum __Tracker {}

            // A type after `=` may name `Self`, so it is a function of the registry. The others stay plain, since the
            // compiler finds their impls sooner.
            pub trait __Types {
                $($(#[doc = $crate::__::stringify!($c_name)] type $c_key;)?)*
                $($(#[doc = $crate::__::stringify!($r_name)] type $r_key;)?)*
                $($(#[doc = $crate::__::stringify!($e_name)] type $e_key;)?)*
            }
            impl<__R: $crate::__::Registry> __Types for __R {
                $($(#[doc = $crate::__::stringify!($c_name)] type $c_key = $C;)?)*
                $($(#[doc = $crate::__::stringify!($r_name)] type $r_key = $R;)?)*
                $($(#[doc = $crate::__::stringify!($e_name)] type $e_key = $E;)?)*
            }
            $(
                pub type $c_key = $crate::__layer_type!($crate::__::AnyRegistry, [] $c_key $C $(, $c_name)?);
                pub type $c_choice = $Strategy;
                const _: () = {
                    use $crate::__::Lacking as _;
                    let is_copy = <$crate::__::Probe<$c_key>>::COPY;
                    $crate::__::validate::component::<$c_key, $Strategy, __Memory>($crate::__layer_name!($layer $c), is_copy)
                };
                $crate::__registry_entities! { $c_key $entities }
                $crate::__registry_hooks! { function __R $c_key [$crate::__layer_type!(__R, [] $c_key $c_key $(, $c_name)?)] $on_add $on_remove }
            )*
            $(
                pub type $r_key = $crate::__layer_type!($crate::__::AnyRegistry, [] $r_key $R $(, $r_name)?);
                $crate::__ecs_tracked! { $tracked __Tracker $r_key }
                $crate::__layer_initial! { $const $r_key [$($r_name)?] $crate::__registry_value!($Memory [$crate::__::stringify!($r)] $value) }
            )*
            $(
                pub type $e_key = $crate::__layer_type!($crate::__::AnyRegistry, [] $e_key $E $(, $e_name)?);
                pub type $e_choice<__Memory, __Event> = $crate::__registry_store!(__Event, $size);
                $crate::__layer_event! { $Memory $layer $e $e_key, $e_choice }
            )*
            $(pub type $l_key = $L;)*
        }

        $crate::__::paste! {
            $crate::__layer_trait! {
                #[doc = "`{Self}` does not have the layer `" $layer "`; list it under `layers`"]
                #[doc = "or in generic code, add the bound `" $layer "::Layer`"]
                $needs $(Has<$c_key $(, $c_name)?>)* $(HasResource<$r_key $(, $r_name)?>)*
                $(HasEvent<$e_key $(, $e_name)?>)* $(HasRelation<$l_key>)*
            }

            // Exported macros share one namespace in a crate. The items' names tell two versions of a layer apart.
            $crate::__layer_lines! {
                ($) $vis [<$layer __is_a_public_layer_twice__rename_one $(__ $c)* $(__ $r)* $(__ $e)* $(__ $l)*>] $layer
                [$($c $c_choice)*] [$($e $e_choice)*]
                [$($($c_key $c_name)?)* $($($r_key $r_name)?)* $($($e_key $e_name)?)*]
                {
                    $layer $Memory
                    [$({ [$crate::__layer_name!($layer $c)] $c_key (all()) $c_transient $c_aliases [$entities $on_add $on_remove $c_key] [$c_key] [$c_choice] })*]
                    [$({ [$crate::__layer_name!($layer $r)] $r_key (all()) $r_transient $r_aliases $tracked [$crate::__layer_initial!(call $r_key $($r_name)?)] })*]
                    [$({ [$crate::__layer_name!($layer $e)] $e_key (all()) $e_transient $e_aliases [in $e_choice] })*]
                    [$({ [$crate::__layer_name!($layer $l)] $l_key (all()) $l_transient $l_aliases $Kind })*]
                }
            }
        }
    };
}

/// An item's name in saves, files and messages.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_name {
    ($layer:ident $name:ident) => {
        $crate::__::concat!($crate::__::stringify!($layer), ".", $crate::__::stringify!($name))
    };
}

/// An item's type in a registry. It has a name of its own if its type came after `=`.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_type {
    ($Registry:ty, $path:tt $key:ident $Plain:ty) => { $Plain };
    ($Registry:ty, [$($path:tt)*] $key:ident $Plain:ty, $name:ident) => { <$Registry as $($path)* __Types>::$key };
}

/// A function for a resource's initial value, named as its type is.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_initial {
    (call $key:ident) => { $key() };
    (call $key:ident $name:ident) => { $key::<Self>() };
    ([$($const:tt)?] $key:ident [] $value:expr) => {
        #[inline]
        pub $($const)? fn $key() -> $key {
            $value
        }
    };
    // Only in an impl can the value name `Self`.
    ([] $key:ident [$name:ident] $value:expr) => {
        pub fn $key<__R: super::Layer>() -> <__R as __Types>::$key {
            trait __Initial: super::Layer {
                fn __value() -> <Self as __Types>::$key {
                    $value
                }
            }
            impl<__R: super::Layer> __Initial for __R {}
            <__R as __Initial>::__value()
        }
    };
    ([const] $key:ident [$name:ident] $value:expr) => {
        pub const fn $key<__R: super::Layer>() -> <__R as __Types>::$key {
            trait __Initial: super::Layer {
                const __VALUE: <Self as __Types>::$key = $value;
            }
            impl<__R: super::Layer> __Initial for __R {}
            <__R as __Initial>::__VALUE
        }
    };
}

/// Under `Inline`, checks that an event has a size. Otherwise a registry may still give it one.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_event {
    (Heap $($event:tt)*) => {};
    (Inline $layer:ident $name:ident $Event:ty, $Store:ident) => {
        const _: () = $crate::__::validate::event::<$Event, $Store<__Memory, $Event>>($crate::__::stringify!($name));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __layer_trait {
    (#[doc = $message:tt] #[doc = $label:tt] [$([$($need:tt)*])*] $($Has:ident<$key:ident $(, $name:ident)?>)*) => {
        /// A registry that lists this layer, and so has its items and the layers that it needs.
        #[diagnostic::on_unimplemented(message = $message, label = $label)]
        pub trait Layer: $crate::__::Registry $(+ $($need)*::Layer)*
            $(+ $crate::__::$Has<$crate::__layer_type!(Self, [__items::] $key __items::$key $(, $name)?)>)* {}
    };
}

/// Defines the macro that a registry calls. `$d` is a dollar sign.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_lines {
    ($d:tt [pub] $($rest:tt)*) => { $crate::__layer_lines! { @ $d [#[macro_export]] [pub] $($rest)* } };
    ($d:tt [$($vis:tt)*] $($rest:tt)*) => { $crate::__layer_lines! { @ $d [] [pub(crate)] $($rest)* } };
    (
        @ ($d:tt) [$($export:tt)*] [$($vis:tt)*] $macro:ident $layer:ident
        [$($c:ident $c_choice:ident)*] [$($e:ident $e_choice:ident)*] [$($key:ident $name:ident)*] $lines:tt
    ) => {
        #[doc(hidden)]
        $($export)*
        macro_rules! $macro {
            ([$d($d next:tt)*] $d($d gathered:tt)*) => { $d($d next)*! { $d($d gathered)* $lines } };
            (@override $d World:ident [$d($d path:tt)*]) => {
                $(type $key = <$d World as $d($d path)*::__items::__Types>::$key;)*
            };
            $((@override $d World:ident [$d($d path:tt)*] $c: $d Strategy:ty $d(, $d($d more:tt)*)?) => {
                type $c_choice = <$d Strategy as $crate::__::KeepTracking<
                    { <$d($d path)*::__items::$c_choice as $crate::__::Strategy>::TRACKED },
                >>::Strategy;
                $d($d path)*::__declared_with_layer! { @override $d World [$d($d path)*] $d($d($d more)*)? }
            };)*
            $((@override $d World:ident [$d($d path:tt)*] $e: $d size:expr $d(, $d($d more:tt)*)?) => {
                type $e_choice<__Memory, __Event> = $crate::__registry_store!(__Event, [$d size]);
                $d($d path)*::__declared_with_layer! { @override $d World [$d($d path)*] $d($d($d more)*)? }
            };)*
            (@override $d World:ident $d path:tt $d name:tt $d($d more:tt)*) => {
                $crate::__registry_error!(
                    $d World "cannot override `" $d name "` in the layer `" $layer "`; it takes only"
                    $(" `" $c ": Strategy`,")* $(" `" $e ": size`,")* " each once"
                );
            };
        }
        #[doc(hidden)]
        $($vis)* use $macro as __declared_with_layer;
    };
}

/// Checks that a layer fits a registry under `memory: Inline`.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_under_inline {
    ($World:ident { $layer:ident Heap $($resource:tt)+ }) => {
        $crate::__registry_error!(
            $World "has `memory: Inline`, which the resources of the layer `" $layer "` do not fit; start that layer "
            "with `memory: Inline`, or use `memory: Heap`"
        );
    };
    ($World:ident $layer:tt) => {};
}
