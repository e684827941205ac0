//! How much of each thing the levels hold, and what their entities stand in, on and under.

use std::collections::{HashMap, HashSet};

use glam::I64Vec2;

use super::{
    catalog::{Catalog, ItemId, Kind},
    words::{Word, Words},
};
use crate::level::{FieldValue, Layer, LayerKind, Level, Project, PxRect};

/// More entities than this in a level tell nothing new.
const MOST_SAMPLES: usize = 256;

/// What is painted around one entity.
#[derive(Debug, Default)]
pub struct Sample {
    pub entity: ItemId,
    /// Behind it, under its feet and over its head.
    items: [Vec<ItemId>; 3],
}

impl Sample {
    pub fn is_in(&self, item: ItemId) -> bool {
        self.items[0].contains(&item)
    }

    /// What it rests on, without being in it.
    pub fn below(&self) -> impl Iterator<Item = ItemId> {
        self.items[1].iter().copied().filter(|&item| !self.is_in(item))
    }

    pub fn above(&self) -> impl Iterator<Item = ItemId> {
        self.items[2].iter().copied().filter(|&item| !self.is_in(item))
    }
}

#[derive(Debug, Default)]
pub struct Census {
    /// For each item, the most of any one level that it covers, from 0 to 1.
    pub shares: Vec<f64>,
    /// For each item, the finest grid of the layers that hold it.
    pub grids: Vec<Option<i32>>,
    pub samples: Vec<Sample>,
    /// Whether an entity holds something like `DoubleJump`.
    pub names_a_jump: bool,
}

impl Census {
    pub fn new(project: &Project, catalog: &Catalog) -> Self {
        let mut census = Self {
            shares: vec![0.0; catalog.items.len()],
            grids: vec![None; catalog.items.len()],
            ..Self::default()
        };
        for level in project.levels.iter().filter(|level| level.validate(project).is_ok()) {
            let stride = level.entities().count() / MOST_SAMPLES + 1;
            let chosen = level.entities().step_by(stride);
            let sample = |entity| Sample { entity, ..Sample::default() };
            let samples = chosen.map(|it| (it.rect, sample(catalog.entity(&it.name))));
            let mut samples = Vec::from_iter(samples);
            for layer in &level.layers {
                census.count(catalog, level, layer);
                look_around(catalog, layer, &mut samples);
            }
            census.samples.extend(samples.into_iter().map(|(_, sample)| sample));
        }
        let values = project.levels.iter().flat_map(Level::entities).flat_map(|it| it.values());
        let items =
            values.filter_map(
                |(_, value)| {
                    if let FieldValue::Enum(name) = value { Some(name) } else { None }
                },
            );
        census.names_a_jump = HashSet::<&String>::from_iter(items)
            .into_iter()
            .any(|it| Words::of(it).noun() == Word::Leap);
        census
    }

    pub fn is_placed(&self, item: ItemId) -> bool {
        self.grids[item].is_some()
    }

    fn count(&mut self, catalog: &Catalog, level: &Level, layer: &Layer) {
        let mut counts = HashMap::<ItemId, usize>::new();
        let mut add = |item, count| *counts.entry(item).or_default() += count;
        for (number, count) in tally(layer.values.iter().copied()) {
            catalog.value(layer, number).into_iter().for_each(|item| add(item, count));
            add(layer.def, if number == 0 { 0 } else { count });
        }
        let mut marked = catalog.tiles(layer).peekable();
        if marked.peek().is_some() {
            let tiles = tally(layer.tiles.iter().map(|tile| tile.id));
            for (tile, items) in marked {
                items.for_each(|item| add(item, tiles.get(&tile).copied().unwrap_or(0)));
            }
        }
        layer.entities.iter().for_each(|entity| add(catalog.entity(&entity.name), 1));
        if layer.values.is_empty() {
            add(layer.def, layer.tiles.len() + layer.entities.len());
        }
        let cell_share =
            f64::from(layer.grid_size).powi(2) / level.size.as_dvec2().element_product();
        for (item, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            self.shares[item] = self.shares[item].max(count as f64 * cell_share);
            self.grids[item] = Some(layer.grid_size.min(self.grids[item].unwrap_or(i32::MAX)));
        }
    }
}

/// How often each number comes. Most are small, and there may be millions.
fn tally(numbers: impl Iterator<Item = i32>) -> HashMap<i32, usize> {
    let (mut small, mut all) = ([0; 256], HashMap::new());
    numbers.for_each(|number| match small.get_mut(number as usize) {
        Some(count) => *count += 1,
        None => *all.entry(number).or_default() += 1,
    });
    all.extend((0..).zip(small).filter(|&(_, count)| count > 0));
    all
}

fn look_around(catalog: &Catalog, layer: &Layer, samples: &mut [(PxRect, Sample)]) {
    let size = i64::from(layer.grid_size);
    let cell = |px: I64Vec2| (px - layer.offset.as_i64vec2()).div_euclid(I64Vec2::splat(size));
    // By cell: each sample that looks at it, and from which side.
    let mut lookers = HashMap::<I64Vec2, Vec<(usize, usize)>>::new();
    for (index, (rect, sample)) in samples.iter_mut().enumerate() {
        let centre = rect.centre();
        let reach = size * 3 / 4;
        let probes =
            [centre.y, rect.max.y - 1 + reach, rect.min.y - reach].map(|y| centre.with_y(y));
        for (side, px) in probes.into_iter().enumerate() {
            sample.items[side].extend(layer.value_at(px).and_then(|it| catalog.value(layer, it)));
            if !layer.tiles.is_empty() {
                lookers.entry(cell(px)).or_default().push((index, side));
            }
        }
    }
    let marked =
        HashMap::<_, _>::from_iter(catalog.tiles(layer).map(|(id, it)| (id, Vec::from_iter(it))));
    let by_hand = catalog.items[layer.def].kind == Kind::Layer(LayerKind::Tiles);
    if lookers.is_empty() || marked.is_empty() && !by_hand {
        return;
    }
    for tile in &layer.tiles {
        for &(index, side) in
            lookers.get(&cell(layer.tile_rect(tile).centre())).into_iter().flatten()
        {
            let items = &mut samples[index].1.items[side];
            items.extend(marked.get(&tile.id).into_iter().flatten());
            items.extend(by_hand.then_some(layer.def));
        }
    }
}
