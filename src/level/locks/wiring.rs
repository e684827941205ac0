//! What opens each door of a project, read from the entities' fields.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::level::{
    Entity, FieldValue, Project, names,
    roles::{
        Part, Roles,
        words::{Word, Words},
    },
    world::is_destination,
};

/// A level, and an entity's place among its entities.
pub type EntityNumber = (usize, usize);

/// Something that a door waits for. Reaching any one of its holders gives it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Need {
    /// The item, if it is one.
    pub item: Option<String>,
    pub holders: Vec<EntityNumber>,
}

/// The item that a door needs when all it says is that it is locked.
pub const ANY_KEY: &str = "a key";

#[derive(Debug, Default)]
pub struct Wiring {
    pub needs: Vec<Need>,
    /// Each locked entity, with all that it needs. One with no needs lacks its key and is left open.
    pub doors: BTreeMap<EntityNumber, Vec<usize>>,
}

/// The project's entities, with what they hold and what refers to them.
struct Index<'a> {
    entities: Vec<(EntityNumber, &'a Entity, Part)>,
    by_iid: HashMap<&'a str, usize>,
    referrers: HashMap<usize, Vec<usize>>,
    /// By the key of an item's name.
    holders: HashMap<String, Vec<usize>>,
    keys: Vec<usize>,
}

pub fn is_lock_field(field: &str) -> bool {
    Words::of(field).has(&[Word::Lock])
}

fn opens(part: Part) -> bool {
    matches!(part, Part::Button | Part::Key | Part::Enemy | Part::Pickup)
}

impl<'a> Index<'a> {
    fn new(project: &'a Project, roles: &Roles) -> Self {
        let levels = project.levels.iter().enumerate();
        let all = levels
            .flat_map(|(level, it)| it.entities().zip(0..).map(move |(it, at)| ((level, at), it)));
        let entities = Vec::from_iter(all.map(|(number, it)| (number, it, roles.part(&it.name))));
        let by_iid =
            HashMap::<_, _>::from_iter(entities.iter().zip(0..).map(|(it, at)| (&*it.1.iid, at)));
        let (mut referrers, mut holders, mut keys) =
            (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new(), Vec::new());
        for (at, &(_, entity, part)) in
            entities.iter().enumerate().filter(|it| it.1.2 != Part::Door)
        {
            let mut is_key = part == Part::Key;
            for (field, value) in entity.values() {
                if let FieldValue::Reference(iid) = value
                    && let Some(&to) = by_iid.get(&**iid)
                    && !is_destination(part, field, entities[to].2)
                {
                    referrers.entry(to).or_default().push(at);
                }
                if let Some(item) =
                    item_in(value).filter(|_| part != Part::Wall && !is_lock_field(field))
                {
                    holders.entry(names::key(&item)).or_default().push(at);
                    is_key |=
                        matches!(value, FieldValue::Enum(_)) && Words::of(&item).has(&[Word::Key]);
                }
            }
            if matches!(part, Part::Key | Part::Pickup | Part::Other) {
                holders.entry(names::key(&entity.name)).or_default().push(at);
            }
            keys.extend(is_key.then_some(at));
        }
        Self { entities, by_iid, referrers, holders, keys }
    }

    /// The buttons and keys that refer to an entity, directly or through others.
    fn triggers(&self, door: usize) -> Vec<usize> {
        let (mut found, mut pending, mut seen) = (Vec::new(), vec![door], HashSet::from([door]));
        while let Some(at) = pending.pop() {
            for &from in
                self.referrers.get(&at).into_iter().flatten().filter(|&&it| seen.insert(it))
            {
                if opens(self.entities[from].2) { &mut found } else { &mut pending }.push(from);
            }
        }
        found
    }

    /// The items that a door's fields name, each with its holders.
    fn items(&self, door: &Entity) -> Vec<(String, &[usize])> {
        let named = door.values().filter_map(|(field, value)| {
            let item = item_in(value)?;
            let holders = self.holders.get(&names::key(&item)).map_or(&[][..], Vec::as_slice);
            let is_enum = matches!(value, FieldValue::Enum(_));
            let says_so = Words::of(field).has(&[Word::Lock, Word::Key])
                && (!holders.is_empty() || Words::of(&item).has(&[Word::Key]));
            // A door and a key that share a colour belong together.
            let matches_key = is_enum
                && holders.iter().any(|&it| {
                    self.entities[it].2 == Part::Key || Words::of(&item).has(&[Word::Key])
                });
            (says_so || matches_key).then_some((item, holders))
        });
        named.collect()
    }

    fn needs(&self, at: usize) -> Option<Vec<(Option<String>, Vec<usize>)>> {
        let (_, door, part) = self.entities[at];
        let triggers = self.triggers(at);
        let items = self.items(door).into_iter();
        let mut needs = Vec::from_iter(
            items.map(|(item, holders)| (Some(item), [holders, &triggers].concat())),
        );
        if needs.is_empty() && !triggers.is_empty() {
            needs.push((None, triggers));
        }
        for (field, value) in door.values() {
            if let FieldValue::Reference(iid) = value
                && let Some(&to) = self.by_iid.get(&**iid)
                && (opens(self.entities[to].2) || Words::of(field).has(&[Word::Key]))
                && !is_destination(part, field, self.entities[to].2)
                && !needs.iter().any(|(_, holders)| *holders == [to])
            {
                needs.push((None, vec![to]));
            }
        }
        let says_locked = |(field, value): (&str, &FieldValue)| {
            let name = names::key(field);
            *value == FieldValue::Bool(true)
                && (name.contains("lock")
                    && !["unlock", "block", "show"].iter().any(|it| name.contains(it))
                    || Words::of(field).has(&[Word::Key]))
        };
        let is_locked =
            door.values().any(says_locked) || names::key(&door.name).starts_with("locked");
        match (needs.is_empty(), is_locked) {
            (false, _) => Some(needs),
            (true, false) => None,
            (true, true) if self.keys.is_empty() => (part == Part::Door).then_some(needs),
            (true, true) => Some(vec![(Some(ANY_KEY.to_owned()), Vec::new())]),
        }
    }
}

/// A value that could name an item.
fn item_in(value: &FieldValue) -> Option<String> {
    let name = value.text()?.trim();
    (!name.is_empty() && Words::of(name).meaning() != Word::Empty).then(|| name.to_owned())
}

impl Wiring {
    pub fn new(project: &Project, roles: &Roles) -> Self {
        let mut wiring = Self::default();
        let mut all = project.levels.iter().flat_map(|level| level.entities());
        if !all.any(|it| !it.fields.is_empty() || roles.part(&it.name) == Part::Door) {
            return wiring;
        }
        let index = Index::new(project, roles);
        let mut numbers = HashMap::new();
        for (at, &(door, _, part)) in index.entities.iter().enumerate() {
            let Some(needs) =
                matches!(part, Part::Door | Part::Wall).then(|| index.needs(at)).flatten()
            else {
                continue;
            };
            let number = |(item, holders): (Option<String>, Vec<usize>)| {
                *numbers.entry((item, holders)).or_insert_with_key(|(item, holders)| {
                    let holders =
                        if item.as_deref() == Some(ANY_KEY) { &index.keys } else { holders };
                    let mut holders =
                        Vec::from_iter(holders.iter().map(|&it| index.entities[it].0));
                    holders.sort_unstable();
                    holders.dedup();
                    wiring.needs.push(Need { item: item.clone(), holders });
                    wiring.needs.len() - 1
                })
            };
            let needs = needs.into_iter().map(number).collect();
            wiring.doors.insert(door, needs);
        }
        wiring
    }
}
