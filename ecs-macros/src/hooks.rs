//! What a component's `#[entities]`, `#[on_add]` and `#[on_remove]` add to its `Has` impl.

/// Its arguments are a component's hooks, and then the key of a function that has them, if they are in a layer.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_hooks {
    (any [] []) => { false };
    (any $on_add:tt $on_remove:tt) => { true };

    ($piece:ident $World:ident $key:ident [] [] $($in_layer:ident)?) => {};
    (function $R:ident $key:ident $Type:tt [] []) => {};
    (member $World:ident $key:ident $on_add:tt $on_remove:tt $in_layer:ident) => {
        const HOOK_FNS: $crate::__::Hooks<$World, $key> = $in_layer();
    };
    (member $World:ident $key:ident $on_add:tt $on_remove:tt) => {
        const HOOK_FNS: $crate::__::Hooks<$World, $key> = $crate::__registry_hooks!(value $World [$key] $on_add $on_remove);
    };
    (check $World:ident $key:ident $($hooks:tt)*) => {
        const _: () = $crate::__::validate::hooks::<$World, $key>();
    };
    // Only the layer's crate may be able to name them.
    (function $R:ident $key:ident [$Type:ty] $on_add:tt $on_remove:tt) => {
        pub const fn $key<$R: super::Layer>() -> $crate::__::Hooks<$R, $Type> {
            $crate::__registry_hooks!(value $R [$Type] $on_add $on_remove)
        }
    };
    (value $World:ident [$Type:ty] [$($on_add:path,)*] [$($on_remove:path,)*]) => {
        $crate::__::Hooks::<$World, $Type>::new(|__call| { $(__call.run($on_add);)* }, |__call| { $(__call.run($on_remove);)* })
            $(.checked($crate::__::stringify!($on_add), &$on_add))*
            $(.checked($crate::__::stringify!($on_remove), &$on_remove))*
    };
}

/// `#[entities]` only checks that the component can be mapped.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_entities {
    ($key:ident []) => {};
    ($key:ident [$(entities)+]) => {
        const _: $crate::__::MapFn<$key> = $crate::__::map_of();
    };
}
