//! A grid, and a route on it, as text.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Write,
};

use anstyle::{Ansi256Color, AnsiColor, Color, Style};

use super::output::FAINT;
use crate::{
    grid::{Cell, Coord, Cost, Grid},
    level::{Area, Trip, bounding},
    platform::MoveKind,
    search::Status,
};

/// What a node is drawn as. Of the marks that share a character, the last in this list shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glyph {
    Floor,
    Cheap,
    Dear,
    Narrow,
    Ladder,
    Platform,
    Hazard,
    Wall,
    Void,
    Route,
    Flight,
    TakeOff,
    Dug,
    Key,
    Door,
    Teleporter,
    End,
    Goal,
    Start,
}

impl Glyph {
    /// Its character, its meaning and its style.
    fn look(self) -> (char, &'static str, Style) {
        let ink = |color| Ansi256Color(color).on_default();
        let badge = |color| Ansi256Color(16).on(Ansi256Color(color)).bold();
        match self {
            Self::Floor => ('.', "walkable", FAINT),
            Self::Cheap => (':', "cheap", ink(39)),
            Self::Dear => ('~', "dear", ink(172)),
            Self::Narrow => ('-', "too narrow", ink(103)),
            Self::Ladder => ('H', "ladder", ink(73)),
            Self::Platform => ('=', "platform", ink(146)),
            Self::Hazard => ('^', "hazard", ink(168)),
            Self::Flight => ('o', "in the air", ink(209).bold()),
            Self::TakeOff => ('J', "jump", badge(209)),
            Self::Key => ('K', "key or button", badge(114)),
            Self::Door => ('D', "door", badge(114)),
            Self::Wall => ('#', "wall", ink(60).bg_color(Some(Color::from(60)))),
            Self::Void => ('_', "void", ink(240)),
            Self::Route => ('*', "route", AnsiColor::BrightRed.on_default().bold()),
            Self::Dug => ('x', "dug", badge(209)),
            Self::Teleporter => ('T', "teleporter", badge(177)),
            Self::End => ('E', "end", badge(209)),
            Self::Goal => ('G', "goal", badge(220)),
            Self::Start => ('S', "start", badge(51)),
        }
    }
}

/// A rectangle of a grid to draw.
struct Drawing<'a> {
    grid: &'a Grid,
    min: Coord,
    max: Coord,
    /// The node that the rulers call 0,0. Across several levels there is none.
    zero: Option<Coord>,
    shows_terrain: bool,
    marks: Vec<(Coord, Glyph)>,
}

/// Columns for the row numbers.
const MARGIN: i32 = 6;
/// The size that a route's drawing is kept to, where no terminal gives a width.
const ROUTE_COLUMNS: i32 = 120;
const ROUTE_ROWS: i32 = 100;

fn terminal_columns() -> Option<i32> {
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    let (width, _) = terminal_size::terminal_size().filter(|_| is_terminal)?;
    Some((i32::from(width.0) - MARGIN).max(20))
}

/// The whole node array, in the symbols of `--json`. Only a narrow terminal scales it down.
pub fn grid(grid: &Grid) -> String {
    let (min, max) = (Coord::new(0, 0), Coord::new(grid.width() - 1, grid.height() - 1));
    let drawing =
        Drawing { grid, min, max, zero: Some(min), shows_terrain: false, marks: Vec::new() };
    drawing.text(terminal_columns().unwrap_or(i32::MAX), i32::MAX)
}

/// A route and its ends within a rectangle. One that is too large is cut down to the route.
pub fn route(
    area: &Area,
    (mut min, mut max): (Coord, Coord),
    zero: Option<Coord>,
    trip: &Trip,
    [from, to]: [Coord; 2],
) -> String {
    let (grid, route) = (area.grid(), &trip.route);
    let mut marks = vec![(from, Glyph::Start), (to, Glyph::Goal)];
    marks.extend(route.end().map(|end| (end, Glyph::End)));
    for leg in route.legs() {
        if leg.teleport {
            marks.extend([leg.from, leg.to].map(|end| (end, Glyph::Teleporter)));
        } else {
            let glyph = |node| {
                if grid.is_usable(node) || route.status != Status::Dug {
                    Glyph::Route
                } else {
                    Glyph::Dug
                }
            };
            let is_step = leg.from.distance(leg.to) < 1.5;
            let nodes = line(leg.from, leg.to).filter(|&node| is_step || grid.is_usable(node));
            marks.extend(nodes.map(|node| (node, glyph(node))));
        }
    }
    for made in trip.moves.iter().filter(|made| made.flight.is_some()) {
        let in_the_air = made.nodes.iter().filter(|&&(node, _)| node != made.to);
        marks.extend(in_the_air.map(|&(node, _)| (node, Glyph::Flight)));
        marks.extend((made.kind == MoveKind::Jump).then_some((made.from, Glyph::TakeOff)));
    }
    for opening in &trip.opens {
        marks.extend([
            (area.node_of(opening.door), Glyph::Door),
            (area.node_of(opening.with), Glyph::Key),
        ]);
    }
    let columns = terminal_columns().unwrap_or(ROUTE_COLUMNS);
    if max.x - min.x >= columns || max.y - min.y >= ROUTE_ROWS {
        let (first, last) = bounding(marks.iter().map(|&(node, _)| node));
        let border = Coord::new(8, 4);
        (min, max) = ((first - border).clamp_to(min, max), (last + border).clamp_to(min, max));
    }
    Drawing { grid, min, max, zero, shows_terrain: true, marks }.text(columns, ROUTE_ROWS)
}

/// The points of a straight line, both ends included.
pub fn line(from: Coord, to: Coord) -> impl Iterator<Item = Coord> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs()).max(1);
    let part = move |length: i32, step: i32| {
        (f64::from(length) * f64::from(step) / f64::from(steps)).round() as i32
    };
    (0..=steps).map(move |step| from + Coord::new(part(span.x, step), part(span.y, step)))
}

impl Drawing<'_> {
    fn text(&self, columns: i32, rows: i32) -> String {
        let size = self.max - self.min;
        let scale = (size.x / columns).max(size.y / rows) + 1;
        // Two characters make a square node, where a terminal has room for them.
        let is_wide = terminal_columns().is_some_and(|room| (size.x / scale + 1) * 2 <= room);
        let mut marks = HashMap::new();
        for &(node, glyph) in &self.marks {
            let at = node - self.min;
            let mark = marks.entry((at.x / scale, at.y / scale)).or_insert(glyph);
            *mark = glyph.max(*mark);
        }

        let mut text = self.ruler(scale, if is_wide { 2 } else { 1 });
        // Styles would be stripped again on the way to a pipe, but there is one for each run of nodes.
        let has_color =
            anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let mut used = BTreeSet::new();
        for row in 0..=size.y / scale {
            let corner = |column| self.min + Coord::new(column * scale, row * scale);
            let glyph =
                |x| marks.get(&(x, row)).copied().unwrap_or_else(|| self.block(corner(x), scale));
            let glyphs: Vec<_> = (0..=size.x / scale).map(glyph).collect();
            if let Some(zero) = self.zero {
                write!(text, "{FAINT}{:>1$}{FAINT:#} ", corner(0).y - zero.y, self.digits()).ok();
            }
            for run in glyphs.chunk_by(|a, b| a == b) {
                used.insert(self.shown(run[0]));
                let (symbol, style) = (self.shown(run[0]).look().0, run[0].look().2);
                let filler = if matches!(run[0], Glyph::Wall | Glyph::Void) { symbol } else { ' ' };
                if has_color {
                    write!(text, "{style}").ok();
                }
                for _ in run {
                    text.push(symbol);
                    text.extend(is_wide.then_some(filler));
                }
                if has_color {
                    write!(text, "{style:#}").ok();
                }
            }
            text.push('\n');
        }

        let entry = |glyph: &Glyph| {
            let (symbol, meaning, style) = glyph.look();
            format!("{style}{symbol}{style:#} {FAINT}{meaning}{FAINT:#}")
        };
        let mut legend: Vec<_> = used.iter().rev().map(entry).collect();
        legend.extend(
            (scale > 1).then(|| format!("{FAINT}(each is {scale}×{scale} nodes){FAINT:#}")),
        );
        format!("{text}\n{}\n", legend.join("  "))
    }

    fn shown(&self, glyph: Glyph) -> Glyph {
        if !self.shows_terrain && matches!(glyph, Glyph::Cheap | Glyph::Dear) {
            Glyph::Floor
        } else {
            glyph
        }
    }

    fn digits(&self) -> usize {
        self.max.y.max(1).ilog10() as usize + 1
    }

    /// The column numbers, one to every ten characters.
    fn ruler(&self, scale: i32, node_width: usize) -> String {
        let Some(zero) = self.zero else {
            return String::new();
        };
        let columns = (self.min.x..=self.max.x).step_by(scale as usize * 10 / node_width);
        let numbers: String = columns.map(|x| format!("{:<10}", x - zero.x)).collect();
        format!("{:1$} {FAINT}{2}{FAINT:#}\n", "", self.digits(), numbers.trim_end())
    }

    /// The commonest kind of node in a square.
    fn block(&self, corner: Coord, side: i32) -> Glyph {
        use Glyph::*;
        if side == 1 {
            return self.node(corner);
        }
        let mut counts = [Floor, Cheap, Dear, Narrow, Ladder, Platform, Hazard, Wall, Void]
            .map(|glyph| (0, glyph));
        for y in corner.y..=self.max.y.min(corner.y + side - 1) {
            for x in corner.x..=self.max.x.min(corner.x + side - 1) {
                counts[self.node(Coord::new(x, y)) as usize].0 += 1;
            }
        }
        counts.into_iter().max().map_or(Void, |(_, glyph)| glyph)
    }

    fn node(&self, node: Coord) -> Glyph {
        match self.grid.cell(node) {
            Cell::Wall => Glyph::Wall,
            Cell::Void => Glyph::Void,
            Cell::Hazard => Glyph::Hazard,
            Cell::Platform(_) => Glyph::Platform,
            Cell::Ladder(_) => Glyph::Ladder,
            Cell::Floor(_) if !self.grid.is_usable(node) => Glyph::Narrow,
            Cell::Floor(cost) if cost < Cost::ONE => Glyph::Cheap,
            Cell::Floor(cost) if cost > Cost::ONE => Glyph::Dear,
            Cell::Floor(_) => Glyph::Floor,
        }
    }
}
