//! `--image`: a part of a grid, with lines and dots on it, as a PNG file.

use std::path::Path;

use super::{draw::line, output::Error};
use crate::{
    grid::{Cell, Coord, Grid},
    level::{Area, Trip},
    picture::{self, Picture, Rgba},
    project::{self, ProjectFile},
};

const ROUTE: Rgba = [226, 44, 44, 255];
const TELEPORT: Rgba = [160, 90, 220, 255];
pub const START: Rgba = [0, 200, 220, 255];
pub const GOAL: Rgba = [255, 204, 0, 255];
pub const LOCK: Rgba = [40, 160, 80, 255];
/// Small levels are scaled up to about this many pixels.
const SIDE: i32 = 1280;

/// Refuses a name that is no PNG's or that the project uses, so that a slip of the hand loses nothing.
pub fn check_name(path: &Path, project: &ProjectFile) -> Result<(), Error> {
    let name = path.display();
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png")) {
        return Err(format!("--image writes a PNG file, so {name} must end in .png").into());
    }
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    match project.files().iter().any(|used| real(used) == real(path)) {
        true => Err(format!(
            "the project uses {name}, so --image will not replace it; give another name"
        )
        .into()),
        false => Ok(()),
    }
}

/// A picture of some nodes. Its points count nodes, so a node's centre is at a half.
pub struct Sketch {
    picture: Picture,
    pub scale: i32,
}

impl Sketch {
    pub fn new(size: Coord) -> Self {
        let scale = (SIDE / size.x.max(size.y)).clamp(1, 32);
        let mut picture = Picture::new(size.x * scale, size.y * scale);
        picture.fill_with(|_| picture::VOID);
        Self { picture, scale }
    }

    /// Paints `node` of `grid` at `at`, under a tint.
    pub fn node(&mut self, at: Coord, grid: &Grid, node: Coord, tint: impl Fn(Rgba) -> Rgba) {
        let (scale, color) = (self.scale, picture::color_of(grid, node));
        let is_thin = scale >= 4 && matches!(grid.cell(node), Cell::Platform(_));
        for (x, y) in (0..scale).flat_map(|y| (0..scale).map(move |x| (x, y))) {
            let color = tint(if is_thin && y > scale / 3 { picture::FLOOR } else { color });
            let is_grid_line = scale >= 8 && (x == 0 || y == 0);
            let color = if is_grid_line { picture::mix(color, picture::VOID, 0.12) } else { color };
            self.picture.set(Coord::new(at.x * scale + x, at.y * scale + y), color);
        }
    }

    fn pixel(&self, point: [f64; 2]) -> Coord {
        let [x, y] = point.map(|it| (it * f64::from(self.scale)) as i32);
        Coord::new(x, y)
    }

    /// Colours the pixels around `point` that lie in a shape.
    pub fn stamp(
        &mut self,
        point: [f64; 2],
        radius: i32,
        color: Rgba,
        shape: impl Fn(i32, i32) -> bool,
    ) {
        let offsets = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
        for (x, y) in offsets.filter(|&(x, y)| shape(x, y)) {
            self.picture.set(self.pixel(point) + Coord::new(x, y), color);
        }
    }

    fn dot(&mut self, point: [f64; 2], radius: i32, color: Rgba) {
        self.stamp(point, radius, color, |x, y| x * x + y * y <= radius * radius + radius / 2);
    }

    /// A dot with an outline, as large as a node.
    pub fn badge(&mut self, node: Coord, color: Rgba) {
        let radius = (self.scale * 3 / 8).max(4);
        self.dot(centre(node), radius + 1 + self.scale / 24, picture::VOID);
        self.dot(centre(node), radius, color);
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2], is_teleport: bool) {
        let (gap, color) =
            if is_teleport { (self.scale as usize / 2 + 3, TELEPORT) } else { (1, ROUTE) };
        for Coord { x, y } in line(self.pixel(from), self.pixel(to)).step_by(gap) {
            self.dot(
                [x, y].map(|it| (f64::from(it) + 0.5) / f64::from(self.scale)),
                self.scale / 12,
                color,
            );
        }
    }

    pub fn write(self, path: &Path) -> Result<(), Error> {
        let (mut bytes, Picture { width, height, rgba }) = (Vec::new(), self.picture);
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(&rgba)?;
        Ok(project::write(path, &bytes)?)
    }
}

pub fn centre(node: Coord) -> [f64; 2] {
    [node.x, node.y].map(|it| f64::from(it) + 0.5)
}

/// The nodes from `min` to `max`, with a trip and its two ends.
pub fn of_trip(
    area: &Area,
    (min, max): (Coord, Coord),
    trip: &Trip,
    [from, to]: [Coord; 2],
) -> Sketch {
    let mut sketch = Sketch::new(max - min + Coord::new(1, 1));
    for node in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Coord::new(x, y))) {
        sketch.node(node - min, area.grid(), node, |color| color);
    }
    for leg in trip.route.legs().filter(|leg| trip.moves.is_empty() || leg.teleport) {
        sketch.line(centre(leg.from - min), centre(leg.to - min), leg.teleport);
        sketch.dot(centre(leg.to - min), sketch.scale / 6, ROUTE);
    }
    // An arc is given at the feet, and drawn through the nodes' centres.
    let lifted = |&[_, x, y]: &[f64; 3]| [x - f64::from(min.x), y - f64::from(min.y) - 0.5];
    for made in trip.moves.iter().filter(|made| made.kind != crate::platform::MoveKind::Teleport) {
        made.arc.windows(2).for_each(|pair| sketch.line(lifted(&pair[0]), lifted(&pair[1]), false));
        made.arc
            .last()
            .into_iter()
            .for_each(|end| sketch.dot(lifted(end), sketch.scale / 6, ROUTE));
    }
    for entity in trip.opens.iter().flat_map(|opening| [opening.door, opening.with]) {
        sketch.badge(area.node_of(entity) - min, LOCK);
    }
    sketch.badge(to - min, GOAL);
    sketch.badge(from - min, START);
    sketch
}
