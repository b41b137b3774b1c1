//! What an action game needs besides the state: inputs, prediction and interpolation.

mod input_queue;
mod interpolator;
mod predictor;

pub use input_queue::InputQueue;
pub use interpolator::Interpolator;
pub use predictor::Predictor;

/// The most inputs that either side holds for one client.
const MAX_INPUTS: usize = 256;
/// How many inputs the server lets gather before it starts on them, so that as many datagrams in a row may be lost.
const CUSHION: usize = 2;
/// What errors call an input.
const INPUT: &str = "(input)";
