//! `bind MODULE DIRECTORY` writes a module's JavaScript bindings. wasm-bindgen's own program must match its library's
//! version exactly; this way the lockfile sees to that, and there is nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, directory] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: bind MODULE DIRECTORY");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(directory)
}
