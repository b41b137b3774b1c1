//! The order of the values in a `Packed` slice. As with stamps, an index that has no value is passed over.

use super::Reader;
use super::input::{Input, Read, Want};
use super::sink::{Entry, Sink};
use crate::base::mask::ones;
use crate::declare::Declared;
use crate::features::save::bookkeeping::rows;

/// A map from the name of a component to the index of each of its rows.
pub fn orders(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    const EXPECTED: &str = "a list of indices";
    let declaration = sink.state().declaration;
    input.map("a map from component to indices", &mut |entry| {
        let id = entry.text(Want::Name, |name| declaration.find(name, declaration.components()))?;
        #[cfg(feature = "alloc")]
        if let Some(id) = id.filter(|&id| !sink.state().items.contains(id)) {
            let mut order = alloc::vec::Vec::new();
            entry.list(EXPECTED, &mut |input| input.u32().map(|index| order.push(index)))?;
            sink.state().early_orders.push((id, order));
            return Ok(());
        }
        sink.put(Entry::Column(id))?;
        let mut row = 0;
        entry.list(EXPECTED, &mut |input| sink.put(Entry::Row(input.u32()?, &mut row)))
    })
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
