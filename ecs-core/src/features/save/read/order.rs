//! The order of the values in a `Packed` slice. As with stamps, an index that has no value is passed over.

use serde::de::{MapAccess, SeqAccess};

use super::Reader;
use super::seeds::{Key, ReadMap, ReadSeq, Seq};
use crate::base::mask::ones;
use crate::declare::Declared;
use crate::features::save::bookkeeping::{Rows, rows};
use crate::state::Core;

/// A map from the name of a component to the index of each of its rows.
pub struct Orders<'r, 'a, R: Declared>(pub &'r mut Reader<'a, R>);

impl<R: Declared> ReadMap for Orders<'_, '_, R> {
    const EXPECTED: &'static str = "a map from component to indices";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let resolve = |name: &str| R::DECLARATION.find(name, R::DECLARATION.components());
        while let Some(id) = map.next_key_seed(Key::name(resolve))? {
            #[cfg(feature = "alloc")]
            if let Some(id) = id.filter(|&id| !self.0.items.contains(id)) {
                self.0.early_orders.push((id, map.next_value()?));
                continue;
            }
            map.next_value_seed(Seq(Order(self.0.core, id.and_then(rows::<R>))))?;
        }
        Ok(())
    }
}

struct Order<'a, R: Declared>(&'a mut Core<R>, Option<Rows<R>>);

impl<R: Declared> ReadSeq for Order<'_, R> {
    const EXPECTED: &'static str = "a list of indices";

    fn read<'de, A: SeqAccess<'de>>(self, mut indices: A) -> Result<(), A::Error> {
        let mut row = 0;
        while let Some(index) = indices.next_element::<u32>()? {
            row += usize::from(self.1.as_ref().is_some_and(|rows| (rows.move_to_row)(self.0, index as usize, row)));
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
        for (_, order) in self.early_orders.iter().filter(|early| early.0 == id) {
            order.iter().fold(0, |row, &index| row + usize::from((rows.move_to_row)(self.core, index as usize, row)));
        }
    }
}
