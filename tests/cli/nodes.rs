//! How layers are cut into nodes.

use serde_json::json;
use tilepath::{
    grid::{Cell, Coord, Cost},
    level::{Scope, Settings, Terrain},
};

use crate::{
    builder::{Level, project},
    sandbox::{Sandbox, reader},
};

#[test]
fn a_wall_takes_every_node_that_it_overlaps() {
    let game = Sandbox::of_rows(".#./...");
    assert_eq!(game.rows("--node-size 8"), "..##../..##../....../......");
    assert_eq!(game.rows("--node-size 20"), "##./...");
    assert_eq!(game.rows("--node-size 1000"), "#");
}

#[test]
fn the_node_size_is_that_of_the_finest_wall_or_floor_layer() {
    let fine = |name| {
        Level::new("A", "#.").values(name, &[""], "...1/....").with_layer(json!({"__gridSize": 8}))
    };
    assert_eq!(Sandbox::of([fine("Obstacles")]).rows(""), "##.#/##..");
    assert_eq!(Sandbox::of([fine("Lighting")]).rows(""), "#.");
}

#[test]
fn markers_bound_the_level_but_do_not_move_its_coordinates() {
    let level =
        Level::new("A", "#.../.S#./..G./....").entity("bottom_left", 1, 2).entity("TopRight", 2, 1);
    let game = Sandbox::of([level]);
    assert_eq!(game.rows(""), "____/_.#_/_.._/____");
    assert_eq!(game.route("")["path"], json!([[1, 1], [1, 2], [2, 2]]));
    assert_eq!(game.route("--to 3,3 --unreachable dig")["status"], "unreachable");
}

#[test]
fn the_top_layer_sets_the_cost() {
    let game = Sandbox::of([Level::new("A", "Sm.G").tiles("Art", "Tiles", ".33.")]);
    assert_eq!(game.route("--cost mud=3 --cost moss=10")["cost"], 14.0);
    assert_eq!(game.route("--cost mud=3 --cost *=2")["cost"], 7.0);
}

#[test]
fn a_radius_marks_narrow_nodes() {
    assert_eq!(Sandbox::of_rows("...../...#./.....").rows("--radius 1"), "-----/-.-#-/-----");
}

/// Layers of any grid size and offset give what a pixel by pixel reading gives.
#[test]
fn nodes_agree_with_a_plain_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let (width, height, node) = (rng.i64(1..50), rng.i64(1..50), rng.i64(1..14));
        let mut level = Level::blank("A", 1, 1).with(json!({"pxWid": width, "pxHei": height}));
        let mut layers = Vec::new();
        for (name, value, share) in [("Walls", "Wall", 1), ("Terrain", "Mud", 4), ("Floor", "", 7)]
        {
            let (size, dx, dy) = (rng.i64(2..12), rng.i64(-9..9), rng.i64(-9..9));
            let mut row = |_| {
                (0..=width / size).map(|_| if rng.u8(..8) < share { '1' } else { '.' }).collect()
            };
            let rows: Vec<String> = (0..=height / size).map(&mut row).collect();
            let place = json!({"__gridSize": size, "__pxTotalOffsetX": dx, "__pxTotalOffsetY": dy});
            level = level.values(name, &[value], &rows.join("/")).with_layer(place);
            layers.push((rows, size, dx, dy));
        }
        let is_painted = |layer: usize, x: i64, y: i64| {
            let (rows, size, dx, dy) = &layers[layer];
            let row = rows.get((y - dy).div_euclid(*size) as usize);
            row.and_then(|row| row.as_bytes().get((x - dx).div_euclid(*size) as usize))
                == Some(&b'1')
        };
        let has_floor = layers[2].0.concat().contains('1');

        let mud = Cost::new(3.0).unwrap();
        let mut settings = Settings { node_size: Some(node as i32), ..Settings::default() };
        settings.set_cost("Mud", Terrain::Cost(mud));
        let area = reader(&project([level])).area(Scope::Level(0), &settings).unwrap();
        // Nodes line up with the wall layer.
        let (grid, (_, size, dx, dy)) = (area.grid(), &layers[0]);
        let shift = [dx, dy].map(|offset| offset % node.min(*size));
        assert_eq!(
            [grid.width(), grid.height()].map(i64::from),
            [width - shift[0], height - shift[1]].map(|px| ((px + node - 1) / node).max(1))
        );
        for at @ Coord { x, y } in grid.coords() {
            let (left, top) = (i64::from(x) * node + shift[0], i64::from(y) * node + shift[1]);
            let at_centre = |layer| is_painted(layer, left + node / 2, top + node / 2);
            let expected =
                if (0..node * node).any(|i| is_painted(0, left + i % node, top + i / node)) {
                    Cell::Wall
                } else if has_floor && !at_centre(2) {
                    Cell::Void
                } else {
                    Cell::Floor(if at_centre(1) { mud } else { Cost::ONE })
                };
            assert_eq!(grid.cell(at), expected, "{at} with nodes of {node} px in {layers:?}");
        }
    }
}
