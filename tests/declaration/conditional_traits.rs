//! A registry is `Clone`, `Debug`, `PartialEq`, `Send` and `Sync` exactly when its contents are.

use std::cell::Cell;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::MutexGuard;

use ecs_registry::prelude::*;

/// Whether a type meets a bound: an inherent constant wins over a trait's, but only if its own bound holds.
macro_rules! is {
    ($type:ty: $bound:path) => {{
        struct Question<T>(T);
        #[allow(dead_code)]
        trait Otherwise {
            const ANSWER: bool = false;
        }
        impl<T> Otherwise for Question<T> {}
        #[allow(dead_code)]
        impl<T: $bound> Question<T> {
            const ANSWER: bool = true;
        }
        <Question<$type>>::ANSWER
    }};
}

macro_rules! traits {
    ($type:ty) => {
        [is!($type: Clone), is!($type: Debug), is!($type: PartialEq), is!($type: Send), is!($type: Sync)]
    };
}

#[derive(Default, Debug, PartialEq)]
struct NoClone;
#[derive(Default, Clone, PartialEq)]
struct NoDebug;
#[derive(Default, Clone, Debug)]
struct NoEq;
#[derive(Default, Clone, Debug, PartialEq)]
struct NoSend(std::marker::PhantomData<MutexGuard<'static, u8>>);
#[derive(Default, Clone, Debug, PartialEq)]
struct NoSync(std::marker::PhantomData<Cell<u8>>);

macro_rules! follows {
    ($content:ident in $($body:tt)*) => {{
        registry! { struct World { capacity: 1, $($body)* } }
        assert_eq!(traits!(World), traits!($content), "{} in {}", stringify!($content), stringify!($($body)*));
    }};
}

macro_rules! follows_everywhere {
    ($($test:ident: $content:ident;)*) => {$(
        #[test]
        fn $test() {
            follows!($content in components: { u16: Dense, $content: Dense });
            follows!($content in components: { $content: Tracked<Unordered> });
            follows!($content in memory: Inline, components: { $content: Empty });
            follows!($content in components: {}, resources: { $content });
            follows!($content in components: {}, events: { $content });
        }
    )*};
}

follows_everywhere! {
    clone_follows_the_contents: NoClone;
    debug_follows_the_contents: NoDebug;
    equality_follows_the_contents: NoEq;
    send_follows_the_contents: NoSend;
    sync_follows_the_contents: NoSync;
}

#[test]
fn no_strategy_hides_a_value_that_must_stay_on_its_thread() {
    type Local = Rc<u8>;
    assert_eq!(traits!(Local), [true, true, true, false, false]);
    follows!(Local in components: { Local: Sparse<1> });
    follows!(Local in components: { Local: Packed });
    follows!(Local in memory: Inline, components: { Local: Dense });
    follows!(Local in memory: Inline, components: { Local: Packed });
}

#[test]
fn a_view_crosses_threads_as_its_items_do() {
    registry! { struct World { capacity: 1, components: { u8: Dense, NoSend: Dense, NoSync: Dense } } }
    macro_rules! send_and_sync {
        ($query:ty) => {
            (is!(View<'static, World, $query>: Send), is!(View<'static, World, $query>: Sync))
        };
    }
    assert_eq!(send_and_sync!((Entity, &'static mut u8)), (true, true));
    assert_eq!(send_and_sync!(&'static NoSend), (true, true));
    assert_eq!(send_and_sync!(&'static NoSync), (false, false));
    assert_eq!(send_and_sync!((Entity, Option<&'static NoSync>)), (false, false));
    assert_eq!(send_and_sync!(&'static mut NoSync), (true, false));
    assert!(!send_and_sync!(&'static mut NoSend).0);
}
