//! Everything in a project that has a name and can be painted or placed.

use std::collections::HashSet;

use bevy_ecs_ldtk::ldtk::{LayerDefinition, LayerInstance, LdtkJson, TilesetDefinition, Type};

use super::{LevelError, find, source::Source, words};

pub(super) struct Layer<'a> {
    pub name: &'a str,
    pub kind: Type,
    pub values: Vec<Value<'a>>,
}

/// An IntGrid value. A name that it lacks is empty.
pub(super) struct Value<'a> {
    layer: &'a str,
    pub number: i32,
    pub name: &'a str,
    pub group: &'a str,
}

impl<'a> Layer<'a> {
    fn defined(def: &'a LayerDefinition) -> Self {
        let group = |uid| {
            def.int_grid_values_groups
                .iter()
                .find(|group| group.uid == uid)
        };
        let values = def.int_grid_values.iter().map(|value| Value {
            layer: &def.identifier,
            number: value.value,
            name: value.identifier.as_deref().unwrap_or_default(),
            group: group(value.group_uid)
                .and_then(|g| g.identifier.as_deref())
                .unwrap_or_default(),
        });
        // Older versions give every kind of layer a value.
        let values = values
            .filter(|_| def.purple_type == Type::IntGrid)
            .collect();
        Self {
            name: &def.identifier,
            kind: def.purple_type,
            values,
        }
    }

    pub fn source(&self) -> Source {
        Source::Layer(self.name.to_owned())
    }
}

impl Value<'_> {
    pub fn source(&self) -> Source {
        let name = (!self.name.is_empty()).then(|| self.name.to_owned());
        Source::Value {
            layer: self.layer.to_owned(),
            number: self.number,
            name,
        }
    }
}

/// Which is meant when a layer and an IntGrid value have one name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prefer {
    Layer,
    Value,
}

pub(super) struct Catalog<'a> {
    pub json: &'a LdtkJson,
    pub layers: Vec<Layer<'a>>,
    pub tags: Vec<&'a str>,
    pub entities: Vec<&'a str>,
}

impl<'a> Catalog<'a> {
    /// Lists the definitions, and whatever the levels hold without one.
    pub fn new(json: &'a LdtkJson) -> Self {
        let defined = json.defs.layers.iter().map(Layer::defined);
        let bare = instances(json).map(|layer| Layer {
            name: &layer.identifier,
            kind: layer.layer_instance_type,
            values: Vec::new(),
        });
        let tags = json
            .defs
            .tilesets
            .iter()
            .flat_map(|tileset| &tileset.enum_tags);
        let placed = instances(json).flat_map(|layer| &layer.entity_instances);
        let entities = (json.defs.entities.iter().map(|def| def.identifier.as_str()))
            .chain(placed.map(|entity| entity.identifier.as_str()));
        Self {
            json,
            layers: distinct(defined.chain(bare), |layer| layer.name),
            tags: distinct(tags.map(|tag| tag.enum_value_id.as_str()), |&name| name),
            entities: distinct(entities, |&name| name),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value<'a>> {
        self.layers.iter().flat_map(|layer| &layer.values)
    }

    /// What a name from the settings stands for.
    pub fn resolve(&self, name: &str, prefer: Prefer) -> Result<Vec<Source>, LevelError> {
        let name = name.trim();
        let mut found = match name.rsplit_once(':') {
            Some((layer, value)) => self.values_of(layer.trim(), value.trim()),
            None => self.named(name),
        };
        let is_value = |source: &Source| matches!(source, Source::Value { .. });

        let has_value = found.iter().any(is_value);
        if prefer == Prefer::Layer && found.iter().any(Source::is_layer) {
            found.retain(|source| !is_value(source));
        } else if has_value {
            found.retain(|source| !source.is_layer());
        }
        for source in &mut found {
            // A value is more exact than the tiles that rules scatter over and around it.
            if let Source::Tag { auto, .. } = source {
                *auto = !has_value;
            }
        }
        if found.is_empty() {
            return Err(LevelError::UnknownName {
                kind: "layer, value, tile tag or entity",
                name: name.to_owned(),
                known: self.sources().map(|(_, source)| source.flag()).collect(),
            });
        }
        Ok(found)
    }

    fn sources(&self) -> impl Iterator<Item = (&str, Source)> {
        let layers = self.layers.iter().map(|layer| (layer.name, layer.source()));
        let values = self.values().map(|value| (value.name, value.source()));
        let tags = self.tags.iter().map(|&name| (name, Source::tag(name)));
        let entities = self
            .entities
            .iter()
            .map(|&name| (name, Source::Entity(name.to_owned())));
        values.chain(layers).chain(tags).chain(entities)
    }

    fn named(&self, name: &str) -> Vec<Source> {
        let sources = self.sources().filter(|(name, _)| !name.is_empty());
        let found = words::named(sources, name, |(name, _)| name);
        found.into_iter().map(|(_, source)| source).collect()
    }

    fn values_of(&self, layer: &str, value: &str) -> Vec<Source> {
        let int_grids = self
            .layers
            .iter()
            .filter(|layer| layer.kind == Type::IntGrid);
        let mut found = Vec::new();
        for layer in words::named(int_grids, layer, |layer| layer.name) {
            let values = match value.parse() {
                Ok(0) => return vec![Source::empty_cells(layer.name)],
                Ok(number) => layer.values.iter().filter(|v| v.number == number).collect(),
                Err(_) => words::named(&layer.values, value, |v| v.name),
            };
            found.extend(values.into_iter().map(Value::source));
        }
        found
    }

    /// Whether any level holds `source`.
    pub fn is_used(&self, source: &Source) -> bool {
        instances(self.json).any(|layer| self.holds(layer, source))
    }

    /// Whether `layer` holds `source`.
    pub fn holds(&self, layer: &LayerInstance, source: &Source) -> bool {
        match source {
            Source::Layer(name) => layer.identifier == *name && !is_blank(layer),
            Source::Value {
                layer: name,
                number,
                ..
            } => layer.identifier == *name && layer.int_grid_csv.contains(number),
            Source::Tag { name, auto } => {
                let tags = tileset(self.json, layer)
                    .into_iter()
                    .flat_map(|set| &set.enum_tags);
                let tagged = tags.filter(|tag| tag.enum_value_id == *name);
                let ids: HashSet<_> = tagged.flat_map(|tag| &tag.tile_ids).collect();
                let by_rules = layer.auto_layer_tiles.iter().take_while(|_| *auto);
                !ids.is_empty()
                    && layer
                        .grid_tiles
                        .iter()
                        .chain(by_rules)
                        .any(|t| ids.contains(&t.t))
            }
            Source::Entity(name) => layer.entity_instances.iter().any(|e| e.identifier == *name),
        }
    }
}

/// The layers of every level.
pub(super) fn instances(json: &LdtkJson) -> impl Iterator<Item = &LayerInstance> {
    find::levels(json).flat_map(find::layers)
}

/// The tileset that a layer draws from.
pub(crate) fn tileset<'a>(
    json: &'a LdtkJson,
    layer: &LayerInstance,
) -> Option<&'a TilesetDefinition> {
    let uid = layer.override_tileset_uid.or(layer.tileset_def_uid)?;
    json.defs.tilesets.iter().find(|tileset| tileset.uid == uid)
}

fn is_blank(layer: &LayerInstance) -> bool {
    match layer.layer_instance_type {
        Type::IntGrid => layer.int_grid_csv.iter().all(|&value| value == 0),
        Type::Tiles => layer.grid_tiles.is_empty(),
        Type::AutoLayer => layer.auto_layer_tiles.is_empty(),
        Type::Entities => layer.entity_instances.is_empty(),
    }
}

/// The first item of each name, in order.
pub(super) fn distinct<'a, T>(
    items: impl Iterator<Item = T>,
    name: impl Fn(&T) -> &'a str,
) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(name(item))).collect()
}
