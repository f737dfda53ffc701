//! `sente-bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does. That program must be of exactly the version
//! that the module was built with. This one shares its lock file, so it always is, and nobody has to install it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: sente-bindgen MODULE FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("sente")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
