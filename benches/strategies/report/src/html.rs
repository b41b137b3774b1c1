//! The report as one page that needs no other file.

use common::axes::Operation;
use common::results::Run;
use common::table::Table;

use crate::plot::{self, escape};
use crate::slice::Slice;
use crate::table;

pub fn page(run: &Run, slices: &[Slice], summaries: &[Table]) -> String {
    let term = |operation: &Operation| format!("<dt>{operation}</dt><dd>{}</dd>", operation.description());
    include_str!("page.html")
        .replace("{processor}", &escape(&run.processor))
        .replace("{operations}", &Operation::ALL.iter().map(term).collect::<String>())
        .replace("{options}", &slices.iter().map(|slice| format!("<option>{slice}</option>")).collect::<String>())
        .replace("{summaries}", &summaries.iter().map(grid).collect::<String>())
        .replace("{sections}", &slices.iter().map(section).collect::<String>())
}

fn section(slice: &Slice) -> String {
    let figures = [plot::winners(slice), plot::memory(slice), plot::time(slice, Operation::ALL)].concat();
    let tables = grid(&table::times(slice)) + &grid(&table::memory(slice));
    format!("<section>{figures}<details><summary>The numbers</summary>{tables}</details></section>")
}

fn grid(table: &Table) -> String {
    let mut html = format!("<table><caption>{}</caption>", escape(&table.title));
    for (number, row) in table.rows.iter().enumerate() {
        let tag = if number == 0 { "th" } else { "td" };
        html += "<tr>";
        for (column, cell) in row.iter().enumerate() {
            let class = if column < table.labels { " class=label" } else { "" };
            html += &format!("<{tag}{class}>{}", escape(cell));
        }
    }
    html + "</table>"
}
