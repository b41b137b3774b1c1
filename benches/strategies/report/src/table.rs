//! The measurements of one slice.

use common::axes::{Contender, Occupancy};
use common::table::{Table, figure};

use crate::slice::{Slice, by_time};

pub fn times(slice: &Slice) -> Table {
    let contenders = slice.contenders();
    let title = format!("Nanoseconds per item: {slice}");
    let mut table = Table::new(title, &["operation", "size", "occupancy", "fastest"], &contenders);
    let mut cells = slice.cells.clone();
    cells.sort_by_key(|cell| cell.operation);
    for cell in cells {
        let fastest = by_time(cell).first().map_or(String::new(), |(contender, _)| contender.to_string());
        let times = contenders.iter().map(|who| cell.nanoseconds.get(who).map_or("-".into(), |&time| figure(time)));
        table.push(&[&cell.operation, &cell.component, &cell.occupancy, &fastest], times);
    }
    table
}

pub fn memory(slice: &Slice) -> Table {
    let mut contenders: Vec<Contender> = slice.contenders();
    contenders.retain(|who| slice.cells.iter().any(|cell| cell.bytes.contains_key(who)));
    let title = format!("Bytes reserved, with N equal to the count: {slice}");
    let mut table = Table::new(title, &["size", "occupancy"], &contenders);
    for component in slice.components() {
        for cell in Occupancy::ALL.iter().filter_map(|&occupancy| slice.scene(component, occupancy).next()) {
            let bytes = contenders.iter().map(|who| cell.bytes.get(who).map_or("-".into(), ToString::to_string));
            table.push(&[&component, &cell.occupancy], bytes);
        }
    }
    table
}
