//! The program on a pseudo-terminal, and the screen that a terminal emulator makes of its output.

use std::fs::File;
use std::io::{Read as _, Write as _};
use std::os::fd::AsRawFd as _;
use std::os::unix::fs::OpenOptionsExt as _;
use std::os::unix::process::CommandExt as _;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Terminal {
    child: Child,
    keyboard: File,
    /// The program's end, kept to ask for its modes.
    line: Option<File>,
    output: mpsc::Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    bytes: Vec<u8>,
}

impl Terminal {
    /// `adjust` may then change the environment, or send a stream elsewhere.
    pub fn start(
        mut command: Command,
        [rows, columns]: [u16; 2],
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Self {
        static NAMING: Mutex<()> = Mutex::new(());
        let open = |path: &str| File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path).unwrap();
        let (keyboard, naming) = (open("/dev/ptmx"), NAMING.lock().unwrap());
        // SAFETY: the descriptor is open, and the lock guards the buffer that `ptsname` shares.
        let line = open(unsafe {
            assert_eq!([libc::grantpt(keyboard.as_raw_fd()), libc::unlockpt(keyboard.as_raw_fd())], [0, 0]);
            std::ffi::CStr::from_ptr(libc::ptsname(keyboard.as_raw_fd())).to_str().unwrap()
        });
        drop(naming);
        let (size, own) =
            (libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }, line.as_raw_fd());
        // SAFETY: these calls are safe after a fork, and `size` outlives them.
        unsafe {
            libc::ioctl(own, libc::TIOCSWINSZ, &size);
            command.pre_exec(move || {
                libc::setsid();
                libc::ioctl(own, libc::TIOCSCTTY as _, 0);
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS", "LINES", "WT_SESSION"] {
            command.env_remove(name);
        }
        let end = || line.try_clone().unwrap();
        let child =
            adjust(command.env("TERM", "xterm-256color").stdin(end()).stdout(end()).stderr(end())).spawn().unwrap();
        let ((sender, output), mut screen) = (mpsc::channel(), keyboard.try_clone().unwrap());
        std::thread::spawn(move || {
            let mut piece = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut piece) {
                drop(sender.send(piece[..length].to_vec()));
            }
        });
        Self {
            child,
            keyboard,
            line: Some(line),
            output,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            bytes: Vec::new(),
        }
    }

    /// Looks after every byte, so that nothing which was ever shown is missed.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let start = Instant::now();
        let mut is_seen = self.text().contains(text);
        while !is_seen {
            let piece = self.output.recv_timeout(PATIENCE.saturating_sub(start.elapsed()));
            for line in piece
                .unwrap_or_else(|_| panic!("no `{text}` in\n{}", self.text()))
                .split_inclusive(|&byte| byte == b'\r')
            {
                self.take(line);
                is_seen |= self.text().contains(text);
            }
        }
        self
    }

    fn take(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.bytes.extend(bytes);
    }

    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Once the program waits for a single key.
    pub fn press(&mut self, key: &str) -> &mut Self {
        let start = Instant::now();
        while self.is_cooked() {
            assert!(start.elapsed() < PATIENCE, "it does not ask for a key");
            std::thread::sleep(Duration::from_millis(5));
        }
        self.type_in(key)
    }

    /// Whether it echoes, edits lines and lets Ctrl-C interrupt.
    fn is_cooked(&self) -> bool {
        let usual = libc::ECHO | libc::ICANON | libc::ISIG;
        // SAFETY: the descriptor is open, and zeroes are a valid `termios`.
        unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(self.line.as_ref().unwrap().as_raw_fd(), &mut modes), 0);
            modes.c_lflag & usual == usual
        }
    }

    /// Waits for the program to end, and checks that it has left the terminal as it found it.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let status = self.child.wait().unwrap();
        assert!(self.is_cooked());
        self.line = None;
        while let Ok(piece) = self.output.recv_timeout(PATIENCE) {
            self.take(&piece);
        }
        let screen = self.screen();
        assert!(
            !screen.hide_cursor()
                && screen.fgcolor() == vt100::Color::Default
                && screen.bgcolor() == vt100::Color::Default
        );
        status
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// All that it has written, with its escape codes.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
