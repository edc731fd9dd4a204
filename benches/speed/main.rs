//! Every figure in `docs/performance.md`. `cargo bench` measures all; `cargo bench -- check solver` picks parts.

mod check;
mod memory;
mod mend;
mod meter;
#[path = "../../tests/common/pen.rs"]
mod pen;
mod player;
mod serve;
mod solver;
mod witness;

use std::path::Path;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some(meter::FLAG) => return meter::serve(&arguments[1..]),
        // `cargo test --all-targets` runs this too, without the flag.
        _ if !arguments.iter().any(|argument| argument == "--bench") => return,
        _ => {}
    }
    let picked: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    let parts = [
        ("check", check::ratios as fn(&Path)),
        ("latency", check::latency),
        ("serve", serve::measure),
        ("solver", solver::measure),
        ("mend", mend::measure),
        ("witness", witness::measure),
        ("strength", player::strength),
        ("grades", player::grades),
        ("limits", memory::limits),
        ("streams", memory::streams),
    ];
    for (name, part) in parts {
        if picked.is_empty() || picked.iter().any(|word| *word == name) {
            println!("\n{name}");
            part(scratch.path());
        }
    }
}

fn row(what: &str, figure: String) {
    println!("  {what:<58} {figure}");
}

fn cases(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/cases").join(name)).unwrap()
}

/// The value that this share of the samples does not exceed.
fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() as f64 * share) as usize).min(samples.len() - 1)]
}
