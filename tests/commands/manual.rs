//! What the README, the docs and `--help` show is what the program does.
#![cfg(unix)]

use crate::common::*;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// Each fenced block of a page, with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Runs a line of shell with the program on the path. Both its outputs are in `stdout`.
fn shell(line: &str, folder: &Path) -> Ran {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {line}")]).current_dir(folder).env("PATH", path);
    finish(shell.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("CLICOLOR_FORCE"), "")
}

/// Whether `found` is `shown`, where a line `...` stands for any lines.
fn fits(shown: &[&str], found: &[&str]) -> bool {
    match shown.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| fits(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && fits(rest, &found[1..]),
    }
}

fn follow(name: &str) {
    let (page, folder, mut commands) = (read(name), tempfile::tempdir().unwrap(), 0);
    for (language, text) in blocks(&page) {
        if language != "console" {
            let file = text.lines().take(2).find_map(|line| line.strip_prefix("# ").filter(|name| !name.contains(' ')));
            file.inspect(|file| std::fs::write(folder.path().join(file), text).unwrap());
            continue;
        }
        for exchange in format!("\n{text}").split("\n$ ").skip(1) {
            let lines: Vec<&str> = exchange.lines().collect();
            let found = shell(lines[0], folder.path()).stdout;
            assert!(fits(&lines[1..], &found.lines().collect::<Vec<_>>()), "{name}: {}\n{found}", lines[0]);
            commands += 1;
        }
    }
    assert!(commands > 0, "{name}");
}

const WITH_OTHER_TOOLS: [&str; 2] = ["docs/scripting.md", "docs/serving.md"];

#[test]
fn the_manual_can_be_followed() {
    let pages =
        std::fs::read_dir(path("docs")).unwrap().map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let is_followed = |name: &String| {
        name.ends_with(".md") && !WITH_OTHER_TOOLS.contains(&&name[..]) && read(name).contains("```console")
    };
    pages.filter(is_followed).chain(["README.md".into()]).for_each(|name| follow(&name));
}

#[test]
#[ignore = "needs jq, git and python3; .ci/run runs it"]
fn the_recipes_work() {
    WITH_OTHER_TOOLS.into_iter().for_each(follow);
}

#[test]
fn the_commands_that_run_from_a_clone_work() {
    let readme = read("README.md");
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    assert_eq!(run(arguments, "").status, 0);
}

#[test]
fn the_format_page_shows_legal_documents_and_every_key_of_the_reports() {
    let page = read("docs/format.md");
    let of = |wanted| blocks(&page).filter(move |(language, _)| *language == wanted).map(|(_, text)| text);
    assert_eq!(of("yaml").map(|document| run("check", document).status).collect::<Vec<_>>(), [0, 0]);
    let keys = |value: &serde_json::Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let shown: Vec<serde_json::Value> = of("json").map(|text| serde_json::from_str(text).unwrap()).collect();
    let report = one("check fixtures/disputes/take-too-deep.yaml", "");
    assert_eq!((keys(&shown[0]), keys(&shown[0]["errors"][0])), (keys(&report), keys(&report["errors"][0])));
    assert_eq!(keys(&shown[1]), keys(&one("moves --hand 2C", "")));
}

#[test]
fn the_pages_of_rules_and_keys_are_made_from_their_declarations() {
    assert_eq!(read("docs/rules.md"), run("rules --markdown", "").stdout, "run `rules --markdown > docs/rules.md`");
    assert_eq!(read("docs/keys.md"), run("schema --markdown", "").stdout, "run `schema --markdown > docs/keys.md`");
}

#[test]
fn links_lead_somewhere() {
    let pages = path("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([path("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = page.parent().unwrap().join(link.split([')', '#']).next().unwrap());
            assert!(target.exists(), "{}", target.display());
        }
    }
}

fn command_names() -> Vec<String> {
    let help = run("--help", "").stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next().filter(|name| !["", "help"].contains(name)));
    names.map(String::from).collect()
}

#[test]
fn every_help_has_examples_that_run() {
    let folder = tempfile::tempdir().unwrap();
    let files = "vazhushal example > game.yaml; vazhushal example dispute > dispute.yaml; touch requests.jsonl; mkdir archive; cp *.yaml archive";
    assert!(shell(files, folder.path()).status == 0 && command_names().len() > 20);
    for name in command_names() {
        let help = run(&format!("{name} --help"), "").stdout;
        let examples: Vec<&str> =
            help.split("Examples:\n").nth(1).expect(&name).lines().take_while(|line| !line.is_empty()).collect();
        for example in examples {
            let ran = shell(example, folder.path());
            // Nothing is typed at a prompt here.
            let is_fine = ran.status < 2 || ran.stdout.contains("no deal was given");
            assert!(example.starts_with(&format!("  vazhushal {name}")) && is_fine, "{example}\n{}", ran.stdout);
        }
    }
}

#[test]
fn the_man_page_and_the_completions_know_every_command() {
    for arguments in ["man", "completions bash", "completions zsh", "completions fish", "completions powershell"] {
        let text = run(arguments, "").stdout.replace("\\-", "-");
        assert!(command_names().iter().all(|name| text.contains(name)) && text.contains("keep-going"), "{arguments}");
    }
    assert_eq!(run("--version", "").stdout, concat!("vazhushal ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn every_example_is_a_record_in_either_syntax() {
    let list = run("example --list", "").stdout;
    let names: Vec<&str> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(["game", "dispute", "match"].iter().all(|name| names.contains(name)));
    for name in names {
        let status = |format| run("check", run(&format!("example {name} --format {format}"), "").stdout).status;
        assert!(status("yaml") < 2 && status("json") == status("yaml"), "{name}");
    }
}

#[test]
fn each_part_of_the_source_uses_only_those_above_it() {
    let page = read("docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("|---")).skip(1).take_while(|line| !line.is_empty());
    let parts: Vec<&str> = rows.map(|row| row.split('`').nth(1).unwrap()).collect();
    let folders = path("src").read_dir().unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    let folders: BTreeSet<String> = folders.map(|entry| format!("{}/", entry.file_name().display())).collect();
    assert_eq!(folders, parts.iter().map(|part| part.to_string()).collect());
    for (at, part) in parts.iter().enumerate() {
        for (file, source) in sources(part) {
            for later in &parts[at + 1..] {
                let import = format!("crate::{}", later.trim_end_matches('/'));
                assert!(!source.contains(&import), "{file} uses {import}");
            }
        }
    }
}

/// The name and the text of each Rust file in a folder of `src`.
fn sources(folder: &str) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(path("src").join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let files = entries.filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.map(|file| (file.display().to_string(), std::fs::read_to_string(file).unwrap())).collect()
}

#[test]
fn reports_take_types_from_the_parts_that_search_and_no_functions() {
    let mut imported = 0;
    for (file, source) in sources("report") {
        for part in ["analysis", "mend", "player", "solver", "witness"] {
            for rest in source.split(&format!("crate::{part}")).skip(1) {
                let import = rest.split([';', '(', ')']).next().unwrap();
                // Only the last word of a path is imported.
                for name in
                    import.split(',').map(|path| path.rsplit(':').next().unwrap().trim_matches(['{', '}', ' ', '\n']))
                {
                    assert!(name.starts_with(char::is_uppercase) && name != "Solver", "{file} uses {part}: {name}");
                    imported += 1;
                }
            }
        }
    }
    assert!(imported > 40, "{imported}");
}

#[test]
fn no_two_types_have_one_name() {
    let mut homes = std::collections::BTreeMap::new();
    for (file, source) in sources("") {
        // An indented `type` belongs to a trait.
        for line in source.lines().filter(|line| !line.starts_with("    type ")) {
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            if let (Some("struct" | "enum" | "trait" | "type"), Some(rest)) = (words.next(), words.next()) {
                let name: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
                let earlier = homes.insert(name.clone(), file.clone()).filter(|_| !name.is_empty());
                assert_eq!(earlier, None, "{name} is in {file} too");
            }
        }
    }
    assert!(homes.len() > 400, "{}", homes.len());
}
