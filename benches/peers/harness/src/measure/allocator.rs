//! The C allocator, which Rust and C++ share. Only glibc's can be tuned and asked.

pub use platform::{bytes_in_use, keep_freed_memory};

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "two calls into libc")]
mod platform {
    /// A library that allocates in a timed pass then pays for no page faults, as in a long-running game.
    pub fn keep_freed_memory() {
        // SAFETY: `mallopt` takes plain integers, and rejects those that it does not like.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
            libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        }
    }

    /// Wraps at 4 GB, which leaves differences right.
    pub fn bytes_in_use() -> Option<u32> {
        // SAFETY: `mallinfo` has no preconditions.
        let info = unsafe { libc::mallinfo() };
        Some(info.uordblks.wrapping_add(info.hblkhd).cast_unsigned())
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod platform {
    pub fn keep_freed_memory() {}

    pub fn bytes_in_use() -> Option<u32> {
        None
    }
}
