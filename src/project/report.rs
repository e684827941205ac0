//! The JSON that the `route` command and the window print.

use serde::Serialize;

use crate::{
    level::Placed,
    search::{Route, Status},
};

/// A route as `--json` prints it. Nodes count from the top-left corner of their level.
#[derive(Debug, Serialize)]
pub struct RouteReport<'a> {
    level: &'a str,
    status: String,
    cost: Option<f64>,
    path: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<&'a str>>,
    expanded: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

impl<'a> RouteReport<'a> {
    /// Describes a route over `levels`. `home` names the level when there is no route, and so no
    /// start. With `whole_world`, each node's level is named too.
    pub fn new(levels: &'a [Placed], home: &'a str, route: &Route, whole_world: bool) -> Self {
        let mut last = levels.first();
        let locate = |node| {
            let holds = |level: &&Placed| level.to_local(node).is_some();
            last = last.filter(holds).or_else(|| levels.iter().find(holds));
            let local = last?.to_local(node)?;
            Some((last?.name.as_str(), [local.x, local.y]))
        };
        let (names, path): (Vec<_>, _) = route.path().into_iter().filter_map(locate).unzip();
        Self {
            level: names.first().unwrap_or(&home),
            status: route.status.to_string(),
            cost: route.is_found().then(|| rounded(route.cost)),
            path,
            levels: whole_world.then_some(names),
            expanded: route.expanded,
            why: match route.status {
                Status::Unreachable(why) => Some(why.to_string()),
                _ => None,
            },
        }
    }
}

/// A cost to the six decimals that are printed.
pub fn rounded(cost: f64) -> f64 {
    (cost * 1e6).round() / 1e6
}
