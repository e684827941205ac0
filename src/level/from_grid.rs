use bevy::color::Color;
use bevy_ecs_ldtk::ldtk::{
    Definitions, IntGridValueDefinition, LayerDefinition, LayerInstance, LdtkJson, Level, Type,
};

use crate::grid::Grid;

/// A grid has no pixels, so its cells take LDtk's usual size.
const CELL_PX: i32 = 16;
const LAYER: &str = "Walls";
const BACKGROUND: Color = Color::srgb_u8(22, 24, 32);

/// A project of one level, of 16-pixel cells, with a wall wherever `grid` is not walkable.
/// It carries no costs, rules or teleporters.
pub fn from_grid(grid: &Grid) -> LdtkJson {
    let wall = IntGridValueDefinition {
        value: 1,
        identifier: Some("Wall".to_owned()),
        ..Default::default()
    };
    let definition = LayerDefinition {
        identifier: LAYER.to_owned(),
        purple_type: Type::IntGrid,
        grid_size: CELL_PX,
        int_grid_values: vec![wall],
        ..Default::default()
    };
    let mut values = Vec::with_capacity(grid.width() as usize * grid.height() as usize);
    grid.coords()
        .for_each(|node| values.push(i32::from(!grid.cell(node).is_walkable())));
    let layer = LayerInstance {
        identifier: LAYER.to_owned(),
        layer_instance_type: Type::IntGrid,
        c_wid: grid.width(),
        c_hei: grid.height(),
        grid_size: CELL_PX,
        int_grid_csv: values,
        opacity: 1.0,
        visible: true,
        ..Default::default()
    };
    let level = Level {
        identifier: "Level".to_owned(),
        iid: "grid".to_owned(),
        px_wid: grid.width() * CELL_PX,
        px_hei: grid.height() * CELL_PX,
        bg_color: BACKGROUND,
        layer_instances: Some(vec![layer]),
        ..Default::default()
    };
    LdtkJson {
        defs: Definitions {
            layers: vec![definition],
            ..Default::default()
        },
        levels: vec![level],
        bg_color: BACKGROUND,
        default_grid_size: CELL_PX,
        ..Default::default()
    }
}
