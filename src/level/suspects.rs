//! What might be the walls, in a project where nothing is named as one.

use bevy_ecs_ldtk::ldtk::Type;

use super::{
    catalog::{Catalog, Layer},
    source::Source,
    words::{self, Word, meaning},
};

pub(super) struct Suspects<'a> {
    pub catalog: &'a Catalog<'a>,
    pub floor: &'a [Source],
    /// Whatever the settings give a cost.
    pub priced: &'a [Source],
}

impl Suspects<'_> {
    /// IntGrid values, layer by layer.
    pub fn values(&self) -> Vec<Source> {
        // Beside a floor value, the other values are void already.
        let is_open = |layer: &&Layer| {
            layer.kind == Type::IntGrid
                && !self.is_explained(&layer.source())
                && !layer.values.iter().any(|value| words::is_floor(value.name))
        };
        let mut found = Vec::new();
        for layer in self.catalog.layers.iter().filter(is_open) {
            let name = |name| {
                if str::is_empty(name) {
                    layer.name
                } else {
                    name
                }
            };
            let values = layer
                .values
                .iter()
                .map(|value| (name(value.name), value.source()));
            let whole = layer
                .values
                .is_empty()
                .then(|| (layer.name, layer.source()));
            let values = self.ranked(values.chain(whole));
            // What is painted may as well be the floor, with the walls left empty.
            let reverse = (!values.is_empty()).then(|| Source::empty_cells(layer.name));
            found.extend(
                values
                    .into_iter()
                    .chain(reverse.filter(|empty| self.catalog.is_used(empty))),
            );
        }
        found
    }

    /// Tile layers, tile tags and entities.
    pub fn art(&self) -> Vec<Source> {
        let Catalog {
            layers,
            tags,
            entities,
            ..
        } = self.catalog;
        let layers = layers.iter().filter(|layer| layer.kind == Type::Tiles);
        let layers = layers.map(|layer| (layer.name, layer.source()));
        let tags = tags.iter().map(|&name| (name, Source::tag(name)));
        let entities = entities.iter().filter(|name| meaning(name) == Word::Thing);
        let entities = entities.map(|&name| (name, Source::Entity(name.to_owned())));
        self.ranked(layers.chain(tags).chain(entities))
    }

    fn is_explained(&self, source: &Source) -> bool {
        self.floor
            .iter()
            .chain(self.priced)
            .any(|other| other.flag() == source.flag())
    }

    /// Those that are in use and might be walls, likeliest first.
    fn ranked<'n>(&self, named: impl Iterator<Item = (&'n str, Source)>) -> Vec<Source> {
        let rank = |name| match meaning(name) {
            Word::Wall | Word::Thing => Some(0),
            Word::Unknown => Some(1),
            // Where a floor says where agents walk, grass and water are terrain on it.
            Word::Ground | Word::Hazard if self.floor.is_empty() => Some(2),
            _ => None,
        };
        let mut ranked: Vec<_> = named
            .filter_map(|(name, source)| Some((rank(name)?, source)))
            .collect();
        ranked.retain(|(_, source)| !self.is_explained(source) && self.catalog.is_used(source));
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, source)| source).collect()
    }
}
