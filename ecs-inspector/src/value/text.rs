//! From the RON that a user typed to a tree.

use ecs_value::{Scalar, Type, Value};
use ron::error::SpannedError;

use super::has_scalar;

/// Refuses what serde would let by: an unknown field, too many items, a number that does not fit.
pub fn parse(of: Type<'_>, text: &str) -> Result<Value, String> {
    let placed = |SpannedError { code, span }| format!("line {}, column {}: {code}", span.start.line, span.start.col);
    let mut parser = ron::Deserializer::from_str(text).map_err(placed)?;
    let read = ecs_value::read(of, &mut parser).and_then(|value| parser.end().map(|()| value));
    let mut value = read.map_err(|error| placed(parser.span_error(error)))?;
    ecs_value::complete(of, &mut value).map_err(|error| error.to_string())?;

    let is_infinite = |scalar: &Scalar| match *scalar {
        Scalar::F32(number) => number.is_infinite(),
        Scalar::F64(number) => number.is_infinite(),
        _ => false,
    };
    match has_scalar(&value, &is_infinite).then(|| overflow(text)).flatten() {
        Some((line, number)) => {
            Err(format!("line {line}: {number} is too large for any float; for infinity write inf"))
        }
        None => Ok(value),
    }
}

/// The first number that RON reads as infinity though it is written in digits, and its line.
fn overflow(text: &str) -> Option<(usize, &str)> {
    let overflows = |word: &&str| !word.contains(['i', 'I']) && word.parse().is_ok_and(f64::is_infinite);
    (1..).zip(text.lines()).find_map(|(number, line)| {
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && !"+-.".contains(letter));
        Some((number, words.find(overflows)?))
    })
}
