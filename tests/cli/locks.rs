//! Keys, buttons and doors, in `route` and in `check`.

use std::collections::HashMap;

use serde_json::json;
use tilepath::{
    check::{Severity, check},
    grid::{Cell, Coord},
    level::{Area, Board, Code, Planner, Scope, Settings, View},
    platform::Jump,
};

use crate::{
    builder::{Level, project},
    sandbox::{Sandbox, reader},
};

fn game(rows: &str) -> Sandbox {
    Sandbox::of([Level::game("A", rows)])
}

fn reference_to(iid: &str) -> serde_json::Value {
    json!({"entityIid": iid})
}

#[test]
fn a_route_fetches_its_key_and_says_what_it_opens() {
    let route = game("a.S.A.G").route("");
    assert_eq!(
        (&route["cost"], &route["opens"]),
        (&json!(8.0), &json!([{"door": [4, 0], "with": [0, 0]}]))
    );
    let shut_out = game("S.A.a.G");
    assert_eq!(
        shut_out.route("")["why"],
        "Door at 2,0 needs KeyA, which lies at 4,0, behind that door"
    );
    for flags in ["--have keya", "--doors open"] {
        assert_eq!(shut_out.route(flags)["cost"], 6.0);
    }
    shut_out.run("route --have KeyZ").refuses(&["KeyZ", "KeyA"]);
    assert_eq!(game("a.S.A.B.G").route("--unreachable nearest")["cost"], 7.0);
}

#[test]
fn a_key_in_the_air_is_taken_by_a_jump_that_lands_where_the_way_goes_on() {
    let mut fetched = 0;
    for seed in 0..300 {
        // Ledges over a pit that has no way out, with the key somewhere above.
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut rows = vec![Vec::from_iter("..........###".chars()); 5];
        rows.push("S.........A.G".chars().collect());
        let ledge = |x| {
            if x == 0 || x > 8 || rng.bool() { '#' } else { '.' }
        };
        rows.extend(vec![Vec::from_iter((0..13).map(ledge)); 5]);
        rows.push(vec!['#'; 13]);
        let key = Coord::new(rng.i32(1..9), rng.i32(2..5));
        rows[key.y as usize][key.x as usize] = 'a';
        let text = Vec::from_iter(rows.iter().map(String::from_iter)).join("/");
        let reader = reader(&project([Level::game("A", &text)]));
        let settings =
            Settings { view: Some(View::Side), jump: "2,3".parse().ok(), ..Settings::default() };
        let area = reader.area(Scope::Level(0), &settings).unwrap();
        let (from, goals) = area.default_ends("A");
        let trip = Planner::new().unlock(&area, from.unwrap(), &goals, &settings.options());
        let faults = check(&reader, &settings, None).unwrap().count(Severity::Fault);
        assert_eq!(trip.route.is_found(), faults == 0, "{text}");
        assert!(trip.moves.windows(2).all(|it| it[0].to == it[1].from));
        assert_eq!(trip.route.path().contains(&key), trip.route.is_found(), "{text}");
        fetched += usize::from(trip.route.is_found());
    }
    assert!(fetched > 100, "{fetched}");
}

#[test]
fn buttons_open_what_they_refer_to_directly_or_through_others() {
    let level = Level::new("A", "#.S..G")
        .entity("Lever", 0, 0)
        .field("targets", "Array<EntityRef>", json!([reference_to("A:3,0")]))
        .entity("Repeater", 3, 0)
        .field("target", "EntityRef", reference_to("A:4,0"))
        .entity("SecretWall", 4, 0);
    assert_eq!(Sandbox::of([level]).route("")["cost"], 5.0);
    let level = Level::new("A", "..S.G").entity("Key", 0, 0).entity("Door", 3, 0).field(
        "opener",
        "EntityRef",
        reference_to("A:0,0"),
    );
    assert_eq!(Sandbox::of([level]).route("")["cost"], 6.0);
}

#[test]
fn a_door_that_is_merely_locked_takes_any_key_or_is_open_with_a_warning() {
    let level = Level::new("A", "..S.G").entity("Door", 3, 0).field("locked", "Bool", true.into());
    assert_eq!(Sandbox::of([level.clone().entity("GoldKey", 0, 0)]).route("")["cost"], 6.0);
    Sandbox::of([level]).run("check").exits(0).says("[keyless]");
}

#[test]
fn a_route_within_one_level_holds_the_keys_of_the_others() {
    let game = Sandbox::of([Level::game("A", "S.A.G"), Level::game("B", "a.").at(-2, 0)]);
    assert_eq!(game.route("")["cost"], 4.0);
    assert_eq!(game.route("--to A:Goal")["cost"], 8.0);
    game.run("check").exits(0).says("KeyA at B:0,0 → Door at A:2,0 → Goal");
}

#[test]
fn past_the_limit_a_route_is_still_valid_and_says_so() {
    const KEYS: i64 = 24;
    let (hall, wall) = (".".repeat(KEYS as usize), "#".repeat(KEYS as usize));
    let rows = format!("{}S{hall}{}G", format!("{hall}.{wall}/").repeat(9), &hall[1..]);
    let level = (0..KEYS).fold(Level::new("A", &rows), |level, at| {
        let item = json!(format!("Key{at}"));
        (level.entity("Item", at, at * 5 % 8).field("type", "LocalEnum.Item", item.clone()))
            .entity("Door", KEYS + at, 9)
            .field("lockedWith", "LocalEnum.Item", item)
    });
    let route = Sandbox::of([level]).route("--no-diagonal");
    assert_eq!((&route["status"], &route["approximate"]), (&json!("reached"), &json!(true)));
    let path = route["path"].as_array().unwrap();
    for opening in route["opens"].as_array().unwrap() {
        let [key, door] =
            ["with", "door"].map(|it| path.iter().position(|node| *node == opening[it]).unwrap());
        assert!(key < door, "{opening}");
    }
}

#[test]
fn check_names_the_key_and_the_door_and_findings_can_be_accepted() {
    let game = game("S.A.a.G");
    let fault = &game.run("check --json").exits(1).json_lines()[0];
    assert_eq!((&fault["code"], &fault["node"]), (&json!("locked"), &json!([6, 0])));
    game.run("check").says("needs KeyA, which lies at 4,0, behind that door");
    let game = game
        .with("game.tilepath.toml", "accept = [{ code = 'locked', level = 'a', entity = 'Goal' }]");
    game.run("check").exits(0).says("1 accepted");
    game.run("check --strict").exits(1);
}

#[test]
fn check_never_passes_for_want_of_anything_to_reach() {
    game("S..").run("check").refuses(&["nothing to reach", "--as NAME=goal"]);
    Sandbox::of([Level::new("A", "S#.").entity("Coin", 2, 0)])
        .run("check")
        .exits(1)
        .says("Player can reach nothing");
    game("S^G").run("check").exits(1);
}

#[test]
fn leaving_without_a_key_is_a_trap_unless_it_lies_in_the_way() {
    let check = |rows| {
        Sandbox::of([Level::game("A", rows).link("Portal", 2, 0, "A:4,0").entity("Pad", 4, 0)])
            .run("check")
            .exits(0)
    };
    check("aS.#.AG").says("a trap: after the teleporter from 2,0 to 4,0 without KeyA");
    check("Sa.#.AG").says("0 warnings");
    let level = Level::game("A", "GAS.#.a").link("Portal", 3, 0, "A:5,0").entity("Pad", 5, 0);
    Sandbox::of([level])
        .run("check")
        .exits(1)
        .says("past the teleporter from 3,0 to 5,0, with no way back");
}

#[test]
fn the_outside_of_a_building_is_no_warning_and_check_draws_the_world() {
    let game = game("....../.####./.#SG#./.####./......");
    game.run("check --image out.png").exits(0).says("0 warnings");
    let (width, pixels) = game.png("out.png");
    let at = |x: usize, y: usize| pixels[(y * width / 6 + 2) * width + x * width / 6 + 2];
    assert_ne!(at(2, 2), at(0, 0), "what is reached is tinted");
}

/// The cheapest cost of each (node, keys held), by relaxing every move until nothing improves.
fn plain_search(
    area: &Area,
    rows: &[Vec<char>],
    from: Coord,
    jump: Option<Jump>,
) -> HashMap<(Coord, u8), f64> {
    let at = |node: Coord| rows[node.y as usize][node.x as usize];
    let bit = |c: char, first: char| {
        (c as u8).checked_sub(first as u8).filter(|&it| it < 3).map_or(0, |it| 1 << it)
    };
    let boards = Vec::from_iter((0..8).map(|held: u8| {
        let mut grid = area.grid().clone();
        let shut = area.grid().coords().filter(|&node| bit(at(node), 'A') & !held != 0);
        grid.set_many(shut.map(|node| (node, Cell::Wall)));
        Board::new(grid, jump)
    }));
    let (mut costs, mut pending) = (HashMap::from([((from, 0), 0.0)]), vec![(from, 0u8)]);
    while let Some((node, held)) = pending.pop() {
        let (board, mut next) =
            (&boards[usize::from(held)], vec![(node, held | bit(at(node), 'a'), 0.0)]);
        match board.moves() {
            Some(graph) => {
                graph.successors(board.grid(), node, |to, cost| next.push((to, held, cost)))
            }
            None => {
                next.extend(board.grid().steps(node).map(|to| (to, held, node.distance(to))));
                let links = board
                    .grid()
                    .teleporters()
                    .iter()
                    .filter(|it| it.0 == node && board.grid().is_usable(it.1));
                next.extend(links.map(|it| (it.1, held, 0.0)));
            }
        }
        for (to, held_then, step) in next {
            let cost = costs[&(node, held)] + step;
            if costs.get(&(to, held_then)).is_none_or(|&known| cost < known - 1e-9) {
                costs.insert((to, held_then), cost);
                pending.push((to, held_then));
            }
        }
    }
    costs
}

/// A random level with keys, doors, hazards and links. From the side it has floors, with all on them.
fn random_level(rng: &mut fastrand::Rng, view: View) -> (Level, Vec<Vec<char>>) {
    let (width, height) = (9, 7);
    let mut cell = |y| match view {
        View::Top => char::from(*rng.choice(b".......###^").unwrap()),
        View::Side if y % 2 == 1 && y < height - 1 => {
            char::from(*rng.choice(b"#######.H").unwrap())
        }
        View::Side => '.',
    };
    let mut rows = Vec::from_iter((0..height).map(|y| Vec::from_iter((0..width).map(|_| cell(y)))));
    rows.push(vec!['#'; width]);
    let is_place =
        |&(x, y): &(usize, usize)| view == View::Top || y % 2 == 0 && rows[y + 1][x] == '#';
    let mut places =
        Vec::from_iter((0..width * height).map(|at| (at % width, at / width)).filter(is_place));
    rng.shuffle(&mut places);
    let (things, links) = places.split_at(11);
    things.iter().zip("SGabcAABBCC".chars()).for_each(|(&(x, y), c)| rows[y][x] = c);
    links[..4].iter().for_each(|&(x, y)| rows[y][x] = '.');
    let text = Vec::from_iter(rows.iter().map(String::from_iter)).join("/");
    let level = links[..4].chunks(2).fold(Level::game("A", &text), |level, pair| {
        let [(x, y), (to_x, to_y)] = [pair[0], pair[1]].map(|(x, y)| (x as i64, y as i64));
        level.link("Portal", x, y, &format!("A:{to_x},{to_y}")).entity("Pad", to_x, to_y)
    });
    (level, rows)
}

#[test]
fn routes_and_proofs_agree_with_a_plain_search_over_nodes_and_keys() {
    let mut outcomes = HashMap::<_, usize>::new();
    for seed in 0..800 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let view = [View::Top, View::Side][seed as usize % 2];
        let (level, rows) = random_level(&mut rng, view);
        let jump = (view == View::Side).then_some(Jump::NONE);
        let corners = rng.choice(tilepath::grid::Corners::ALL).copied().unwrap();
        let settings = Settings {
            view: Some(view),
            jump,
            corners,
            diagonal: rng.bool(),
            ..Settings::default()
        };
        let reader = reader(&project([level]));
        let area = reader.area(Scope::Level(0), &settings).unwrap();
        let (from, goal) = (area.levels[0].player.unwrap(), area.levels[0].goals[0]);
        let costs = plain_search(&area, &rows, from, jump);
        let best =
            costs.iter().filter(|it| it.0.0 == goal).map(|it| *it.1).fold(f64::INFINITY, f64::min);

        let trip = Planner::new().unlock(&area, from, &[goal], &settings.options());
        // Under gravity a goal or a key counts as the body comes to its node, before it is at rest there.
        let allowance = if view == View::Top { 1e-4 } else { 1.0 + trip.opens.len() as f64 };
        let agrees = trip.route.cost == best
            || trip.route.cost <= best + 1e-4 && best - trip.route.cost < allowance;
        assert!(agrees, "seed {seed}: {} and not {best}", trip.route.cost);

        let report = check(&reader, &settings, None).unwrap();
        assert_eq!(
            report.count(Severity::Fault) == 0,
            best.is_finite(),
            "seed {seed}: {:#?}",
            report.findings
        );
        // The plain search opens a door as soon as it has the key, and so never stands on one after that.
        let is_on_door =
            |node: Coord| rows[node.y as usize + 1][node.x as usize].is_ascii_uppercase();
        for trap in
            report.findings.iter().filter(|it| it.code == Code::Trap && !is_on_door(it.node))
        {
            assert!(
                costs.keys().any(|it| it.0 == trap.node),
                "seed {seed}: {} in {}",
                trap.message,
                Vec::from_iter(rows.iter().map(String::from_iter)).join("/")
            );
            let onward = plain_search(&area, &rows, trap.node, jump);
            assert!(onward.keys().all(|it| it.0 != goal), "seed {seed}: no trap");
        }
        *outcomes.entry((view, best.is_finite(), !trip.opens.is_empty())).or_default() += 1;
    }
    assert!(outcomes.len() == 6 && outcomes.values().all(|&count| count > 10), "{outcomes:?}");
}
