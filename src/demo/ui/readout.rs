//! The state of the window, put into words.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    demo::{
        art::Artwork,
        camera::View,
        cast::{Player, Subject},
        crowd::Critter,
        document::Document,
        findings::Findings,
        overlay::Shown,
        pace::Pace,
        pointer::Hover,
        props::DoorsClosed,
        report::Report,
        table::Table,
        watch::Watch,
    },
    level::{self, Place, Severity},
    plugin::{Agent, NavMap, NavSettings, Obstacle},
    search::{Blocked, Route, Status},
};

#[derive(SystemParam)]
pub struct Readout<'w, 's> {
    pub document: Res<'w, Document>,
    pub settings: Res<'w, NavSettings>,
    pub report: Res<'w, Report>,
    pub table: Res<'w, Table>,
    pub watch: Res<'w, Watch>,
    pub shown: Res<'w, Shown>,
    pub pace: Res<'w, Pace>,
    pub view: Res<'w, View>,
    pub findings: Res<'w, Findings>,
    pub artwork: Res<'w, Artwork>,
    pub doors_closed: Res<'w, DoorsClosed>,
    pub hover: Res<'w, Hover>,
    pub map: Single<'w, 's, &'static NavMap>,
    pub player: Single<'w, 's, &'static Agent, With<Player>>,
    pub subject: Subject<'w, 's>,
    pub doors: Query<'w, 's, (), With<Obstacle>>,
    pub critters: Query<'w, 's, (), With<Critter>>,
}

pub fn duration(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1e3;
    format!("{millis:.*} ms", if millis < 10.0 { 3 } else { 1 })
}

/// How much dearer `cost` is than the shortest route, if it is.
pub fn excess(cost: f64, shortest: f64) -> Option<String> {
    let over = cost - shortest;
    (over > 1e-6).then(|| match shortest {
        0.0 => format!("{over:.2}"),
        _ => format!("{over:.2} ({:.1}%)", over / shortest * 100.0),
    })
}

impl Readout<'_, '_> {
    pub fn caption(&self) -> &str {
        self.document
            .level()
            .and_then(level::caption)
            .unwrap_or("Click to set the goal.")
    }

    pub fn route(&self) -> Option<&Route> {
        self.subject
            .journey()
            .route()
            .filter(|route| route.is_found() && !self.document.is_asking())
    }

    pub fn status(&self) -> String {
        match self.route().map(|route| route.status) {
            _ if self.document.is_asking() => "Choose the walls",
            Some(Status::Nearest) => "As near as it gets",
            Some(Status::Dug) => "Digging through",
            Some(_) => "Route found",
            None => "No route",
        }
        .to_owned()
    }

    /// Why there is no route, or how good this one is.
    pub fn verdict(&self) -> String {
        match (self.route(), self.report.shortest) {
            (None, _) => self
                .subject
                .journey()
                .failure()
                .map(ToString::to_string)
                .unwrap_or_default(),
            (Some(route), Some(shortest)) => match excess(route.cost, shortest) {
                Some(excess) => format!("not the shortest: over by {excess}"),
                None => "shortest here, but these settings do not promise it".to_owned(),
            },
            (Some(route), None) if route.status == Status::Reached => {
                "no grid route is shorter".to_owned()
            }
            _ => "the goal cannot be walked to".to_owned(),
        }
    }

    pub fn error(&self) -> String {
        let stale = self
            .document
            .file_error
            .clone()
            .or(self.map.error().map(ToString::to_string));
        let stale = stale.map(|error| format!("Showing the last good level: {error}"));
        Vec::from_iter(stale.into_iter().chain(self.document.error.clone())).join("\n")
    }

    /// The node under the pointer, as `--from` and `--to` take it.
    pub fn pointer(&self) -> Option<String> {
        let (level, node) = self.map.area()?.locate(self.hover.0?.0)?;
        Some(
            Place {
                level: self.document.whole_world.then(|| level.name.clone()),
                node,
            }
            .to_string(),
        )
    }

    pub fn missing_images(&self) -> String {
        match &self.artwork.art.missing[..] {
            [] => String::new(),
            names => format!("Missing or unreadable image: {}", names.join(", ")),
        }
    }

    /// The first finding; the pointer tells of the rest.
    pub fn first_finding(&self) -> String {
        let mut findings = self.findings.shown();
        let Some(first) = findings.next() else {
            return String::new();
        };
        let kind = if first.severity == Severity::Fault {
            "Fault"
        } else {
            "Warning"
        };
        let more = Some(findings.count())
            .filter(|&more| more > 0)
            .map(|more| format!(" (+{more} more)"));
        format!(
            "{kind} at {}:{}: {}{}",
            first.level,
            first.node,
            first.message,
            more.unwrap_or_default()
        )
    }

    /// What is known about the node under the pointer.
    pub fn hovered(&self) -> Option<String> {
        let (node, side) = self.hover.0?;
        let area = self.map.area()?;
        let (level, local) = area.locate(node)?;
        let mut lines = Vec::new();
        if let Some(visit) = self
            .watch
            .reels
            .get(side)
            .and_then(|reel| reel.trace.visit(node))
        {
            lines.push(if visit.closed { "closed" } else { "open" }.to_owned());
            lines.push(format!(
                "g {:.2} + h {:.2} = f {:.2}",
                visit.g,
                visit.h,
                visit.g + visit.h
            ));
            let parent = area.locate(visit.parent).filter(|_| visit.parent != node);
            lines.push(parent.map_or("no parent".to_owned(), |(_, parent)| {
                format!("parent {parent}")
            }));
        } else if self.shown.nodes {
            let cost = || {
                area.grid
                    .cell(node)
                    .cost()
                    .map(|cost| format!("costs {cost}"))
            };
            lines.extend(
                Blocked::at(&area.grid, node)
                    .map(|why| why.to_string())
                    .or_else(cost),
            );
        }
        let here = self
            .findings
            .shown()
            .filter(|finding| finding.node == local && finding.level_iid == level.iid);
        lines.extend(here.map(|finding| finding.message.clone()));
        (!lines.is_empty()).then(|| format!("{local}  {}", lines.join("\n")))
    }
}
