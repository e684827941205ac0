//! A setting's value as a file holds it. Each is read as its flag would be, so `"3"` and `3` are one.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error};

use super::values::Accept;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a single value")]
enum Loose {
    Text(String),
    Number(f64),
    Switch(bool),
    Pair(f64, f64),
}

impl Loose {
    fn parse<T: FromStr<Err: Display>, E: Error>(self) -> Result<T, E> {
        let text = match self {
            Self::Text(text) => text.trim().to_lowercase(),
            Self::Number(number) => number.to_string(),
            Self::Switch(switch) => switch.to_string(),
            Self::Pair(first, second) => format!("{first},{second}"),
        };
        text.parse().map_err(E::custom)
    }
}

pub fn one<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    Loose::deserialize(from)?.parse()
}

pub fn some<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    one(from).map(Some)
}

pub fn switch<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    one(from).map_err(|_| Error::custom("expected true or false"))
}

pub fn number<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    one(from).map_err(|_| Error::custom("expected a number"))
}

pub fn pixels<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i32>, D::Error> {
    some(from).map_err(|_| Error::custom("expected a whole number of pixels"))
}

pub fn names<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of names, such as [\"Maze\"]")]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Names::deserialize(from)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    })
}

pub fn table<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    let table = BTreeMap::<String, Loose>::deserialize(from).map_err(|_| {
        Error::custom("expected a table, with a name and a single value on each line")
    })?;
    (table.into_iter().map(|(name, value)| Ok((name, value.parse()?)))).collect()
}

pub fn accepted<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Accept>, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields, expecting = "{ code = \"trap\", level = \"Cave\" }")]
    struct Entry {
        code: Loose,
        level: Option<String>,
        entity: Option<String>,
        node: Option<Loose>,
    }
    let accept = |entry: Entry| {
        Ok(Accept {
            code: entry.code.parse()?,
            level: entry.level,
            entity: entry.entity,
            node: entry.node.map(Loose::parse).transpose()?,
        })
    };
    Vec::deserialize(from)?.into_iter().map(accept).collect()
}
