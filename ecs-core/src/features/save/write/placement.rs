//! Who owns each page, under `ByKind`.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::source::Source;
use crate::base::entity::Run;
use crate::base::mask::{Word, ones};
use crate::declare::Info;

pub fn write_runs<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    let (mut count, mut outcome) = (0, Ok(()));
    source.each_run(&mut |_| count += 1);
    let mut list = serializer.serialize_seq(Some(count))?;
    source.each_run(&mut |Run { first, pages, kind }| {
        if outcome.is_ok() {
            let names = Names(source.declaration().items, kind.unwrap_or_default());
            outcome = list.serialize_element(&(first, pages, kind.is_none(), names));
        }
    });
    outcome?;
    list.end()
}

/// The names of the items in a mask.
struct Names<'a>(&'static [Info], &'a [Word]);

impl Serialize for Names<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.1.iter().map(|bits| bits.count_ones() as usize).sum()))?;
        for (word, &bits) in self.1.iter().enumerate() {
            for id in ones(word, bits) {
                list.serialize_element(self.0[id].name)?;
            }
        }
        list.end()
    }
}
