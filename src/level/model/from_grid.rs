//! A grid as a project of one level.

use std::collections::HashMap;

use glam::{I64Vec2, IVec2};

use super::{Entity, Field, FieldValue, Layer, LayerDef, LayerKind, Level, Project, Value, World};
use crate::{
    grid::{Cell, Coord, Grid},
    level::settings::Settings,
};

const BACKGROUND: [u8; 3] = [22, 24, 32];

/// [`Project::from_grid`] with LDtk's usual cells of 16 pixels.
pub fn from_grid(grid: &Grid) -> Project {
    Project::from_grid(grid, 16)
}

impl Project {
    /// A project of one level, named `Level`, with the cells, costs, rules and teleporters of `grid`.
    pub fn from_grid(grid: &Grid, cell_px: i32) -> Self {
        let mut numbers = HashMap::from([(Cell::FLOOR, 0)]);
        let mut last = (Cell::FLOOR, 0);
        let mut values = Vec::with_capacity((grid.width() * grid.height()) as usize);
        grid.coords().map(|node| grid.cell(node)).for_each(|cell| {
            if cell != last.0 {
                let next = numbers.len() as i32;
                last = (cell, *numbers.entry(cell).or_insert(next));
            }
            values.push(last.1);
        });
        let defined = numbers.into_iter().filter(|&(_, number)| number != 0);
        let mut defined = Vec::from_iter(defined.map(|(cell, number)| Value {
            number,
            name: name_of(cell).to_owned(),
            cell: Some(cell),
            ..Value::default()
        }));
        defined.sort_by_key(|value| value.number);

        let cells = IVec2::new(grid.width(), grid.height());
        let mut layer = Layer {
            grid_size: cell_px,
            cells,
            values,
            visible: true,
            opacity: 1.0,
            ..Layer::default()
        };
        layer.entities = teleporters(grid, &layer);
        let rules = grid.rules();
        Self {
            levels: vec![Level {
                name: "Level".to_owned(),
                iid: "grid".to_owned(),
                size: cells.saturating_mul(IVec2::splat(cell_px)),
                layers: vec![layer],
                color: BACKGROUND,
                ..Level::default()
            }],
            worlds: vec![World::default()],
            layers: vec![LayerDef {
                name: "Walls".to_owned(),
                kind: LayerKind::IntGrid,
                values: defined,
            }],
            grid_size: cell_px,
            color: BACKGROUND,
            settings: Settings {
                diagonal: rules.diagonal,
                corners: rules.corners,
                radius: rules.radius,
                body: grid.body(),
                ..Settings::default()
            },
            ..Self::default()
        }
    }
}

/// The name by which settings can give it another cost.
fn name_of(cell: Cell) -> &'static str {
    match cell {
        Cell::Floor(_) => "Terrain",
        Cell::Wall => "Wall",
        Cell::Void => "Void",
        Cell::Hazard => "Hazard",
        Cell::Platform(_) => "Platform",
        Cell::Ladder(_) => "Ladder",
    }
}

fn teleporters(grid: &Grid, layer: &Layer) -> Vec<Entity> {
    let rect = |node: Coord| layer.cell_rect(I64Vec2::new(node.x.into(), node.y.into()));
    let teleporter = |&(entrance, exit): &(Coord, Coord)| Entity {
        name: "Teleporter".to_owned(),
        iid: format!("{entrance} to {exit}"),
        rect: rect(entrance),
        fields: vec![Field {
            name: "destination".to_owned(),
            values: vec![FieldValue::Point(rect(exit))],
        }],
        color: [160, 90, 220],
        ..Entity::default()
    };
    grid.teleporters().iter().map(teleporter).collect()
}
