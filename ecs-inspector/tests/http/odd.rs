//! Types whose serde traits or `Clone` misbehave. They share a registry, since the inspector is compiled for each.

use std::collections::HashMap;

use ecs_registry::prelude::*;
use serde::{Deserialize, Serialize};

/// The skipped field lies in padding, and the NaN makes `==` useless.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub scale: f32,
    pub flip: bool,
    #[serde(skip)]
    pub dirty: bool,
}
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Compared {
    Layer(u8, #[serde(skip)] u8),
}
/// Only its size gives it away.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bare {
    pub scale: f32,
    #[serde(skip)]
    pub texture: u32,
}
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Atlas(pub Vec<Bare>);
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Padded(u8, u64, Option<Entity>, [u16; 3]);
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shuffled(pub HashMap<u8, u8>);

/// An odd one is written, and not read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Even(pub u8);

impl TryFrom<u8> for Even {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if number.is_multiple_of(2) { Ok(Self(number)) } else { Err("it is odd") }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Brittle;

impl Clone for Brittle {
    fn clone(&self) -> Self {
        panic!("do not copy")
    }
}

registry! {
    pub struct Odd {
        capacity: 4096,
        components: { Mass = u8: Dense, Printed: Sparse<1>, Compared: Sparse<1>, Even: Sparse<1>, Brittle: Sparse<1> },
        resources: { Atlas, Padded, Shuffled },
    }
}
