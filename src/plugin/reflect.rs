//! Reflection for the Bevy-free types that components hold.

use bevy::reflect::{impl_reflect, impl_reflect_opaque, std_traits::ReflectDefault};

use crate::{
    grid::{Coord, Cost},
    level::{Place, Settings, Terrain},
};

impl_reflect!(
    #[reflect(Debug, Clone, PartialEq)]
    #[type_path = "tilepath::level"]
    struct Place {
        level: Option<String>,
        node: Coord,
    }
);
impl_reflect!(
    #[reflect(Debug, Clone, PartialEq)]
    #[type_path = "tilepath::level"]
    enum Terrain {
        Cost(Cost),
        Wall,
    }
);
impl_reflect_opaque!((in tilepath::grid) Cost(Debug, Clone, PartialEq));
impl_reflect_opaque!((in tilepath::level) Settings(Debug, Default, Clone, PartialEq));
