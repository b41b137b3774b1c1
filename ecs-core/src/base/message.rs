//! Compile errors that name the user's types.

/// Panics with the parts joined, which in a constant is a compile error with that text.
#[track_caller]
pub const fn fail(parts: &[&str]) -> ! {
    let mut text = [0; 1024];
    let (mut len, mut next) = (0, 0);
    while next < parts.len() && len + parts[next].len() <= text.len() {
        let part = parts[next].as_bytes();
        text.split_at_mut(len).1.split_at_mut(part.len()).0.copy_from_slice(part);
        len += part.len();
        next += 1;
    }
    match core::str::from_utf8(text.split_at(len).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => unreachable!(),
    }
}
