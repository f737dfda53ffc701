//! The engine's side.

use sente::callbacks;
use sente::session::{Finding, Job, TaskRunner};
use wasm_bindgen::prelude::*;

use crate::{json, random_seed};

/// A phone closes a tab that takes much more, and WebAssembly never gives memory back.
const MEMORY_BYTES: usize = 128 << 20;

#[wasm_bindgen(typescript_custom_section)]
const WATCHER: &str = "
export interface Watcher {
  isStopped(): boolean;
  found(finding: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Watcher")]
    pub type Watcher;

    #[wasm_bindgen(method, js_name = isStopped)]
    fn is_stopped(this: &Watcher) -> bool;

    #[wasm_bindgen(method)]
    fn found(this: &Watcher, finding: &str);
}

#[wasm_bindgen]
pub struct Runner(TaskRunner);

#[wasm_bindgen]
impl Runner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Runner {
        Runner(TaskRunner::new(MEMORY_BYTES, random_seed()))
    }

    /// Returns the last finding. The watcher is told of the earlier ones, except those for a book.
    pub fn run(&mut self, job: &str, watcher: &Watcher) -> Result<String, JsError> {
        let job: Job = serde_json::from_str(job)?;
        let tell = |finding: &Finding| {
            if !matches!(finding, Finding::WorthKeeping(_)) {
                watcher.found(&json(finding));
            }
        };
        Ok(json(&self.0.run(&job, &mut callbacks(|| watcher.is_stopped(), tell))))
    }
}
