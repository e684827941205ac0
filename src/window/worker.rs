//! Work that may take longer than a frame, and so runs beside the frames.

use std::{
    sync::mpsc::{Receiver, TryRecvError, channel},
    time::Duration,
};

use bevy::{
    ecs::system::SystemParam,
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
    tasks::AsyncComputeTaskPool,
};

use super::redraw::Redraw;

pub fn plugin(app: &mut App) {
    app.init_resource::<Busy>().add_systems(First, |mut busy: ResMut<Busy>| busy.0.clear());
}

/// A frame waits this far into its time for a new job, so that a quick one shows with no lag.
const PATIENCE: Duration = Duration::from_millis(8);

/// What each running job is doing, and for how long it has.
#[derive(Resource, Default)]
pub struct Busy(pub Vec<(&'static str, Duration)>);

struct Running<T> {
    result: SyncCell<Receiver<T>>,
    began: Instant,
}

/// One job at a time, each for a key that says all that its result depends on.
#[derive(SystemParam)]
pub struct Worker<'w, 's, K: Send + 'static, T: Send + 'static> {
    key: Local<'s, Option<K>>,
    running: Local<'s, Option<Running<T>>>,
    busy: ResMut<'w, Busy>,
    redraw: ResMut<'w, Redraw>,
}

impl<K: PartialEq + Send, T: Send> Worker<'_, '_, K, T> {
    /// Starts the work that `prepare` returns if `key` is new, and returns a result when one is in.
    /// Keys that come and go while a job runs are passed over, so a result may be for an older key.
    pub fn poll<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        doing: &'static str,
        key: K,
        prepare: impl FnOnce() -> W,
    ) -> Option<T> {
        let mut patience = Duration::ZERO;
        if self.running.is_none() && self.key.as_ref() != Some(&key) {
            let (work, (sender, receiver)) = (prepare(), channel());
            AsyncComputeTaskPool::get().spawn(async move { _ = sender.send(work()) }).detach();
            *self.key = Some(key);
            *self.running =
                Some(Running { result: SyncCell::new(receiver), began: Instant::now() });
            patience = PATIENCE.saturating_sub(self.redraw.spent());
        }
        let Running { result, began } = self.running.as_mut()?;
        self.redraw.stay_awake();
        // A browser runs the job after the frame, on the same thread.
        let waited = (!cfg!(target_family = "wasm")).then(|| result.get().recv_timeout(patience));
        let outcome = (waited.and_then(Result::ok)).map_or_else(|| result.get().try_recv(), Ok);
        if matches!(outcome, Err(TryRecvError::Empty)) {
            self.busy.0.push((doing, began.elapsed()));
        } else {
            *self.running = None;
        }
        outcome.ok()
    }

    /// Forgets the last key, and any result that is still to come. Tells whether there was one.
    pub fn cancel(&mut self) -> bool {
        *self.running = None;
        self.key.take().is_some()
    }
}

/// Frees something beside the frames. For a large side view, that takes longer than one.
pub fn discard(value: impl Send + 'static) {
    AsyncComputeTaskPool::get().spawn(async move { drop(value) }).detach();
}
