//! `hotdice-bindgen FILE FOLDER` writes the JavaScript that loads a WebAssembly file, and that file
//! as xz.

mod font;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use lzma_rust2::{XzOptions, XzWriter};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [file, folder] = &arguments[..] else {
        return Err("expected a WebAssembly file and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(file).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let wasm = folder.join("hotdice_web_bg.wasm");
    let mut bytes = fs::read(&wasm)?;
    font::blank_outlines(&mut bytes).ok_or("the font is not in the WebAssembly")?;
    fs::write(&wasm, &bytes)?;

    // With gzip, which browsers could unpack themselves, the playground would pass 3 MB.
    let mut options = XzOptions::with_preset(6);
    // Nothing in the code is aligned, so a byte's position tells nothing about it.
    (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
    let mut packed = XzWriter::new(File::create(wasm.with_extension("xz"))?, options)?;
    packed.write_all(&bytes)?;
    Ok(packed.finish()?.flush()?)
}
