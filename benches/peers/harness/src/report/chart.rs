//! Our lead over the fastest peer in each row, on a logarithmic scale: bars for the first run, rings for the second.

use crate::outcome::{Goal, Outcome, Run, Score, TIE};

const WIDTH: f64 = 900.0;
const TOP: f64 = 112.0;
const LINE: f64 = 21.0;
const PLOT_LEFT: f64 = 410.0;
const PLOT_RIGHT: f64 = 740.0;

const STYLE: &str = "\
text { font: 12px -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: 600 } .strong { font-weight: 600 } .faint { fill: #656d76 }
.end { text-anchor: end } .middle { text-anchor: middle }
.paper { fill: #fff } .stripe { fill: #f6f8fa } .grid { stroke: #d8dee4 } .parity { stroke: #1f2328 }
.faster { fill: #2f7ed8 } .tie { fill: #9aa4af } .slower { fill: #e8772e }
.ring { fill: #fff; stroke: #1f2328; stroke-width: 1.3 }";

/// The whole frames, or else the other rows.
pub fn svg(runs: &[Run], frames: bool) -> String {
    let mut lines = runs[0].scores();
    lines.retain(|(row, score)| row.is_frame() == frames && matches!(score.goal, Goal::Lead(_)));
    let second = |row, score| runs.get(1)?.score_like(row, score).map(|score| score.value);
    let ratios = lines.iter().flat_map(|&(row, score)| [Some(score.value), second(row, score)]).flatten();
    let scale = Scale::around(ratios);
    let bottom = TOP + LINE * lines.len() as f64;
    let top_of = |number: usize| TOP + LINE * number as f64;

    let height = bottom + 16.0;
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}">"#),
        format!("<style>\n{STYLE}\n</style>"),
        rect("paper", 0.0, 0.0, WIDTH, height),
    ];
    parts.extend(heading(runs, if frames { "Whole frames" } else { "Single operations" }));
    parts.extend((0..lines.len()).step_by(2).map(|number| rect("stripe", 12.0, top_of(number), WIDTH - 24.0, LINE)));
    parts.extend(scale.grid(bottom));
    for (number, &(row, score)) in lines.iter().enumerate() {
        parts.extend(line(row, score, &scale, top_of(number)));
        parts.extend(second(row, score).map(|ratio| ring(scale.x(ratio), top_of(number) + LINE / 2.0)));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn heading(runs: &[Run], topic: &str) -> Vec<String> {
    let subtitle =
        format!("Speed over that of each row's fastest peer, in the {} build. {}.", runs[0].build, runs[0].hardware);
    let mut parts = vec![
        text("title", 20.0, 32.0, &format!("{topic}: ecs-registry against the fastest other library")),
        text("faint", 20.0, 52.0, &subtitle),
        text("faint", PLOT_RIGHT + 62.0, TOP - 8.0, "fastest peer"),
    ];
    for (x, class, meaning) in [(20.0, "faster", "faster"), (90.0, "tie", "within 15%"), (190.0, "slower", "slower")] {
        parts.extend([rect(class, x, 66.0, 12.0, 12.0), text("", x + 17.0, 76.0, meaning)]);
    }
    if let Some(run) = runs.get(1) {
        parts.extend([ring(272.0, 72.0), text("", 283.0, 76.0, &format!("every library built for {}", run.build))]);
    }
    parts
}

fn line(row: &Outcome, score: &Score, scale: &Scale, top: f64) -> [String; 5] {
    let class = match score.value {
        ratio if ratio > TIE => "faster",
        ratio if ratio < 1.0 / TIE => "slower",
        _ => "tie",
    };
    let name = if row.scores.len() > 1 { format!("{}, {}", row.name, score.variant) } else { row.name.clone() };
    let peer = row.entries.iter().find(|entry| entry.label() == score.against).map_or("", |entry| &entry.library);
    let (parity, end, baseline) = (scale.x(1.0), scale.x(score.value), top + 14.5);
    [
        text("strong", 20.0, baseline, &name),
        text("faint", 162.0, baseline, &row.about),
        rect(class, parity.min(end), top + 4.0, (parity - end).abs().max(1.0), LINE - 8.0),
        text("strong end", PLOT_RIGHT + 50.0, baseline, &format!("{:.2}x", score.value)),
        text("faint", PLOT_RIGHT + 62.0, baseline, peer),
    ]
}

/// The powers of two at the ends of the axis.
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn around(ratios: impl Iterator<Item = f64>) -> Self {
        ratios.map(f64::log2).fold(Self { low: -1.0, high: 1.0 }, |Self { low, high }, power| Self {
            low: low.min(power.floor()),
            high: high.max(power.ceil()),
        })
    }

    fn x(&self, ratio: f64) -> f64 {
        PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (ratio.log2() - self.low) / (self.high - self.low)
    }

    fn grid(&self, bottom: f64) -> impl Iterator<Item = String> {
        (self.low as i32..=self.high as i32).flat_map(move |power| {
            let (x, class) = (self.x(2f64.powi(power)), if power == 0 { "parity" } else { "grid" });
            let label = format!("{}{}x", if power < 0 { "1/" } else { "" }, 2f64.powi(power.abs()));
            let rule = format!(r#"<path class="{class}" d="M{x:.1} {TOP}V{bottom}"/>"#);
            [rule, text("faint middle", x, TOP - 8.0, &label)]
        })
    }
}

fn text(class: &str, x: f64, y: f64, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{words}</text>"#)
}

fn rect(class: &str, x: f64, y: f64, width: f64, height: f64) -> String {
    format!(r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"/>"#)
}

fn ring(x: f64, y: f64) -> String {
    format!(r#"<circle class="ring" cx="{x:.1}" cy="{y:.1}" r="3.5"/>"#)
}
