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
            _ if reel.trace.is_by_squares() => "No open square could give a cheaper way, so the search ends. The route is read back from the goal, going straight on where it can.",
            _ => "The goal has come off the open list, so the search ends. Its parents lead back to the start; of ways that cost the same, one with few turns is drawn.",
        }.to_owned());
    };
    let (node, &Visit { g, h, .. }) = (local(now, next)?, next);
    let lowest = |rank: fn(&Visit) -> f32| match reel.head.get(1) {
        Some(second) if (rank(second) - rank(next)).abs() < 0.005 => "ties for the lowest",
        _ => "is the lowest",
    };
    let (f, list) = (g + h, if next.backward { "goal's open list" } else { "open list" });
    let (why, more) = match reel.algorithm {
        _ if next.parent == next.node && !next.backward => (
            "it is the start".to_owned(),
            "Expanding a node closes it, and puts its neighbours on the open list.",
        ),
        _ if reel.is_flood => (
            "it is the nearest to the start".to_owned(),
            "There is no route, and a flood of all that can be reached will prove that.",
        ),
        _ if reel.trace.is_by_squares() => (
            "it is the cheapest left in its square".to_owned(),
            "This terrain leaves little to jump over. So the open list holds squares of 16×16 nodes, and the one with the lowest f is worked out all at once.",
        ),
        Algorithm::Dijkstra => (
            format!("its g = {g:.2} {} on the {list}", lowest(|it| it.g)),
            "g is the cost so far. Dijkstra makes no guess at the rest.",
        ),
        Algorithm::Greedy => (
            format!("its h = {h:.2} {} on the {list}", lowest(|it| it.h)),
            "h is the guess at the cost that remains. Greedy ignores the cost so far.",
        ),
        Algorithm::BreadthFirst => (
            format!("it has waited longest on the {list}"),
            "So no open node is fewer steps from the start.",
        ),
        Algorithm::DepthFirst => (
            format!("it was the last to join the {list}"),
            "The search goes on from there until it is stuck.",
        ),
        _ => (
            format!("its f = g + h = {f:.2} {} on the {list}", lowest(|it| it.g + it.h)),
            "g is the cost so far, and h the guess at the rest. So f, the large figure in a node, is the guess at a whole route through it.",
        ),
    };
    // Half of the width has no room for more.
    let more = if now.playback.panes == 1 { more } else { "" };
    Some(format!("Node {node} is next: {why}.\n{more}"))
}

/// The head of the open list, as a table.
pub fn open_list(now: &Readout, pane: usize) -> Option<String> {
    let reel = now
        .playback
        .reel(pane)
        .filter(|reel| !reel.head.is_empty() && !reel.trace.is_by_squares())?;
    let heading =
        format!("{:<10}{:>6}{:>7}{:>7}", format!("{} open", reel.open.len()), "g", "h", "f");
    let line = |(place, visit): (usize, &Visit)| {
        let (mark, node) = (if place == 0 { '▸' } else { ' ' }, local(now, visit)?);
        let (g, h, decimals) = (visit.g, visit.h, if visit.g + visit.h < 1000.0 { 2 } else { 0 });
        Some(format!("{mark} {node:<8}{g:>6.decimals$}{h:>7.decimals$}{:>7.decimals$}", g + h))
    };
    let lines = reel.head.iter().enumerate().filter_map(line);
    Some(Vec::from_iter([heading].into_iter().chain(lines)).join("\n"))
}
