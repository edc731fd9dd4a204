//! `bind MODULE DIRECTORY` writes a module's JavaScript bindings, and the module that goes with them, packed.
//! wasm-bindgen's own program must match its library's version exactly; this way the lockfile sees to that, and there
//! is nothing to install.

use anyhow::{Result, bail};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, directory] = &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: bind MODULE DIRECTORY");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(directory)?;

    // xz makes the module a quarter smaller than gzip does, and many static hosts would not compress it at all.
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(directory.join("referee.wasm.xz"))?, options)?;
    packed.write_all(&fs::read(directory.join("referee_bg.wasm"))?)?;
    packed.finish()?;
    Ok(())
}
