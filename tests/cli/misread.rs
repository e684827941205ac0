//! Levels that are easy to misread: offsets, large tiles, entities off the grid, links and seams.

use serde_json::{Value, json};
use tilepath::{
    grid::Coord,
    level::{Planner, Scope, Settings},
};

use crate::{
    builder::{Level, project},
    sandbox::{Sandbox, reader},
};

fn cost(levels: impl IntoIterator<Item = Level>, flags: &str) -> Value {
    Sandbox::of(levels).route(flags)["cost"].take()
}

#[test]
fn nodes_line_up_with_an_offset_wall_layer() {
    for offset in [5, -7, 24] {
        let mut level = Level::new("A", "#S#../#.#../#G#..");
        for layer in level.0["layerInstances"].as_array_mut().unwrap() {
            layer["__pxTotalOffsetX"] = offset.into();
        }
        assert_eq!(cost([level], ""), 2.0, "{offset}");
    }
}

#[test]
fn a_tile_blocks_all_that_it_covers_about_its_pivot() {
    let mut json = project([Level::blank("A", 4, 3).tiles("Art", "Tiles", "..../.1../....")]);
    json["defs"]["tilesets"][0]["tileGridSize"] = 32.into();
    assert_eq!(Sandbox::of_json(&json).rows(""), "..../.##./.##.");
    json["defs"]["layers"][1]["tilePivotY"] = 1.into();
    assert_eq!(Sandbox::of_json(&json).rows(""), ".##./.##./....");
}

#[test]
fn an_entity_is_on_the_usable_node_nearest_to_its_feet_or_its_centre() {
    let start = |rows, place| {
        let level = Level::new("A", rows).entity("Player", 0, 0).with_entity(place);
        Sandbox::of([level]).run("grid --json").json()["player"].take()
    };
    let tall = |pivot: f64, y| json!({"px": [24, y], "__pivot": [0.5, pivot], "height": 48});
    assert_eq!(start(".../.../...", tall(1.0, 48)), json!([1, 2]));
    assert_eq!(start(".../.../...", tall(0.5, 24)), json!([1, 1]));
    assert_eq!(start(".#./.#./...", tall(0.5, 24)), json!([1, 2]));
    assert_eq!(start("...", json!({"px": [42, 0]})), json!([2, 0]), "mostly past the edge");
}

#[test]
fn a_thing_on_a_wall_is_reached_from_beside_it_and_a_goal_is_not() {
    let level = Level::new("A", "S..#").entity("Lever", 3, 0).entity("Goal", 3, 0);
    assert_eq!(cost([level.clone()], "--to lever"), 2.0);
    assert_eq!(Sandbox::of([level]).route("")["why"], "the goal is in a wall");
}

#[test]
fn a_route_goes_to_the_cheapest_goal_or_entity_of_a_name() {
    assert_eq!(cost([Level::new("A", "G#S...G/.#.....")], ""), 4.0);
    let chests = [
        Level::new("A", "..S.").entity("Chest", 0, 0).entity("Chest", 3, 0),
        Level::new("B", "..").at(4, 0).entity("Shrine", 1, 0),
    ];
    assert_eq!(cost(chests.clone(), "--to Chest"), 1.0);
    assert_eq!(cost(chests.clone(), "--from Chest --to B:Shrine"), 5.0);
    assert_eq!(cost(chests.clone(), "--to shrine"), 3.0, "it is looked for in the whole world");
    Sandbox::of(chests).run("route --to Altar").refuses(&["Altar", "Chest"]);
}

#[test]
fn doors_and_stairs_lead_only_where_a_destination_says() {
    let trip = |name, field, target| {
        let here = Level::new("A", "S.").entity(name, 1, 0).field(
            field,
            "EntityRef",
            json!({"entityIid": "B:0,0"}),
        );
        cost([here, Level::new("B", "..").at(9, 9).entity(target, 0, 0)], "--to B:1,0")
    };
    for (name, field, target) in [
        ("Door", "destination", "Mat"),
        ("Stairs", "ref", "Stairs"),
        ("Gate", "Entity_ref", "Gate"),
    ] {
        assert_eq!(trip(name, field, target), 2.0, "{name}");
    }
    for (name, field, target) in
        [("Portal", "unlockedBy", "Orb"), ("Portal", "target", "Boss"), ("Door", "owner", "Farmer")]
    {
        assert_eq!(trip(name, field, target), Value::Null, "{field}");
    }
    let by_point = Level::new("A", "S.#.G").entity("Warp", 1, 0).field(
        "target",
        "Point",
        json!({"cx": 3, "cy": 0}),
    );
    assert_eq!(cost([by_point], ""), 2.0);
    let in_walls = Level::new("A", "S#/##/#./#G").link("Door", 1, 0, "A:0,2").entity("Door", 0, 2);
    assert_eq!(cost([in_walls], ""), 1.0);
}

#[test]
fn a_value_takes_its_meaning_from_its_group_which_can_be_named() {
    let mut json =
        project([Level::blank("A", 3, 1).values("Collisions", &["Slab", "Stone"], ".12")]);
    let layer = &mut json["defs"]["layers"][1];
    layer["intGridValuesGroups"] = json!([{"uid": 7, "identifier": "Walkable"}]);
    layer["intGridValues"][1]["groupUid"] = 7.into();
    let game = Sandbox::of_json(&json);
    assert_eq!(game.rows(""), ".#.");
    assert_eq!(game.rows("--walls walkable"), "..#");
    assert_eq!(game.rows("--cost Collisions:Walkable=wall"), ".##");
}

#[test]
fn custom_data_marks_tiles_as_tags_do() {
    let mut json = project([Level::blank("A", 4, 1).tiles("Art", "AutoLayer", "4567")]);
    let data = ["solid", "{\"solid\": false}", "type=wall", "slow: true"].iter().zip(4..);
    json["defs"]["tilesets"][0]["customData"] =
        data.map(|(data, id)| json!({"tileId": id, "data": data})).collect();
    let game = Sandbox::of_json(&json);
    assert_eq!(game.rows(""), "#.#.");
    assert_eq!(game.rows("--walls slow"), "...#");
    assert_eq!(game.route("--walls none --cost slow=5 --from 0,0 --to 3,0")["cost"], 7.0);
}

#[test]
fn a_solid_tag_counts_on_auto_layers_and_is_told_as_it_was_taken() {
    let game = Sandbox::of([Level::blank("A", 3, 1).tiles("Props", "Tiles", "1..").tiles(
        "Rock",
        "AutoLayer",
        "..1",
    )]);
    assert_eq!(game.run("grid --json").json(), game.run("grid --json --walls Solid").json());
    assert_eq!(game.rows(""), "#.#");
}

#[test]
fn beside_real_walls_backgrounds_are_art_and_houses_block() {
    let level = Level::blank("A", 6, 1).values("Collision", &["Collider"], "1.....").values(
        "Background",
        &["Wall"],
        "111111",
    );
    let names = ["JumpPowerWall", "House", "Tree", "CrackedStone", "Grass"];
    let level = names.iter().zip(1..).fold(level, |level, (name, x)| level.entity(name, x, 0));
    assert_eq!(Sandbox::of([level]).rows(""), "#.###.");
}

#[test]
fn an_unknown_value_beside_a_wall_is_asked_about_unless_the_player_is_on_it() {
    let level = Level::blank("A", 3, 1).values("IntGrid", &["block", "disable"], ".12");
    let game = Sandbox::of([level.clone()]);
    game.run("grid").refuses(&["IntGrid:disable, IntGrid:block"]);
    assert_eq!(game.rows("--as disable=wall"), ".##");
    assert_eq!(game.rows("--as disable=nothing"), ".#.");
    assert_eq!(Sandbox::of([level.entity("Player", 2, 0)]).rows(""), ".#.");
}

#[test]
fn as_corrects_one_name_and_leaves_the_rest_to_detection() {
    let game =
        Sandbox::of([Level::new("A", "S.m#/.w..").entity("Lyra", 1, 0).entity("Flagpole", 3, 1)]);
    assert_eq!(game.rows("--as water=nothing --as Mud=hazard --as Flagpole=wall"), "..^#/...#");
    assert_eq!(game.route("--as Lyra=player --as Flagpole=goal")["cost"], 3.0);
    assert_eq!(game.route("--as mud=goal")["cost"], 2.0);
    game.run("grid --as Roof=wall").refuses(&["Roof", "Lyra"]);
    game.run("grid --as Lyra=roof").refuses(&["roof", "hazard"]);
}

#[test]
fn the_summary_lists_only_what_is_placed() {
    let out = Sandbox::of_rows("S#m").run("grid").says("Terrain:Mud").out;
    assert!(!out.contains("Road") && !out.contains("Water"), "{out}");
}

#[test]
fn levels_that_overlap_a_little_share_those_nodes() {
    assert_eq!(
        cost([Level::new("A", "S..."), Level::new("B", "...G").at(3, 0)], "--to B:Goal"),
        6.0
    );
    assert_eq!(
        cost([Level::new("A", "S..."), Level::new("B", "#..G").at(3, 0)], "--to B:Goal"),
        Value::Null
    );
}

#[test]
fn a_partial_node_does_not_reach_across_a_gap() {
    let levels = [
        Level::new("A", "S../###").with(json!({"pxWid": 36})),
        Level::new("Below", "#####").at(0, 2),
        Level::new("C", "G./##").at(3, 0),
    ];
    assert_eq!(cost(levels, "--to C:Goal"), Value::Null);
}

#[test]
fn a_staircase_of_rooms_is_limited_by_its_nodes_and_not_by_its_bounding_box() {
    const ROOMS: i64 = 2000;
    let rows = vec![".".repeat(16); 16].join("/");
    let rooms = (0..ROOMS).map(|at| Level::new(&format!("R{at}"), &rows).at(16 * at, 8 * at));
    let area = reader(&project(rooms))
        .area(Scope::World(0), &Settings { diagonal: false, ..Settings::default() })
        .unwrap();
    let [from, to] =
        [0, ROOMS as usize - 1].map(|room| area.levels[room].to_grid(Coord::new(0, 0)));
    let trip = Planner::new().unlock(&area, from, &[to], &Default::default());
    assert_eq!(trip.route.cost, (24 * (ROOMS - 1)) as f64);
}
