//! Lets bevy_ecs_ldtk load the projects that it would refuse, by mending them as they are read.

mod aseprite;
mod mend;

use std::path::Path;

use bevy::{
    asset::{
        AssetPath,
        io::{
            AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, ErasedAssetReader,
            PathStream, Reader, VecReader,
        },
    },
    prelude::*,
};
use serde_json::Value;

use crate::formats;

/// Lets bevy_ecs_ldtk load projects that were saved before LDtk 1.5.3, that have Aseprite images, or
/// that lack an image. The files are not changed, and all that they hold is kept.
///
/// Add it before `DefaultPlugins`.
#[derive(Debug, Clone)]
pub struct TilepathLoaderPlugin {
    /// The same as `AssetPlugin::file_path`.
    pub file_path: String,
}

impl Default for TilepathLoaderPlugin {
    fn default() -> Self {
        Self { file_path: AssetPlugin::default().file_path }
    }
}

impl Plugin for TilepathLoaderPlugin {
    fn build(&self, app: &mut App) {
        let mut source = AssetSourceBuilder::platform_default(&self.file_path, None);
        let mut files = source.reader;
        source.reader = Box::new(move || Box::new(MendingReader(files())));
        app.register_asset_source(AssetSourceId::Default, source);
    }

    fn finish(&self, app: &mut App) {
        app.init_asset_loader::<aseprite::AsepriteLoader>();
    }
}

struct MendingReader(Box<dyn ErasedAssetReader>);

impl MendingReader {
    /// What does not parse is passed on as it is, for bevy_ecs_ldtk to say what is wrong.
    async fn mended(&self, path: &Path, bytes: Vec<u8>) -> Vec<u8> {
        let Ok(mut json) = serde_json::from_str::<Value>(&formats::text(&bytes)) else {
            return bytes;
        };
        if !json["defs"].is_object() {
            return bytes;
        }
        // Levels in files of their own are read in, since mending one takes the project's definitions.
        for level in mend::levels(&mut json).filter(|level| level["layerInstances"].is_null()) {
            let file = self.bytes_beside(path, level["externalRelPath"].as_str()).await;
            if let Some(whole) = file
                .and_then(|it| serde_json::from_str::<Value>(&formats::text(&it)).ok())
                .filter(Value::is_object)
            {
                *level = whole;
            }
        }
        let mut missing = Vec::new();
        for image in mend::images(&mut json) {
            if self.bytes_beside(path, Some(&image)).await.is_none() {
                warn!(
                    "{} is loaded without its image {image}, which cannot be read",
                    path.display()
                );
                missing.push(image);
            }
        }
        mend::project(&mut json, &missing);
        json.to_string().into_bytes()
    }

    async fn bytes_beside(&self, project: &Path, relative: Option<&str>) -> Option<Vec<u8>> {
        let path = AssetPath::from_path(project).resolve_embed_str(relative?).ok();
        let path = path.filter(|path| !path.is_unapproved())?;
        let mut bytes = Vec::new();
        self.0.read(path.path()).await.ok()?.read_to_end(&mut bytes).await.ok()?;
        Some(bytes)
    }
}

impl AssetReader for MendingReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<Box<dyn Reader + 'a>, AssetReaderError> {
        let mut reader = self.0.read(path).await?;
        if path.extension().is_none_or(|it| it != "ldtk") {
            return Ok(reader);
        }
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Box::new(VecReader::new(self.mended(path, bytes).await)))
    }

    async fn read_meta<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<dyn Reader + 'a>, AssetReaderError> {
        self.0.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        self.0.read_directory(path).await
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        self.0.is_directory(path).await
    }
}
