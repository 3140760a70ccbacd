//! `cargo page`: builds the web page, and serves it on this machine.

mod build;
mod serve;

use clap::Parser;
use std::path::PathBuf;

/// Builds the lastmove page, and serves it on 127.0.0.1.
#[derive(Parser)]
#[command(bin_name = "cargo page")]
struct Arguments {
    /// Only build, into this folder, which any static host can serve
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// The port to serve on; 0 picks a free one
    #[arg(long, default_value_t = 8000, conflicts_with = "out")]
    port: u16,
}

fn main() -> anyhow::Result<()> {
    let Arguments { out, port } = Arguments::parse();
    let site = build::site()?;
    match out {
        Some(folder) => build::write(&site, &folder),
        None => serve::forever(&site, port),
    }
}
