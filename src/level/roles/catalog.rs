//! Everything in a project that can be painted or placed, and the names that it goes by.

use std::{collections::HashMap, fmt, ops::Range};

use super::words::Words;
use crate::{
    grid::Cell,
    level::{Layer, LayerKind, LevelError, Project, Tileset, names},
};

/// A place in [`Catalog::items`]. A layer's is also its place in [`Project::layers`].
pub type ItemId = usize;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Whatever is on a layer.
    Layer(LayerKind),
    /// One value of an IntGrid layer. Number 0 is its empty cells.
    Value {
        layer: ItemId,
        number: i32,
    },
    /// The tiles with a tag, or with a word in their custom data.
    Tiles {
        by_rules: bool,
        is_data: bool,
    },
    Entity,
}

#[derive(Debug)]
pub struct Item {
    pub kind: Kind,
    /// It is empty for an unnamed value.
    pub name: String,
    /// The name by which a user asks for it alone.
    pub flag: String,
    pub words: Words,
    /// The words of a value's group, or of an entity's tags.
    pub group: Words,
    /// What it is, where the source says so outright.
    pub cell: Option<Cell>,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = &self.flag;
        match self.kind {
            Kind::Layer(_) => write!(f, "layer {flag}"),
            Kind::Value { number: 0, .. } => {
                write!(f, "empty cells of {}", &flag[..flag.len() - 2])
            }
            Kind::Value { .. } => f.write_str(flag),
            Kind::Tiles { by_rules, is_data } => {
                let placed = if by_rules { "auto-layer" } else { "hand-placed" };
                write!(f, "{placed} tiles {} {flag}", if is_data { "marked" } else { "tagged" })
            }
            Kind::Entity => write!(f, "{flag} entities"),
        }
    }
}

/// Which is meant when a layer and an IntGrid value have one name.
#[derive(Clone, Copy, PartialEq)]
pub enum Prefer {
    Layer,
    Value,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub items: Vec<Item>,
    values: HashMap<(ItemId, i32), ItemId>,
    values_by_layer: HashMap<ItemId, Range<ItemId>>,
    /// For each tileset, the items of each hand-placed tile. Those for auto-layer tiles are the next.
    tiles: Vec<HashMap<i32, Vec<ItemId>>>,
    entities: HashMap<String, ItemId>,
    /// By the key of a name: each spelling, in lower case, with its item.
    by_name: HashMap<String, Vec<(String, ItemId)>>,
}

impl Catalog {
    pub fn new(project: &Project) -> Self {
        let mut catalog = Self::default();
        for def in &project.layers {
            catalog.add(Kind::Layer(def.kind), &def.name, &def.name);
        }
        let int_grids =
            project.layers.iter().enumerate().filter(|it| it.1.kind == LayerKind::IntGrid);
        for (layer, def) in int_grids {
            for value in def.values.iter().chain([&Default::default()]) {
                let (number, full) = (value.number, |name: &str| format!("{}:{name}", def.name));
                let own = if value.name.is_empty() { &number.to_string() } else { &value.name };
                let id = catalog.add(Kind::Value { layer, number }, &value.name, &full(own));
                (catalog.items[id].group, catalog.items[id].cell) =
                    (Words::of(&value.group), value.cell);
                catalog.values.insert((layer, number), id);
                catalog.values_by_layer.entry(layer).or_insert(id..id).end = id + 1;
                for name in
                    [&full(own), &full(&number.to_string()), &value.group, &full(&value.group)]
                {
                    catalog.add_name(name, id);
                }
            }
        }
        let mut marks = HashMap::new();
        for tileset in &project.tilesets {
            let mut tiles = HashMap::<_, Vec<_>>::new();
            for (tile, name, is_data) in marks_of(tileset) {
                let id = *marks.entry((name, is_data)).or_insert_with(|| {
                    [false, true]
                        .map(|by_rules| catalog.add(Kind::Tiles { by_rules, is_data }, name, name))
                        [0]
                });
                tiles.entry(tile).or_default().push(id);
            }
            catalog.tiles.push(tiles);
        }
        let placed = project.levels.iter().flat_map(|level| level.entities());
        let placed = placed.map(|entity| (&entity.name, &entity.tags[..]));
        for (name, tags) in placed.chain(project.entities.iter().map(|name| (name, &[][..]))) {
            if !catalog.entities.contains_key(name) {
                let id = catalog.add(Kind::Entity, name, name);
                catalog.items[id].group = Words::of(&tags.join(" "));
                catalog.entities.insert(name.clone(), id);
            }
        }
        catalog
    }

    fn add(&mut self, kind: Kind, name: &str, flag: &str) -> ItemId {
        self.add_name(name, self.items.len());
        self.items.push(Item {
            kind,
            name: name.to_owned(),
            flag: flag.to_owned(),
            words: Words::of(name),
            group: Words::default(),
            cell: None,
        });
        self.items.len() - 1
    }

    fn add_name(&mut self, name: &str, id: ItemId) {
        if !name.is_empty() && !name.ends_with(':') {
            self.by_name.entry(key(name)).or_default().push((name.to_lowercase(), id));
        }
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = (ItemId, &Item)> + Clone {
        self.items.iter().enumerate()
    }

    /// The values of a layer. Its empty cells are the last.
    pub fn values_of(
        &self,
        layer: ItemId,
    ) -> impl DoubleEndedIterator<Item = (ItemId, &Item)> + Clone {
        let ids = self.values_by_layer.get(&layer).cloned().unwrap_or_default();
        ids.map(|id| (id, &self.items[id]))
    }

    pub fn value(&self, layer: &Layer, number: i32) -> Option<ItemId> {
        self.values.get(&(layer.def, number)).copied()
    }

    /// The tiles of a layer's tileset that are tagged or marked, each with its items.
    pub fn tiles(
        &self,
        layer: &Layer,
    ) -> impl Iterator<Item = (i32, impl Iterator<Item = ItemId>)> {
        let by_rules = usize::from(self.items[layer.def].kind != Kind::Layer(LayerKind::Tiles));
        let tiles = layer.tileset.into_iter().flat_map(|tileset| &self.tiles[tileset]);
        tiles.map(move |(&tile, ids)| (tile, ids.iter().map(move |id| id + by_rules)))
    }

    /// The item of an entity of the project.
    pub fn entity(&self, name: &str) -> ItemId {
        self.entities[name]
    }

    /// What a name from the settings stands for.
    pub fn resolve(&self, name: &str, prefer: Prefer) -> Result<Vec<ItemId>, LevelError> {
        let spellings = self.by_name.get(&key(name)).map_or(&[][..], Vec::as_slice);
        let lowercase = name.trim().to_lowercase();
        let has_exact = spellings.iter().any(|(spelling, _)| *spelling == lowercase);
        let found = spellings.iter().filter(|(spelling, _)| !has_exact || *spelling == lowercase);
        let mut found = Vec::from_iter(found.map(|&(_, id)| id));
        let kinds = || found.iter().map(|&id| self.items[id].kind);
        let has_layer = kinds().any(|kind| matches!(kind, Kind::Layer(_)));
        let has_value = kinds().any(|kind| matches!(kind, Kind::Value { .. }));
        found.retain(|&id| match self.items[id].kind {
            Kind::Layer(_) => prefer == Prefer::Layer || !has_value,
            Kind::Value { .. } => prefer == Prefer::Value || !has_layer,
            // A value is more exact than the tiles that rules scatter over and around it.
            Kind::Tiles { by_rules, .. } => !(by_rules && has_value),
            Kind::Entity => true,
        });
        if found.is_empty() {
            let is_offered = |item: &&Item| !matches!(item.kind, Kind::Value { number: 0, .. });
            let mut known =
                Vec::from_iter(self.items.iter().filter(is_offered).map(|it| it.flag.clone()));
            known.dedup();
            let (kind, name) = ("layer, value, group, tile tag or entity", name.trim().to_owned());
            return Err(LevelError::UnknownName { kind, name, known });
        }
        Ok(found)
    }
}

/// The key of `NAME` or of `LAYER:NAME`.
fn key(name: &str) -> String {
    Vec::from_iter(name.split(':').map(|part| names::key(part.trim()))).join(":")
}

/// Each tile's tags and the words of its custom data, with whether it is the latter.
fn marks_of(tileset: &Tileset) -> impl Iterator<Item = (i32, &str, bool)> {
    let tags = (tileset.tags.iter())
        .flat_map(|(name, tiles)| tiles.iter().map(move |&tile| (tile, name.as_str(), false)));
    let data = (tileset.data.iter())
        .flat_map(|(tile, text)| words_of_data(text).map(move |word| (*tile, word, true)));
    tags.chain(data)
}

/// Custom data is free text: `solid`, `type=wall` or `{"solid": true, "water": false}`.
fn words_of_data(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '\n', '{', '}', '(']).flat_map(|entry| {
        let words = entry.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let is_any = |word: &str, any: &[&str]| any.iter().any(|it| it.eq_ignore_ascii_case(word));
        let last = words.clone().rfind(|word| !word.is_empty());
        let is_denied =
            last.is_some_and(|word| is_any(word, &["false", "0", "no", "none", "null"]));
        words.filter(move |word| {
            !is_denied && word.starts_with(char::is_alphabetic) && !is_any(word, &["true", "yes"])
        })
    })
}
