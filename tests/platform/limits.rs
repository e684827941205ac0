//! A jump gets exactly as high and as far as it says, and bad ones are refused.

use tilepath::{
    grid::{Coord, Grid},
    platform::{Jump, MAX_BODY, MoveGraph, smallest_jumps},
};

use crate::levels::Level;

const BODIES: [[u32; 2]; 5] = [[1, 1], [1, 2], [2, 2], [3, 4], [16, 16]];
const SIZES: [f64; 13] = [0.0, 0.5, 1.0, 1.1, 2.0, 2.5, 3.0, 3.999_999, 4.0, 7.0, 12.0, 16.0, 32.0];

fn for_each_jumper(test: impl Fn(&str, [usize; 2], [u32; 2])) {
    for (height, length) in
        SIZES.into_iter().flat_map(|height| SIZES.map(|length| (height, length)))
    {
        for body in BODIES {
            test(&format!("{height},{length}"), [height as usize, length as usize], body);
        }
    }
}

/// Whether the body can stand with its bottom-right node on the goal.
fn reaches(rows: &[String], jump: &str, body: [u32; 2]) -> bool {
    let level = Level::drawn(&rows.join("/"), jump, body);
    let flood = level.graph.flood(&level.grid, &[level.start]);
    flood.rests_at(level.goals[0] - Coord::new(body[0] as i32 - 1, 0))
}

/// A ledge of `top` nodes with `sky` rows above it.
fn ledge(height: usize, sky: usize, top: &str, width: usize) -> Vec<String> {
    let row = |left: &str, right: &str| left.repeat(width + 2) + &right.repeat(width + 2);
    let mut rows = vec![row(".", "."); sky];
    rows[sky - 1].replace_range(2 * width + 3.., "G");
    rows.extend(
        (0..height).map(|depth| row(".", if depth == 0 || top == "#" { top } else { "." })),
    );
    rows[sky + height - 1].replace_range(..1, "S");
    rows.push(row("#", "#"));
    rows
}

fn gap(length: usize, sky: usize, width: usize) -> Vec<String> {
    let (bank, air) = ("#".repeat(width + 1), ".".repeat(2 * width + length));
    let mut rows = vec![format!(".{air}."); sky];
    rows.push(format!("S{air}G"));
    rows.push(format!("{bank}{}{bank}", ".".repeat(length)));
    rows
}

#[test]
fn a_ledge_of_the_height_is_reached_and_no_higher_one() {
    for_each_jumper(|jump, [height, _], body| {
        let [width, tall] = body.map(|side| side as usize);
        for (sky, top) in [(tall, "#"), (tall + 3, "#"), (tall + 3, "=")] {
            assert!(reaches(&ledge(height, sky, top, width), jump, body), "{jump} {body:?}");
            assert!(!reaches(&ledge(height + 1, sky, top, width), jump, body), "{jump} {body:?}");
        }
    });
}

#[test]
fn a_gap_of_the_length_is_crossed_and_no_wider_one() {
    for_each_jumper(|jump, [height, length], body| {
        let [width, tall] = body.map(|side| side as usize);
        // A body walks over a gap that is narrower than itself.
        let (widest, sky) = (length.max(width - 1), height + tall + 1);
        assert!(reaches(&gap(widest, sky, width), jump, body), "{jump} {body:?}");
        assert!(!reaches(&gap(widest + 1, sky, width), jump, body), "{jump} {body:?}");
    });
}

#[test]
fn a_longer_jump_reaches_all_that_a_shorter_one_does() {
    for level in (0..60).map(Level::random) {
        let flood = |length: u8| {
            let jump = Jump { length: f64::from(length) / 2.0, ..level.graph.jump() };
            level.graph.with_jump(jump).flood(&level.grid, &[level.start])
        };
        for pair in Vec::from_iter((0..=32).map(flood)).windows(2) {
            assert!(pair[0].places().all(|at| pair[1].rests_at(at)));
            assert!(pair[0].touched().all(|node| pair[1].touches(node)));
        }
    }
}

#[test]
fn a_higher_jump_of_the_same_length_is_steeper() {
    let low_roof = "S......G/##....##";
    let crosses =
        |jump| Level::drawn(&format!("......../{low_roof}"), jump, [1, 1]).route().route.is_found();
    assert!(crosses("1,4") && !crosses("6,4") && crosses("6,10"));
}

#[test]
fn the_smallest_jumps_are_those_that_trying_all_finds() {
    let mut longest_front = 0;
    for level in (1..40).filter(|seed| seed % 5 != 0).map(Level::random) {
        let all = (0..=12).flat_map(|height| {
            (0..=16).map(move |length| Jump::new(height.into(), length.into()).unwrap())
        });
        let will_do = |jump: &Jump| {
            level.graph.with_jump(*jump).flood(&level.grid, &[level.start]).touches(level.goals[0])
        };
        let good: Vec<Jump> = all.filter(will_do).collect();
        let beats = |a: &Jump, b: &Jump| a != b && a.height <= b.height && a.length <= b.length;
        let front: Vec<Jump> =
            good.iter().copied().filter(|jump| !good.iter().any(|it| beats(it, jump))).collect();
        assert_eq!(
            smallest_jumps(&level.grid, level.graph.body(), level.start, &level.goals[..1]),
            front
        );
        longest_front = longest_front.max(front.len());
    }
    assert!(longest_front > 1);
}

#[test]
fn jumps_are_read_and_written() {
    assert_eq!(Jump::default().to_string(), "3,4");
    for (text, written) in [(" 2.5 , 4 ", "2.5,4"), ("32,32", "32,32"), ("-0,0", "0,0")] {
        assert_eq!(text.parse::<Jump>().unwrap().to_string(), written);
    }
}

#[test]
fn bad_jumps_are_refused() {
    for (text, message) in [
        ("", "like 3,4"),
        ("3", "`3` is not a jump"),
        ("3,4,5", "is not a jump"),
        ("high,far", "is not a jump"),
        ("-1,4", "height must be from 0 to 32 nodes, not -1"),
        ("NaN,4", "height must be from 0 to 32 nodes, not NaN"),
        ("3,32.5", "length must be from 0 to 32 nodes, not 32.5"),
        ("3,inf", "length must be from 0 to 32"),
    ] {
        let error = text.parse::<Jump>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_graph_takes_the_closest_jump_and_body_that_are_allowed() {
    let grid: Grid = "../##".parse().unwrap();
    let graph = MoveGraph::new(&grid, Jump { height: f64::NAN, length: 1e300 }, [0, u32::MAX]);
    assert_eq!((graph.jump().to_string(), graph.body()), ("0,32".into(), [1, MAX_BODY]));
}
