//! Routes in either view, with the detours for keys.

mod compare;
mod errands;
mod planner;
mod report;
mod stops;
mod unlock;
mod why;

pub use compare::Run;
pub use planner::{Opening, Planner, Trip};
pub use report::{TripReport, missed_by, rounded};
pub(crate) use why::jumps_in_words;
