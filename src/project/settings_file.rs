//! `NAME.tilepath.toml`, whose keys are the flags' names.

use std::{fmt::Display, io::ErrorKind, path::Path, str::FromStr};

use toml_edit::{Array, Document, DocumentMut, Item, TableLike, Value};

use super::{ProjectError, files};
use crate::level::{self, Settings};

const KEYS: &str = "diagonal, corners, radius, node-size, cost, walls, floor, unreachable, \
                    algorithm, heuristic, weight, smooth";

pub(super) fn read(path: &Path) -> Result<Settings, ProjectError> {
    parse(path, &read_or_empty(path)?)
}

fn read_or_empty(path: &Path) -> Result<String, ProjectError> {
    match files::read_text(path) {
        Err(ProjectError::Read { source, .. }) if source.kind() == ErrorKind::NotFound => {
            Ok(String::new())
        }
        other => other,
    }
}

fn document<'a>(path: &Path, text: &'a str) -> Result<Document<&'a str>, ProjectError> {
    Document::parse(text).map_err(|error| at_line(path, text, error.span(), error.message()))
}

fn at_line(
    path: &Path,
    text: &str,
    span: Option<std::ops::Range<usize>>,
    problem: &str,
) -> ProjectError {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = before.filter(|&byte| byte == b'\n').count() + 1;
    ProjectError::invalid(path, format!("line {line}: {problem}"))
}

pub(super) fn parse(path: &Path, text: &str) -> Result<Settings, ProjectError> {
    let document = document(path, text)?;
    let mut settings = Settings::default();
    let mut each = |table: &dyn TableLike,
                    set: fn(&mut Settings, &str, &Item) -> Result<(), String>| {
        let mut seen = std::collections::HashSet::new();
        table.iter().try_for_each(|(key, item)| {
            let is_new = seen.insert(key.to_lowercase().replace('_', "-"));
            let result = if is_new {
                set(&mut settings, key, item)
            } else {
                Err("given twice".to_owned())
            };
            let span = table.key(key).and_then(|key| key.span());
            result.map_err(|problem| at_line(path, text, span, &format!("{key}: {problem}")))
        })
    };
    each(document.as_table(), set)?;
    for (_, costs) in document.iter().filter(|(key, _)| level::key(key) == "cost") {
        costs
            .as_table_like()
            .map_or(Ok(()), |costs| each(costs, set_cost))?;
    }
    Ok(settings)
}

fn set(settings: &mut Settings, key: &str, item: &Item) -> Result<(), String> {
    const SWITCH: &str = "true or false";
    match level::key(key).as_str() {
        "diagonal" => settings.diagonal = expect(item, SWITCH)?,
        "nodiagonal" => settings.diagonal = !expect::<bool>(item, SWITCH)?,
        "smooth" => settings.smooth = expect(item, SWITCH)?,
        "radius" => settings.radius = expect(item, "a number")?,
        "weight" => settings.weight = expect(item, "a number")?,
        "nodesize" => settings.node_size = Some(expect(item, "a whole number of pixels")?),
        "corner" => settings.corners = scalar(item)?,
        "unreachable" => settings.unreachable = scalar(item)?,
        "algorithm" => settings.algorithm = Some(scalar(item)?),
        "heuristic" => settings.heuristic = scalar(item)?,
        "wall" => settings.walls = names(item)?,
        "floor" => settings.floor = names(item)?,
        "cost" if item.is_table_like() => {}
        "cost" => return Err("expected a [cost] table, with lines such as Mud = 3".to_owned()),
        _ => return Err(format!("no such setting; the settings are {KEYS}")),
    }
    settings.validate().map_err(|error| error.to_string())
}

fn set_cost(settings: &mut Settings, name: &str, item: &Item) -> Result<(), String> {
    // In TOML, a setting added at the end of the file lands in this table.
    let is_setting = KEYS
        .split(", ")
        .any(|key| level::key(key) == level::key(name));
    let hint = if is_setting {
        "; if it is a setting, move it above [cost]"
    } else {
        ""
    };
    let terrain = scalar(item).map_err(|problem| problem + hint)?;
    settings.cost.insert(name.to_owned(), terrain);
    Ok(())
}

/// A single value, read as its flag would be.
fn scalar<T: FromStr<Err: Display>>(item: &Item) -> Result<T, String> {
    let text = match item.as_value() {
        Some(Value::String(text)) => text.value().trim().to_lowercase(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(switch)) => switch.value().to_string(),
        _ => {
            return Err(format!(
                "expected a single value, not this {}",
                item.type_name()
            ));
        }
    };
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn expect<T: FromStr<Err: Display>>(item: &Item, what: &str) -> Result<T, String> {
    scalar(item).map_err(|_| format!("expected {what}"))
}

fn names(item: &Item) -> Result<Vec<String>, String> {
    let names = match item.as_array() {
        Some(array) => array
            .iter()
            .map(|name| name.as_str().map(str::to_owned))
            .collect(),
        None => item.as_str().map(|name| vec![name.to_owned()]),
    };
    names.ok_or_else(|| "expected a list of names, such as [\"Maze\"]".to_owned())
}

pub(super) fn save_walls(path: &Path, walls: &[String]) -> Result<(), ProjectError> {
    let text = read_or_empty(path)?;
    let mut document: DocumentMut = document(path, &text)?.into_mut();
    let key = document
        .iter()
        .map(|(key, _)| key)
        .find(|key| level::key(key) == "wall");
    let key = key.unwrap_or("walls").to_owned();
    let mut value = Value::from(Array::from_iter(walls));
    if let Some(old) = document.get(&key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[&key] = Item::Value(value);
    let mut saved = document.to_string();
    if text.contains("\r\n") {
        saved = saved.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    files::write(path, saved.as_bytes())
}
