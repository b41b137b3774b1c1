//! What every figure has: a title, a legend, and a column for each component.

use std::fmt::Display;

use common::axes::{Contender, Occupancy};

const MARGIN: f64 = 100.0;
pub const COLUMN: f64 = 226.0;
/// Where the first row starts.
pub const TOP: f64 = 98.0;
const LEAST_WIDTH: f64 = MARGIN + 4.0 * COLUMN;

const STYLE: &str = "text { font: 11px system-ui, Helvetica, Arial, sans-serif; fill: #1f2328 } \
    .title { font-size: 17px; font-weight: 600 } .head { font-size: 13px; font-weight: 600 } \
    .note { font-size: 12px; fill: #59636e } .tick { font-size: 10px; fill: #59636e } \
    .end { text-anchor: end } .middle { text-anchor: middle } .light { fill: #fff } text { pointer-events: none }";

pub struct Canvas {
    width: f64,
    body: String,
}

impl Canvas {
    pub fn new(title: &str, note: &str, components: &[&str]) -> Self {
        let mut canvas = Self { width: left_of(components.len()).max(LEAST_WIDTH), body: String::new() };
        canvas.text(8.0, 22.0, "title", title);
        canvas.text(8.0, 41.0, "note", note);
        for (column, name) in components.iter().enumerate() {
            canvas.text(left_of(column) + COLUMN / 2.0, TOP - 10.0, "head middle", name);
        }
        canvas
    }

    pub fn add(&mut self, element: String) {
        self.body += &element;
        self.body.push('\n');
    }

    pub fn text(&mut self, x: f64, y: f64, class: &str, text: impl Display) {
        self.add(format!(r#"<text x="{x:.1}" y="{y:.1}" class="{class}">{}</text>"#, escape(&text.to_string())));
    }

    pub fn row_label(&mut self, y: f64, label: impl Display) {
        self.text(8.0, y + 4.0, "head", label);
    }

    /// Names the occupancies under the places that `x` gives them.
    pub fn occupancies(&mut self, y: f64, x: impl Fn(usize) -> f64) {
        for (at, occupancy) in Occupancy::ALL.iter().enumerate() {
            self.text(x(at), y, "tick middle", occupancy);
        }
    }

    pub fn legend(&mut self, contenders: &[Contender]) {
        for (at, &contender) in contenders.iter().enumerate() {
            let x = 8.0 + 90.0 * at as f64;
            self.add(format!(r#"<path d="M{x} 60h22" {}/>"#, stroke(contender)));
            self.text(x + 27.0, 64.0, "", contender);
        }
    }

    pub fn finish(self, height: f64) -> String {
        let Self { width, body } = self;
        let head =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}">"#);
        format!("{head}\n<style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n")
    }
}

pub fn left_of(column: usize) -> f64 {
    MARGIN + COLUMN * column as f64
}

/// Colours that stay apart for the colour-blind. A plain collection has that of the strategy that it resembles.
pub fn colour(contender: Contender) -> &'static str {
    match contender {
        Contender::Dense | Contender::OptionVec => "#0072b2",
        Contender::Split => "#b58900",
        Contender::Empty => "#3d9bd1",
        Contender::Sparse | Contender::SortedVec => "#d55e00",
        Contender::Packed | Contender::SparseSet => "#009e73",
        Contender::Unordered | Contender::HashMap => "#b5588f",
        Contender::Tracked => "#444c56",
    }
}

pub fn is_plain(contender: Contender) -> bool {
    contender > Contender::Tracked
}

pub fn stroke(contender: Contender) -> String {
    let style = if is_plain(contender) { r#""1" stroke-dasharray="3 3""# } else { r#""2""# };
    format!(r#"fill="none" stroke="{}" stroke-width={style}"#, colour(contender))
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
