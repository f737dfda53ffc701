//! Long work without the GIL, which Ctrl-C and Python's callbacks can still reach.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sente::Monitor;

use crate::arguments::Callback;

/// Taking the GIL from a busy Python thread costs 5 ms, so this keeps that to a tenth of the time.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// As large as a main thread's.
const STACK_BYTES: usize = 8 << 20;

/// For work that takes no monitor. Ctrl-C ends the wait for it, and its thread runs to the end unheard.
pub fn await_thread<T: Send + 'static>(py: Python, work: impl FnOnce() -> T + Send + 'static) -> PyResult<T> {
    let (sender, mut receiver) = channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work())))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL_INTERVAL)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => resume_unwind(worker.join().expect_err("it sent nothing")),
        }
    }
}

/// Stops the work at Ctrl-C, when `stop` says so, or when a callback raises.
pub struct Watch {
    progress: Option<Callback>,
    stop: Option<Callback>,
    next_poll: Instant,
    is_stopped: bool,
    raised: Option<PyErr>,
}

impl Watch {
    pub fn new(progress: Option<Callback>, stop: Option<Callback>) -> Watch {
        Watch { progress, stop, next_poll: Instant::now(), is_stopped: false, raised: None }
    }

    /// Does the work without the GIL. An exception that stopped it takes the place of its result.
    pub fn run<T: Send>(mut self, py: Python, work: impl FnOnce(&mut Watch) -> T + Send) -> PyResult<T> {
        let result = py.detach(|| work(&mut self));
        self.raised.map_or(Ok(result), Err)
    }

    /// A monitor that gives the `progress` callback what `convert` makes of each part of the work.
    pub fn monitor<Part>(
        &mut self,
        convert: impl Fn(Python, &Part) -> PyResult<Py<PyAny>>,
    ) -> impl Monitor<Part> {
        Reporter { watch: self, convert }
    }

    pub fn should_stop(&mut self) -> bool {
        if self.is_due() {
            self.poll(|_| Ok(None));
        }
        self.is_stopped
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.next_poll
    }

    /// Runs Python's signal handlers and both callbacks. `progress` is called only if there is `news`.
    fn poll(&mut self, news: impl FnOnce(Python) -> PyResult<Option<Py<PyAny>>>) {
        if self.is_stopped {
            return;
        }
        let answer = Python::try_attach(|py| {
            py.check_signals()?;
            if let Some(progress) = &self.progress
                && let Some(news) = news(py)?
            {
                progress.0.call1(py, (news,))?;
            }
            self.stop.as_ref().map_or(Ok(false), |stop| stop.0.call0(py)?.is_truthy(py))
        });
        // There is no answer once the interpreter is shutting down.
        self.is_stopped = !matches!(answer, Some(Ok(false)));
        self.raised = answer.and_then(Result::err);
        self.next_poll = Instant::now() + POLL_INTERVAL;
    }
}

/// For the solver, whose count of nodes changes far more often than Python should hear of it.
impl Monitor<u64> for Watch {
    fn should_stop(&mut self) -> bool {
        Watch::should_stop(self)
    }

    fn progress(&mut self, nodes: &u64) {
        if self.is_due() {
            self.poll(|py| nodes.into_py_any(py).map(Some));
        }
    }
}

struct Reporter<'a, Convert> {
    watch: &'a mut Watch,
    convert: Convert,
}

impl<Part, Convert: Fn(Python, &Part) -> PyResult<Py<PyAny>>> Monitor<Part> for Reporter<'_, Convert> {
    fn should_stop(&mut self) -> bool {
        self.watch.should_stop()
    }

    fn progress(&mut self, part: &Part) {
        if self.watch.progress.is_some() {
            self.watch.poll(|py| (self.convert)(py, part).map(Some));
        }
    }
}
