//! Runs another program within a time limit, keeps the end of what it says, and leaves none of its children behind.

use std::collections::VecDeque;
use std::io::{self, Read};
#[cfg(unix)]
use std::process::Child;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

#[cfg(windows)]
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

/// Of each stream. What went wrong is at the end.
const KEPT_BYTES: usize = 16 << 20;
const SAID_BYTES: usize = 4096;
const MOST_LINES: usize = 20;
/// How long a child that has escaped may keep a stream open.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

/// The shortest and longest time between two looks at whether it has ended.
const POLL_INTERVALS: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(50)];

pub struct Ended {
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Ended {
    /// The last lines of its standard output, and then those of its standard error.
    pub fn said(&self) -> Vec<String> {
        [&self.stdout, &self.stderr].into_iter().flat_map(|bytes| last_lines(bytes)).collect()
    }
}

pub fn run(mut command: Command, limit: Duration) -> io::Result<Ended> {
    let (stdout, stdout_writer) = io::pipe()?;
    let (stderr, stderr_writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(stdout_writer).stderr(stderr_writer);
    let mut group = ProcessGroup::spawn(command)?;
    let (open, closed) = mpsc::channel::<()>();
    let tails = [listen(stdout, open.clone())?, listen(stderr, open)?];
    let mut waited = Duration::ZERO;
    let status = loop {
        match group.program().try_wait()? {
            None if waited < limit => {
                let interval = (waited / 20).clamp(POLL_INTERVALS[0], POLL_INTERVALS[1]);
                std::thread::sleep(interval);
                waited += interval;
            }
            status => break status,
        }
    };
    drop(group);
    _ = closed.recv_timeout(DRAIN_TIMEOUT);
    let [stdout, stderr] = tails.map(|tail| std::mem::take(&mut *tail.lock().expect("nothing panics")).into());
    Ok(Ended { status, stdout, stderr })
}

fn listen(mut stream: impl Read + Send + 'static, open: mpsc::Sender<()>) -> io::Result<Arc<Mutex<VecDeque<u8>>>> {
    let tail = Arc::new(Mutex::new(VecDeque::new()));
    let (own, mut piece) = (tail.clone(), [0; 1 << 14]);
    std::thread::Builder::new().spawn(move || {
        while let Ok(length @ 1..) = stream.read(&mut piece) {
            let mut tail = own.lock().expect("nothing panics");
            tail.extend(&piece[..length]);
            let excess = tail.len().saturating_sub(KEPT_BYTES);
            tail.drain(..excess);
        }
        drop(open);
    })?;
    Ok(tail)
}

/// Without colours, or anything else that a terminal would act on.
pub fn last_lines(bytes: &[u8]) -> Vec<String> {
    let bytes = &bytes[bytes.len().saturating_sub(SAID_BYTES)..];
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
    let lines = text.split(['\n', '\r']).map(|line| line.replace(char::is_control, " ").trim_end().to_owned());
    let mut lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
    lines.split_off(lines.len().saturating_sub(MOST_LINES))
}

/// A program and all that it starts. Dropping it ends them, and so does the death of simtest.
#[cfg(unix)]
struct ProcessGroup {
    program: Child,
    /// It leads the group, and kills that when its input closes: even if simtest is killed, or interrupted from a
    /// terminal, whose signal reaches no other group. process-wrap's groups die only while simtest lives to kill them.
    watchdog: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt as _;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).process_group(0);
        let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut watchdog = watchdog.map_err(|error| io::Error::other(format!("/bin/sh is needed too: {error}")))?;
        let program = command.process_group(watchdog.id() as i32).spawn().inspect_err(|_| drop(watchdog.wait()))?;
        Ok(Self { program, watchdog })
    }

    fn program(&mut self) -> &mut Child {
        &mut self.program
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // It may have left the group.
        drop(self.program.kill());
        drop(self.program.wait());
        // Waiting closes its input first.
        drop(self.watchdog.wait());
    }
}

/// A program and all that it starts, in a job object. Dropping it ends them, and so does the death of simtest.
#[cfg(windows)]
struct ProcessGroup(Box<dyn ChildWrapper>);

#[cfg(windows)]
impl ProcessGroup {
    fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).wrap(KillOnDrop).spawn().map(Self)
    }

    /// Below both wrappers, since the job has not ended while any child of the program lives.
    fn program(&mut self) -> &mut dyn ChildWrapper {
        self.0.inner_mut().inner_mut()
    }
}
