//! Gamepads on Linux, from `/dev/input/js*`, which need no library and no `ioctl`.
//! See <https://docs.kernel.org/input/joydev/joystick-api.html>.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::Read,
    path::Path,
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::sync::mpsc::UnboundedSender;

use crate::platform::{PadButton, PadReading, PadState};

const SEARCH_INTERVAL: Duration = Duration::from_secs(1);

// The kinds of event.
const BUTTON: u8 = 0x01;
const AXIS: u8 = 0x02;
/// Marks the events that report the pad's state at the time its file was opened.
const INITIAL: u8 = 0x80;

// From `linux/input-event-codes.h`.
const BTN_JOYSTICK: usize = 0x120;
const BTN_GAMEPAD: usize = 0x130;
const BTN_NORTH: usize = 0x133;
const BTN_WEST: usize = 0x134;
const ABS_X: usize = 0x00;
const ABS_Y: usize = 0x01;
const ABS_HAT0X: usize = 0x10;
const ABS_HAT0Y: usize = 0x11;

/// Each button's code on a gamepad, and on a simple pad that reports itself as a joystick.
const BUTTONS: [(&[usize], PadButton); 12] = [
    (&[0x220], PadButton::Up),
    (&[0x221], PadButton::Down),
    (&[0x222], PadButton::Left),
    (&[0x223], PadButton::Right),
    (&[BTN_GAMEPAD, BTN_JOYSTICK], PadButton::South),
    (&[0x131, 0x121], PadButton::East),
    (&[BTN_NORTH, 0x123], PadButton::North),
    (&[BTN_WEST, 0x122], PadButton::West),
    (&[0x136, 0x124], PadButton::LeftShoulder),
    (&[0x137, 0x125], PadButton::RightShoulder),
    (&[0x13a, 0x128], PadButton::Select),
    (&[0x13b, 0x129], PadButton::Start),
];

const MICROSOFT_VENDOR_ID: &str = "045e";

type Readings = UnboundedSender<PadReading>;
/// A thread for each pad, by port.
type Readers = HashMap<usize, JoinHandle<()>>;

pub fn run(readings: Readings) {
    let mut readers = Readers::new();
    while !readings.is_closed() {
        search(Path::new("/"), &mut readers, &readings);
        thread::sleep(SEARCH_INTERVAL);
    }
}

/// Starts a reader for each new pad. A pad that can't be opened is tried again next time, because
/// udev sets its permissions a moment after its file appears.
fn search(root: &Path, readers: &mut Readers, readings: &Readings) {
    readers.retain(|_, reader| !reader.is_finished());
    for entry in fs::read_dir(root.join("dev/input")).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if let Some(port) = name.to_str().and_then(|name| name.strip_prefix("js")?.parse().ok())
            && !readers.contains_key(&port)
            && let Some(layout) = JoystickLayout::of(&root.join("sys/class/input").join(name))
            && let Ok(file) = File::open(entry.path())
        {
            let readings = readings.clone();
            let reader = thread::Builder::new().spawn(move || read(file, port, &layout, &readings));
            readers.extend(reader.map(|reader| (port, reader)));
        }
    }
}

/// Sends a pad's readings until it is unplugged.
fn read(mut file: File, port: usize, layout: &JoystickLayout, readings: &Readings) {
    let (mut state, mut event) = (PadState::default(), [0; 8]);
    while !readings.is_closed() && file.read_exact(&mut event).is_ok() {
        let [.., first, second, kind, number] = event;
        layout.apply(&mut state, kind & !INITIAL, number, i16::from_ne_bytes([first, second]));
        if kind & INITIAL == 0 {
            _ = readings.send(PadReading { port, state: Some(state.clone()) });
        }
    }
    _ = readings.send(PadReading { port, state: None });
}

/// The codes of a pad's buttons and axes. An event names a button or an axis by its index here.
struct JoystickLayout {
    buttons: Vec<usize>,
    axes: Vec<usize>,
}

impl JoystickLayout {
    /// Returns `None` unless the device is a pad. Some mice and sensors have joystick files too.
    fn of(device: &Path) -> Option<Self> {
        let has = |kind| fs::read_to_string(device.join("device/capabilities").join(kind)).ok();
        let (mut buttons, axes) = (codes(&has("key")?), codes(&has("abs")?));
        // The kernel numbers buttons with lower codes last, so dropping them shifts no index.
        buttons.retain(|&code| code >= BTN_JOYSTICK);
        if is_xbox_pad(device) {
            // Xbox drivers report X, the west button, as BTN_X, which is an alias of BTN_NORTH. Y
            // likewise arrives as BTN_WEST. Sony's and Nintendo's drivers report by position.
            for code in &mut buttons {
                *code = match *code {
                    BTN_NORTH => BTN_WEST,
                    BTN_WEST => BTN_NORTH,
                    other => other,
                };
            }
        }
        let is_pad = buttons.contains(&BTN_GAMEPAD) || buttons.contains(&BTN_JOYSTICK);
        is_pad.then_some(Self { buttons, axes })
    }

    fn apply(&self, state: &mut PadState, kind: u8, number: u8, value: i16) {
        let mut set = |button, down| {
            if down {
                state.down.insert(button)
            } else {
                state.down.remove(&button)
            };
        };
        let codes = if kind == BUTTON { &self.buttons } else { &self.axes };
        let tilt = f32::from(value) / f32::from(i16::MAX);
        match (kind, codes.get(usize::from(number)).copied()) {
            (BUTTON, Some(code)) => {
                if let Some(&(_, button)) = BUTTONS.iter().find(|(codes, _)| codes.contains(&code))
                {
                    set(button, value != 0);
                }
            }
            (AXIS, Some(ABS_X)) => state.stick[0] = tilt,
            (AXIS, Some(ABS_Y)) => state.stick[1] = tilt,
            (AXIS, Some(ABS_HAT0X)) => {
                set(PadButton::Left, tilt < -0.5);
                set(PadButton::Right, tilt > 0.5);
            }
            (AXIS, Some(ABS_HAT0Y)) => {
                set(PadButton::Up, tilt < -0.5);
                set(PadButton::Down, tilt > 0.5);
            }
            _ => {}
        }
    }
}

/// Recognises Microsoft's pads by their vendor, and other makers' Xbox pads by their driver.
fn is_xbox_pad(device: &Path) -> bool {
    let vendor = fs::read_to_string(device.join("device/id/vendor")).unwrap_or_default();
    let driver = fs::read_link(device.join("device/device/driver")).unwrap_or_default();
    let driver = driver.file_name().unwrap_or_default().to_string_lossy();
    vendor.trim() == MICROSOFT_VENDOR_ID || driver.starts_with("xpad") || driver.starts_with("xone")
}

/// The bits that are set in a list of hexadecimal words, of which the last is the lowest.
fn codes(bitmap: &str) -> Vec<usize> {
    let words = bitmap.split_whitespace().rev();
    let words = words.map(|word| usize::from_str_radix(word, 16).unwrap_or(0));
    let bits = words.flat_map(|word| (0..usize::BITS).map(move |bit| word >> bit & 1 == 1));
    bits.enumerate().filter_map(|(code, is_set)| is_set.then_some(code)).collect()
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    fn plug(root: &Path, name: &str, [key, abs]: [&str; 2], events: &[(u8, u8, i16)]) {
        let capabilities = root.join("sys/class/input").join(name).join("device/capabilities");
        fs::create_dir_all(&capabilities).unwrap();
        fs::create_dir_all(root.join("dev/input")).unwrap();
        fs::write(capabilities.join("key"), key).unwrap();
        fs::write(capabilities.join("abs"), abs).unwrap();
        let bytes = events.iter().flat_map(|&(kind, number, value)| {
            let [first, second] = value.to_ne_bytes();
            [0, 0, 0, 0, first, second, kind, number]
        });
        fs::write(root.join("dev/input").join(name), Vec::from_iter(bytes)).unwrap();
    }

    /// The button that an event for `BTN_NORTH` presses, on a pad of this vendor and driver.
    fn button_of_btn_north(vendor: &str, driver: &str) -> Option<PadButton> {
        let root = tempfile::tempdir().unwrap();
        plug(root.path(), "js0", ["7cdb000000000000 0 0 0 0\n", "3003f\n"], &[]);
        let device = root.path().join("sys/class/input/js0");
        fs::create_dir(device.join("device/id")).unwrap();
        fs::create_dir(device.join("device/device")).unwrap();
        fs::write(device.join("device/id/vendor"), format!("{vendor}\n")).unwrap();
        let driver = Path::new("../../bus/drivers").join(driver);
        std::os::unix::fs::symlink(driver, device.join("device/device/driver")).unwrap();
        let mut state = PadState::default();
        JoystickLayout::of(&device).unwrap().apply(&mut state, BUTTON, 2, 1);
        state.down.pop_first()
    }

    #[test]
    fn x_is_the_west_button_of_an_xbox_pad_and_other_pads_report_by_position() {
        assert_eq!(button_of_btn_north("045e", "microsoft"), Some(PadButton::West));
        assert_eq!(button_of_btn_north("046d", "xpad"), Some(PadButton::West));
        assert_eq!(button_of_btn_north("054c", "playstation"), Some(PadButton::North));
        assert_eq!(button_of_btn_north("057e", "nintendo"), Some(PadButton::North));
    }

    #[test]
    fn an_xbox_pad_is_read_until_it_is_pulled_out_and_a_mouse_is_left_alone() {
        let root = tempfile::tempdir().unwrap();
        plug(root.path(), "js0", ["1f0000 0 0 0 0\n", "3\n"], &[(AXIS, 0, i16::MAX)]);
        let events = [
            (AXIS | INITIAL, 1, i16::MAX),
            (BUTTON, 7, 1),
            (AXIS, 6, -i16::MAX),
            (BUTTON, 7, 0),
            (BUTTON, 200, 1),
        ];
        plug(root.path(), "js1", ["7cdb000000000000 0 0 0 0\n", "3003f\n"], &events);

        let (readings, mut received) = tokio::sync::mpsc::unbounded_channel();
        search(root.path(), &mut Readers::new(), &readings);
        drop(readings);
        let (start, left) = (PadButton::Start, PadButton::Left);
        for down in [&[start][..], &[start, left], &[left], &[left]] {
            let state = Some(PadState { down: down.iter().copied().collect(), stick: [0.0, 1.0] });
            assert_eq!(received.blocking_recv(), Some(PadReading { port: 1, state }));
        }
        assert_eq!(received.blocking_recv(), Some(PadReading { port: 1, state: None }));
        assert_eq!(received.blocking_recv(), None);
    }
}
