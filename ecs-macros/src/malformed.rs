//! Saying what is wrong with a declaration that `registry!` or `layer!` could not parse.

/// Checks each section by itself, and then their order. It always ends in an error.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_malformed {
    ($World:ident $seen:tt $section:ident: $value:tt $next:ident: $($rest:tt)*) => {
        $crate::__registry_error!($World "has no comma before `" $next "`; add one");
    };
    ($World:ident [$($seen:ident)*] layers: [$($layers:tt)*] $(, $($rest:tt)*)?) => {
        $crate::__registry_malformed! { $World [$($seen)* layers] $($($rest)*)? }
    };
    ($World:ident $seen:tt layers: $($rest:tt)*) => {
        $crate::__registry_error!($World "has malformed `layers`; list them in square brackets, as in `layers: [physics]`");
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
    ($World:ident [capacity $(memory)? $(placement)? $(version)? $(commands)? $(layers)? components $(resources)? $(events)? $(relations)?]) => {
        $crate::__registry_error!($World "is malformed; the docs of `registry!` show its grammar");
    };
    ($World:ident [capacity $(memory)? $(placement)? $(version)? $(commands)? $(layers)? $(resources)? $(events)? $(relations)?]) => {
        $crate::__registry_error!($World "has no `components`; add `components: {},` before any resources and events");
    };
    ($World:ident [capacity $($others:ident)*]) => {
        $crate::__registry_error!(
            $World "has a section twice or out of order; write `capacity`, `memory`, `placement`, `version`, "
            "`commands`, `layers`, `components`, `resources`, `events`, `relations`"
        );
    };
    ($World:ident $seen:tt) => {
        $crate::__registry_error!($World "does not start with its capacity; write `capacity: 1024,` first");
    };
}

/// Says what is wrong with a layer's sections. It always ends in an error.
#[doc(hidden)]
#[macro_export]
macro_rules! __layer_malformed {
    (@ $layer:ident memory $Memory:ident) => {};
    (@ $layer:ident needs [$($(::)? $($segment:ident)::+),* $(,)?]) => {};
    (@ $layer:ident needs $other:tt) => {
        $crate::__registry_error!($layer "has malformed `needs`; list layers by path in square brackets, as in `needs: [space]`");
    };
    (@ $layer:ident $section:ident [$($items:tt)*]) => {
        $crate::__registry_error!($layer "has `" $section "` in square brackets; use braces");
    };
    (@ $layer:ident components $items:tt) => { $crate::__registry_section! { $layer components $items } };
    (@ $layer:ident resources $items:tt) => { $crate::__registry_section! { $layer resources $items } };
    (@ $layer:ident events $items:tt) => { $crate::__registry_section! { $layer events $items } };
    (@ $layer:ident relations $items:tt) => { $crate::__registry_section! { $layer relations $items } };
    (@ $layer:ident $section:ident $value:tt) => {
        $crate::__registry_error!(
            $layer "has `" $section "`, which is not a section of a layer; use `memory`, `needs`, `components`, "
            "`resources`, `events` or `relations`"
        );
    };
    ($layer:ident $section:ident: $value:tt $next:ident: $($rest:tt)*) => {
        $crate::__registry_error!($layer "has no comma before `" $next "`; add one");
    };
    ($layer:ident $section:ident: $value:tt $(, $($rest:tt)*)?) => {
        $crate::__layer_malformed! { @ $layer $section $value }
        $crate::__layer_malformed! { $layer $($($rest)*)? }
    };
    ($layer:ident $first:tt $($rest:tt)*) => {
        $crate::__registry_error!(
            $layer "is malformed at `" $first "`; write each section as in `memory: Inline, needs: [space], components: { .. },`"
        );
    };
    ($layer:ident) => {
        $crate::__registry_error!(
            $layer "has a section twice or out of order; write `memory`, `needs`, `components`, `resources`, `events`, `relations`"
        );
    };
}

/// Checks a section's name, and the items in its braces.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_section {
    ($World:ident capacity $value:tt) => {};
    ($World:ident memory $value:tt) => {};
    ($World:ident placement $value:tt) => {};
    ($World:ident version $value:tt) => {};
    ($World:ident commands $value:tt) => {};
    ($World:ident components {$(
        $(#[$($attr:tt)*])* $name:ident $(::$segment:ident)* $(<$($Arg:ty),*>)? $(= $Type:ty)? $(: $Strategy:ty)?
    ),* $(,)?}) => {$(
        $crate::__registry_component_name! { $World $name [$(::$segment)* $(<$($Arg),*>)?] $($Strategy)? }
    )*};
    ($World:ident components $items:tt) => {
        $crate::__registry_error!(
            $World "has malformed `components`; write `{ Name: Strategy, Name = Type: Strategy }`, with the commas"
        );
    };
    ($World:ident relations { $($(#[$($attr:tt)*])* $name:ident $(= $Type:ty)? : $Kind:ident),* $(,)? }) => {};
    ($World:ident relations $items:tt) => {
        $crate::__registry_error!(
            $World "has malformed `relations`; write `{ Name: Cascade, Name: Tree, Name = Type: Loose }`, with the commas"
        );
    };
    ($World:ident resources $items:tt) => { $crate::__registry_section! { $World resources "value" $items } };
    ($World:ident events $items:tt) => { $crate::__registry_section! { $World events "size" $items } };
    ($World:ident $section:ident $after:literal {
        $($(#[$($attr:tt)*])* $name:ident $(= $Type:ty)? $(: $value:expr)?),* $(,)?
    }) => {};
    ($World:ident $section:ident $after:literal $items:tt) => {
        $crate::__registry_error!(
            $World "has malformed `" $section "`; write `{ Name, Name: " $after " }`, with the commas, and a path or a "
            "generic type as `Name = Type`"
        );
    };
    ($World:ident $section:ident $value:tt) => {
        $crate::__registry_error!(
            $World "has an unknown section `" $section "`; use `capacity`, `memory`, `placement`, `version`, "
            "`commands`, `layers`, `components`, `resources`, `events` or `relations`"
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

/// Checks the word after a relation.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_relation_kind {
    ($World:ident $name:ident Cascade) => {};
    ($World:ident $name:ident Tree) => {};
    ($World:ident $name:ident Loose) => {};
    ($World:ident $name:ident $other:ident) => {
        $crate::__registry_error!($World "makes the relation `" $name "` `" $other "`; write `Cascade`, `Tree` or `Loose`");
    };
}

/// Checks an attribute of an item.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_attribute {
    ($kind:ident $World:ident $name:ident [opened $($attr:tt)*]) => {
        $crate::__registry_attribute! { @ $kind $World $name [] $($attr)* }
    };
    // Takes off the semicolon.
    (@ $kind:ident $World:ident $name:ident [$($attr:tt)*];) => {
        $crate::__registry_attribute! { $kind $World $name ($($attr)*) }
    };
    (@ $kind:ident $World:ident $name:ident [$($attr:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__registry_attribute! { @ $kind $World $name [$($attr)* $next] $($rest)* }
    };
    ($kind:ident $World:ident $name:ident (doc = $text:expr)) => {};
    ($kind:ident $World:ident $name:ident (cfg($($condition:tt)+))) => {};
    ($kind:ident $World:ident $name:ident (alias = $alias:literal)) => {};
    ($kind:ident $World:ident $name:ident (transient)) => {};
    (resource $World:ident $name:ident (tracked)) => {};
    (component $World:ident $name:ident (tracked)) => {
        $crate::__registry_error!($World "cannot put `#[tracked]` on the component `" $name "`; wrap its strategy instead, as in `Tracked<Dense>`");
    };
    (component $World:ident $name:ident (entities)) => {};
    (component $World:ident $name:ident (on_add = $hook:path)) => {};
    (component $World:ident $name:ident (on_remove = $hook:path)) => {};
    ($kind:ident $World:ident $name:ident ($($other:tt)*)) => {
        $crate::__registry_error!(
            $World "cannot put `#[" ($($other)*) "]` on `" $name "`; use only docs, `#[cfg(..)]`, `#[alias = \"Old\"]` and "
            "`#[transient]`, on a resource `#[tracked]`, and on a component `#[entities]`, `#[on_add = function]` and `#[on_remove = function]`"
        );
    };
}

/// A compile error about a declaration, joined from strings and the user's own tokens.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_error {
    (@part $text:literal) => { $text };
    (@part ($($tokens:tt)*)) => { $crate::__::stringify!($($tokens)*) };
    (@part $token:tt) => { $crate::__::stringify!($token) };
    ($World:ident $($part:tt)+) => {
        $crate::__::compile_error!($crate::__::concat!(
            "the declaration of `", $crate::__::stringify!($World), "` ", $($crate::__registry_error!(@part $part)),+
        ));
    };
}
