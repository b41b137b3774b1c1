//! Who owns each page. A registry under `Lowest` reads past it.

use serde::de::{Error, SeqAccess};

use super::Reader;
use super::seeds::{Key, ReadSeq, Seq, Tuple};
use crate::base::entity::{Kind, Run};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::features::save::error::{Fault, Place};
use crate::features::save::format::Section;

pub struct Placement<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadSeq for Placement<'_, '_, R> {
    const EXPECTED: &'static str = "a list of runs of pages";

    fn read<'de, A: SeqAccess<'de>>(self, mut runs: A) -> Result<(), A::Error> {
        while runs.next_element_seed(Tuple(OneRun(self.0), 4))?.is_some() {}
        Ok(())
    }
}

struct OneRun<'r, 'a, R: Declared>(&'r mut Reader<'a, R>);

impl<R: Declared> ReadSeq for OneRun<'_, '_, R> {
    const EXPECTED: &'static str = "a first page, a number of pages, whether they are shared, and a list of components";

    fn read<'de, A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let (Self(reader), mut kind) = (self, Kind::EMPTY);
        let missing = |at| Error::invalid_length(at, &Self::EXPECTED);
        let first = fields.next_element()?.ok_or_else(|| missing(0))?;
        let pages = fields.next_element()?.ok_or_else(|| missing(1))?;
        let shared: bool = fields.next_element()?.ok_or_else(|| missing(2))?;
        fields.next_element_seed(Seq(Names::<R>(&mut kind)))?.ok_or_else(|| missing(3))?;
        let run = Run { first, pages, kind: (!shared).then_some(kind) };
        reader.core.vacancies.load_run(run).map_err(|error| reader.fail(Fault::Placement(error)))
    }
}

/// The components of a kind. It loses those that are transient or unknown here: a run holds no data.
struct Names<'a, R: Declared>(&'a mut Kind<R::Layout>);

impl<R: Declared> ReadSeq for Names<'_, R> {
    const EXPECTED: &'static str = "a list of components";

    fn read<'de, A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        let (Self(kind), declaration) = (self, &R::DECLARATION);
        let resolve = |name: &str| declaration.find(name, declaration.components());
        while let Some(found) = names.next_element_seed(Key::name(resolve))? {
            found.into_iter().filter(|&id| !declaration.items[id].transient).for_each(|id| kind.insert(id));
        }
        Ok(())
    }
}

impl<R: Declared> Reader<'_, R> {
    /// Once every entity and component is in.
    pub fn settle_placement(&mut self) -> Result<(), Fault> {
        let core = &mut *self.core;
        if !core.vacancies.has_owners() {
            // A save from `Lowest`: each page goes to the kind of its first entity.
            for page in 0..if R::Layout::BY_KIND { core.entities.pages() } else { 0 } {
                if let Some(index) = core.entities.first_in_page(page) {
                    core.vacancies.adopt(page, core.kind_at(index));
                }
            }
        }
        let outcome = core.vacancies.finish_load(&core.entities);
        outcome.map_err(Fault::Placement).inspect_err(|_| self.place = Place::named(Section::Placement.key()))
    }
}
