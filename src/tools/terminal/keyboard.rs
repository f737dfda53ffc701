//! Single keys and clicks from the terminal.

use std::io::{self, stdout};

use crossterm::event::{self, Event, MouseButton, MouseEventKind};
use crossterm::{execute, terminal};

/// Gives the keyboard and the mouse back to the terminal.
pub fn release_terminal() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = execute!(stdout(), event::DisableMouseCapture);
        let _ = terminal::disable_raw_mode();
    }
}

/// Holds the keyboard and the mouse. That is only done while a line is read, so that at all other times
/// Ctrl-C is a signal, and interrupts an engine or a wait.
pub struct Capture;

impl Capture {
    pub fn new() -> io::Result<Capture> {
        terminal::enable_raw_mode()?;
        let capture = Capture;
        execute!(stdout(), event::EnableMouseCapture)?;
        Ok(capture)
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        release_terminal();
    }
}

/// Waits for something that may change the picture: a key, a click or a new size.
pub fn next_event() -> io::Result<Event> {
    loop {
        match event::read()? {
            Event::Key(key) if key.is_release() => {}
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Down(MouseButton::Left) => {}
            event => return Ok(event),
        }
    }
}
