//! Long work that can be put down and taken up again. It is written as `async` code, which pauses
//! now and then and waits for nothing.

use std::{
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
};

/// How many items make one slice.
pub(super) const SLICE: usize = 4096;

/// Ends a slice.
pub(super) async fn pause() {
    let mut has_paused = false;
    let poll = |_: &mut Context| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    };
    std::future::poll_fn(poll).await
}

/// Calls `work` with each of `items`, a slice at a time.
pub(super) async fn each<T>(items: impl IntoIterator<Item = T>, mut work: impl FnMut(T)) {
    let mut items = items.into_iter();
    while items.by_ref().take(SLICE).map(&mut work).count() == SLICE {
        pause().await;
    }
}

/// Does one slice of `work`, and returns its result if that was the last.
pub(super) fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of `work`.
pub(super) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}
