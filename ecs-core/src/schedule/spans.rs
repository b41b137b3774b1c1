//! A span of `tracing` for each run of a task.

/// Where the spans go: by default, wherever those of the thread that runs the task do.
#[derive(Default)]
pub struct Spans {
    #[cfg(all(feature = "tracing", feature = "rayon"))]
    origin: Option<(tracing::Dispatch, tracing::Span)>,
}

impl Spans {
    /// To this thread's subscriber, and under its current span, from any thread.
    #[cfg(feature = "rayon")]
    pub fn from_here() -> Self {
        Self {
            #[cfg(feature = "tracing")]
            origin: Some(tracing::dispatcher::get_default(Clone::clone))
                .filter(|dispatch| !dispatch.is::<tracing::subscriber::NoSubscriber>())
                .map(|dispatch| (dispatch, tracing::Span::current())),
        }
    }

    #[inline]
    pub fn around<T>(&self, _name: &'static str, run: impl FnOnce() -> T) -> T {
        #[cfg(all(feature = "tracing", feature = "rayon"))]
        if let Some((dispatch, parent)) = &self.origin {
            let run = || tracing::info_span!(parent: parent, "system", name = _name).in_scope(run);
            return tracing::dispatcher::with_default(dispatch, run);
        }
        #[cfg(all(feature = "tracing", target_has_atomic = "ptr"))]
        let _span = tracing::info_span!("system", name = _name).entered();
        run()
    }
}
