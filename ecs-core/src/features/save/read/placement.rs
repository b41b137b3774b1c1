//! Who owns each page. A registry under `Lowest` reads past it.

use super::Reader;
use super::batch::components_at;
use super::input::{Input, Read, Want};
use super::sink::{Entry, Sink};
use crate::base::entity::Kind;
use crate::base::memory::Layout;
use crate::features::save::LoadsContents;
use crate::features::save::error::{Fault, Place};
use crate::features::save::format::Section;

/// A kind loses the components that are transient or unknown here: a run holds no data.
pub fn runs(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    const RUN: &str = "a first page, a number of pages, whether they are shared, and a list of components";
    let declaration = sink.state().declaration;
    input.list("a list of runs of pages", &mut |input| {
        input.tuple(4, RUN, &mut |fields| {
            let (first, pages, shared) = (fields.u32()?, fields.u32()?, fields.bool()?);
            fields.list("a list of components", &mut |input| {
                let id = input.text(Want::Name, |name| declaration.find(name, declaration.components()))?;
                id.filter(|&id| !declaration.items[id].transient).map_or(Ok(()), |id| sink.put(Entry::Owner(id)))
            })?;
            sink.put(Entry::Run { first, pages, shared })
        })
    })
}

impl<R: LoadsContents> Reader<'_, R> {
    /// Once every entity and component is in.
    pub fn settle_placement(&mut self) -> Result<(), Fault> {
        let core = &mut *self.core;
        if !core.vacancies.has_owners() {
            // A save from `Lowest`: each page goes to the kind of its first entity.
            for page in 0..if R::Layout::BY_KIND { core.entities.pages() } else { 0 } {
                if let Some(index) = core.entities.first_in_page(page) {
                    let mut kind = Kind::EMPTY;
                    components_at(core, index, &mut |id| kind.insert(id));
                    core.vacancies.adopt(page, kind);
                }
            }
        }
        let outcome = core.vacancies.finish_load(&core.entities);
        outcome.map_err(Fault::Placement).inspect_err(|_| self.state.place = Place::named(Section::Placement.key()))
    }
}
