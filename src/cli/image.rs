//! `route --image`: the node array and a route as a PNG file.

use std::path::Path;

use image::RgbaImage;

use super::{Error, draw::line};
use crate::{
    grid::{Coord, Grid},
    level::picture::{self, Picture, Rgba},
    project,
    search::Route,
};

const ROUTE: Rgba = [226, 44, 44, 255];
const TELEPORT: Rgba = [160, 90, 220, 255];
const START: Rgba = [0, 200, 220, 255];
const GOAL: Rgba = [255, 204, 0, 255];
/// Small levels are scaled up to about this many pixels.
const SIDE: i32 = 1280;

/// Refuses any other kind of name, so that a slip of the hand cannot replace a project.
pub fn check_name(path: &Path) -> Result<(), Error> {
    if path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("png"))
    {
        return Ok(());
    }
    Err(format!(
        "--image writes a PNG file, so {} must end in .png",
        path.display()
    )
    .into())
}

/// Draws the nodes from `min` to `max`, with the route and its two ends.
pub fn write(
    path: &Path,
    grid: &Grid,
    (min, max): (Coord, Coord),
    route: &Route,
    [from, to]: [Coord; 2],
) -> Result<(), Error> {
    let size = max - min + Coord::new(1, 1);
    let scale = (SIDE / size.x.max(size.y)).clamp(1, 32);
    let mut canvas = Picture::new(size.x * scale, size.y * scale);
    canvas.fill_with(|Coord { x, y }| {
        let color = picture::color_of(grid, min + Coord::new(x / scale, y / scale));
        let is_grid_line = scale >= 8 && (x % scale == 0 || y % scale == 0);
        if is_grid_line {
            picture::mix(color, picture::VOID, 0.12)
        } else {
            color
        }
    });

    let centre = |node: Coord| {
        Coord::new(
            (node.x - min.x) * scale + scale / 2,
            (node.y - min.y) * scale + scale / 2,
        )
    };
    let mut dot = |centre: Coord, radius: i32, color| {
        for (x, y) in (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y))) {
            if x * x + y * y <= radius * radius + radius / 2 {
                canvas.set(centre + Coord::new(x, y), color);
            }
        }
    };
    for leg in route.legs() {
        let points = line(centre(leg.from), centre(leg.to));
        if leg.teleport {
            points
                .step_by(scale as usize / 2 + 3)
                .for_each(|point| dot(point, scale / 12, TELEPORT));
        } else {
            points.for_each(|point| dot(point, scale / 12, ROUTE));
        }
        dot(centre(leg.to), scale / 6, ROUTE);
    }
    for (end, color) in [(to, GOAL), (from, START)] {
        let radius = (scale * 3 / 8).max(4);
        dot(centre(end), radius + 1 + scale / 24, picture::VOID);
        dot(centre(end), radius, color);
    }

    let image = RgbaImage::from_raw(canvas.width as u32, canvas.height as u32, canvas.rgba);
    Ok(project::write(
        path,
        &project::png(&image.ok_or("the picture has the wrong size")?),
    )?)
}
