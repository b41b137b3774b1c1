//! The order of the values in a `Packed` slice. As with stamps, an index that has no value is passed over.

use serde::de::{MapAccess, SeqAccess};

use super::Reader;
use super::seeds::{ReadMap, ReadSeq, Seq, next_name};
use super::sink::{Entry, Sink};
use crate::base::mask::ones;
use crate::declare::Declared;
use crate::features::save::bookkeeping::rows;

/// A map from the name of a component to the index of each of its rows.
pub struct Orders<'r>(pub &'r mut dyn Sink);

impl ReadMap for Orders<'_> {
    const EXPECTED: &'static str = "a map from component to indices";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let declaration = self.0.state().declaration;
        while let Some(id) = next_name(&mut map, false, &mut |name| declaration.find(name, declaration.components()))? {
            #[cfg(feature = "alloc")]
            if let Some(id) = id.filter(|&id| !self.0.state().items.contains(id)) {
                self.0.state().early_orders.push((id, map.next_value()?));
                continue;
            }
            self.0.put(Entry::Column(id))?;
            map.next_value_seed(Seq(Order(self.0)))?;
        }
        Ok(())
    }
}

struct Order<'r>(&'r mut dyn Sink);

impl ReadSeq for Order<'_> {
    const EXPECTED: &'static str = "a list of indices";

    fn read<'de, A: SeqAccess<'de>>(self, mut indices: A) -> Result<(), A::Error> {
        let mut row = 0;
        while let Some(index) = indices.next_element::<u32>()? {
            self.0.put(Entry::Row(index, &mut row))?;
        }
        Ok(())
    }
}

impl<R: Declared> Reader<'_, R> {
    /// Orders a column that has just been read, whose entries may have come in any order.
    pub fn order_column(&mut self, id: usize) {
        let Some(rows) = rows::<R>(id) else { return };
        let mut row = 0;
        for word in 0..if (rows.order)(self.core).is_sorted() { 0 } else { self.core.entities.words() } {
            for index in ones(word, (rows.holders)(self.core, word)) {
                row += usize::from((rows.move_to_row)(self.core, index, row));
            }
        }
        #[cfg(feature = "alloc")]
        for (_, order) in self.state.early_orders.iter().filter(|early| early.0 == id) {
            order.iter().fold(0, |row, &index| row + usize::from((rows.move_to_row)(self.core, index as usize, row)));
        }
    }
}
