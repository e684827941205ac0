//! Fills in what bevy_ecs_ldtk demands of a project's JSON, and takes out what would make it panic.

use std::collections::BTreeSet;

use bevy_ecs_ldtk::ldtk::*;
use serde::Serialize;
use serde_json::{Value, json};

fn each<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let items = object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
    items.filter(|item| item.is_object())
}

pub fn levels(project: &mut Value) -> impl Iterator<Item = &mut Value> {
    let lists = project.as_object_mut().into_iter().flatten().flat_map(|(key, value)| {
        match (key.as_str(), value) {
            ("levels", Value::Array(levels)) => Vec::from_iter(levels),
            ("worlds", Value::Array(worlds)) => {
                worlds.iter_mut().flat_map(|world| each(world, "levels")).collect()
            }
            _ => Vec::new(),
        }
    });
    lists.filter(|level| level.is_object())
}

/// The paths of the tilesets and the backgrounds.
pub fn images(project: &mut Value) -> BTreeSet<String> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let mut paths = BTreeSet::from_iter(
        each(&mut project["defs"], "tilesets").filter_map(|it| text(&it["relPath"])),
    );
    paths.extend(levels(project).filter_map(|level| text(&level["bgRelPath"])));
    paths
}

/// Gives `object` each field of `defaults` that it lacks, or has as null.
fn fill(object: &mut Value, defaults: &Value) {
    if let (Some(object), Some(defaults)) = (object.as_object_mut(), defaults.as_object()) {
        for (key, default) in defaults {
            if object.get(key).is_none_or(Value::is_null) {
                object.insert(key.clone(), default.clone());
            }
        }
    }
}

fn blank<T: Default + Serialize>() -> Value {
    serde_json::to_value(T::default()).unwrap_or_default()
}

fn fill_each<T: Default + Serialize>(object: &mut Value, key: &str) {
    let mut defaults = None;
    each(object, key).for_each(|item| fill(item, defaults.get_or_insert_with(blank::<T>)));
}

pub fn project(project: &mut Value, missing: &[String]) {
    let is_missing =
        |path: &Value| path.as_str().is_none_or(|path| missing.iter().any(|it| it == path));
    let mut imageless = Vec::new();
    for tileset in each(&mut project["defs"], "tilesets").filter(|it| is_missing(&it["relPath"])) {
        tileset["relPath"] = Value::Null;
        imageless.push(tileset["uid"].clone());
    }
    definitions(&mut project["defs"], &imageless);
    let defs = project["defs"].clone();
    let mut is_whole = true;
    for (number, each_level) in levels(project).enumerate() {
        if is_missing(&each_level["bgRelPath"]) {
            each_level["bgRelPath"] = Value::Null;
        }
        is_whole &= !each_level["layerInstances"].is_null();
        level(each_level, number, &defs, &imageless);
    }
    if is_whole {
        project["externalLevels"] = false.into();
    }
    fill_each::<World>(project, "worlds");
    fill_each::<LdtkTableOfContentEntry>(project, "toc");
    fill(project, &blank::<LdtkJson>());
}

fn definitions(defs: &mut Value, imageless: &[Value]) {
    for layer in each(defs, "layers") {
        let kind = json!({"type": layer["__type"]});
        fill(layer, &kind);
        for (value, number) in each(layer, "intGridValues").zip(1..) {
            fill(value, &json!({"value": number}));
        }
        fill_each::<IntGridValueDefinition>(layer, "intGridValues");
        // The rules are the editor's own business, and their form has changed the most.
        if serde_json::from_value::<Vec<AutoLayerRuleGroup>>(layer["autoRuleGroups"].clone())
            .is_err()
        {
            layer["autoRuleGroups"] = json!([]);
        }
        if imageless.contains(&layer["tilesetDefUid"]) {
            layer["tilesetDefUid"] = Value::Null;
        }
    }
    for entity in each(defs, "entities") {
        let tileset = json!({"tilesetUid": entity["tilesetId"].as_i64().unwrap_or(-1)});
        fill(&mut entity["tileRect"], &tileset);
        field_definitions(entity, "fieldDefs");
    }
    field_definitions(defs, "levelFields");
    for list in ["enums", "externalEnums"] {
        each(defs, list).for_each(|it| fill_each::<EnumValueDefinition>(it, "values"));
        fill_each::<EnumDefinition>(defs, list);
    }
    fill_each::<LayerDefinition>(defs, "layers");
    fill_each::<EntityDefinition>(defs, "entities");
    fill_each::<TilesetDefinition>(defs, "tilesets");
    fill(defs, &blank::<Definitions>());
}

fn field_definitions(owner: &mut Value, key: &str) {
    for field in each(owner, key) {
        // Before 1.0, this was an object that says what `__type` does.
        if !field["type"].is_string() {
            field["type"] = field["__type"].clone();
        }
    }
    fill_each::<FieldDefinition>(owner, key);
}

fn level(level: &mut Value, number: usize, defs: &Value, imageless: &[Value]) {
    let iid = format!("level-{number}");
    let (blank_entity, mut entities) = (blank::<EntityInstance>(), 0);
    for layer in each(level, "layerInstances") {
        fill(layer, &json!({"visible": true, "__opacity": 1}));
        if imageless.contains(&layer["__tilesetDefUid"]) {
            (layer["__tilesetDefUid"], layer["gridTiles"], layer["autoLayerTiles"]) =
                (Value::Null, json!([]), json!([]));
        }
        for list in ["gridTiles", "autoLayerTiles"] {
            let opaque = json!({"a": 1});
            each(layer, list).for_each(|tile| fill(tile, &opaque));
        }
        for entity in each(layer, "entityInstances") {
            entities += 1;
            let mut all = defs["entities"].as_array().into_iter().flatten();
            let def = all.find(|def| def["uid"] == entity["defUid"]).unwrap_or(&Value::Null);
            fill(
                entity,
                &json!({"iid": format!("{iid}-{entities}"), "__smartColor": def["color"], "__tags": def["tags"], "width": def["width"], "height": def["height"]}),
            );
            entity_tile(&mut entity["__tile"], imageless);
            fill(entity, &blank_entity);
            field_values(entity);
        }
    }
    fill_each::<LayerInstance>(level, "layerInstances");
    fill_each::<NeighbourLevel>(level, "__neighbours");
    fill(level, &json!({"iid": iid}));
    fill(level, &blank::<Level>());
    field_values(level);
}

fn entity_tile(tile: &mut Value, imageless: &[Value]) {
    if let Some([x, y, w, h]) = tile["srcRect"].as_array().map(Vec::as_slice) {
        *tile = json!({"tilesetUid": tile["tilesetUid"], "x": x, "y": y, "w": w, "h": h});
    }
    if imageless.contains(&tile["tilesetUid"]) {
        *tile = Value::Null;
    }
}

fn field_values(owner: &mut Value) {
    each(owner, "fieldInstances")
        .for_each(|field| fill(field, &json!({"realEditorValues": [], "defUid": 0})));
}
