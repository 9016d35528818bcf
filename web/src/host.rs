//! What the worker offers the engine.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = onCount)]
    pub(crate) fn on_count(count: f64, unit: &str);

    /// `done` is from 0 to 1.
    #[wasm_bindgen(js_name = onShare)]
    pub(crate) fn on_share(done: f64, now: &str);

    #[wasm_bindgen(js_name = onPanic)]
    pub(crate) fn on_panic(message: &str);
}
