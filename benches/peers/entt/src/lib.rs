//! Each row in EnTT, where its headers are installed.

#[cfg(found)]
mod cases;
#[cfg(found)]
mod ffi;
#[cfg(found)]
mod frames;

#[cfg(found)]
pub const LIBRARY: Option<work::Library> = Some(work::Library { name: "EnTT", cases: cases::cases });
#[cfg(not(found))]
pub const LIBRARY: Option<work::Library> = None;
