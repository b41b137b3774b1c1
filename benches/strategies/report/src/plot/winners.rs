//! A map of which strategy wins where.

use common::axes::{Contender, Occupancy};
use common::results::TIE;
use common::table::figure;

use super::canvas::{COLUMN, Canvas, TOP, colour, left_of};
use crate::slice::{Slice, by_memory, by_time};

const TILE_WIDTH: f64 = (COLUMN - 11.0) / Occupancy::ALL.len() as f64;
const TILE_HEIGHT: f64 = 31.0;

pub fn winners(slice: &Slice) -> String {
    let components = slice.components();
    let note = format!("The best strategy and its lead over the next; {slice}. A pale tile is a tie: within 15%.");
    let mut canvas = Canvas::new("Which strategy wins where", &note, &components);
    canvas.legend(&Contender::STRATEGIES);

    // A row for each operation, and a last one for memory.
    let mut top = TOP;
    for operation in slice.operations().into_iter().map(Some).chain([None]) {
        top += if operation.is_none() { 8.0 } else { 0.0 };
        canvas.row_label(top + TILE_HEIGHT / 2.0, operation.map_or("memory".into(), |name| name.to_string()));
        for (column, component) in components.iter().enumerate() {
            for (at, &occupancy) in Occupancy::ALL.iter().enumerate() {
                let (ranked, unit) = match operation {
                    Some(operation) => (slice.cell(operation, component, occupancy).map(by_time), "ns"),
                    None => (slice.scene(component, occupancy).next().map(by_memory), "B"),
                };
                tile(&mut canvas, left(column, at), top, &ranked.unwrap_or_default(), unit);
            }
        }
        top += TILE_HEIGHT;
    }
    for column in 0..components.len() {
        canvas.occupancies(top + 13.0, |at| left(column, at) + TILE_WIDTH / 2.0);
    }
    canvas.finish(top + 24.0)
}

fn left(column: usize, at: usize) -> f64 {
    left_of(column) + 5.0 + TILE_WIDTH * at as f64
}

fn tile(canvas: &mut Canvas, left: f64, top: f64, ranked: &[(Contender, f64)], unit: &str) {
    let &[(winner, best), (_, next), ..] = ranked else { return };
    let (opacity, class) = if next > best * TIE { (1.0, "middle light") } else { (0.25, "middle") };
    let figures: Vec<_> = ranked.iter().map(|&(who, value)| format!("{who}: {} {unit}", figure(value))).collect();
    let (width, height, fill) = (TILE_WIDTH - 1.0, TILE_HEIGHT - 1.0, colour(winner));
    let rect = format!(r#"x="{left}" y="{top}" width="{width}" height="{height}" fill="{fill}" opacity="{opacity}""#);
    canvas.add(format!("<rect {rect}><title>{}</title></rect>", figures.join("; ")));
    let lead = next / best;
    canvas.text(left + width / 2.0, top + 13.0, class, &winner.to_string()[..3]);
    canvas.text(left + width / 2.0, top + 25.0, class, format!("{lead:.*}x", usize::from(lead < 10.0)));
}
