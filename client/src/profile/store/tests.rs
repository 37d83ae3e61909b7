use std::{fs, thread};

use eframe::egui::Key;
use tempfile::{TempDir, tempdir};

use super::{file::SettingsFile, *};
use crate::{
    platform::{Desktop, Folders},
    profile::settings::{Account, Control, Theme, VERSION},
};

const FIRST_RELEASE: &str = include_str!("../../../tests/fixtures/settings-0.1.0.toml");
const SECOND_RELEASE: &str = include_str!("../../../tests/fixtures/settings-0.2.0.toml");

fn folder_with(content: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), content).unwrap();
    folder
}

/// Makes a change to a window's settings and saves it. Gives the accounts that are stored then.
fn save(
    file: &mut SettingsFile,
    settings: &mut Settings,
    change: impl FnOnce(&mut Settings),
) -> Result<Accounts, String> {
    let before = settings.clone();
    change(settings);
    file.save(&SettingsChange { before, after: settings.clone() })
}

#[test]
fn the_file_of_the_first_release_opens_and_survives_a_save() {
    let folder = folder_with(FIRST_RELEASE);
    let (mut file, mut settings, notice) = SettingsFile::open(folder.path());
    assert_eq!(notice, None);
    assert_eq!((settings.name.as_str(), settings.mode.as_str()), ("Жанна", "stages"));
    assert!(settings.server.is_secure() && settings.less_motion && settings.full_screen);
    assert_eq!((settings.theme, settings.volume), (Theme::HighContrast, 25));
    assert_eq!(settings.keys.control(Key::J), Some(Control::Left));
    assert_eq!(settings.keys.control(Key::A), None);
    assert_eq!(settings.options["classic"]["obstacles"], "on");
    assert_eq!(settings.last_played.as_ref().unwrap().options["speed"], "fast");
    assert_eq!(settings.servers["https://example.org:50051"].password, "open sesame");
    assert_eq!(settings.servers["this computer"].key, "101112131415161718191a1b1c1d1e1f");

    save(&mut file, &mut settings, |_| {}).unwrap();
    assert_eq!(SettingsFile::open(folder.path()).1, settings);
    let written = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(written.starts_with(&format!("version = {VERSION}\n")), "{written}");
}

#[test]
fn the_file_of_the_second_release_opens_and_a_save_keeps_each_value() {
    let folder = folder_with(SECOND_RELEASE);
    let (mut file, mut settings, notice) = SettingsFile::open(folder.path());
    assert_eq!(notice, None);
    assert_eq!(settings.language, "hu");
    assert_eq!(settings.friends, ["Győző", "박건후"]);
    assert_eq!(settings.key_sets.find(Key::F), Some((1, Control::Action)));

    save(&mut file, &mut settings, |settings| settings.volume += 1).unwrap();
    let written = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    let [released, written] =
        [SECOND_RELEASE, &written].map(|text| text.parse::<toml::Table>().unwrap());
    for (key, value) in
        released.iter().filter(|(key, _)| !["version", "volume"].contains(&key.as_str()))
    {
        assert_eq!(&written[key], value, "{key}");
    }
    assert_eq!(written["volume"].as_integer(), Some(26));
}

#[test]
fn a_damaged_file_gives_the_defaults_and_is_kept() {
    let folder = tempdir().unwrap();
    let damages: [&[u8]; 4] =
        [b"\xff\x00", b"", b"version = 1\nvolume = 'loud'", b"version = 1\nkeys.up = ['Escape']"];
    for (count, damage) in (1..).zip(damages) {
        fs::write(folder.path().join("settings.toml"), damage).unwrap();
        let (mut file, mut settings, notice) = SettingsFile::open(folder.path());
        assert_eq!(settings, Settings::default());
        save(&mut file, &mut settings, |_| {}).unwrap();
        let kept = format!("settings.damaged-{count}.toml");
        assert!(notice.unwrap().contains(&kept));
        assert_eq!(fs::read(folder.path().join(kept)).unwrap(), damage);
    }
}

#[test]
fn a_newer_file_is_read_but_never_written() {
    let newer = "version = 99\nname = 'Ada'\nhat = 'tall'";
    let folder = folder_with(newer);
    let (mut file, mut settings, notice) = SettingsFile::open(folder.path());
    assert_eq!(settings.name, "Ada");
    assert!(notice.unwrap().contains("newer"));
    save(&mut file, &mut settings, |_| {}).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("settings.toml")).unwrap(), newer);
}

#[test]
fn two_windows_agree_on_keys_and_lose_none() {
    let folder = tempdir().unwrap();
    let mut windows = ["first", "second"].map(|server| (server, SettingsFile::open(folder.path())));
    let seen = windows.each_mut().map(|(server, (file, settings, _))| {
        let accounts = [*server, "shared"].map(|name| (name.into(), Account::new().unwrap()));
        save(file, settings, |settings| settings.servers.extend(accounts)).unwrap()
    });
    let stored = SettingsFile::open(folder.path()).1.servers;
    assert_eq!(stored.len(), 3);
    assert_ne!(stored["first"].key, stored["second"].key);
    assert!(seen.iter().all(|accounts| accounts["shared"] == stored["shared"]));
}

#[test]
fn windows_that_write_at_the_same_moment_lose_nothing() {
    let folder = folder_with(SECOND_RELEASE);
    thread::scope(|scope| {
        for window in 0..4 {
            let (mut file, mut settings, _) = SettingsFile::open(folder.path());
            scope.spawn(move || {
                for option in 0..5 {
                    let choose = |settings: &mut Settings| {
                        let options = settings.options.entry("arena".into()).or_default();
                        options.insert(format!("{window}-{option}"), "on".into());
                    };
                    save(&mut file, &mut settings, choose).unwrap();
                }
            });
        }
    });
    assert_eq!(SettingsFile::open(folder.path()).1.options["arena"].len(), 20);
}

#[test]
fn one_bad_value_does_not_cost_the_keys() {
    let folder = folder_with(FIRST_RELEASE.replace("volume = 25", "volume = 'loud'"));
    let (_, settings, notice) = SettingsFile::open(folder.path());
    assert!(notice.unwrap().contains("damaged"));
    assert_eq!(SettingsFile::open(folder.path()).1, settings, "the next run has them too");
    assert_eq!(settings.servers["this computer"].key, "101112131415161718191a1b1c1d1e1f");
}

#[test]
fn a_file_that_changes_under_an_open_window_is_not_overwritten() {
    let folder = folder_with(FIRST_RELEASE);
    let path = folder.path().join("settings.toml");
    let (mut file, mut settings, _) = SettingsFile::open(folder.path());
    fs::write(&path, "version = 99").unwrap();
    assert!(save(&mut file, &mut settings, |_| {}).unwrap_err().contains("newer"));
    assert_eq!(fs::read(&path).unwrap(), b"version = 99");
    fs::write(&path, "[[").unwrap();
    save(&mut file, &mut settings, |_| {}).unwrap();
    assert_eq!(fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(), b"[[");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

fn platform_in(folder: &TempDir) -> Arc<dyn Platform> {
    let folders = Folders { settings: folder.path().into(), ..Folders::default() };
    Arc::new(Desktop::on(tokio::runtime::Handle::current(), folders, || {}))
}

/// Starts a write, waits for its result, and returns what `sync` would report.
async fn sync_and_wait(store: &mut SettingsStore, settings: &mut Settings) -> Option<String> {
    assert_eq!(store.sync(settings), None);
    let write = store.last_write.take().unwrap();
    let result = loop {
        match write.take() {
            Some(result) => break result,
            None => tokio::task::yield_now().await,
        }
    };
    store.last_write = Some(Pending::spawn(&store.platform, |reporter| {
        reporter.report(|report| *report = Some(result));
        async {}
    }));
    store.sync(settings)
}

#[tokio::test]
async fn a_sync_brings_in_the_accounts_of_another_window() {
    let folder = tempdir().unwrap();
    let (mut first, mut first_settings, _) = SettingsStore::open(&platform_in(&folder));
    let (mut second, mut second_settings, _) = SettingsStore::open(&platform_in(&folder));
    first_settings.servers.insert("server".into(), Account::new().unwrap());
    assert_eq!(sync_and_wait(&mut first, &mut first_settings).await, None);
    second_settings.volume = 1;
    assert_eq!(sync_and_wait(&mut second, &mut second_settings).await, None);
    assert_eq!(second_settings.servers, first_settings.servers);
}

#[tokio::test]
async fn failed_writes_are_reported_once_and_retried_on_close() {
    let folder = tempdir().unwrap();
    let platform = platform_in(&folder);
    let (mut store, mut settings, _) = SettingsStore::open(&platform);
    let path = folder.path().join("settings.toml");
    fs::write(&path, "version = 99").unwrap();
    settings.name = "Ada".into();
    assert!(sync_and_wait(&mut store, &mut settings).await.is_some());
    settings.volume = 1;
    assert_eq!(sync_and_wait(&mut store, &mut settings).await, None);

    fs::write(&path, "version = 2").unwrap();
    platform.close();
    assert_eq!(SettingsFile::open(folder.path()).1, settings);
}
