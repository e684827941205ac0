//! Everything that colours nodes, as one image for each side of the view.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action, cycle},
    art::Artwork,
    camera::Side,
    canvas::Canvas,
    cast::{Player, Subject},
    document::Document,
    ends::Ends,
    stage::{Stage, depth},
    ui::theme,
    watch::{Reel, Watch},
};
use crate::{
    grid::{Cell, Coord, Flood, Grid},
    level::picture::{self, Rgba},
    plugin::{Journey, NavMap},
    search::Field,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .init_resource::<Fields>()
        .add_systems(
            Update,
            (
                toggle.in_set(Phase::Act),
                spread_fields.in_set(Phase::Study),
                paint.in_set(Phase::Draw),
            ),
        );
}

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct Shown {
    pub nodes: bool,
    pub flood: bool,
    pub flow: bool,
    /// The movement budget, or 0.
    pub range: u32,
}

#[derive(Resource, Default)]
pub struct Fields {
    /// With the map's revision and the goal that it is for, and its greatest cost.
    pub flow: Option<(Field, (u64, Coord), f64)>,
    /// With the revision, the start and the budget that it is for.
    range: Option<(Field, (u64, Coord, u32))>,
    /// The nodes that have come into the range or left it in this frame.
    changed: Vec<Coord>,
}

fn toggle(mut acts: MessageReader<Act>, mut shown: ResMut<Shown>, document: Res<Document>) {
    for act in acts.read() {
        match act.action {
            Action::Nodes => shown.nodes ^= true,
            // Shows what the choice has blocked.
            Action::Wall(number) => shown.nodes |= number < document.candidates.len(),
            Action::Flood => shown.flood ^= true,
            Action::Flow => shown.flow ^= true,
            Action::Range => shown.range = cycle(&[0, 4, 8, 16], &shown.range, act.backwards),
            _ => {}
        }
    }
}

fn spread_fields(
    mut fields: ResMut<Fields>,
    (shown, ends, stage): (Res<Shown>, Res<Ends>, Res<Stage>),
    map: Single<&NavMap>,
    player: Single<&Journey, With<Player>>,
) {
    let Fields {
        flow,
        range,
        changed,
    } = &mut *fields;
    changed.clear();
    let Some(grid) = map.grid() else { return };
    let goal = map
        .frames()
        .nearest_node(ends.goal)
        .filter(|_| shown.flow)
        .map(|goal| (map.revision(), goal));
    if stage.is_changed() || flow.as_ref().map(|flow| flow.1) != goal {
        *flow = goal.map(|key| {
            let field = Field::to_goals(grid, &[key.1]);
            let top = grid
                .coords()
                .filter_map(|node| field.cost(node))
                .fold(f64::EPSILON, f64::max);
            (field, key, top)
        });
    }
    let start = player
        .node()
        .filter(|_| shown.range > 0)
        .map(|start| (map.revision(), start, shown.range));
    if stage.is_changed() || range.as_ref().map(|range| range.1) != start {
        let new = start.map(|key| (Field::from_start(grid, key.1, key.2.into()), key));
        changed.extend(
            range
                .iter()
                .chain(&new)
                .flat_map(|(field, _)| field.nodes()),
        );
        *range = new;
    }
}

/// What lies over the art, apart from the searches.
struct Layers<'a> {
    grid: &'a Grid,
    shown: Shown,
    flood: Option<Flood<'a>>,
    fields: &'a Fields,
    edits: std::collections::HashMap<Coord, bool>,
    /// The nodes that the route digs through.
    dug: Vec<Coord>,
    /// What a node with nothing to show gets. A pale floor is dimmed, for a search to stand out on it.
    blank: Rgba,
}

impl Layers<'_> {
    /// The top layer that has something to say about a node gives its colour.
    fn color(&self, node: Coord, reel: Option<&Reel>) -> Rgba {
        if let Some((reel, visit)) = reel.and_then(|reel| Some((reel, reel.trace.visit(node)?))) {
            return theme::heat(f64::from(visit.g / reel.top_cost), visit.closed);
        }
        if !self.dug.is_empty() && self.dug.binary_search(&node).is_ok() {
            return theme::DUG;
        }
        if self
            .fields
            .range
            .as_ref()
            .is_some_and(|(range, _)| range.cost(node).is_some())
        {
            return theme::RANGE;
        }
        if (node.x + node.y) % 2 == 0
            && self
                .flood
                .as_ref()
                .is_some_and(|flood| flood.contains(node))
        {
            return theme::FLOOD;
        }
        if let Some((cost, top)) = self
            .fields
            .flow
            .as_ref()
            .and_then(|(flow, _, top)| Some((flow.cost(node)?, top)))
        {
            return theme::heat(1.0 - cost / top, true);
        }
        match (self.edits.get(&node), self.grid.cell(node)) {
            (Some(true), _) if !self.shown.nodes => theme::PAINTED_WALL,
            (Some(false), _) => theme::PAINTED_FLOOR,
            _ if !self.shown.nodes || !self.grid.in_bounds(node) => self.blank,
            (_, Cell::Floor(_)) if self.grid.is_usable(node) => theme::WALKABLE,
            (_, Cell::Floor(_)) => theme::NARROW,
            _ => theme::BLOCKED,
        }
    }
}

/// All that a whole picture depends on.
#[derive(Default, PartialEq)]
struct Scene {
    revision: u64,
    shown: Shown,
    flooded_region: Option<u32>,
    flow: Option<(u64, Coord)>,
    take: u64,
    dug: Vec<Coord>,
}

fn paint(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    subject: Subject,
    (shown, fields, watch, stage, artwork): (
        Res<Shown>,
        Res<Fields>,
        Res<Watch>,
        Res<Stage>,
        Res<Artwork>,
    ),
    mut canvases: Local<[Canvas; 3]>,
    mut painted: Local<Scene>,
) {
    let (map, player) = (*subject.map, subject.player.1);
    let Some(area) = map.area() else { return };
    let (grid, [plain, sides @ ..]) = (&area.grid, &mut *canvases);
    if stage.is_changed() || painted.revision != map.revision() {
        plain.clear(&mut commands);
        let levels = &artwork.art.plain_levels;
        if !levels.is_empty() {
            let color = |node| picture::color_of(grid, node);
            plain.paint_all(
                (&mut commands, &mut images),
                (area, &stage),
                (depth::PLAIN, 0),
                |iid| levels.contains(iid),
                color,
            );
        }
    }

    let flooded = player.node().filter(|_| shown.flood);
    let digging = subject
        .journey()
        .route()
        .filter(|route| route.status == crate::search::Status::Dug);
    let mut dug = digging.map(|route| route.path()).unwrap_or_default();
    dug.retain(|&node| !grid.is_usable(node));
    dug.sort_unstable();
    let scene = Scene {
        revision: map.revision(),
        shown: *shown,
        flooded_region: flooded.and_then(|node| grid.region(node)),
        flow: fields.flow.as_ref().map(|flow| flow.1),
        take: watch.take,
        dug: dug.clone(),
    };
    let is_new = stage.is_changed() || *painted != scene;
    *painted = scene;
    let flood = flooded.map(|node| grid.flood(node));
    let layers = Layers {
        grid,
        shown: *shown,
        flood,
        fields: &fields,
        edits: map.edits().collect(),
        dug,
        blank: if watch.is_on() && !artwork.art.plain_levels.is_empty() {
            theme::DIMMED
        } else {
            [0; 4]
        },
    };
    let is_blank = *shown == Shown::default()
        && !watch.is_on()
        && layers.edits.is_empty()
        && layers.dug.is_empty();
    for (side, canvas) in sides.iter_mut().enumerate() {
        let reel = watch.reels.get(side);
        let color = |node| layers.color(node, reel);
        if is_blank || side >= watch.sides.max(1) {
            canvas.clear(&mut commands);
        } else if is_new {
            canvas.paint_all(
                (&mut commands, &mut images),
                (area, &stage),
                (depth::OVERLAY, Side(side).layer()),
                |_| true,
                color,
            );
        } else {
            canvas.paint_some(&mut images, grid, &fields.changed, color);
            canvas.paint_some(
                &mut images,
                grid,
                reel.map_or(&[], |reel| &reel.changed),
                color,
            );
        }
    }
}
