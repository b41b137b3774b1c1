//! Structs of parameters.

/// Declares a struct whose fields are system parameters, and makes it a parameter itself.
///
/// ```
/// use ecs_registry::params;
/// use ecs_registry::prelude::*;
///
/// struct Health(u32);
/// #[derive(Default)]
/// struct Kills(u32);
///
/// params! {
///     /// Docs, attributes and visibility pass through.
///     struct Combat<'w, R: Has<Health> + HasResource<Kills>> {
///         targets: View<'w, R, &'static mut Health>,
///         kills: ResMut<'w, Kills>,
///         commands: Commands<'w, R>,
///     }
/// }
///
/// impl<R: Has<Health> + HasResource<Kills>> Combat<'_, R> {
///     fn hit(&mut self, target: Entity) {
///         let Some(health) = self.targets.get_mut(target) else { return };
///         health.0 -= 1;
///         if health.0 == 0 {
///             self.kills.0 += 1;
///             self.commands.destroy(target);
///         }
///     }
/// }
///
/// registry! { struct World { capacity: 8, components: { Health: Dense }, resources: { Kills } } }
///
/// let mut world = World::new();
/// let rat = world.spawn((Health(1),));
/// world.run(|mut combat: Combat<World>| combat.hit(rat));
/// assert!(!world.contains(rat) && world.resource::<Kills>().0 == 1);
/// ```
///
/// The struct has one lifetime, which each field borrows for; the references in a view's query are `'static`. After it
/// may come one type, for the registry. A field may be a tuple of parameters or another such struct. The fields clash
/// with each other, and with the system's other parameters, as separate parameters do.
#[macro_export]
macro_rules! params {
    () => {};
    ($(#[$attr:meta])* $vis:vis struct $Name:ident<$w:lifetime $(, $R:ident)? $(,)?> { $($field:tt)* } $($rest:tt)*) => {
        $crate::__params_emit! { [$(#[$attr])* $vis] $Name $w [$($R)?] [$(, $R)?>] $($field)* }
        $crate::params! { $($rest)* }
    };
    ($(#[$attr:meta])* $vis:vis struct $Name:ident<$w:lifetime, $R:ident: $($rest:tt)*) => {
        $crate::__params_bounds! { [[$(#[$attr])* $vis] $Name $w [$R]] [, $R:] $($rest)* }
    };
    ($($rest:tt)*) => {
        $crate::__params_malformed! {}
    };
}

/// Finds the end of the bounds. They keep their closing bracket, which may be half of a `>>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __params_bounds {
    ([$($head:tt)*] [$($bound:tt)*] $a:tt { $($field:tt)* } $($rest:tt)*) => {
        $crate::__params_emit! { $($head)* [$($bound)* $a] $($field)* }
        $crate::params! { $($rest)* }
    };
    ([$($head:tt)*] [$($bound:tt)*] $a:tt $b:tt { $($field:tt)* } $($rest:tt)*) => {
        $crate::__params_bounds! { [$($head)*] [$($bound)* $a] $b { $($field)* } $($rest)* }
    };
    ($head:tt [$($bound:tt)*] $a:tt $b:tt $($rest:tt)+) => {
        $crate::__params_bounds! { $head [$($bound)* $a $b] $($rest)+ }
    };
    ($($rest:tt)*) => {
        $crate::__params_malformed! {}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __params_emit {
    (
        [$($head:tt)*] $Name:ident $w:lifetime [$($R:ident)?] [$($generics:tt)*]
        $($(#[$attr:meta])* $vis:vis $field:ident: $Type:ty),* $(,)?
    ) => {
        $($head)* struct $Name<$w $($generics)* {
            $($(#[$attr])* $vis $field: $Type,)*
        }

        // SAFETY: `lend` compiles only if each field of the struct for a lifetime borrows for no longer than that.
        unsafe impl<$w $($generics)* $crate::__::Lent for $Name<$w $(, $R)?> {
            type For<'__one_run> = $Name<'__one_run $(, $R)?>;
        }

        const _: () = {
            fn _lend<$w, '__one_run $($generics)* (
                _: &$w (),
                ($($field,)*): ($(<$Type as $crate::__::Lent>::For<'__one_run>,)*),
            ) -> $Name<'__one_run $(, $R)?> {
                $Name { $($field),* }
            }
        };

        // SAFETY: it touches what its fields do.
        unsafe impl<$w, __R: $crate::__::Declared $($generics)* $crate::__::Param<__R> for $Name<$w $(, $R)?>
        where
            $($Type: $crate::__::Param<__R>,)*
        {
            const USES: $crate::__::Uses = $crate::__::Uses::Many(&[$(<$Type as $crate::__::Param<__R>>::USES),*]);

            #[inline]
            unsafe fn fetch(_registry: *mut __R, _context: &mut $crate::__::Context<'_>) -> Self {
                // SAFETY: nothing conflicts with the struct's uses, so nothing conflicts with a field's.
                Self { $($field: unsafe { $crate::__::Param::<__R>::fetch(_registry, _context) },)* }
            }
        }

        // What `cargo check` is told. The fields' types may be private, so they appear only in where-clauses.
        impl<$w, __R $($generics)* $crate::__::Compatible<__R> for $Name<$w $(, $R)?>
        where
            $crate::__params_tuple!($($Type,)*): $crate::__::Compatible<__R>,
        {
        }

        impl<$w, __R, __Rule $($generics)* $crate::__::Obeys<__R, __Rule> for $Name<$w $(, $R)?>
        where
            $($Type: $crate::__::Obeys<__R, __Rule>,)*
        {
        }
    };
    ($($rest:tt)*) => {
        $crate::__params_malformed! {}
    };
}

/// Any number of types as nested tuples.
#[doc(hidden)]
#[macro_export]
macro_rules! __params_tuple {
    ($A:ty, $B:ty, $C:ty, $D:ty, $E:ty, $F:ty, $G:ty, $H:ty, $($Rest:ty,)+) => {
        (($A, $B, $C, $D, $E, $F, $G, $H), $crate::__params_tuple!($($Rest,)+))
    };
    ($($Type:ty,)*) => { ($($Type,)*) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __params_malformed {
    () => {
        $crate::__::compile_error!(
            "`params!` takes a struct with named fields, one lifetime and at most one type; \
             write it as `struct Combat<'w, R: Has<Body>> { bodies: View<'w, R, &'static Body> }`"
        );
    };
}
