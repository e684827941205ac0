//! Loads `NAME.tilepath.toml` from beside each LDtk project, if it is there.

use std::time::Duration;

use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use bevy_ecs_ldtk::{LdtkProjectHandle, assets::LdtkProject};

use crate::{formats, level::Settings, plugin::settings::FileSettings};

const EXTENSION: &str = "tilepath.toml";
/// Bevy watches only files that it has loaded, so one that comes or goes has to be looked for.
const LOOK_EVERY: Duration = Duration::from_secs(1);

#[derive(Asset, TypePath)]
struct SettingsFile(Settings);

#[derive(Default, TypePath)]
struct SettingsLoader;

impl AssetLoader for SettingsLoader {
    type Asset = SettingsFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<SettingsFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let settings = formats::settings::parse(&formats::text(&bytes))?;
        settings.validate()?;
        Ok(SettingsFile(settings))
    }

    fn extensions(&self) -> &[&str] {
        &[EXTENSION]
    }
}

/// How far the settings file of an LDtk world has got.
#[derive(Component, Default)]
pub struct SettingsSource {
    /// Gives the file's path if it exists. Loading one that does not would log an error.
    look: Option<Task<Option<AssetPath<'static>>>>,
    looked_at: Duration,
    file: Option<Handle<SettingsFile>>,
    /// Whether the project's map has to wait for it.
    pub is_pending: bool,
}

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct LoadSettings;

pub fn plugin(app: &mut App) {
    app.init_asset::<SettingsFile>().init_asset_loader::<SettingsLoader>();
    app.add_systems(
        PreUpdate,
        load_settings.in_set(LoadSettings).run_if(resource_exists::<Assets<LdtkProject>>),
    );
}

fn load_settings(
    mut worlds: Query<(Ref<LdtkProjectHandle>, &mut SettingsSource, &mut FileSettings)>,
    mut projects: MessageReader<AssetEvent<LdtkProject>>,
    (assets, files): (Res<AssetServer>, Res<Assets<SettingsFile>>),
    time: Res<Time<Real>>,
) {
    let (events, none) = (Vec::from_iter(projects.read()), Settings::default());
    for (project, mut source, mut settings) in &mut worlds {
        let is_due = events.iter().any(|event| event.is_modified(project.id()))
            || assets.watching_for_changes()
                && source.look.is_none()
                && time.elapsed() > source.looked_at + LOOK_EVERY;
        if project.is_changed() {
            *source = SettingsSource { is_pending: true, ..default() };
        }
        if project.is_changed() || is_due {
            let path = assets.get_path(project.id()).map(|path| path.into_owned());
            source.look = Some(IoTaskPool::get().spawn(beside(path, assets.clone())));
            source.looked_at = time.elapsed();
        }
        if let Some(path) = source.look.as_mut().and_then(check_ready) {
            source.look = None;
            source.file = path.map(|path| source.file.take().unwrap_or_else(|| assets.load(path)));
        }
        // A file that is broken keeps its last good asset, and Bevy logs what is wrong with it.
        let known = match &source.file {
            Some(file) => files
                .get(file)
                .map(|file| &file.0)
                .or(assets.load_state(file).is_failed().then_some(&none)),
            None => source.look.is_none().then_some(&none),
        };
        if let Some(known) = known {
            if settings.0 != *known {
                settings.0 = known.clone();
            }
            source.is_pending = false;
        }
    }
}

async fn beside(
    project: Option<AssetPath<'static>>,
    assets: AssetServer,
) -> Option<AssetPath<'static>> {
    let project = project?;
    let path = project.path().with_extension(EXTENSION);
    assets.get_source(project.source()).ok()?.reader().read(&path).await.ok()?;
    Some(AssetPath::from_path_buf(path).with_source(project.source().clone_owned()))
}
