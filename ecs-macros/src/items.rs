//! The sections that `registry!` and `layer!` share, parsed into one normal form.
//!
//! `__ecs_items! { then state Owner [words] {components} {resources} {events} {relations} }` ends by calling
//! `then! { state [words] [components] [resources] [events] [relations] }`, where each item is
//!
//! ```text
//! { Name choice key (all(cfg, ..)) transient [aliases] [hooks, or `tracked`] [Type, ..] [what follows the colon] }
//! ```
//!
//! `key` and `choice` are identifiers that no other item has. Definitions use them instead of `Name`, as the compiler
//! lints a name that the user wrote, and an `allow` would be an error in a crate that forbids the lint. Where the user
//! may leave something out, its default follows it, and the emitters take the first.

/// Splits each item. Call it in a scope of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_items {
    (
        $then:ident $state:tt $Owner:ident $words:tt
        {$($(#[$($c_attr:tt)*])* $c:ident $(= $C:ty)? : $Strategy:ty),* $(,)?}
        {$($(#[$($r_attr:tt)*])* $r:ident $(= $R:ty)? $(: $value:expr)?),* $(,)?}
        {$($(#[$($e_attr:tt)*])* $e:ident $(= $E:ty)? $(: $size:expr)?),* $(,)?}
        {$($(#[$($l_attr:tt)*])* $l:ident $(= $L:ty)? : $Kind:ident),* $(,)?}
    ) => {
        $($crate::__ecs_relation_kind! { $Owner $l $Kind })*
        $crate::__ecs_keys! {
            $Owner $words
            [component $({ $c $([$($c_attr)*])* })*] [resource $({ $r $([$($r_attr)*])* })*]
            [event $({ $e $([$($e_attr)*])* })*] [relation $({ $l $([$($l_attr)*])* })*]
            {
                $then $state $Owner
                [$({ $c [$($C,)? $c] [$Strategy] })*] [$({ $r [$($R,)? $r] [$($value)?] })*]
                [$({ $e [$($E,)? $e] [$($size)?] })*] [$({ $l [$($L,)? $l] [$Kind] })*]
            }
        }
    };
    ($then:ident $state:tt $Owner:ident $words:tt $components:tt $resources:tt $events:tt $relations:tt) => {
        $crate::__registry_section! { $Owner components $components }
        $crate::__registry_section! { $Owner resources $resources }
        $crate::__registry_section! { $Owner events $events }
        $crate::__registry_section! { $Owner relations $relations }
    };
}

/// Makes the keys. `paste` also opens an attribute that came as a `meta`, if something beside it is pasted. It would
/// open the user's expressions too and lose their grouping, so those go round it, as `kept`.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_keys {
    ($Owner:ident [$([$($word:tt)*])*] $([$kind:ident $({ $name:ident $([$($attr:tt)*])* })*])* { $($kept:tt)* }) => {
        $crate::__::paste! {
            macro_rules! __ecs_with_keys {
                ($rest:tt) => {
                    $crate::__ecs_attributes! {
                        $rest [$([[<opened>] $($word)*])*]
                        $([$({
                            [<__ $Owner _ $kind _ $name __override_it_once>] [<__ $Owner _ $kind _ $name>]
                            $([[<opened>] $($attr)*;])*
                        })*])*
                    }
                };
            }
        }
        __ecs_with_keys! { { $($kept)* } }
    };
}

/// Reads the attributes, and passes on the normal form.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_attributes {
    (
        {
            $then:ident $state:tt $Owner:ident
            [$({ $c:ident $($c_rest:tt)* })*] [$({ $r:ident $($r_rest:tt)* })*] $([$({ $name:ident $($rest:tt)* })*])*
        }
        [$([opened $($word:tt)*])*]
        [$({ $c_choice:ident $c_key:ident $([opened
            $(doc = $c_doc:expr;)? $(cfg($($c_cfg:tt)+);)? $(transient $($c_mark:lifetime)?;)? $(alias = $c_alias:literal;)?
            $(entities $($entities:lifetime)?;)? $(on_add = $on_add:path;)? $(on_remove = $on_remove:path;)?
        ])* })*]
        [$({ $r_choice:ident $r_key:ident $([opened
            $(doc = $r_doc:expr;)? $(cfg($($r_cfg:tt)+);)? $(transient $($r_mark:lifetime)?;)? $(alias = $r_alias:literal;)?
            $(tracked $($tracked:lifetime)?;)?
        ])* })*]
        $([$({ $choice:ident $key:ident $([opened
            $(doc = $doc:expr;)? $(cfg($($cfg:tt)+);)? $(transient $($mark:lifetime)?;)? $(alias = $alias:literal;)?
        ])* })*])*
    ) => {
        $crate::__ecs_unique! { [$((all($($($($c_cfg)+,)?)*)) $c)*] [$((all($($($($r_cfg)+,)?)*)) $r)*] $([$((all($($($($cfg)+,)?)*)) $name)*])* }
        $crate::$then! {
            $state [$([$($word)*])*]
            [$({
                $c $c_choice $c_key (all($($($($c_cfg)+,)?)*)) { false $($(|| true $($c_mark)?)?)* } [$($($c_alias,)?)*]
                [[$($(entities $($entities)?)?)*] [$($($on_add,)?)*] [$($($on_remove,)?)*]] $($c_rest)*
            })*]
            [$({
                $r $r_choice $r_key (all($($($($r_cfg)+,)?)*)) { false $($(|| true $($r_mark)?)?)* } [$($($r_alias,)?)*]
                [$($(tracked $($tracked)?)?)*] $($r_rest)*
            })*]
            $([$({
                $name $choice $key (all($($($($cfg)+,)?)*)) { false $($(|| true $($mark)?)?)* } [$($($alias,)?)*] [] $($rest)*
            })*])*
        }
    };
    (
        { $then:ident $state:tt $Owner:ident [$({ $c:ident $($c_rest:tt)* })*] [$({ $r:ident $($r_rest:tt)* })*] $([$({ $name:ident $($rest:tt)* })*])* }
        $words:tt
        [$({ $c_choice:ident $c_key:ident $($c_attr:tt)* })*] [$({ $r_choice:ident $r_key:ident $($r_attr:tt)* })*]
        $([$({ $choice:ident $key:ident $($attr:tt)* })*])*
    ) => {
        $($($crate::__registry_attribute! { component $Owner $c $c_attr })*)*
        $($($crate::__registry_attribute! { resource $Owner $r $r_attr })*)*
        $($($($crate::__registry_attribute! { other $Owner $name $attr })*)*)*
    };
}

/// Comes first, and has these names, so that the first error for a repeated name says what to do.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_unique {
    (
        [$(($c_cfg:meta) $c:ident)*] [$(($r_cfg:meta) $r:ident)*]
        [$(($e_cfg:meta) $e:ident)*] [$(($l_cfg:meta) $l:ident)*]
    ) => {
        $crate::__::paste! {
            enum __Names {
                $(#[cfg($c_cfg)] [<$c __is_declared_twice__keep_one>],)*
                $(#[cfg($r_cfg)] [<$r __is_a_resource_twice__keep_one>],)*
                $(#[cfg($e_cfg)] [<$e __is_an_event_twice__keep_one>],)*
                $(#[cfg($l_cfg)] [<$l __is_a_relation_twice__keep_one>],)*
            }
        }
    };
}
