//! Which nodes a turned and scaled rectangle overlaps.

use bevy::{math::Affine2, prelude::*};

use crate::{
    grid::Coord,
    plugin::map::{Frame, Frames, node_under, point},
};

/// An overlap of less than this, in nodes, is rounding.
const TOUCH: f32 = 0.002;

/// `rectangle` takes the unit square round the origin into the world. `level` is the iid of its own.
pub fn covered_nodes(frames: &Frames, rectangle: Affine2, level: Option<&str>) -> Vec<Coord> {
    // Levels at other depths lie in the same place, but are not touched.
    let home = frames.under(rectangle.translation, level);
    let touched = frames.iter().filter(|frame| home.is_none_or(|home| home.depth == frame.depth));
    touched.flat_map(|frame| overlapped(frame, frame.to_grid * rectangle)).collect()
}

fn overlapped(frame: &Frame, rectangle: Affine2) -> impl Iterator<Item = Coord> {
    let (centre, sides) = (rectangle.translation, [rectangle.x_axis, rectangle.y_axis]);
    let half = ((sides[0].abs() + sides[1].abs()) / 2.0 - TOUCH).max(Vec2::ZERO);
    let (min, max) = (node_under(centre - half), node_under(centre + half));
    let columns = min.x.max(frame.origin.x)..=max.x.min(frame.last.x);
    let rows = min.y.max(frame.origin.y)..=max.y.min(frame.last.y);
    // Inside the bounding box, only the rectangle's own sides can still separate it from a node.
    let overlaps = move |node: &Coord| {
        rectangle.is_finite()
            && sides.iter().filter_map(|side| side.perp().try_normalize()).all(|axis| {
                let reach =
                    axis.dot(sides[0]).abs() + axis.dot(sides[1]).abs() + axis.abs().element_sum();
                axis.dot(point(*node) - centre).abs() < reach / 2.0 - TOUCH
            })
    };
    rows.flat_map(move |y| columns.clone().map(move |x| Coord::new(x, y))).filter(overlaps)
}
