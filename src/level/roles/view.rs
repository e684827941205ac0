//! Telling a side view from a top-down one. Only positive evidence makes it a side view.

use super::{
    catalog::{Catalog, ItemId, Kind},
    census::Census,
    detect::Use,
    entities::Part,
    words::Word::{Decor, Ladder, Leap, Platform},
};
use crate::level::View;

/// `uses` and `doubts` are what the names would mean in a side view.
pub fn detect(catalog: &Catalog, census: &Census, uses: &[Use], doubts: &[ItemId]) -> View {
    let is_solid = |id: ItemId| {
        let of_layer = match catalog.items[id].kind {
            Kind::Value { number: 0, .. } if uses[id].part.is_none() => return false,
            Kind::Value { layer, .. } => uses[layer].part,
            _ => None,
        };
        matches!(
            uses[id].part.or(of_layer),
            Some(Part::Wall | Part::Platform)
        ) || doubts.contains(&id)
    };
    let is_loose = |part| {
        !matches!(
            part,
            Some(Part::Wall | Part::Ladder | Part::Platform | Part::Marker(_))
        )
    };
    // How many entities there are, how many rest on a wall, and how many hang under one.
    let tally = |counts: &dyn Fn(Option<Part>) -> bool| {
        let samples = census
            .samples
            .iter()
            .filter(|it| counts(uses[it.entity].part));
        let resting = samples
            .clone()
            .filter(|it| it.below().any(is_solid))
            .count();
        let hanging = samples
            .clone()
            .filter(|it| it.above().any(is_solid))
            .count();
        [samples.count(), resting, hanging].map(|count| count as f64)
    };
    let [all, resting, hanging] = tally(&is_loose);
    let [players, standing, cramped] = tally(&|part| matches!(part, Some(Part::Player(_))));

    let mut placed = catalog
        .all()
        .filter(|&(id, it)| census.is_placed(id) && !it.words.has(&[Decor]));
    // From the top, a bridge is common.
    let has_side_name = placed.any(|(_, it)| {
        it.words.has(&[Ladder, Platform, Leap]) && !it.name.to_lowercase().contains("bridge")
    });
    // From the top the two counts are alike, and this is how many deviations apart they are.
    let lead =
        |resting: f64, hanging: f64| (resting - hanging) / (resting + hanging).max(1.0).sqrt();
    let is_side = match has_side_name {
        true => resting >= 0.25 * all && resting > 1.5 * hanging,
        false => {
            resting >= 0.4 * all && resting >= 2.5 * hanging && lead(resting, hanging) >= 2.4
                || standing >= 0.8 * players && lead(standing, cramped) >= 2.2
        }
    };
    if std::env::var("DBG").is_ok() {
        eprintln!(
            "{has_side_name} all {all} {resting} {hanging} players {players} {standing} {cramped}"
        );
    }
    if is_side { View::Side } else { View::Top }
}
