//! Styles, and text that is safe for a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Text from a user's file, with the characters that would steer a terminal spelled out.
pub fn plain(text: impl Display) -> String {
    let mut safe = String::new();
    for c in text.to_string().chars() {
        if c.is_control() {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    }
    safe
}

/// "1 step" or "2 steps".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Lines of the form `label: text`, with the texts lined up.
pub fn labelled(lines: &[String]) -> String {
    let pairs = || lines.iter().filter_map(|line| line.split_once(": "));
    let width = pairs().map(|(label, _)| label.len() + 1).max().unwrap_or(0);
    let line = |(label, text)| {
        format!(
            "{FAINT}{:width$}{FAINT:#} {}\n",
            format!("{label}:"),
            plain(text)
        )
    };
    pairs().map(line).collect()
}
