//! The referee for a browser.

use wasm_bindgen::prelude::wasm_bindgen;

/// The answer to one request, both as JSON, just as `vazhushal serve` gives it.
#[wasm_bindgen]
pub fn serve(request: &str) -> String {
    vazhushal::site::answer(request.as_bytes())
}
