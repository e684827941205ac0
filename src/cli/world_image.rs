//! `check --image`: every level that was played, with what is reachable and each finding.

use std::collections::{HashMap, HashSet};

use super::{
    image::{GOAL, LOCK, START, Sketch, centre},
    output::Error,
};
use crate::{
    check::{Report, Severity},
    grid::{Coord, Grid},
    level::bounding,
    picture::{Rgba, VOID, mix},
};

const REACHED: Rgba = [70, 170, 235, 255];
const FAULT: Rgba = [226, 44, 44, 255];
const WARNING: Rgba = [255, 150, 30, 255];
/// The nodes between two sets of levels.
const GAP: i32 = 2;

pub fn draw(report: &Report) -> Result<Sketch, Error> {
    // Each set of linked levels keeps its shape, and the sets go in rows.
    let sizes = Vec::from_iter(
        report.played.iter().map(|it| Coord::new(it.area.grid().width(), it.area.grid().height())),
    );
    let nodes: f64 = sizes.iter().map(|it| f64::from(it.x + GAP) * f64::from(it.y + GAP)).sum();
    let (mut corners, mut next, mut bottom) = (Vec::new(), Coord::default(), 0);
    for &size in &sizes {
        if next.x > 0 && f64::from(next.x + size.x) > 1.4 * nodes.sqrt() {
            next = Coord::new(0, bottom + GAP);
        }
        corners.push(next);
        (next.x, bottom) = (next.x + size.x + GAP, bottom.max(next.y + size.y));
    }
    let (_, size) = bounding(
        corners.iter().zip(&sizes).map(|(&corner, &size)| corner + size).chain([Coord::new(1, 1)]),
    );
    Grid::check_size(size.x as u64, size.y as u64)
        .map_err(|error| format!("the picture is too large: {error}"))?;

    let mut sketch = Sketch::new(size);
    for (played, &corner) in report.played.iter().zip(&corners) {
        let (area, grid) = (&played.area, played.area.grid());
        let levels =
            HashMap::<_, _>::from_iter(area.levels.iter().map(|level| (&level.iid, level)));
        let findings = Vec::from_iter(
            report.findings.iter().filter_map(|it| Some((it, *levels.get(&it.level_iid)?))),
        );
        let reached = HashSet::<Coord>::from_iter(played.reached.iter().copied());
        let shaded = findings
            .iter()
            .flat_map(|(it, level)| it.nodes.iter().map(|&node| level.to_grid(node)));
        let shaded = HashSet::<Coord>::from_iter(shaded);
        for node in grid.coords() {
            sketch.node(corner + node, grid, node, |color| {
                match (shaded.contains(&node), reached.contains(&node)) {
                    (true, _) => mix(color, WARNING, 0.55),
                    (_, true) => mix(color, REACHED, 0.45),
                    _ => color,
                }
            });
        }
        let holders = area.locks.keys.iter().flat_map(|key| key.holders.iter().copied());
        for id in holders.chain(area.locks.doors.iter().map(|door| door.entity)) {
            sketch.badge(corner + area.node_of(id), LOCK);
        }
        for level in &area.levels {
            let ends =
                level.goals.iter().map(|&it| (it, GOAL)).chain(level.player.map(|it| (it, START)));
            ends.for_each(|(node, color)| sketch.badge(corner + level.to_grid(node), color));
        }
        for (finding, level) in findings.into_iter().rev() {
            let at = corner + level.to_grid(finding.node.clamp_to(Coord::default(), level.last()));
            mark(&mut sketch, at, finding.severity);
        }
    }
    Ok(sketch)
}

/// A fault is a cross and a warning a triangle, so that shape tells them apart.
fn mark(sketch: &mut Sketch, node: Coord, severity: Severity) {
    let radius = (sketch.scale * 5 / 8).max(6);
    for outline in [true, false] {
        let grown = i32::from(outline) * 2;
        let (size, point) = (radius + grown, centre(node));
        match severity {
            Severity::Fault => {
                sketch.stamp(point, size, if outline { VOID } else { FAULT }, |x, y| {
                    (x.abs() - y.abs()).abs() <= radius / 4 + grown
                })
            }
            Severity::Warning => {
                sketch.stamp(point, size, if outline { VOID } else { WARNING }, |x, y| {
                    2 * x.abs() <= y + size + grown && y <= radius * 2 / 3 + grown
                })
            }
        }
    }
}
