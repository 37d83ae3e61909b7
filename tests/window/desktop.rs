//! A display of the test's own: its pixels, its keyboard and the programs on it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::{running::Running, until};

const WIDTH: usize = 1000;
const HEIGHT: usize = 700;
const SOCKET: &str = "wayland";

pub type Colour = [u8; 3];

pub struct Desktop {
    display: String,
    folder: PathBuf,
    weston: Option<Running>,
    _xvfb: Running,
}

impl Desktop {
    pub fn start(folder: &Path) -> Self {
        let mut xvfb = Running::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
                .args([&format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
                .arg(folder)
                .stdout(Stdio::piped()),
        );
        let mut number = String::new();
        BufReader::new(xvfb.output()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self { display, folder: folder.into(), weston: None, _xvfb: xvfb }
    }

    /// A compositor that fills the display, and so hands real key codes on to its one window.
    pub fn with_wayland(mut self) -> Self {
        let mut weston = Command::new("weston");
        weston.args(["--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman"]);
        weston.args(["--no-config", "--log=/dev/null", "--socket", SOCKET]);
        weston.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]);
        self.weston = Some(Running::start(self.show(&mut weston)));
        until("the compositor", || self.folder.join(SOCKET).exists());
        self
    }

    /// Lets a program see this display alone, and gives it a profile of its own.
    pub fn show<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        let folders = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"];
        program.envs(folders.map(|name| (name, &self.folder)));
        program.envs([("WINIT_X11_SCALE_FACTOR", "1"), ("LC_ALL", "C")]).env_remove("LANGUAGE");
        match self.weston {
            Some(_) => program.env("WAYLAND_DISPLAY", SOCKET).env_remove("DISPLAY"),
            None => program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY"),
        }
    }

    pub fn focus(&self) {
        let window = if self.weston.is_some() { "--class Weston" } else { "--name Snakepit" };
        self.xdotool(&format!("search --onlyvisible {window} windowfocus --sync"));
        if self.weston.is_some() {
            // Weston may lose its keyboard focus for good here, until a window is clicked.
            self.xdotool("mousemove 500 8 click 1");
        }
    }

    pub fn xdotool(&self, script: &str) {
        let mut xdotool = Command::new("xdotool");
        let status = xdotool.env("DISPLAY", &self.display).args(script.split(' ')).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {script}");
    }

    pub fn look(&self) -> Picture {
        // The file is in XWD format, which ends with the pixels.
        let mut file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        Picture(file.split_off(file.len() - WIDTH * HEIGHT * 4))
    }
}

pub struct Picture(Vec<u8>);

impl Picture {
    fn is(&self, x: usize, y: usize, colour: Colour) -> bool {
        let pixel = self.0[(y * WIDTH + x) * 4..][..3].iter().rev();
        pixel.zip(colour).all(|(&has, wanted)| has.abs_diff(wanted) <= 3)
    }

    /// The width of the widest level line of a colour.
    pub fn widest(&self, colour: Colour) -> usize {
        let mut run = 0;
        let pixels = (0..HEIGHT).step_by(2).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        let runs = pixels.map(|(x, y)| {
            run = if self.is(x, y, colour) { run + 1 } else { 0 };
            run
        });
        runs.max().unwrap_or(0)
    }

    /// The middle of the topmost patch of a colour, which is at most `size` across.
    pub fn find(&self, colour: Colour, size: usize) -> Option<[i32; 2]> {
        let grid = |size| {
            (0..HEIGHT - size)
                .step_by(3)
                .flat_map(move |y| (size..WIDTH - size).step_by(3).map(move |x| (x, y)))
        };
        let solid =
            |&(x, y): &(usize, usize)| (0..5).all(|step| self.is(x + step, y + step, colour));
        let (left, top) = grid(size).find(solid)?;
        let around = (top.saturating_sub(size)..top + size)
            .flat_map(|y| (left - size..left + size).map(move |x| (x, y)));
        let patch: Vec<_> = around.filter(|&(x, y)| self.is(x, y, colour)).collect();
        let (x, y) = patch.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        Some([x, y].map(|sum| (sum / patch.len().max(1)) as i32))
    }
}
