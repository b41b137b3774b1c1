//! The command-line options that the headless battle and the window share.

use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use lexopt::Parser;

use crate::{Arena, Battle, Blueprints, files};

/// Which battle to play.
#[derive(Debug, Default)]
pub struct Scenario {
    ships: Option<usize>,
    seed: Option<u64>,
    blueprints: Option<PathBuf>,
    load: Option<PathBuf>,
}

impl Scenario {
    pub const HELP: &str = "  --ships N          ships in both fleets together, 2 to 100000 (default 400)
  --seed N           the same seed gives the same battle (default 1)
  --blueprints FILE  ship and weapon designs, as .toml, .json or .ron
  --load FILE        resume a saved battle, which has its own ships, seed and blueprints";

    /// Reads the value of `--option`, which must be one of those in [`Self::HELP`].
    pub fn set(&mut self, option: &str, args: &mut Parser) -> Result<()> {
        match option {
            "ships" => self.ships = Some(number("--ships", args)?),
            "seed" => self.seed = Some(number("--seed", args)?),
            "blueprints" => self.blueprints = Some(args.value()?.into()),
            "load" => self.load = Some(args.value()?.into()),
            _ => return Err(unexpected(lexopt::Arg::Long(option))),
        }
        Ok(())
    }

    pub fn start(&self) -> Result<Battle> {
        if let Some(path) = &self.load {
            ensure!(
                self.ships.is_none() && self.seed.is_none() && self.blueprints.is_none(),
                "a save has its own ships, seed and blueprints: give --load without --ships, --seed and --blueprints"
            );
            return files::load(path);
        }
        let blueprints = match &self.blueprints {
            Some(path) => files::read_blueprints(path)?,
            None => Blueprints::standard(),
        };
        Battle::new(self.ships.unwrap_or(Arena::default().ships()), self.seed.unwrap_or(1), blueprints)
    }
}

/// Reads the value of `option` as a whole number.
pub fn number<T: FromStr<Err = std::num::ParseIntError>>(option: &str, args: &mut Parser) -> Result<T> {
    let value = args.value()?;
    let value = value.to_string_lossy();
    value.parse().with_context(|| format!("{option} takes a whole number, 0 or more, in plain digits, not `{value}`"))
}

/// The error for an argument that a program does not take.
pub fn unexpected(arg: lexopt::Arg) -> anyhow::Error {
    anyhow::anyhow!("{}: --help lists the options", arg.unexpected())
}

/// Prints an error with its causes, and gives the exit code.
pub fn report(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
