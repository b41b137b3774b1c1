//! The game on the computer that builds it, for the board's output to be compared with.

fn main() -> std::fmt::Result {
    let mut state = String::new();
    firmware::play(&mut firmware::World::new(), &mut state)?;
    print!("{state}");
    Ok(())
}
