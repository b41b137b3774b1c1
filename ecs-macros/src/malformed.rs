//! Saying what is wrong with a declaration that `registry!` could not parse.

/// Checks each section by itself, and then their order. It always ends in an error.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_malformed {
    ($World:ident $seen:tt $section:ident: $value:tt $next:ident: $($rest:tt)*) => {
        $crate::__registry_error!($World "has no comma before `" $next "`; add one");
    };
    ($World:ident $seen:tt $section:ident: [$($items:tt)*] $($rest:tt)*) => {
        $crate::__registry_error!($World "has `" $section "` in square brackets; use braces");
    };
    ($World:ident [$($seen:ident)*] $section:ident: { $($items:tt)* } $(, $($rest:tt)*)?) => {
        $crate::__registry_section! { $World $section { $($items)* } }
        $crate::__registry_malformed! { $World [$($seen)* $section] $($($rest)*)? }
    };
    ($World:ident [$($seen:ident)*] $section:ident: $value:expr $(, $($rest:tt)*)?) => {
        $crate::__registry_section! { $World $section () }
        $crate::__registry_malformed! { $World [$($seen)* $section] $($($rest)*)? }
    };
    ($World:ident $seen:tt $first:tt $($rest:tt)*) => {
        $crate::__registry_error!($World "is malformed at `" $first "`; write each section as `name: value,`");
    };
    ($World:ident [capacity $(memory)? $(version)? $(commands)? components $(resources)? $(events)?]) => {
        $crate::__registry_error!($World "is malformed; the docs of `registry!` show its grammar");
    };
    ($World:ident [capacity $(memory)? $(version)? $(commands)? $(resources)? $(events)?]) => {
        $crate::__registry_error!($World "has no `components`; add `components: {},` before any resources and events");
    };
    ($World:ident [capacity $($others:ident)*]) => {
        $crate::__registry_error!(
            $World "has a section twice or out of order; write `capacity`, `memory`, `version`, `commands`, "
            "`components`, `resources`, `events`"
        );
    };
    ($World:ident $seen:tt) => {
        $crate::__registry_error!($World "does not start with its capacity; write `capacity: 1024,` first");
    };
}

/// Checks a section's name, and the items in its braces.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_section {
    ($World:ident capacity $value:tt) => {};
    ($World:ident memory $value:tt) => {};
    ($World:ident version $value:tt) => {};
    ($World:ident commands $value:tt) => {};
    ($World:ident components {$(
        $(#[$($attr:tt)*])* $name:ident $(::$segment:ident)* $(<$($Arg:ty),*>)? $(= $Type:ty)? $(: $Strategy:ty)?
    ),* $(,)?}) => {$(
        $($crate::__registry_attribute! { $World $name $($attr)* })*
        $crate::__registry_component_name! { $World $name [$(::$segment)* $(<$($Arg),*>)?] $($Strategy)? }
    )*};
    ($World:ident components $items:tt) => {
        $crate::__registry_error!(
            $World "has malformed `components`; write `{ Name: Strategy, Name = Type: Strategy }`, with the commas"
        );
    };
    ($World:ident resources $items:tt) => { $crate::__registry_section! { $World resources "value" $items } };
    ($World:ident events $items:tt) => { $crate::__registry_section! { $World events "size" $items } };
    ($World:ident $section:ident $after:literal {
        $($(#[$($attr:tt)*])* $name:ident $(= $Type:ty)? $(: $value:expr)?),* $(,)?
    }) => {
        $($($crate::__registry_attribute! { $World $name $($attr)* })*)*
    };
    ($World:ident $section:ident $after:literal $items:tt) => {
        $crate::__registry_error!(
            $World "has malformed `" $section "`; write `{ Name, Name: " $after " }`, with the commas, and a path or a "
            "generic type as `Name = Type`"
        );
    };
    ($World:ident $section:ident $value:tt) => {
        $crate::__registry_error!(
            $World "has an unknown section `" $section "`; use `capacity`, `memory`, `version`, `commands`, "
            "`components`, `resources` or `events`"
        );
    };
}

/// Checks that a component has a name of one word, and a strategy.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_component_name {
    ($World:ident $name:ident [] $Strategy:ty) => {};
    ($World:ident $name:ident []) => {
        $crate::__registry_error!($World "gives `" $name "` no strategy; write one, as in `" $name ": Dense`");
    };
    ($World:ident $name:ident [$($more:tt)+] $($Strategy:ty)?) => {
        $crate::__registry_error!($World "needs a name for `" $name $($more)+ "`; write `Name = " $name $($more)+ ": Strategy`");
    };
}

/// Checks an attribute of an item.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_attribute {
    ($World:ident $name:ident doc = $text:tt) => {};
    ($World:ident $name:ident cfg($condition:meta)) => {};
    ($World:ident $name:ident alias = $alias:literal) => {};
    ($World:ident $name:ident transient) => {};
    ($World:ident $name:ident $($other:tt)*) => {
        $crate::__registry_error!(
            $World "cannot put `#[" $($other)* "]` on `" $name "`; use only docs, `#[cfg(..)]`, `#[alias = \"Old\"]` and "
            "`#[transient]`"
        );
    };
}

/// A compile error about a declaration, joined from strings and the user's own tokens.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_error {
    (@part $text:literal) => { $text };
    (@part $token:tt) => { $crate::__::stringify!($token) };
    ($World:ident $($part:tt)+) => {
        $crate::__::compile_error!($crate::__::concat!(
            "the declaration of `", $crate::__::stringify!($World), "` ", $($crate::__registry_error!(@part $part)),+
        ));
    };
}
