//! Soft spots of light that add up where they overlap. Bullets, exhausts and explosions are all made of them.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Model;
uniform mat4 Projection;
varying mediump vec2 offset;
varying lowp vec4 tint;
void main() {
    offset = texcoord * 2.0 - 1.0;
    tint = color0 / 255.0;
    gl_Position = Projection * Model * vec4(position, 1.0);
}";

const FRAGMENT: &str = "#version 100
precision mediump float;
varying mediump vec2 offset;
varying lowp vec4 tint;
void main() {
    float glow = max(1.0 - length(offset), 0.0);
    gl_FragColor = vec4(tint.rgb, tint.a * glow * glow);
}";

pub struct Light(Material);

impl Light {
    pub fn new() -> Self {
        let add = BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), BlendFactor::One);
        let pipeline_params = PipelineParams { color_blend: Some(add), ..Default::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        Self(load_material(shader, MaterialParams { pipeline_params, ..Default::default() }).expect("valid shaders"))
    }

    /// Runs `draw`, whose calls to [`spot`] and [`streak`] come out as light.
    pub fn shine(&self, draw: impl FnOnce()) {
        gl_use_material(&self.0);
        draw();
        gl_use_default_material();
    }
}

pub fn spot(centre: Vec2, radius: f32, color: Color) {
    draw_rectangle(centre.x - radius, centre.y - radius, 2.0 * radius, 2.0 * radius, color);
}

/// A spot stretched to reach `along` either way from its centre.
pub fn streak(centre: Vec2, along: Vec2, radius: f32, color: Color) {
    let params = DrawRectangleParams { offset: Vec2::splat(0.5), rotation: along.to_angle(), color };
    draw_rectangle_ex(centre.x, centre.y, 2.0 * along.length(), 2.0 * radius, params);
}
