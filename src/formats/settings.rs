//! `NAME.tilepath.toml`, whose keys are the flags' names.

use std::{collections::HashSet, ops::Range};

use serde::Deserialize;
use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, TableLike, Value, de};

use super::FormatError;
use crate::level::{Setting, Settings, names};

/// Reads a settings file. Each key that it has is [pinned](Settings::pin).
pub fn parse(text: &str) -> Result<Settings, FormatError> {
    let mut settings = Settings::default();
    let document = document(text)?;
    for entry in entries(text, document.as_table()) {
        let entry = entry?;
        let is_negated = names::key(entry.key) == "nodiagonal";
        let setting = setting_named(entry.key).or(is_negated.then_some(Setting::Diagonal));
        let setting = setting.ok_or_else(|| {
            let keys = Vec::from_iter(Setting::ALL.iter().map(|(setting, _)| setting.key()));
            entry.error(format!("no such setting; the settings are {}", keys.join(", ")))
        })?;
        let mut read = read(setting, entry.item).map_err(|problem| entry.error(problem));
        if let (Setting::Cost | Setting::Roles, Some(table)) = (setting, entry.item.as_table_like())
        {
            entries(text, table).try_for_each(|line| match read {
                Ok(_) => line.map(drop),
                Err(_) => line?.check_line(setting),
            })?;
        }
        if let Ok(read) = &mut read {
            read.diagonal ^= is_negated;
        }
        settings.copy(setting, &read?);
        settings.pinned.insert(setting);
    }
    Ok(settings)
}

/// The file with `walls` set, and its other lines as they are.
pub fn with_walls(text: &str, walls: &[String]) -> Result<String, FormatError> {
    let mut document: DocumentMut = document(text)?.into_mut();
    let mut keys = document.iter().map(|(key, _)| key);
    let key = keys.find(|key| setting_named(key) == Some(Setting::Walls));
    let key = key.unwrap_or("walls").to_owned();
    drop(keys);
    let mut value = Value::from(Array::from_iter(walls));
    if let Some(old) = document.get(&key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[&key] = Item::Value(value);
    let saved = document.to_string();
    Ok(match text.contains("\r\n") {
        true => saved.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => saved,
    })
}

fn document(text: &str) -> Result<Document<&str>, FormatError> {
    Document::parse(text).map_err(|error| at_line(text, error.span(), error.message()))
}

fn at_line(text: &str, span: Option<Range<usize>>, problem: &str) -> FormatError {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    let line = before.filter(|&byte| byte == b'\n').count() + 1;
    FormatError::new(text, format!("line {line}: {problem}"))
}

fn setting_named(key: &str) -> Option<Setting> {
    let mut all = Setting::ALL.iter().map(|&(setting, _)| setting);
    all.find(|setting| names::key(&setting.key()) == names::key(key))
}

/// Settings in which only `setting` is given.
fn read(setting: Setting, item: &Item) -> Result<Settings, String> {
    let value = item.clone().into_value().map_err(|_| "expected a value")?;
    let field = Setting::ALL[setting as usize].1.replace('_', "-");
    let table = Value::from(InlineTable::from_iter([(field, value)]));
    let from = serde::de::IntoDeserializer::<de::Error>::into_deserializer(table);
    let settings = Settings::deserialize(from).map_err(|error| error.message().to_owned())?;
    settings.validate().map_err(|error| error.to_string())?;
    Ok(settings)
}

struct Entry<'a> {
    text: &'a str,
    key: &'a str,
    item: &'a Item,
    span: Option<Range<usize>>,
}

/// The lines of a table. Two spellings of one key are an error.
fn entries<'a>(
    text: &'a str,
    table: &'a dyn TableLike,
) -> impl Iterator<Item = Result<Entry<'a>, FormatError>> {
    let mut seen = HashSet::new();
    table.iter().map(move |(key, item)| {
        let span = table.key(key).and_then(|key| key.span());
        let entry = Entry { text, key, item, span };
        match seen.insert(key.to_lowercase().replace('_', "-")) {
            true => Ok(entry),
            false => Err(entry.error("given twice".to_owned())),
        }
    })
}

impl Entry<'_> {
    fn error(&self, problem: String) -> FormatError {
        at_line(self.text, self.span.clone(), &format!("{}: {problem}", self.key))
    }

    /// Reads this one line of the table for `setting`, so that a mistake is told with its line.
    fn check_line(&self, setting: Setting) -> Result<(), FormatError> {
        let table = Item::Table([(self.key, self.item.clone())].into_iter().collect());
        read(setting, &table).map(drop).map_err(|problem| {
            // In TOML, a setting added at the end of the file lands in the last table.
            self.error(match setting_named(self.key) {
                Some(_) => {
                    format!("{problem}; if it is a setting, move it above [{}]", setting.key())
                }
                None => problem,
            })
        })
    }
}
