//! The attributes of a registry's struct that must reach the rest of its expansion too.

/// Calls `then! { state [more for the struct] (one attribute for the rest) [those that came as a meta] }`.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_lints {
    ($then:ident $state:tt $($attr:tt)*) => {
        $crate::__registry_lints! { @ [$then $state] [] [] [] all() $($attr)* }
    };
    (@ [$then:ident $state:tt] $own:tt [$($shared:tt)*] $closed:tt all $when:tt) => {
        $crate::$then! { $state $own (cfg_attr(all(), cfg(all()) $($shared)*)) $closed }
    };
    // Each step counts against the recursion limit, and each line of a comment is an attribute.
    (
        @ $then:tt $own:tt $shared:tt $closed:tt all $when:tt
        [doc = $a:tt] [doc = $b:tt] [doc = $c:tt] [doc = $d:tt] [doc = $e:tt] [doc = $f:tt] [doc = $g:tt] [doc = $h:tt]
        $($rest:tt)*
    ) => {
        $crate::__registry_lints! { @ $then $own $shared $closed all $when $($rest)* }
    };
    (@ $then:tt $own:tt [$($shared:tt)*] $closed:tt all $when:tt [allow $lints:tt] $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own [$($shared)*, cfg_attr(all $when, allow $lints)] $closed all() $($rest)* }
    };
    (@ $then:tt $own:tt [$($shared:tt)*] $closed:tt all $when:tt [warn $lints:tt] $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own [$($shared)*, cfg_attr(all $when, warn $lints)] $closed all() $($rest)* }
    };
    (@ $then:tt $own:tt [$($shared:tt)*] $closed:tt all $when:tt [cfg $condition:tt] $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own [$($shared)*, cfg_attr(all $when, cfg $condition)] $closed all() $($rest)* }
    };
    // What it expects may be in either part.
    (@ $then:tt [$($own:tt)*] $shared:tt $closed:tt all $when:tt [expect $lints:tt] $($rest:tt)*) => {
        $crate::__registry_lints! {
            @ $then [$($own)* #[allow(unfulfilled_lint_expectations)]] $shared $closed all $when [allow $lints] $($rest)*
        }
    };
    (@ $then:tt $own:tt $shared:tt $closed:tt all $when:tt [deprecated $($note:tt)*] $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own $shared $closed all $when [allow(deprecated)] $($rest)* }
    };
    (
        @ $then:tt $own:tt $shared:tt $closed:tt all($($when:tt)*)
        [cfg_attr($condition:meta, $name:ident $(($($args:tt)*))? $(= $text:expr)? $(, $($more:tt)*)?)] $($rest:tt)*
    ) => {
        $crate::__registry_lints! {
            @ $then $own $shared $closed all($($when)* $condition,)
            [$name $(($($args)*))? $(= $text)?] $([cfg_attr($condition, $($more)*)])? $($rest)*
        }
    };
    (@ $then:tt $own:tt $shared:tt $closed:tt all $when:tt [$name:ident $($args:tt)*] $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own $shared $closed all() $($rest)* }
    };
    (@ $then:tt $own:tt $shared:tt [$($closed:tt)*] all $when:tt $attr:tt $($rest:tt)*) => {
        $crate::__registry_lints! { @ $then $own $shared [$($closed)* $attr] all() $($rest)* }
    };
}
