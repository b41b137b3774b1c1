//! The space battle in a window. This package only draws and reads keys: the simulation is `space_battle`, unchanged.

#![forbid(unsafe_code)]

mod game;
mod hud;
mod light;
mod scene;
mod sky;

use std::process::ExitCode;

use anyhow::{Result, ensure};
use lexopt::Arg::{Long, Short};
use macroquad::prelude::*;
use space_battle::args::{self, Scenario};

use game::Game;
use scene::Scene;

const USAGE: &str = "Plays a space battle in a window.

Usage: play [OPTIONS]
";

fn main() -> ExitCode {
    args::report(run())
}

fn run() -> Result<()> {
    let mut scenario = Scenario::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Long("help") | Short('h') => {
                println!("{USAGE}\n{}", Scenario::HELP);
                return Ok(());
            }
            Long(option) => scenario.set(&String::from(option), &mut parser)?,
            _ => return Err(args::unexpected(arg)),
        }
    }
    let game = Game::new(scenario.start()?);

    let has_display = !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
    ensure!(has_display, "DISPLAY is not set, so there is nowhere to open a window: `make run` needs none");

    let window = Conf {
        window_title: "Space battle".into(),
        window_width: 1440,
        window_height: 810,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, show(game));
    Ok(())
}

async fn show(mut game: Game) {
    let scene = Scene::new();
    while !is_key_pressed(KeyCode::Escape) {
        game.update();
        scene.draw(&game.battle.world, game.close_up);
        hud::draw(&game);
        next_frame().await;
    }
}
