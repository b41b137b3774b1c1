//! Who owns each page, under `ByKind`.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::base::entity::{Kind, Run};
use crate::declare::Declared;
use crate::state::Core;

pub fn write_runs<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    let runs = core.vacancies.runs();
    let mut list = serializer.serialize_seq(Some(runs.clone().count()))?;
    for Run { first, pages, kind } in runs {
        list.serialize_element(&(first, pages, kind.is_none(), Names::<R>(kind.unwrap_or(Kind::EMPTY))))?;
    }
    list.end()
}

struct Names<R: Declared>(Kind<R::Layout>);

impl<R: Declared> Serialize for Names<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.ids().count()))?;
        self.0.ids().try_for_each(|id| list.serialize_element(R::DECLARATION.items[id].name))?;
        list.end()
    }
}
