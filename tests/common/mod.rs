//! Running the real binary, and the fixtures that both test programs use.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use serde::Deserialize;
use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_vazhushal");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The output as JSON Lines.
    pub fn lines(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))).collect()
}

/// The binary with these arguments, split as a shell would, to run in the project's root.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).expect("quotes are balanced")).current_dir(ROOT);
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|threads| {
        // The program may stop reading early.
        threads.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
    let ran = Ran {
        status: output.status.code().expect("no signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    };
    assert!(!ran.stderr.contains("panicked"), "{}", ran.stderr);
    ran
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(arguments), input)
}

/// Every line that a command writes with `--format json`.
pub fn all(arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    run(&format!("{arguments} --format json"), input).lines()
}

/// The only line that a command writes with `--format json`.
pub fn one(arguments: &str, input: impl AsRef<[u8]>) -> Value {
    let mut lines = all(arguments, input);
    assert_eq!(lines.len(), 1, "{lines:#?}");
    lines.remove(0)
}

/// Gives a command these documents, and expects a line for each.
pub fn each(arguments: &str, documents: &[Value]) -> Vec<Value> {
    let lines = all(arguments, as_lines(documents));
    assert_eq!(lines.len(), documents.len());
    lines
}

pub fn as_lines(documents: &[Value]) -> String {
    documents.iter().map(|document| format!("{document}\n")).collect()
}

/// The number of every rule.
pub fn rule_numbers() -> impl Iterator<Item = String> {
    let chapters = [('D', 7), ('M', 8), ('T', 8), ('E', 5), ('H', 3), ('A', 4)];
    chapters.into_iter().flat_map(|(letter, last)| (1..=last).map(move |number| format!("{letter}{number}")))
}

/// Compares text with the file of this name in `tests/snapshots`.
pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

/// JSON Lines set out for reading, with the keys in their order.
pub fn indented(lines: &str) -> String {
    let one = |line| serde_json::to_string_pretty(&serde_json::from_str::<serde_yaml::Value>(line).unwrap()).unwrap();
    lines.lines().map(|line| one(line) + "\n").collect()
}

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(ROOT).join(name)
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(path("fixtures").join(name)).unwrap()
}

pub fn yaml_documents(text: &str) -> Vec<Value> {
    serde_yaml::Deserializer::from_str(text).map(|document| Value::deserialize(document).unwrap()).collect()
}

/// The documents of a file in `fixtures/cases`.
pub fn cases(name: &str) -> Vec<Value> {
    let text = fixture(&format!("cases/{name}"));
    if name.ends_with(".yaml") { yaml_documents(&text) } else { json_lines(&text) }
}

/// The items of a JSON list; none for null.
pub fn items(list: &Value) -> &[Value] {
    if list.is_null() { &[] } else { list.as_array().unwrap_or_else(|| panic!("not a list: {list}")) }
}

/// One key of each item of a list.
pub fn column(list: &Value, key: &str) -> Value {
    items(list).iter().map(|item| item[key].clone()).collect()
}

/// The result of a legal document, or what an illegal one reached.
pub fn standing(report: &Value) -> &Value {
    if report["verdict"] == "legal" { &report["result"] } else { &report["reached"] }
}

/// A document without some of its keys.
pub fn without(document: &Value, keys: &[&str]) -> Value {
    let mut document = document.clone();
    document.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
    document
}

/// A game as it stood after its first `turns` turns.
pub fn cut(game: &Value, turns: usize) -> Value {
    let mut cut = without(game, &["showdown", "result", "_expect"]);
    cut["turns"] = items(&game["turns"])[..turns].into();
    cut
}

/// The answers of one `serve` to these requests.
pub fn served(requests: &[Value]) -> Vec<Value> {
    let ran = run("serve", as_lines(requests));
    assert_eq!((ran.status, ran.stdout.lines().count()), (0, requests.len()));
    ran.lines()
}

/// An object with the keys of another added.
pub fn with(object: &Value, more: Value) -> Value {
    let mut object = object.clone();
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A folder with these files in it, to run commands in.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn of(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| std::fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(command(arguments).current_dir(self.0.path()), "")
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}
