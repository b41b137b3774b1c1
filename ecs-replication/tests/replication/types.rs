//! Types that differ between the two sides, values that cannot cross, and what counts as a change.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;
use std::num::NonZeroU8;

use ecs_registry::prelude::*;
use ecs_replication::{Error, Protocol, Publisher, Replicable, Subscriber};
use serde::{Deserialize, Serialize};

macro_rules! types {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

/// One registry serves every type, through an input: it is checked as a listed value is.
mod input {
    use ecs_replication::{InputQueue, Predictor};

    use super::*;

    registry! { struct Bare { capacity: 1, components: {} } }

    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    struct Maybe<T>(Option<T>, PhantomData<()>);

    impl<T> Default for Maybe<T> {
        fn default() -> Self {
            Self(None, PhantomData)
        }
    }

    /// Sends a value as an `A`, to a side that expects a `B`.
    pub fn send<A: Replicable, B: Replicable>(value: Option<A>) -> Result<(), Error> {
        let (mut server, mut replica) = (Publisher::<Bare>::new(Protocol::new()), Subscriber::new(Protocol::new()));
        let (id, mut predictor) = (server.connect(), Predictor::new());
        replica.apply(&mut Bare::new(), server.update(id, |_| true))?;
        predictor.push(&replica, Maybe(value, PhantomData))?;
        InputQueue::<Maybe<B>>::new(id).receive(&mut server, predictor.datagram(&replica).unwrap())
    }
}

fn agree<A: Replicable, B: Replicable>() -> bool {
    input::send::<A, B>(None).inspect_err(|error| assert!(matches!(error, Error::Value { .. }))).is_ok()
}

#[test]
fn a_difference_at_any_depth_is_found() {
    types! {
        struct Point { x: i16, y: i16 }
        struct Swapped { y: i16, x: i16 }
        struct Place { x: i16, y: i16 }
        enum Order<T> { Stop, Then(Box<Self>), Go { to: Entity, by: T } }
        enum Longer<T> { Stop, Then(Box<Self>), Go { to: Entity, by: T }, Wait }
        struct Picky<T> { address: std::net::Ipv4Addr, count: NonZeroU8, even: Even, last: T }
        #[serde(try_from = "u8")]
        struct Even(u8);
        struct Forest<T>(Vec<Self>, T);
    }
    impl TryFrom<u8> for Even {
        type Error = &'static str;

        fn try_from(number: u8) -> Result<Self, Self::Error> {
            number.is_multiple_of(2).then_some(Self(number)).ok_or("odd")
        }
    }
    assert!(agree::<Point, Place>() && agree::<Order<Point>, Order<Place>>() && agree::<Forest<u8>, Forest<u8>>());
    assert!(!agree::<u32, i32>() && !agree::<Point, Swapped>() && !agree::<[u8; 2], [u8; 3]>());
    assert!(!agree::<Order<u8>, Order<i8>>() && !agree::<Order<u8>, Longer<u8>>());
    assert!(!agree::<Picky<u8>, Picky<i8>>() && !agree::<Forest<u8>, Forest<i8>>());
    assert!(!agree::<BTreeMap<Entity, u8>, BTreeMap<Entity, i8>>() && !agree::<(Entity, Vec<u8>), (Entity, Vec<i8>)>());
}

#[test]
fn a_value_that_the_other_side_would_refuse_or_misread_is_not_sent() {
    types! {
        struct Sparse { #[serde(default, skip_serializing_if = "Option::is_none")] first: Option<u8>, rest: [u8; 0] }
        struct Pair(#[serde(default, skip_serializing_if = "Vec::is_empty")] Vec<u8>, #[serde(default)] Vec<u8>);
        #[serde(untagged)]
        enum Untagged { Number(u8) }
        enum Gapped { #[serde(skip)] _Local, Near, Far }
        struct Deep(Option<Box<Self>>);
    }
    fn refusal<T: Replicable>(value: T) -> String {
        let error = input::send::<T, T>(Some(value)).unwrap_err();
        assert!(matches!(error, Error::Unserializable { .. }));
        error.to_string()
    }
    assert_eq!(input::send::<_, Sparse>(Some(Sparse { first: Some(1), rest: [] })), Ok(()));
    assert!(refusal(Sparse { first: None, rest: [] }).contains("skip_serializing_if"));
    assert!(refusal(Pair(vec![], vec![0])).contains("does not take back"));
    assert!(refusal(Untagged::Number(1)).contains("untagged"));
    assert!(refusal(Gapped::Near).contains("skipped variant"));
    assert!(refusal((0..300).fold(Deep(None), |inner, _| Deep(Some(Box::new(inner))))).contains("levels deep"));
    assert!(refusal(vec![(); 100_000]).contains("far more elements"));
    assert!(refusal("long".repeat(300)).contains("too large for a datagram"));
}

#[test]
fn a_change_is_one_of_bits_whatever_eq_says_and_a_hash_maps_order_is_none() {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Lax(u8);
    impl PartialEq for Lax {
        fn eq(&self, _: &Self) -> bool {
            true
        }
    }
    type Stock = HashMap<u8, u8>;
    type Curve = Vec<f64>;
    registry! { struct Shop { capacity: 1, components: { Lax: Dense, Curve: Dense, Stock: Tracked<Dense> } } }

    let listed = Protocol::new().component::<Lax>().component::<Curve>().component::<Stock>();
    let (mut world, mut server) = (Shop::new(), Publisher::new(listed.clone()));
    let (mut client, mut replica, id) = (Shop::new(), Subscriber::new(listed), server.connect());
    let shop = world.create();
    for (tick, curve) in (0..).zip([[0.0, -0.0], [-0.0, 0.0], [0.0, 0.0], [1.0, 2.0], [2.0, 1.0]]) {
        world.insert(shop, (Lax(tick), curve.to_vec(), Stock::from_iter((0..50).map(|item| (item, item)))));
        server.record(&world);
        // With no ack, each packet brings the map again.
        replica.apply(&mut client, server.update(id, |_| true)).unwrap();
        let text = |shop: &Shop| format!("{:?}", shop.view::<(&Lax, &Curve)>().single());
        assert_eq!(text(&client), text(&world));
        assert_eq!(client.view::<Entity>().matching::<Changed<Stock>>().count(), usize::from(tick == 0));
        client.end_frame(Default::default());
    }
}
