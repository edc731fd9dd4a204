//! The time and memory that a run of the binary takes.

use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::time::TimeValLike;
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const BINARY: &str = env!("CARGO_BIN_EXE_vazhushal");
/// A child's peak memory counts its parent's too, so runs are started by a fresh copy of this program, with this flag.
pub const FLAG: &str = "--meter";

#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    pub status: i32,
}

/// User and system time, in seconds.
pub fn cpu_time(who: UsageWho) -> f64 {
    let usage = getrusage(who).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}

pub fn serve(arguments: &[String]) {
    if cfg!(target_os = "linux") {
        setrlimit(Resource::RLIMIT_AS, 1 << 30, 1 << 30).unwrap();
    }
    let began = Instant::now();
    let status = Command::new(BINARY).args(arguments).stdout(Stdio::null()).status().unwrap();
    let (wall, peak) = (began.elapsed().as_secs_f64(), getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss());
    let megabytes = peak as f64 / if cfg!(target_os = "macos") { 1e6 } else { 1e3 };
    println!("{} {wall} {megabytes} {}", cpu_time(UsageWho::RUSAGE_CHILDREN), status.code().unwrap_or(-1));
}

/// Runs the binary under a 1 GB cap on address space, with what `feed` writes as its input.
pub fn fed(arguments: &[&str], feed: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Usage {
    let mut meter = Command::new(std::env::current_exe().unwrap());
    let mut child = meter.arg(FLAG).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    feed(&mut BufWriter::new(child.stdin.take().unwrap())).unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let figures: Vec<f64> = said.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    Usage { cpu: figures[0], wall: figures[1], megabytes: figures[2], status: figures[3] as i32 }
}

pub fn run(arguments: &[&str]) -> Usage {
    fed(arguments, |_| Ok(()))
}

/// What the binary prints.
pub fn output(arguments: &[&str]) -> String {
    String::from_utf8(Command::new(BINARY).args(arguments).output().unwrap().stdout).unwrap()
}

/// The seconds that each of `count` calls takes.
pub fn timed(count: usize, mut work: impl FnMut()) -> Vec<f64> {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..count).map(once).collect()
}
