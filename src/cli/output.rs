//! Styles, text that is safe for a terminal, and printing.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anstyle::{AnsiColor, Style};

use crate::level::{Area, Settings, Summary};

/// Bad arguments or input. Its message names the cause and the way out, and the program exits 2.
pub type Error = Box<dyn std::error::Error>;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Text from a user's file, with the characters that would steer a terminal spelled out.
pub fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// "1 step" or "2 steps".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Lines of the form `label: text`, with the texts lined up.
pub fn labelled(lines: &[Summary]) -> String {
    let width = lines.iter().map(|line| line.label.len() + 1).max().unwrap_or(0);
    let line = |Summary { label, text }: &Summary| {
        format!("{FAINT}{:width$}{FAINT:#} {}\n", format!("{label}:"), plain(text))
    };
    lines.iter().map(line).collect()
}

/// Writes to standard output, in colour only on a terminal. A reader that has left is no error.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Names the flags that mean nothing in this view, on standard error.
pub fn note_ignored(area: &Area, flags: &Settings) {
    let (ignored, view) = (area.ignores(flags).join(", "), area.roles.view);
    if !ignored.is_empty() {
        anstream::eprintln!("{WARNING}no effect{WARNING:#} with --view {view}: {ignored}");
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    print(&(serde_json::to_string(value)? + "\n"))
}
