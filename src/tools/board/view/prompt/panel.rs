//! A prompt as the page gets it.

use serde::Serialize;
use serde_json::{Value, json};

#[derive(Default, Serialize)]
pub struct Prompt {
    title: String,
    pub detail: String,
    pub busy: bool,
    buttons: Vec<Value>,
}

impl Prompt {
    pub fn new(title: impl Into<String>, detail: impl Into<String>) -> Prompt {
        Prompt { title: title.into(), detail: detail.into(), ..Prompt::default() }
    }

    pub fn busy(self) -> Prompt {
        Prompt { busy: true, ..self }
    }

    pub fn with(mut self, label: &str, command: Value, primary: bool) -> Prompt {
        self.buttons.push(json!({"label": label, "command": command, "primary": primary}));
        self
    }

    pub fn button(self, label: &str, command: &str) -> Prompt {
        self.with(label, json!({"type": command}), false)
    }

    pub fn primary(self, label: &str, command: &str) -> Prompt {
        self.with(label, json!({"type": command}), true)
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
