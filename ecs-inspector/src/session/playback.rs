/// Whether the game runs, and which frame it is in.
#[derive(Debug, Default)]
pub struct Playback {
    /// How many frames lie behind the registry's state.
    pub frame: u64,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Running,
    Paused,
    /// Paused after one more frame.
    Stepping,
}

impl Playback {
    pub fn is_paused(&self) -> bool {
        self.mode != Mode::Running
    }

    pub fn is_stepping(&self) -> bool {
        self.mode == Mode::Stepping
    }

    pub fn pause(&mut self) {
        self.mode = Mode::Paused;
    }

    pub fn resume(&mut self) {
        self.mode = Mode::Running;
    }

    pub fn step(&mut self) {
        self.mode = Mode::Stepping;
    }

    /// Whether a frame runs now.
    pub fn take_turn(&mut self) -> bool {
        let runs = self.mode != Mode::Paused;
        if self.is_stepping() {
            self.pause();
        }
        runs
    }
}
