//! The board's session and its engine for a browser, where each runs in a worker. The workers' scripts are in `site/`.

mod runner;
mod tab;

use sente::Engine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// A panic reaches JavaScript as a trap, without its message.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

/// The nodes and the seconds of `sente bench`.
#[wasm_bindgen]
pub fn bench(depth: u32) -> Result<Vec<f64>, JsError> {
    let (nodes, time) = sente::bench(&mut Engine::new(), depth, |_, _| ())
        .map_err(|error| JsError::new(&error.to_string()))?;
    Ok(vec![nodes as f64, time.as_secs_f64()])
}

/// WebAssembly has no random numbers of its own.
fn random_seed() -> u64 {
    js_sys::Math::random().to_bits()
}

/// What a job, a finding or a message is between workers.
fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its keys are all strings")
}
