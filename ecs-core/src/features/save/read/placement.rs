//! The placement's own state.

use serde::de::{IgnoredAny, SeqAccess};

use super::Reader;
use super::seeds::ReadSeq;
use crate::declare::Declared;

pub struct Placement<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadSeq for Placement<'_, '_, R> {
    const EXPECTED: &'static str = "a list of runs of pages";

    fn read<'de, A: SeqAccess<'de>>(self, mut runs: A) -> Result<(), A::Error> {
        let Self(_reader) = self;
        while let Some(IgnoredAny) = runs.next_element()? {}
        Ok(())
    }
}
