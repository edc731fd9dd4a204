//! A game in a browser: the values that the scripts here draw, and the one page that holds both.
//! The scripts only draw what is worked out here: they hold no rule.

mod change;
mod replay;
mod result;
mod table;

pub use replay::replay_data;
pub use table::{TableData, table_data};

const STYLES: [&str; 2] = [include_str!("table.css"), include_str!("replay.css")];

/// In dependency order. They are joined into one module, so no two may declare the same name.
const SCRIPTS: [&str; 12] = [
    include_str!("dom.js"),
    include_str!("cards.js"),
    include_str!("prose.js"),
    include_str!("table.js"),
    include_str!("steps.js"),
    include_str!("chart.js"),
    include_str!("links.js"),
    include_str!("heading.js"),
    include_str!("commentary.js"),
    include_str!("controls.js"),
    include_str!("replay.js"),
    include_str!("page.js"),
];

/// The whole page, for the JSON of a [`ReplayData`].
pub fn page_of(data: &str) -> Option<String> {
    let (head, rest) = include_str!("page.html").split_once("/*STYLE*/")?;
    let (body, rest) = rest.split_once("/*DATA*/")?;
    let (between, foot) = rest.split_once("/*SCRIPT*/")?;

    let mut page = [head, &STYLES.concat(), body].concat();
    page.reserve(data.len() + SCRIPTS.iter().map(|script| script.len()).sum::<usize>() + rest.len());
    // These occur only inside JSON strings, where escaping them is harmless and stops them from closing a tag.
    for character in crate::record::escape_controls(data).chars() {
        match character {
            '<' => page.push_str("\\u003c"),
            '>' => page.push_str("\\u003e"),
            '&' => page.push_str("\\u0026"),
            other => page.push(other),
        }
    }
    page.push_str(between);
    let is_import = |line: &str| line.contains(" from \"./");
    for line in SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n')).filter(|line| !is_import(line)) {
        page.push_str(line);
    }
    Some(page + foot)
}
