//! The real window, under Xvfb, driven by xdotool.

#[allow(dead_code, reason = "the command line's tests use the rest")]
#[path = "../cli/builder.rs"]
mod builder;
mod desktop;
mod editing;
mod examples;
mod playing;
#[path = "../cli/shared.rs"]
mod shared;
mod starting;
mod watching;
