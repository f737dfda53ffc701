//! What the process was told to do about a signal.

use nix::libc;

/// Whether a hang-up is ignored, as it is under `nohup`.
pub fn is_hang_up_ignored() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only writes the present one there.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}
