//! A value of any serde shape comes back equal, or is refused when it is written.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;

/// A float that equals only itself, and every NaN.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Float(f32);

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits() || self.0.is_nan() && other.0.is_nan()
    }
}

impl From<f32> for Float {
    fn from(value: f32) -> Self {
        Self(value)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Unit,
    Float(Option<Float>),
    Double(f64),
    Wide(i128),
    Text(String, char),
    Handle(Entity),
    Marker(Option<Marker>),
    Nothing(Option<Option<()>>),
    Set(HashSet<i64>),
    Keyed(BTreeMap<(u8, bool), u8>),
    Numbered(BTreeMap<u8, u8>),
    Stats(Stats),
    List(Vec<Shape>),
    Newtype(Newtype),
    Tagged(Box<Tagged>),
    Untagged(Box<Untagged>),
    Flattened(Box<Flattened>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Newtype(u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    #[serde(default, skip_serializing_if = "is_zero")]
    armour: u8,
    /// With no default, a zero cannot be read.
    #[serde(skip_serializing_if = "is_zero")]
    health: u8,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Tagged {
    Plain,
    Holding { shape: Shape },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Untagged {
    Small(u8),
    /// A small number comes back as `Small`.
    Large(u64),
    Holding {
        shape: Shape,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flattened {
    id: u8,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rest {
    shape: Shape,
}

fn tagged(shape: Shape) -> Shape {
    Shape::Tagged(Tagged::Holding { shape }.into())
}

fn untagged(shape: Shape) -> Shape {
    Shape::Untagged(Untagged::Holding { shape }.into())
}

fn flattened(shape: Shape) -> Shape {
    Shape::Flattened(Flattened { id: 1, rest: Rest { shape } }.into())
}

fn random(rng: &mut Rng, depth: u32) -> Shape {
    let floats = [f32::NAN, f32::INFINITY, -0.0, f32::MIN_POSITIVE, f32::from_bits(rng.u32(..))];
    match rng.u32(..if depth == 0 { 15 } else { 30 }) {
        0 => Shape::Unit,
        1 => Shape::Float(rng.choice(floats).map(Float).filter(|_| rng.u8(..5) > 0)),
        2 => Shape::Double(Some(f64::from_bits(rng.u64(..))).filter(|double| !double.is_nan()).unwrap_or(0.0)),
        3 => Shape::Wide(rng.i128(..) >> rng.u32(..128)),
        4 => Shape::Text((0..rng.u8(..4)).map(|_| rng.char('\0'..'\u{100}')).collect(), rng.char(..)),
        5 => Shape::Handle(Entity::from_bits(rng.u64(1 << 32..1 << 40)).unwrap()),
        6 => Shape::Marker(rng.bool().then_some(Marker)),
        7 => Shape::Nothing(rng.choice([None, Some(None), Some(Some(()))]).unwrap()),
        8 => Shape::Set((0..rng.u8(..9)).map(|_| rng.i64(..)).collect()),
        9 => Shape::Keyed((0..rng.u8(..2)).map(|n| ((n, true), n)).collect()),
        10 => Shape::Numbered((0..rng.u8(..3)).map(|n| (n, n)).collect()),
        11 => Shape::Stats(Stats { armour: rng.u8(..2), health: rng.u8(..4) }),
        12 => Shape::Newtype(Newtype(rng.u32(..))),
        13 => Shape::Tagged(Tagged::Plain.into()),
        14 => Shape::Untagged(Untagged::Large(rng.u64(..600)).into()),
        15..21 => Shape::List((0..rng.u8(..3)).map(|_| random(rng, depth - 1)).collect()),
        choice => [tagged, untagged, flattened][choice as usize % 3](random(rng, depth - 1)),
    }
}

/// Whether a shape was written. If it was, it came back; if not, the error named it.
fn is_carried(shape: &Shape, format: Format) -> bool {
    let mut world = game(0);
    world.spawn_batch([(Shape::Unit,), (shape.clone(),), (Shape::Unit,)]);
    let written = ecs_files::to_bytes(&world, format);
    match written {
        Ok(ref bytes) => assert_eq!(reload(bytes).unwrap(), world, "{format:?}"),
        Err(ref error) => {
            assert!(!["at line", "damaged"].iter().any(|word| error.to_string().contains(word)), "{error}");
            assert_fails(written, ErrorKind::Unsaveable, &["`Shape` of entity 1v1"]);
            return false;
        }
    }
    true
}

#[test]
fn a_random_shape_comes_back_equal_or_is_refused() {
    for format in FORMATS {
        let carried = (0..1000).filter(|&seed| is_carried(&random(&mut Rng::with_seed(seed), 3), format)).count();
        assert!((500..1000).contains(&carried), "{format:?} carried {carried}");
    }
}

#[test]
fn the_binary_form_holds_what_other_formats_lose() {
    let stats = Shape::Stats(Stats { armour: 0, health: 80 });
    let floats = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|float| Shape::Float(Some(float.into())));
    let others = [stats, Shape::Newtype(Newtype(1)), Shape::Handle(Entity::DANGLING)];
    for shape in floats.into_iter().chain(others) {
        for wrap in [|shape| shape, tagged, untagged, flattened] {
            assert!(is_carried(&wrap(shape.clone()), Format::Binary), "{:?}", wrap(shape));
        }
    }
    assert!(is_carried(&Shape::Marker(Some(Marker)), Format::Binary));
}

#[test]
fn what_would_load_as_another_value_is_refused() {
    assert!(!is_carried(&Shape::Marker(Some(Marker)), Format::Json));
    assert!(!is_carried(&Shape::Nothing(Some(None)), Format::Binary));
    assert!(!is_carried(&Shape::Untagged(Untagged::Large(5).into()), Format::Ron));
}
