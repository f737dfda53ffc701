//! All the `unsafe` code of the crate, behind safe functions: vector instructions chosen at run time,
//! and a few services of the system.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(feature = "tools")]
mod floats;
mod lanes;
mod memory;
mod portable;
#[cfg(all(unix, feature = "tools"))]
mod signal;
#[cfg(test)]
mod tests;

#[cfg(feature = "tools")]
pub use floats::{Eight, FloatLanes, Floats};
pub use lanes::*;
pub use memory::{prefetch, zeroed_words};
pub use portable::Portable;
#[cfg(all(unix, feature = "tools"))]
pub use signal::is_hang_up_ignored;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Isa {
    pub fn best() -> Isa {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Isa::Avx2(avx2);
        }
        Isa::Portable
    }
}

/// Compiles `$body` once for each instruction set, and runs the one for `$isa` with its [`Lanes`].
/// Only code that is inlined into the body gains, hence the `#[inline(always)]` on what it calls.
macro_rules! dispatch {
    ($isa:expr, |$lanes:pat_param| $body:expr) => {
        match $isa {
            $crate::simd::Isa::Portable => {
                let $lanes = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2(avx2) => avx2.enable(
                #[inline(always)]
                || {
                    let $lanes = avx2;
                    $body
                },
            ),
        }
    };
}
pub(crate) use dispatch;
