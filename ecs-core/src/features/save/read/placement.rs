//! Who owns each page. A registry under `Lowest` reads past it.

use serde::de::{Error, SeqAccess};

use super::Reader;
use super::seeds::{Key, ReadSeq, Seq, Tuple};
use super::sink::{Entry, Sink};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::features::save::error::{Fault, Place};
use crate::features::save::format::Section;

pub struct Placement<'r>(pub &'r mut dyn Sink);

impl ReadSeq for Placement<'_> {
    const EXPECTED: &'static str = "a list of runs of pages";

    fn read<'de, A: SeqAccess<'de>>(self, mut runs: A) -> Result<(), A::Error> {
        while runs.next_element_seed(Tuple(OneRun(self.0), 4))?.is_some() {}
        Ok(())
    }
}

struct OneRun<'r>(&'r mut dyn Sink);

impl ReadSeq for OneRun<'_> {
    const EXPECTED: &'static str = "a first page, a number of pages, whether they are shared, and a list of components";

    fn read<'de, A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let missing = |at| Error::invalid_length(at, &Self::EXPECTED);
        let first = fields.next_element()?.ok_or_else(|| missing(0))?;
        let pages = fields.next_element()?.ok_or_else(|| missing(1))?;
        let shared: bool = fields.next_element()?.ok_or_else(|| missing(2))?;
        fields.next_element_seed(Seq(Names(self.0)))?.ok_or_else(|| missing(3))?;
        self.0.put(Entry::Run { first, pages, shared })
    }
}

/// The components of a kind. It loses those that are transient or unknown here: a run holds no data.
struct Names<'r>(&'r mut dyn Sink);

impl ReadSeq for Names<'_> {
    const EXPECTED: &'static str = "a list of components";

    fn read<'de, A: SeqAccess<'de>>(self, mut names: A) -> Result<(), A::Error> {
        let declaration = self.0.state().declaration;
        loop {
            let mut found = None;
            let take = &mut |name: &str| found = declaration.find(name, declaration.components());
            let Some(()) = names.next_element_seed(Key { is_field: false, take })? else { return Ok(()) };
            if let Some(id) = found.filter(|&id| !declaration.items[id].transient) {
                self.0.put(Entry::Owner(id))?;
            }
        }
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
        outcome.map_err(Fault::Placement).inspect_err(|_| self.state.place = Place::named(Section::Placement.key()))
    }
}
