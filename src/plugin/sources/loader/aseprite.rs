//! Aseprite files as images.

use bevy::{
    asset::{AssetLoader, LoadContext, RenderAssetUsages, io::Reader},
    image::Image,
    prelude::*,
};

use crate::formats;

#[derive(Default, TypePath)]
pub struct AsepriteLoader;

impl AssetLoader for AsepriteLoader {
    type Asset = Image;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Image> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let image =
            formats::image::decode(&bytes).ok_or("it is not an Aseprite file, or is damaged")?;
        Ok(Image::from_dynamic(image.into(), true, RenderAssetUsages::default()))
    }

    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase"]
    }
}
