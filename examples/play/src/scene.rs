//! Draws the registry, through read-only views.

use std::f32::consts::TAU;

use ecs_registry::prelude::*;
use macroquad::prelude::*;
use space_battle::{
    Arena, Class, Explosion, Fleet, Health, Helm, Hull, Lifetime, Medal, Position, Rng, Velocity, Warhead, World,
};

use crate::light::{Light, spot, streak};
use crate::{hud, sky};

/// How much of the arena a close-up shows.
const CLOSE_UP: Vec2 = vec2(800.0, 450.0);
const FIRE: Color = Color::from_hex(0xffa040);

pub fn color_of(fleet: Fleet) -> Color {
    Color::from_hex(if fleet == Fleet::Blue { 0x46b4ff } else { 0xff5a50 })
}

pub struct Scene {
    light: Light,
}

impl Scene {
    pub fn new() -> Self {
        Self { light: Light::new() }
    }

    pub fn draw(&self, world: &World, close_up: bool) {
        clear_background(sky::SPACE);
        self.light.shine(sky::draw);

        let visible = aim_camera(world, close_up);
        self.light.shine(|| {
            draw_exhausts(world, visible);
            draw_bullets(world, visible);
        });
        draw_ships(world, visible);
        self.light.shine(|| draw_explosions(world, visible));
        set_default_camera();
    }
}

/// Shows the whole arena or follows the blue flagship, and gives the area in which things need drawing.
fn aim_camera(world: &World, close_up: bool) -> Rect {
    let arena = world.resource::<Arena>().size();
    let mut flagships = world.view::<(Val<Position>, &Fleet)>().with::<Helm>().into_iter();
    let (centre, wanted) = match flagships.find(|&(_, &fleet)| fleet == Fleet::Blue) {
        Some((position, _)) if close_up => (position.0, CLOSE_UP),
        _ => (arena / 2.0, if close_up { CLOSE_UP } else { arena }),
    };
    let screen = vec2(screen_width(), screen_height());
    let size = screen * (wanted / (screen - vec2(0.0, 2.0 * hud::BAR)).max(Vec2::ONE)).max_element();
    set_camera(&Camera2D { target: centre, zoom: 2.0 / size, ..Camera2D::default() });

    let padded = size + 100.0;
    Rect::new(centre.x - padded.x / 2.0, centre.y - padded.y / 2.0, padded.x, padded.y)
}

fn draw_exhausts(world: &World, visible: Rect) {
    for (Position(place), velocity, hull, &fleet) in world.view::<(Val<Position>, Val<Velocity>, &Hull, &Fleet)>() {
        if visible.contains(place) {
            let back = -velocity.0.normalize_or_zero() * hull.radius;
            spot(place, hull.radius * 3.5, color_of(fleet).with_alpha(0.3));
            streak(place + back * 1.1, back * 1.6, hull.radius * 0.5, mix(color_of(fleet), WHITE, 0.6));
        }
    }
}

fn draw_bullets(world: &World, visible: Rect) {
    for (Position(place), velocity, warhead, &fleet) in world.view::<(Val<Position>, Val<Velocity>, &Warhead, &Fleet)>()
    {
        if visible.contains(place) {
            let size = warhead.damage.sqrt().min(4.0);
            let tail = velocity.0 * 0.06 * size;
            streak(place - tail * 0.4, tail, 1.4 + size, color_of(fleet));
            spot(place, 1.0 + 1.2 * size, WHITE.with_alpha(0.7));
        }
    }
}

/// The left half of a class's outline, nose first, for a hull of radius 1.
fn outline(class: Class) -> &'static [(f32, f32)] {
    match class {
        Class::Fighter => &[(1.3, 0.0), (-0.9, 0.85), (-0.45, 0.0)],
        Class::Frigate => &[(1.4, 0.0), (0.3, 0.45), (-0.2, 0.45), (-0.9, 0.95), (-0.7, 0.35), (-0.9, 0.0)],
        Class::Flagship => &[(1.7, 0.0), (0.9, 0.4), (0.1, 0.45), (-0.3, 1.0), (-1.2, 1.1), (-0.9, 0.45), (-1.2, 0.0)],
    }
}

fn draw_ships(world: &World, visible: Rect) {
    let ships = world.view::<(Val<Position>, Val<Velocity>, &Hull, &Health, &Fleet, &Class, Option<&Medal>)>();
    for (Position(place), velocity, hull, health, &fleet, &class, medal) in ships {
        if !visible.contains(place) {
            continue;
        }
        let nose = velocity.0.try_normalize().unwrap_or(Vec2::X) * hull.radius;
        let paint = mix(color_of(fleet), DARKGRAY, 0.5 * health.lost / health.max);
        for (side, shade) in [(1.0, mix(paint, WHITE, 0.45)), (-1.0, mix(paint, BLACK, 0.15))] {
            let corner = |(x, y): (f32, f32)| place + nose.rotate(vec2(x, y * side));
            for edge in outline(class).windows(2) {
                draw_triangle(place, corner(edge[0]), corner(edge[1]), shade);
            }
        }
        if medal.is_some() {
            draw_poly(place.x, place.y, 6, hull.radius * 0.25, 0.0, GOLD);
        }
        if class == Class::Flagship {
            let left = 360.0 * (1.0 - health.lost / health.max);
            draw_arc(place.x, place.y, 64, hull.radius * 2.0, -90.0, 1.5, left, mix(color_of(fleet), WHITE, 0.5));
        }
    }
}

fn draw_explosions(world: &World, visible: Rect) {
    for (entity, Position(place), explosion, life) in world.view::<(Entity, Val<Position>, &Explosion, &Lifetime)>() {
        if !visible.contains(place) {
            continue;
        }
        let fade = (1.0 - life.age / life.seconds).max(0.0);
        let radius = explosion.radius * (1.0 - 0.7 * fade * fade);
        spot(place, radius * 1.6, FIRE.with_alpha(fade));
        spot(place, radius * 0.8, WHITE.with_alpha(fade * fade));

        // Seeded by the entity, each ember keeps to its line from frame to frame.
        let mut rng = Rng(entity.index().into());
        for _ in 0..(explosion.radius as usize / 3).min(16) {
            let way = Vec2::from_angle(rng.between(0.0, TAU)) * radius;
            streak(place + way * rng.between(0.5, 1.3), way * 0.2, 2.0, mix(FIRE, WHITE, 0.4).with_alpha(fade));
        }
    }
}

fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share))
}
