//! Doors, and the keys and buttons that open them.

mod find;
mod gates;
mod wiring;

pub(super) use find::find_locks;
pub(crate) use gates::{Gates, KeySet};
pub(super) use wiring::{Wiring, is_lock_field};
