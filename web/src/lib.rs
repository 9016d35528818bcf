//! The engine of the playground. A worker hands it one request at a time, as JSON that `page/protocol.ts`
//! describes. It keeps nothing between two, so a worker can be ended at any moment.

mod answering;
mod completion;
mod edit;
mod fault;
mod host;
mod outline;
mod request;

use std::path::Path;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::wasm_bindgen;

pub use request::{Reply, reply};

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::on_panic(&panic.to_string())));
    wazir::preview::listen(|progress| {
        if let Some((count, unit)) = progress {
            host::on_count(count as f64, unit);
        }
    });
}

/// Replies to a request. The only files that it can open are those given, in whatever folder it seeks them.
#[wasm_bindgen]
pub fn handle(request: &str, names: Vec<String>, contents: Vec<Uint8Array>) -> Reply {
    let read = move |path: &Path| {
        let place =
            names.iter().position(|name| path.file_name().is_some_and(|own| own == &**name))?;
        Some(contents.get(place)?.to_vec())
    };
    wazir::with_files(read, || reply(request))
}
