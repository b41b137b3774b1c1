//! The game as a cargo package on disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::game::{self, Edits, Library};

pub struct Project {
    root: PathBuf,
    library: Library,
    pub edits: Edits,
}

impl Project {
    /// `checkout` is the folder of ecs-registry.
    pub fn new(root: PathBuf, library: Library, checkout: &Path) -> Result<Self> {
        let dependency = match library {
            Library::Ours => format!("ecs-registry = {{ path = {checkout:?}, features = ['serde'] }}"),
            Library::Hecs => "hecs = { version = '0.11', features = ['row-serialize'] }".into(),
        };
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependency}\n\
             ron = '0.12'\nserde = {{ version = '1', features = ['derive'] }}\nserde_json = '1'\n"
        );
        fs::create_dir_all(root.join("src"))?;
        write_if_changed(&root.join("Cargo.toml"), &manifest)?;
        let project = Self { root, library, edits: Edits::default() };
        project.write()?;
        output(project.cargo().arg("fetch"))?;
        Ok(project)
    }

    /// Builds it as it now stands, and returns the processor's seconds, over all cores.
    pub fn build(&self, release: bool) -> Result<f64> {
        self.write()?;
        let before = seconds_of_children()?;
        output(self.cargo().args(["build", "--offline"]).args(release.then_some("--release")))?;
        Ok(seconds_of_children()? - before)
    }

    pub fn clean_release(&self) -> Result<()> {
        output(self.cargo().args(["clean", "--release"])).map(drop)
    }

    /// What the program prints, and its size in megabytes.
    pub fn run(&self, release: bool) -> Result<(String, f64)> {
        let program = self.root.join(if release { "target/release/game" } else { "target/debug/game" });
        Ok((output(&mut Command::new(&program))?, fs::metadata(program)?.len() as f64 / 1e6))
    }

    fn write(&self) -> Result<()> {
        let files = game::files(self.library, self.edits);
        files.iter().try_for_each(|(name, source)| write_if_changed(&self.root.join("src").join(name), source))
    }

    /// Cargo with its default profiles, whatever the environment says.
    fn cargo(&self) -> Command {
        let mut command = Command::new("cargo");
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", self.root.join("target")).env("RUSTC_WRAPPER", "");
        command.env_remove("CARGO_INCREMENTAL").env_remove("RUSTFLAGS").env_remove("MAKEFLAGS");
        command
    }
}

fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if !fs::read_to_string(path).is_ok_and(|old| old == text) {
        fs::write(path, text)?;
    }
    Ok(())
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn seconds_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
