//! Where teleporters, doors and stairs lead.

use std::collections::HashMap;

use crate::level::{
    Entity, FieldValue, Project, PxRect,
    roles::{
        Part, Roles,
        words::{
            Word::{
                Button, Destination, Enemy, Exit, Key, Lock, Start, Target, Teleporter, Unknown,
            },
            Words,
        },
    },
};

/// A one-way link from an entity.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    /// The level, and the entity's place among its entities.
    pub from: (usize, usize),
    /// The level that it leads to.
    pub level: usize,
    /// The place in that level, and whether that is an entity placed by its feet.
    pub to: (PxRect, bool),
}

/// Whether a reference in this field, from one part to another, says where the first leads.
pub fn is_destination(from: Part, field: &str, to: Part) -> bool {
    let field = Words::of(field);
    let says_so = field.has(&[Destination, Target, Exit, Teleporter]);
    let is_a_way_in = matches!(to, Part::Teleporter | Part::Door | Part::Player(_) | Part::Goal(_));
    let leads = match from {
        Part::Teleporter => true,
        Part::Door => says_so || is_a_way_in && field.noun() == Unknown || field.has(&[Start]),
        Part::Goal(_) => says_so && is_a_way_in,
        _ => false,
    };
    leads
        && !field.has(&[Lock, Key, Button, Enemy])
        && !matches!(to, Part::Key | Part::Button | Part::Enemy | Part::Pickup)
}

/// Every link of the project.
pub fn links(project: &Project, roles: &Roles) -> Vec<Link> {
    let all = || {
        let levels = project.levels.iter().enumerate();
        levels.flat_map(|(level, it)| {
            it.entities().enumerate().map(move |(at, it)| ((level, at), it))
        })
    };
    let mut by_iid = None;
    let mut links = Vec::new();
    for (from, entity) in all().filter(|(_, entity)| !entity.fields.is_empty()) {
        let part = roles.part(&entity.name);
        for (field, value) in entity.values() {
            let end = match value {
                FieldValue::Reference(iid) if *iid != entity.iid => by_iid
                    .get_or_insert_with(|| {
                        HashMap::<_, _>::from_iter(all().map(|it| (&it.1.iid, it)))
                    })
                    .get(iid)
                    .filter(|(_, target)| is_destination(part, field, roles.part(&target.name)))
                    .map(|&((level, _), target)| (level, (target.rect, target.stands))),
                FieldValue::Point(rect)
                    if part == Part::Teleporter
                        && Words::of(field).has(&[Destination, Target, Exit]) =>
                {
                    level_named_by(entity, project)
                        .unwrap_or(Some(from.0))
                        .map(|level| (level, (*rect, false)))
                }
                _ => None,
            };
            links.extend(end.map(|(level, to)| Link { from, level, to }));
        }
    }
    links
}

/// If the entity has a field for a level, the level that it names, unless that is none.
fn level_named_by(entity: &Entity, project: &Project) -> Option<Option<usize>> {
    let (_, value) = entity.values().find(|(field, _)| field.to_lowercase().contains("level"))?;
    Some(project.find_level(value.text().unwrap_or_default()).ok())
}
