//! What a watched search does next, and why, in words.

use super::readout::Readout;
use crate::search::{Algorithm, Status, Visit};

fn local(now: &Readout, visit: &Visit) -> Option<String> {
    let area = &now.playback.recording.as_ref()?.question.area;
    Some(area.locate(visit.node)?.1.to_string())
}

/// Why the next node is next, or why the search has ended.
pub fn reason(now: &Readout, pane: usize) -> Option<String> {
    let reel = now.playback.reel(pane)?;
    let Some(next) = reel.head.first() else {
        return Some(match reel.trip.route.status {
            _ if reel.is_flood => "Every node that can be reached has been seen, and the goal is not among them. That proves there is no route.",
            Status::Unreachable(_) => "Nothing can stand at the start, so there is nothing to search.",
            Status::Nearest => "The goal cannot be reached, so the search was for the node nearest to it.",
            _ if reel.algorithm == Algorithm::Bidirectional => "The two searches have met, and nothing that is open can do better.",
            _ => "The goal has come off the open list, so the search ends. The route follows the parents back to the start.",
        }.to_owned());
    };
    let (node, &Visit { g, h, .. }) = (local(now, next)?, next);
    let lowest = |rank: fn(&Visit) -> f32| match reel.head.get(1) {
        Some(second) if (rank(second) - rank(next)).abs() < 0.005 => "ties for the lowest",
        _ => "is the lowest",
    };
    let why = match reel.algorithm {
        _ if next.parent == next.node && !next.backward => "it is the start, and the open list holds nothing else".to_owned(),
        _ if reel.is_flood => "it is the nearest to the start. No route exists, and a flood of all that can be reached will show that".to_owned(),
        Algorithm::Dijkstra => format!("its cost so far, g = {g:.2}, {} on the open list. Dijkstra makes no guess at the rest", lowest(|it| it.g)),
        Algorithm::Greedy => format!("its guess at the rest, h = {h:.2}, {} on the open list. Greedy ignores the cost so far", lowest(|it| it.h)),
        Algorithm::BreadthFirst => "it has waited longest on the open list, so it is the fewest steps from the start".to_owned(),
        Algorithm::DepthFirst => "it was put on the open list last".to_owned(),
        _ => {
            let list = if next.backward { "the goal's own open list" } else { "the open list" };
            let lowest = lowest(|it| it.g + it.h);
            format!("its cost so far, g = {g:.2}, plus the guess at the rest, h = {h:.2}, makes f = {:.2}, which {lowest} on {list}", g + h)
        }
    };
    Some(format!("Node {node} is next: {why}."))
}

/// The head of the open list, as a table.
pub fn open_list(now: &Readout, pane: usize) -> Option<String> {
    let reel = now
        .playback
        .reel(pane)
        .filter(|reel| !reel.head.is_empty())?;
    let heading = format!(
        "{:<10}{:>6}{:>7}{:>7}",
        format!("{} open", reel.open.len()),
        "g",
        "h",
        "f"
    );
    let line = |(place, visit): (usize, &Visit)| {
        let (mark, node) = (if place == 0 { '▸' } else { ' ' }, local(now, visit)?);
        let (g, h, decimals) = (
            visit.g,
            visit.h,
            if visit.g + visit.h < 1000.0 { 2 } else { 0 },
        );
        Some(format!(
            "{mark} {node:<8}{g:>6.decimals$}{h:>7.decimals$}{:>7.decimals$}",
            g + h
        ))
    };
    let lines = reel.head.iter().enumerate().filter_map(line);
    Some(Vec::from_iter([heading].into_iter().chain(lines)).join("\n"))
}
