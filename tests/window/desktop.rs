//! A virtual screen with the program on it.

use std::{
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, channel},
    },
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};
use serde_json::Value;

/// Long enough for a busy machine. Nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(90);
/// Everything left of this is the level's side of the window.
pub const PANEL_LEFT: u32 = 988;

/// Software rendering takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}

pub struct Screen {
    _server: Process,
    pub display: String,
}

impl Screen {
    pub fn new(size: &str) -> Self {
        let size = format!("{size}x24");
        let args = ["-displayfd", "1", "-screen", "0", &size, "-nolisten", "tcp", "-noreset"];
        let server =
            Command::new("Xvfb").args(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let number = lines(server.0.stdout.take().unwrap()).recv_timeout(PATIENCE).unwrap();
        Self { _server: server, display: format!(":{number}") }
    }
}

pub struct Window {
    program: Process,
    screen: Screen,
    out: Receiver<String>,
    log: Receiver<String>,
    _turn: MutexGuard<'static, ()>,
}

impl Window {
    /// Runs `tilepath --json ARGS` in `folder`, and waits until the level is drawn.
    pub fn open(folder: &Path, args: &[&str]) -> Self {
        Self::open_on("1280x800", folder, args)
    }

    /// The same on a screen of another size.
    pub fn open_on(size: &str, folder: &Path, args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
        command
            .arg("--json")
            .args(args)
            .current_dir(folder)
            .env("RUST_LOG", "error,tilepath=debug");
        let window = Self::start(size, command);
        window.logs("art shown");
        window.xdotool("search --sync --name ^tilepath windowfocus --sync");
        window
    }

    /// Runs any program on a screen of its own.
    pub fn start(size: &str, mut command: Command) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let screen = Screen::new(size);
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .env("DISPLAY", &screen.display)
            .env("NO_COLOR", "1");
        let mut program = Process(command.spawn().unwrap());
        let (out, log) =
            (lines(program.0.stdout.take().unwrap()), lines(program.0.stderr.take().unwrap()));
        Self { program, screen, out, log, _turn: turn }
    }

    pub fn xdotool(&self, line: &str) {
        let status = Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &self.screen.display)
            .status();
        assert!(status.expect("xdotool is installed").success());
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn click(&self, (x, y): (u32, u32), button: u8) {
        self.xdotool(&format!("mousemove {x} {y} click {button}"));
    }

    /// The next route that it prints.
    #[track_caller]
    pub fn route(&self) -> Value {
        let line = self
            .out
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("no route: {:?}", Vec::from_iter(self.log.try_iter())));
        serde_json::from_str(&line).unwrap()
    }

    /// What follows `text` in the next line of the log that has it.
    #[track_caller]
    pub fn logs(&self, text: &str) -> String {
        loop {
            let line = self
                .log
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("{text:?} was not logged"));
            assert!(!line.contains("panicked") && !line.contains("ERROR"), "{line}");
            if let Some((_, rest)) = line.split_once(text) {
                return rest.to_owned();
            }
        }
    }

    pub fn screenshot(&self) -> RgbImage {
        let shot = Command::new("import")
            .args(["-window", "root", "png:-"])
            .env("DISPLAY", &self.screen.display)
            .output();
        image::load_from_memory(&shot.expect("ImageMagick is installed").stdout)
            .unwrap()
            .into_rgb8()
    }

    /// Waits for a screenshot that passes `test`.
    #[track_caller]
    pub fn shows(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let began = Instant::now();
        loop {
            let shot = self.screenshot();
            if test(&shot) {
                return shot;
            }
            assert!(began.elapsed() < PATIENCE, "the window never showed {what}");
        }
    }

    /// Waits until it has used no processor time for a second.
    #[track_caller]
    pub fn rests(&self) {
        self.shows("a second at rest", |_| {
            let before = self.processor_ticks();
            std::thread::sleep(Duration::from_secs(1));
            self.processor_ticks() == before
        });
    }

    fn processor_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.program.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn resident_kilobytes(&self) -> u64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.program.0.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok())
            .unwrap()
    }
}

/// The pixels on the level's side of the window that pass `test`.
pub fn pixels(shot: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> Vec<(u32, u32)> {
    let passing =
        shot.enumerate_pixels().filter(|&(x, _, &Rgb(color))| x < PANEL_LEFT && test(color));
    passing.map(|(x, y, _)| (x, y)).collect()
}

pub fn red_line(shot: &RgbImage) -> Vec<(u32, u32)> {
    pixels(shot, |[red, green, blue]| red > 245 && green < 55 && blue < 55)
}

/// Whether much of the stage is something other than backdrop.
pub fn has_level(shot: &RgbImage) -> bool {
    let middle =
        shot.enumerate_pixels().filter(|&(x, y, _)| x < PANEL_LEFT && (60..680).contains(&y));
    let drawn =
        Vec::from_iter(middle.map(|(.., color)| color.0).filter(|&color| color != [20, 18, 28]));
    drawn.len() > 20_000 && drawn.iter().any(|color| *color != drawn[0])
}

/// What `tilepath route --json ARGS` prints in `folder`.
pub fn headless(folder: &Path, args: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = command
        .args(["route", "--json"])
        .args(args.split_whitespace())
        .current_dir(folder)
        .output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}
