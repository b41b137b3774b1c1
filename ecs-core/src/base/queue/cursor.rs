use super::{Position, Span};

/// A system parameter's place in a queue, kept between runs by a schedule.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The id of the event or tracked component.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule keeps cursors"))]
    pub queue: usize,
    /// The first item that it has not seen.
    pub position: Position,
    pub role: Role,
}

/// What a parameter does with its queue. An `EventsMut` shows that only by running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has not run.
    Unknown,
    /// It has run and never read, so nothing is held for it.
    Sender,
    /// Items are held until it has seen them.
    Reader,
    /// It is in a transient schedule, so it holds nothing back and reads spent items too.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only a schedule keeps cursors"))]
    Onlooker,
}

/// The position to read from: the cursor's, which moves to the end, or with no cursor the start of the frame.
#[inline]
pub fn advance(cursor: Option<&mut Cursor>, span: Span) -> Position {
    cursor.map_or(span.frame_start, |cursor| core::mem::replace(&mut cursor.position, span.end))
}
