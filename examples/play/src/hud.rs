//! The score, the cost of each system, and the keys.

use std::time::Duration;

use ecs_registry::prelude::*;
use macroquad::prelude::*;
use space_battle::{Bullet, Fleet, Score, Ship};

use crate::game::Game;
use crate::scene::color_of;

/// The height of the bars above and below the battle.
pub const BAR: f32 = 36.0;

const KEYS: &str = "Space pause   M more ships   F fewer ships   Arrows steer the blue flagship   Z zoom   T timings";
const PANEL: Color = Color::new(0.02, 0.03, 0.07, 0.9);
const METER: Color = Color::from_hex(0x1c4058);
const TEXT: Color = Color::from_hex(0xe4eaf6);
const DIM: Color = Color::from_hex(0x9aa8c0);
/// The built-in font is crisp at multiples of this size.
const LINE: f32 = 16.0;

/// Where a text starts, as the share of it that lies left of the given point.
const LEFT: f32 = 0.0;
const CENTRE: f32 = 0.5;
const RIGHT: f32 = 1.0;

pub fn draw(game: &Game) {
    let (width, height) = (screen_width(), screen_height());
    draw_top_bar(game, width);
    draw_rectangle(0.0, height - BAR, width, BAR, PANEL);
    label(KEYS, vec2(width / 2.0, height - 14.0), CENTRE, LINE, DIM);

    if game.show_timings {
        draw_timings(game);
    }
    if game.paused {
        draw_rectangle(width / 2.0 - 110.0, height / 2.0 - 32.0, 220.0, 64.0, PANEL);
        label("PAUSED", vec2(width / 2.0, height / 2.0 + 12.0), CENTRE, 3.0 * LINE, TEXT);
    }
}

fn draw_top_bar(game: &Game, width: f32) {
    let world = &game.battle.world;
    let Score { blue, red } = world.resource::<Score>();
    let census = format!("{} ships   {} bullets", world.count::<Ship>(), world.count::<Bullet>());

    draw_rectangle(0.0, 0.0, width, BAR, PANEL);
    label(&census, vec2(22.0, 22.0), LEFT, LINE, TEXT);
    label(&format!("BLUE {blue}"), vec2(width / 2.0 - 24.0, 26.0), RIGHT, 2.0 * LINE, color_of(Fleet::Blue));
    label(&format!("{red} RED"), vec2(width / 2.0 + 24.0, 26.0), LEFT, 2.0 * LINE, color_of(Fleet::Red));
    label(&format!("simulation {:.1?} a frame", game.step_time), vec2(width - 22.0, 22.0), RIGHT, LINE, TEXT);
}

/// A row for each system, over a meter that compares its mean time with the slowest one's.
fn draw_timings(game: &Game) {
    let timings = game.battle.schedule.timings();
    let slowest = timings.iter().map(|timing| timing.mean).fold(Duration::from_nanos(1), Duration::max);
    let panel = Rect::new(12.0, BAR + 12.0, 260.0, (timings.iter().count() + 2) as f32 * LINE);
    let row = |y: f32, [name, last, mean]: [&str; 3], color| {
        label(name, vec2(panel.left() + 10.0, y), LEFT, LINE, color);
        label(last, vec2(panel.right() - 80.0, y), RIGHT, LINE, color);
        label(mean, vec2(panel.right() - 10.0, y), RIGHT, LINE, color);
    };

    draw_rectangle(panel.x, panel.y, panel.w, panel.h, PANEL);
    let mut y = panel.top() + LINE + 2.0;
    row(y, ["system", "last", "mean"], DIM);
    for timing in timings.iter() {
        y += LINE;
        let share = timing.mean.div_duration_f32(slowest);
        draw_rectangle(panel.x + 6.0, y - 11.0, (panel.w - 12.0) * share, LINE - 2.0, METER);
        row(y, [timing.name, &format!("{:.1?}", timing.last), &format!("{:.1?}", timing.mean)], TEXT);
    }
}

fn label(text: &str, at: Vec2, anchor: f32, size: f32, color: Color) {
    let width = measure_text(text, None, size as u16, 1.0).width;
    draw_text(text, (at.x - width * anchor).round(), at.y.round(), size, color);
}
