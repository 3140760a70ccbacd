//! A server for trying the page. It listens on loopback, and reads no file once it has started.

use crate::build::Site;
use anyhow::{Result, anyhow};
use std::net::Ipv4Addr;
use tiny_http::{Header, Response, ResponseBox, Server};

/// Most hosts put a page under a path, so it is tried under one too.
const BASE: &str = "/lastmove/";

pub(crate) fn forever(site: &Site, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot serve on port {port}: {cause}; choose another with --port")
    })?;
    println!("Serving http://{}{BASE} until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let response = respond(site, request.url());
        // A browser that has gone away needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn respond(site: &Site, url: &str) -> ResponseBox {
    let path = url.split_once('?').map_or(url, |(path, _)| path);
    let name = match path.strip_prefix(BASE) {
        None => return Response::empty(302).with_header(header("Location", BASE)).boxed(),
        Some("") => "index.html",
        Some(name) => name,
    };
    let Some(contents) = site.get(name) else { return Response::empty(404).boxed() };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain",
    };
    Response::from_data(&contents[..]).with_header(header("Content-Type", media_type)).boxed()
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("these headers are ASCII")
}
