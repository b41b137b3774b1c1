use std::hash::{DefaultHasher, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};

use bytemuck::NoUninit;

/// One library doing one row's work in one way.
pub struct Case {
    /// The strategy or API, where the library's name does not say enough.
    pub variant: &'static str,
    /// Whether the library's other cases are compared with this one.
    pub baseline: bool,
    runner: Box<dyn Runner>,
}

impl Case {
    /// Times `pass`. `digest` sums up the state, and must agree between libraries after equally many passes.
    pub fn new<S: 'static>(
        state: S,
        pass: impl FnMut(&mut S) + 'static,
        digest: impl FnMut(&mut S) -> u64 + 'static,
    ) -> Self {
        Self::of(Parts { state, reset: None::<fn(&mut S)>, pass, digest })
    }

    /// Runs `reset`, untimed, before each pass.
    pub fn with_reset<S: 'static>(
        state: S,
        reset: impl FnMut(&mut S) + 'static,
        pass: impl FnMut(&mut S) + 'static,
        digest: impl FnMut(&mut S) -> u64 + 'static,
    ) -> Self {
        Self::of(Parts { state, reset: Some(reset), pass, digest })
    }

    /// A pass whose result is its own checksum.
    pub fn reading<S: 'static>(state: S, mut pass: impl FnMut(&mut S) -> u64 + 'static) -> Self {
        Self::new((state, 0u64), move |(state, sum)| *sum = sum.wrapping_add(pass(state)), |(_, sum)| *sum)
    }

    /// A pass of two halves, the second undoing the first. The checksum looks after each, so neither can be idle.
    pub fn there_and_back<S: 'static>(
        state: S,
        there: impl Fn(&mut S) + Copy + 'static,
        back: impl Fn(&mut S) + Copy + 'static,
        digest: impl Fn(&mut S) -> u64 + 'static,
    ) -> Self {
        let pass = move |state: &mut S| {
            there(state);
            back(black_box(state));
        };
        Self::new(state, pass, move |state| {
            let before = digest(state);
            there(state);
            let between = digest(state);
            back(state);
            checksum([[before, between]])
        })
    }

    /// A pass that builds something and keeps it. The last one is dropped untimed.
    pub fn building<T: 'static>(
        mut build: impl FnMut() -> T + 'static,
        digest: impl Fn(&mut T) -> u64 + 'static,
    ) -> Self {
        Self::with_reset(
            None,
            |built| *built = None,
            move |built| *built = Some(build()),
            move |built| digest(built.as_mut().expect("a pass comes before the checksum")),
        )
    }

    fn of(runner: impl Runner + 'static) -> Self {
        Self { variant: "", baseline: false, runner: Box::new(runner) }
    }

    pub fn named(self, variant: &'static str) -> Self {
        Self { variant, ..self }
    }

    pub fn baseline(self) -> Self {
        Self { baseline: true, ..self }
    }

    /// Runs `passes` passes, and gives the time that they took.
    pub fn run(&mut self, passes: u32) -> Duration {
        self.runner.run(passes)
    }

    pub fn checksum(&mut self) -> u64 {
        self.runner.checksum()
    }
}

/// A hash of the values' bytes that ignores their order, which differs between libraries.
pub fn checksum<T: NoUninit>(values: impl IntoIterator<Item = T>) -> u64 {
    values.into_iter().fold(0, |sum, value| {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytemuck::bytes_of(&value));
        sum.wrapping_add(hasher.finish())
    })
}

trait Runner {
    fn run(&mut self, passes: u32) -> Duration;
    fn checksum(&mut self) -> u64;
}

struct Parts<S, R, P, D> {
    state: S,
    reset: Option<R>,
    pass: P,
    digest: D,
}

impl<S, R: FnMut(&mut S), P: FnMut(&mut S), D: FnMut(&mut S) -> u64> Runner for Parts<S, R, P, D> {
    fn run(&mut self, passes: u32) -> Duration {
        let Self { state, reset, pass, .. } = self;
        match reset {
            None => timed(state, pass, passes),
            Some(reset) => (0..passes)
                .map(|_| {
                    reset(state);
                    timed(state, pass, 1)
                })
                .sum(),
        }
    }

    fn checksum(&mut self) -> u64 {
        (self.digest)(&mut self.state)
    }
}

fn timed<S>(state: &mut S, pass: &mut impl FnMut(&mut S), passes: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..passes {
        one_pass(black_box(&mut *state), pass);
    }
    start.elapsed()
}

/// A function of its own, as a system is in a game, and easy to find in a profile.
#[inline(never)]
fn one_pass<S>(state: &mut S, pass: &mut impl FnMut(&mut S)) {
    pass(state);
}
