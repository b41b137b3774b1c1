//! A span of `tracing` for each run of a job.

#[cfg(all(feature = "tracing", target_has_atomic = "ptr"))]
pub use with::Spans;
#[cfg(not(all(feature = "tracing", target_has_atomic = "ptr")))]
pub use without::Spans;

#[cfg(all(feature = "tracing", target_has_atomic = "ptr"))]
mod with {
    use tracing::info_span;

    /// Where the spans go: by default, wherever those of the thread that runs the job do.
    #[derive(Default)]
    pub struct Spans {
        #[cfg(feature = "rayon")]
        origin: Option<(tracing::Dispatch, tracing::Span)>,
    }

    impl Spans {
        /// To this thread's subscriber, and under its current span, from any thread.
        #[cfg(feature = "rayon")]
        pub fn from_here() -> Self {
            let listens = |dispatch: &&tracing::Dispatch| !dispatch.is::<tracing::subscriber::NoSubscriber>();
            let dispatch = tracing::dispatcher::get_default(|dispatch| Some(dispatch).filter(listens).cloned());
            Self { origin: dispatch.map(|dispatch| (dispatch, tracing::Span::current())) }
        }

        #[inline]
        pub fn around<T>(&self, name: &'static str, run: impl FnOnce() -> T) -> T {
            #[cfg(feature = "rayon")]
            if let Some((dispatch, parent)) = &self.origin {
                let run = || info_span!(parent: parent, "system", name).in_scope(run);
                return tracing::dispatcher::with_default(dispatch, run);
            }
            info_span!("system", name).in_scope(run)
        }
    }
}

#[cfg(not(all(feature = "tracing", target_has_atomic = "ptr")))]
mod without {
    #[derive(Default)]
    pub struct Spans {}

    impl Spans {
        #[cfg(feature = "rayon")]
        pub fn from_here() -> Self {
            Self {}
        }

        #[inline]
        pub fn around<T>(&self, _name: &'static str, run: impl FnOnce() -> T) -> T {
            run()
        }
    }
}
