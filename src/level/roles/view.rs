//! Telling a side view from a top-down one. Only positive evidence makes it a side view.
//!
//! From the side, entities rest on walls and seldom hang under them; from the top, the two are
//! about as common. Each kind of entity has one vote, so that a hundred coins do not drown the rest.

use std::collections::BTreeMap;

use heck::ToSnakeCase;

use super::{
    catalog::{Catalog, ItemId, Kind},
    census::Census,
    detect::Use,
    entities::Part,
    words::Word::{Decor, Ladder, Leap, Platform},
};
use crate::level::View;

/// What hangs by nature, or comes in one kind for each wall, says nothing about gravity.
fn is_mounted(name: &str) -> bool {
    const WORDS: [&str; 8] =
        ["bat", "stalactite", "icicle", "ceiling", "left", "right", "up", "down"];
    name.to_snake_case().split('_').any(|word| WORDS.contains(&word))
}

/// `uses` and `doubts` are what the names would mean in a side view.
pub fn detect(catalog: &Catalog, census: &Census, uses: &[Use], doubts: &[ItemId]) -> View {
    let is_solid = |id: ItemId| {
        let of_layer = match catalog.items[id].kind {
            Kind::Value { number: 0, .. } if uses[id].part.is_none() => return false,
            Kind::Value { layer, .. } => uses[layer].part,
            _ => None,
        };
        matches!(uses[id].part.or(of_layer), Some(Part::Wall | Part::Platform))
            || doubts.contains(&id)
    };
    let is_mounted = Vec::from_iter(catalog.items.iter().map(|it| is_mounted(&it.name)));
    // For each kind: how many there are, how many only rest on a wall, and how many only hang.
    let mut kinds = BTreeMap::<_, [f64; 3]>::new();
    for sample in &census.samples {
        if !matches!(
            uses[sample.entity].part,
            Some(Part::Wall | Part::Ladder | Part::Platform | Part::Marker(_))
        ) && !is_mounted[sample.entity]
        {
            let (below, above) = (sample.below().any(is_solid), sample.above().any(is_solid));
            let counts = kinds.entry(sample.entity).or_default().iter_mut();
            counts
                .zip([true, below && !above, above && !below])
                .for_each(|(it, is)| *it += f64::from(is));
        }
    }
    let [resting, hanging] = [1, 2].map(|side| kinds.values().map(|it| it[side]).sum::<f64>());
    let [votes_for, against] =
        [1, 2].map(|side| kinds.values().map(|it| it[side] / it[0]).sum::<f64>());
    let (lead, deviations) =
        (votes_for - against, (resting - hanging) / (resting + hanging).max(1.0).sqrt());

    let placed = catalog.all().filter(|&(id, it)| census.is_placed(id) && !it.words.has(&[Decor]));
    let is_named = |name: &str| placed.clone().any(|(_, it)| it.name.to_lowercase().contains(name));
    let has_side_name = census.names_a_jump
        // From the top, a bridge is common.
        || placed.clone().any(|(_, it)| it.words.has(&[Ladder, Platform, Leap]) && !it.name.to_lowercase().contains("bridge"));
    // A player and a goal on the bottom row of a maze are no proof.
    let is_varied = kinds.len() >= 3 || is_named("spike");

    let by_names = has_side_name
        && lead >= 0.4
        && votes_for >= 2.0 * against
        && votes_for >= 0.08 * kinds.len() as f64;
    let by_votes = lead >= 3.5 && votes_for >= 4.0 * against && resting >= 8.0;
    let by_numbers = deviations >= 4.0 && resting >= 4.0 * hanging;
    let by_both = is_varied && deviations >= 2.4 && lead >= 1.5 && votes_for >= 3.0 * against;
    if by_names || by_votes || by_numbers || by_both { View::Side } else { View::Top }
}
