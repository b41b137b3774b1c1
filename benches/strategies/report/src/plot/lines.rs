//! Time and memory against occupancy, on logarithmic scales.

use common::axes::{Contender, Occupancy, Operation};
use common::table::figure;

use super::canvas::{COLUMN, Canvas, TOP, colour, is_plain, left_of, stroke};
use crate::slice::Slice;

const HEIGHT: f64 = 150.0;
const ROW: f64 = HEIGHT + 34.0;
/// Room for the labels of the scale.
const GUTTER: f64 = 40.0;

/// A time is not shown above this multiple of its panel's least, so that the close races stay readable.
const TIME_RANGE: f64 = 1e3;

pub fn time(slice: &Slice, operations: &[Operation]) -> String {
    let (components, contenders) = (slice.components(), slice.contenders());
    let note = format!("Nanoseconds per item; {slice}. Lower is better. Dashed lines are plain collections.");
    let mut canvas = Canvas::new("Time against occupancy", &note, &components);
    canvas.legend(&contenders);
    let mut top = TOP;
    for operation in slice.operations().into_iter().filter(|operation| operations.contains(operation)) {
        canvas.row_label(top + HEIGHT / 2.0, operation);
        for (column, component) in components.iter().enumerate() {
            let value = |who, occupancy| slice.cell(operation, component, occupancy)?.nanoseconds.get(&who).copied();
            Panel { left: left_of(column), top, range: TIME_RANGE, unit: "ns" }.draw(&mut canvas, &contenders, value);
        }
        top += ROW;
    }
    canvas.finish(top)
}

pub fn memory(slice: &Slice) -> String {
    let (components, mut contenders) = (slice.components(), slice.contenders());
    contenders.retain(|&contender| !is_plain(contender));
    let note = format!("Bytes reserved at capacity {}, with N equal to the count.", slice.capacity());
    let mut canvas = Canvas::new("Memory against occupancy", &note, &components);
    canvas.legend(&contenders);
    canvas.row_label(TOP + HEIGHT / 2.0, "bytes");
    for (column, component) in components.iter().enumerate() {
        let value = |who, occupancy| Some(*slice.scene(component, occupancy).next()?.bytes.get(&who)? as f64);
        Panel { left: left_of(column), top: TOP, range: f64::INFINITY, unit: "B" }.draw(
            &mut canvas,
            &contenders,
            value,
        );
    }
    canvas.finish(TOP + ROW)
}

struct Panel {
    left: f64,
    top: f64,
    /// The most that the scale spans, as a ratio.
    range: f64,
    unit: &'static str,
}

impl Panel {
    fn draw(&self, canvas: &mut Canvas, contenders: &[Contender], value: impl Fn(Contender, Occupancy) -> Option<f64>) {
        let line = |who| Occupancy::ALL.iter().enumerate().filter_map(|(at, &x)| Some((at, value(who, x)?))).collect();
        let lines: Vec<(Contender, Vec<(usize, f64)>)> = contenders.iter().map(|&who| (who, line(who))).collect();
        let values = || lines.iter().flat_map(|(_, points)| points).map(|&(_, value)| value);
        let (Some(least), Some(most)) = (values().reduce(f64::min), values().reduce(f64::max)) else { return };
        let low = least.log10().floor();
        let high = most.min(least * self.range).log10().ceil().max(low + 1.0);

        let (left, width) = (self.left + GUTTER, COLUMN - GUTTER - 8.0);
        let x = |at: usize| 12.0 + (width - 24.0) * at as f64 / (Occupancy::ALL.len() - 1) as f64;
        let y = |power: f64| HEIGHT * (high - power) / (high - low);
        for power in low as i32..=high as i32 {
            let y = self.top + y(power.into());
            canvas.add(format!(r##"<path d="M{left} {y:.1}h{width}" stroke="#e1e5ea"/>"##));
            canvas.text(left - 4.0, y + 3.0, "tick end", power_of_ten(power));
        }
        canvas.occupancies(self.top + HEIGHT + 14.0, |at| left + x(at));

        // An inner `svg` cuts off what is above the scale.
        canvas.add(format!(r#"<svg x="{left}" y="{}" width="{width}" height="{HEIGHT}">"#, self.top));
        for (who, points) in lines.iter().rev() {
            let path: Vec<_> =
                points.iter().map(|&(at, value)| format!("{:.1},{:.1}", x(at), y(value.log10()))).collect();
            canvas.add(format!(r#"<polyline points="{}" {}/>"#, path.join(" "), stroke(*who)));
            for &(at, value) in points.iter().filter(|_| !is_plain(*who)) {
                let circle =
                    format!(r#"cx="{:.1}" cy="{:.1}" r="2.5" fill="{}""#, x(at), y(value.log10()), colour(*who));
                canvas.add(format!("<circle {circle}><title>{who}: {} {}</title></circle>", figure(value), self.unit));
            }
        }
        canvas.add("</svg>".into());
    }
}

fn power_of_ten(power: i32) -> String {
    match power {
        ..3 => format!("{:.*}", power.min(0).unsigned_abs() as usize, 10_f64.powi(power)),
        3..6 => format!("{}k", 10_f64.powi(power - 3)),
        6..9 => format!("{}M", 10_f64.powi(power - 6)),
        9.. => format!("{}G", 10_f64.powi(power - 9)),
    }
}
