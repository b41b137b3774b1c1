//! A small roguelike. It reads one command a line, so a script can play it:
//! `printf 'e\ne\ntake\n' | cargo run -p roguelike`.

mod action;
mod map;
mod save;
mod turn;
mod world;

use ecs_registry::prelude::*;
use std::io::{self, BufRead};
use world::*;

const HELP: &str = "Take the amulet (*). Walk into a monster to hit it; a sword (/) helps, and a potion (!) heals.
Commands: n, s, e, w, wait, take, drop ITEM, drink, save FILE, load FILE, help, quit";

fn main() -> io::Result<()> {
    let mut world = World::new();
    let mut schedule = turn::schedule();
    map::populate(&mut world);
    println!("{HELP}");
    show(&mut world);

    for line in io::stdin().lock().split(b'\n') {
        let outcome = match String::from_utf8_lossy(&line?).trim() {
            "" => continue,
            "quit" => break,
            line => obey(&mut world, &mut schedule, line),
        };
        match outcome {
            Ok(()) => show(&mut world),
            Err(error) => eprintln!("error: {error}"),
        }
    }
    Ok(())
}

fn obey(world: &mut World, schedule: &mut Schedule<World>, line: &str) -> Result<(), String> {
    match line.split_once(' ').map_or((line, ""), |(verb, rest)| (verb, rest.trim())) {
        ("help", "") => println!("{HELP}"),
        (verb @ ("save" | "load"), "") => return Err(format!("name a file, as in `{verb} game.json`")),
        ("load", path) => *world = save::read(path).map_err(|error| error.to_string())?,
        (verb, rest) => {
            let playing = hero(world).filter(|&(hero, ..)| !has_won(world, hero));
            let (hero, at, _) = playing.ok_or("the game is over; `load` a save, or `quit`")?;
            match (verb, rest) {
                ("save", path) => return ecs_files::save(world, path).map_err(|error| error.to_string()),
                ("n", "") => action::walk(world, hero, at.step((0, -1)))?,
                ("s", "") => action::walk(world, hero, at.step((0, 1)))?,
                ("e", "") => action::walk(world, hero, at.step((1, 0)))?,
                ("w", "") => action::walk(world, hero, at.step((-1, 0)))?,
                ("wait", "") => {}
                ("take", "") => action::take(world, hero, at)?,
                ("drop", "") => return Err("name an item, as in `drop sword`".into()),
                ("drop", name) => action::put_down(world, hero, name, at)?,
                ("drink", "") => action::drink(world, hero)?,
                _ => return Err(format!("`{line}` is not a command; `help` lists them")),
            }
            schedule.run(world, turn::TURN);
        }
    }
    Ok(())
}

fn has_won(world: &World, hero: Entity) -> bool {
    inventory(world, hero).any(|(_, item, _)| *item == Item::Amulet)
}

fn show(world: &mut World) {
    println!();
    world.run(map::draw);
    world.resource_mut::<News>().0.drain(..).for_each(|line| println!("{line}"));
    match hero(world) {
        None => println!("You have died."),
        Some((hero, ..)) if has_won(world, hero) => println!("The amulet is yours. You win!"),
        Some((hero, _, fighter)) => {
            let names: Vec<_> = inventory(world, hero).map(|(.., looks)| looks.name.as_str()).collect();
            println!("Health {}. Carrying [{}].", fighter.health, names.join(", "));
        }
    }
}
