//! The files of the page: its sources, the WebAssembly modules and the bindings between them.

use anyhow::{Context, Result, ensure};
use serde_json::{Deserializer, Value};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use wasm_bindgen_cli_support::{Bindgen, Output};

const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TARGET: &str = "wasm32-unknown-unknown";

/// The contents of each file, by its name.
pub(crate) type Site = BTreeMap<String, Vec<u8>>;

/// Cargo's arguments for the module that every browser runs.
const PLAIN: &[&str] = &["--profile=web"];
/// The same for the module that needs a fused multiply-add. `page/module.js` chooses.
const FUSED: &[&str] = &[
    "--profile=web-fused",
    "--features=lastmove/fused-wasm",
    "--config=target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+relaxed-simd']",
];

pub(crate) fn site() -> Result<Site> {
    let (mut plain, mut fused) = (bind(&compile(PLAIN)?)?, bind(&compile(FUSED)?)?);
    ensure!(plain.js() == fused.js(), "the two modules need different bindings");
    let mut site = Site::from([
        ("plain.wasm".into(), plain.wasm_mut().emit_wasm()),
        ("fused.wasm".into(), fused.wasm_mut().emit_wasm()),
        ("lastmove_web.js".into(), plain.js().into()),
        ("lastmove_web.d.ts".into(), plain.ts().unwrap_or_default().into()),
    ]);
    let crates = Path::new(CRATES);
    let mut sources = vec![crates.join("lastmove-tutor/src/document/document.css")];
    for entry in fs::read_dir(crates.join("lastmove-web/page"))? {
        sources.push(entry?.path());
    }
    for path in sources {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') {
            let contents = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
            site.insert(name.into(), contents);
        }
    }
    Ok(site)
}

fn bind(module: &Path) -> Result<Output> {
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()
}

/// Compiles a module, and returns the path that Cargo reports for it.
fn compile(arguments: &[&str]) -> Result<PathBuf> {
    let cargo = Command::new(env!("CARGO"))
        .args(["build", "--package", "lastmove-web", "--target", TARGET])
        .args(arguments)
        .arg("--message-format=json-render-diagnostics")
        .current_dir(CRATES)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        cargo.status.success(),
        "the module did not build; it needs `rustup target add {TARGET}`"
    );
    Deserializer::from_slice(&cargo.stdout)
        .into_iter::<Value>()
        .flatten()
        .filter(|message| message["target"]["name"] == "lastmove_web")
        .find_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
        .context("Cargo reported no module")
}

pub(crate) fn write(site: &Site, folder: &Path) -> Result<()> {
    let cause = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cause)?;
    for (name, contents) in site {
        fs::write(folder.join(name), contents).with_context(cause)?;
    }
    println!("Wrote the page to {}", folder.display());
    Ok(())
}
