//! The single values of LDtk's format, read in every form that files hold them in.

use bevy::{
    color::{Color, Srgba},
    math::{IVec2, Vec2},
};
use bevy_ecs_ldtk::ldtk::{
    BgPos, FieldInstance, FieldValue, ReferenceToAnEntityInstance, TilesetRectangle, Type,
    WorldLayout,
};
use serde::Deserialize;
use serde_json::Value;

/// Turns what was parsed into bevy_ecs_ldtk's type for it.
pub(super) trait Fill<T> {
    fn fill(self) -> T;
}

macro_rules! fill_themselves {
    ($($type:ty),*) => {$(
        impl Fill<$type> for $type {
            fn fill(self) -> Self {
                self
            }
        }
    )*};
}
fill_themselves!(bool, f32, String, Vec2, Type, WorldLayout, BgPos);

impl<A: Fill<B>, B> Fill<Option<B>> for Option<A> {
    fn fill(self) -> Option<B> {
        self.map(A::fill)
    }
}

impl<A: Fill<B>, B> Fill<Vec<B>> for Vec<A> {
    fn fill(self) -> Vec<B> {
        self.into_iter().map(A::fill).collect()
    }
}

/// A whole number. Tools that rewrite a project often save it as `16.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Int(i32);

impl TryFrom<f64> for Int {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let fits = (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number);
        fits.then_some(Self(number as i32))
            .ok_or("the number is too large")
    }
}

impl Fill<i32> for Int {
    fn fill(self) -> i32 {
        self.0
    }
}

impl Fill<IVec2> for [Int; 2] {
    fn fill(self) -> IVec2 {
        self.map(Int::fill).into()
    }
}

/// A colour. One that is missing or unreadable is grey.
#[derive(Default, Deserialize)]
pub(super) struct Hex(Option<String>);

pub(super) fn grey() -> Color {
    Color::srgb_u8(0x69, 0x6a, 0x79)
}

impl Fill<Color> for Hex {
    fn fill(self) -> Color {
        self.0
            .and_then(|hex| Srgba::hex(hex).ok())
            .map_or_else(grey, Color::from)
    }
}

/// An entity's tile, which was a `srcRect` before version 1.0.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct EntityTile {
    tileset_uid: Int,
    src_rect: Option<[Int; 4]>,
    x: Int,
    y: Int,
    w: Int,
    h: Int,
}

impl Fill<TilesetRectangle> for EntityTile {
    fn fill(self) -> TilesetRectangle {
        let [x, y, w, h] = self
            .src_rect
            .unwrap_or([self.x, self.y, self.w, self.h])
            .map(Int::fill);
        TilesetRectangle {
            tileset_uid: self.tileset_uid.0,
            x,
            y,
            w,
            h,
        }
    }
}

/// Custom fields. Only text and entity references are kept, so no other kind can be wrong.
#[derive(Default, Deserialize)]
pub(super) struct Fields(Vec<Field>);

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

impl Fill<Vec<FieldInstance>> for Fields {
    fn fill(self) -> Vec<FieldInstance> {
        let keep = |field: Field| {
            let value = match (field.kind.as_str(), field.value) {
                ("String" | "Multilines", Value::String(text)) => FieldValue::String(Some(text)),
                ("EntityRef", value) => FieldValue::EntityRef(reference(&value)),
                ("Array<EntityRef>", Value::Array(values)) => {
                    FieldValue::EntityRefs(values.iter().map(reference).collect())
                }
                _ => return None,
            };
            Some(FieldInstance {
                identifier: field.identifier,
                field_instance_type: field.kind,
                value,
                tile: None,
                def_uid: 0,
                real_editor_values: Vec::new(),
            })
        };
        self.0.into_iter().filter_map(keep).collect()
    }
}

fn reference(value: &Value) -> Option<ReferenceToAnEntityInstance> {
    let iid = |key: &str| value[key].as_str().map(str::to_owned);
    Some(ReferenceToAnEntityInstance {
        entity_iid: iid("entityIid")?,
        layer_iid: iid("layerIid").unwrap_or_default(),
        level_iid: iid("levelIid").unwrap_or_default(),
        world_iid: iid("worldIid").unwrap_or_default(),
    })
}
